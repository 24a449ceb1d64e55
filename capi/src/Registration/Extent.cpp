// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/Extent.h"
#include "Registration/DefinedKind.h"
#include "Support/Stack.h"
#include "mlir/IR/BuiltinDialect.h"

using namespace graft;
using Fidelity = Extent::Fidelity;

static void include(Extent &whole, const Extent &part) {
  whole.depth = std::max(whole.depth, part.depth + 1);
  whole.foreignDepth = std::max(whole.foreignDepth, part.foreignDepth + 1);
  whole.parts = llvm::SaturatingAdd(whole.parts, part.parts);
  whole.bytes = llvm::SaturatingAdd(whole.bytes, part.bytes);
  whole.fidelity = std::max(whole.fidelity, part.fidelity);
}

/// These two leave out what is nested.
static Extent measureAlone(Type type) {
  Extent extent;
  if (isa<OpaqueType>(type) || !isa<BuiltinDialect>(type.getDialect()))
    extent.fidelity = Fidelity::Unsure;
  return extent;
}

static Extent measureAlone(Attribute attribute) {
  Extent extent;
  if (auto string = dyn_cast<StringAttr>(attribute)) {
    extent.bytes += string.size();
    // MLIR's walks do not see its type.
    if (!isa<NoneType>(string.getType()))
      extent.fidelity = Fidelity::Unsure;
  } else if (auto integer = dyn_cast<IntegerAttr>(attribute)) {
    extent.bytes += integer.getValue().getActiveBits() / 3;
  } else if (auto array = dyn_cast<DenseArrayAttr>(attribute)) {
    extent.bytes += array.getRawData().size();
  } else if (auto dense = dyn_cast<DenseIntOrFPElementsAttr>(attribute)) {
    extent.bytes += 2 * dense.getRawData().size();
    extent.fidelity = Fidelity::Unsure;
  } else if (isa<DistinctAttr>(attribute) ||
             (isa<ElementsAttr>(attribute) &&
              !isa<DenseElementsAttr, SparseElementsAttr>(attribute))) {
    extent.fidelity = Fidelity::Lossy;
  } else if (!isa<UnitAttr, ArrayAttr, DictionaryAttr>(attribute)) {
    extent.fidelity = Fidelity::Unsure;
  }
  return extent;
}

namespace {
class Measurer {
public:
  Extent measure(Attribute attribute, unsigned level) {
    if (auto holder = dyn_cast<TypeAttr>(attribute))
      return measureNested(holder.getValue(), level);
    return isa<IntegerAttr, StringAttr>(attribute)
               ? measureAlone(attribute)
               : measureNested(attribute, level);
  }

private:
  template <typename T>
  Extent measureNested(T whole, unsigned level) {
    if (const Parameters *parameters = Parameters::of(whole)) {
      Extent own = parameters->extent;
      own.foreignDepth = 0;
      return own;
    }
    Extent extent = measureAlone(whole);
    if (level > Extent::maxDepth)
      return extent;
    // A mutable type of another dialect may come back to itself.
    if (auto [entry, isNew] =
            known.try_emplace(whole.getAsOpaquePointer(), extent);
        !isNew)
      return entry->second;
    recurse([&] {
      whole.walkImmediateSubElements(
          [&](Attribute part) { include(extent, measure(part, level + 1)); },
          [&](Type part) { include(extent, measureNested(part, level + 1)); });
    });
    return known[whole.getAsOpaquePointer()] = extent;
  }

  llvm::SmallDenseMap<const void *, Extent, 8> known;
};
} // namespace

Extent Extent::of(ArrayRef<Attribute> parameters) {
  Extent extent;
  Measurer measurer;
  for (Attribute parameter : parameters)
    if (parameter)
      include(extent, measurer.measure(parameter, /*level=*/1));
  return extent;
}

void Extent::descend(function_ref<void()> step) const {
  // MLIR's printer, walker and writer each need less for one of their levels.
  constexpr size_t forLevel = size_t{1} << 10;
  // A callback into a JVM needs most of this.
  constexpr size_t reserve = 96 * forLevel;
  runWithStack(reserve + (foreignDepth * forLevel), step);
}

std::string Extent::findExcess() const {
  if (depth > maxDepth)
    return llvm::formatv("nests more than {0} types and attributes deep",
                         maxDepth);
  if (parts > maxParts)
    return llvm::formatv(
        "has more than {0} types and attributes in it when it is written out",
        maxParts);
  return "";
}
