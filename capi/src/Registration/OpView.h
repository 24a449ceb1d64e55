// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_OPVIEW_H
#define GRAFT_REGISTRATION_OPVIEW_H

#include "Registration/DefinedOp.h"
#include "mlir-graft/Adaptor.h"

namespace graft {

/// The position of a declared part among an op's operands, results, regions or
/// successors.
struct Span {
  size_t start = 0;
  size_t count = 0;

  size_t end() const { return start + count; }
  bool contains(size_t index) const { return index >= start && index < end(); }
  bool operator==(const Span &other) const {
    return start == other.start && count == other.count;
  }
  template <typename Range>
  auto of(Range range) const {
    return range.slice(start, count);
  }
};

/// Where part `index` of a kind lies, if the op has `total` of that kind. Empty
/// if the counts do not fit the definition, as may be before verification.
std::optional<Span> locatePart(const OpDefinition &op, GraftPartKind kind,
                               unsigned index, size_t total,
                               ArrayRef<int32_t> segments);

inline size_t countParts(Operation *op, GraftPartKind kind) {
  switch (kind) {
  case GraftPartOperand:
    return op->getNumOperands();
  case GraftPartResult:
    return op->getNumResults();
  case GraftPartRegion:
    return op->getNumRegions();
  default:
    return op->getNumSuccessors();
  }
}

/// Where a declared part lies in an op that exists.
inline std::optional<Span> locatePart(const DefinedOp &defined, Operation *op,
                                      GraftPartKind kind, unsigned index) {
  size_t total = countParts(op, kind);
  if (LLVM_LIKELY(defined.hasOnlySingle(kind) &&
                  total == defined.definition.parts[kind].size()))
    return Span{index, 1};
  return locatePart(
      defined.definition, kind, index, total,
      defined.layout.getSegments(op->getPropertiesStorage(), kind));
}

/// Where it lies in any op, given what `findDeclaration` gives for it.
std::optional<Span> locatePart(const OpDefinition &declared, Operation *op,
                               GraftPartKind kind, unsigned index);

/// The sizes of the groups of a variadic of variadics. Null if it is none, or
/// if they are missing or of another kind.
DenseI32ArrayAttr getGroupSizes(const DefinedOp &defined, Operation *op,
                                const Part &part);

/// What inference knows of an op that may not exist yet.
struct Adaptor {
  /// `properties` may be null; the inherent attributes are then among
  /// `attributes`.
  Adaptor(OperationName name, std::optional<Location> location,
          ValueRange operands, DictionaryAttr attributes,
          OpaqueProperties properties, RegionRange regions);

  /// The attribute declared at `index`, without its default.
  Attribute getDeclaredAttribute(unsigned index) const;
  Attribute getAttribute(StringRef name) const;
  std::optional<Span> locateOperand(unsigned index) const;

  /// Checks the operands and attributes of an op that we defined. Emits only if
  /// the caller gave a location.
  LogicalResult verifyConstraints() const;

  OperationName name;
  /// Null for an op that we did not define.
  const DefinedOp *defined;
  bool hasLocation;
  Location location;
  ValueRange operands;
  DictionaryAttr attributes;
  OpaqueProperties properties;
  RegionRange regions;
};

/// The name of `op` in a context that has it, found without hashing a string if
/// we defined it.
OperationName getNameIn(MLIRContext *context, const OpDefinition &op);

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftAdaptor, graft::Adaptor)

#endif // GRAFT_REGISTRATION_OPVIEW_H
