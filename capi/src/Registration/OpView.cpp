// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Registration/OpView.h"
#include "Registration/Stock.h"

using namespace graft;

static std::optional<Span> locateBySegments(unsigned index, size_t total,
                                            ArrayRef<int32_t> segments) {
  Span span;
  for (int32_t size : segments.take_front(index + 1)) {
    if (size < 0)
      return std::nullopt;
    span = {span.end(), static_cast<size_t>(size)};
  }
  if (index >= segments.size() || span.end() > total)
    return std::nullopt;
  return span;
}

std::optional<Span> graft::locatePart(const OpDefinition &op,
                                      GraftPartKind kind, unsigned index,
                                      size_t total,
                                      ArrayRef<int32_t> segments) {
  if (op.hasSegments(kind))
    return locateBySegments(index, total, segments);

  // The parts of variable length share equally what the others leave.
  ArrayRef<Part> parts = op.parts[kind];
  size_t numVariable = 0;
  size_t variableBefore = 0;
  for (auto [position, part] : llvm::enumerate(parts)) {
    numVariable += !part.isSingle();
    variableBefore += !part.isSingle() && position < index;
  }
  size_t numSingle = parts.size() - numVariable;
  if (numVariable == 0)
    return total == numSingle ? std::optional(Span{index, 1}) : std::nullopt;
  if (total < numSingle || (total - numSingle) % numVariable != 0)
    return std::nullopt;
  size_t share = (total - numSingle) / numVariable;
  return Span{index - variableBefore + (variableBefore * share),
              parts[index].isSingle() ? 1 : share};
}

std::optional<Span> graft::locatePart(const OpDefinition &declared,
                                      Operation *op, GraftPartKind kind,
                                      unsigned index) {
  if (const DefinedOp *defined = DefinedOp::lookup(op->getName()))
    return locatePart(*defined, op, kind, index);
  auto sizes = declared.hasSegments(kind)
                   ? op->getAttrOfType<DenseI32ArrayAttr>(getSegmentsName(kind))
                   : nullptr;
  return locatePart(declared, kind, index, countParts(op, kind),
                    sizes ? sizes.asArrayRef() : ArrayRef<int32_t>());
}

DenseI32ArrayAttr graft::getGroupSizes(const DefinedOp &defined, Operation *op,
                                       const Part &part) {
  auto index = defined.definition.findAttribute(part.groupSizes);
  return dyn_cast_if_present<DenseI32ArrayAttr>(
      index ? defined.layout.getAttributes(op->getPropertiesStorage())[*index]
            : nullptr);
}

OperationName graft::getNameIn(MLIRContext *context, const OpDefinition &op) {
  if (auto name = RegisteredOperationName::lookup(getIdentity(op), context))
    return *name;
  return {op.name, context};
}

Adaptor::Adaptor(OperationName name, std::optional<Location> location,
                 ValueRange operands, DictionaryAttr attributes,
                 OpaqueProperties properties, RegionRange regions)
    : name(name), defined(DefinedOp::lookup(name)),
      hasLocation(location.has_value()),
      location(location ? *location : UnknownLoc::get(name.getContext())),
      operands(operands), attributes(attributes), properties(properties),
      regions(regions) {}

Attribute Adaptor::getDeclaredAttribute(unsigned index) const {
  // An entry in the dictionary overrides the properties when the op is created.
  if (attributes && !attributes.empty())
    if (Attribute value = attributes.get(defined->getAttributeNames()[index]))
      return value;
  return properties ? defined->layout.getAttributes(properties)[index]
                    : Attribute();
}

Attribute Adaptor::getAttribute(StringRef attribute) const {
  if (defined) {
    if (auto index = defined->definition.findAttribute(attribute)) {
      Attribute value = getDeclaredAttribute(*index);
      return value ? value : defined->getDefault(*index);
    }
  } else if (properties && name.getOpPropertyByteSize() != 0) {
    // Only an op can read a C++ op's properties by name.
    OwningOpRef<Operation *> holder =
        Operation::create(location, name, {}, {}, NamedAttrList(), properties,
                          {}, /*numRegions=*/0);
    if (Attribute value = readStored(holder.get(), attribute))
      return value;
  }
  return attributes ? attributes.get(attribute) : Attribute();
}

std::optional<Span> Adaptor::locateOperand(unsigned index) const {
  if (defined && defined->hasOnlySingle(GraftPartOperand) &&
      operands.size() == defined->definition.operands().size())
    return Span{index, 1};
  const OpDefinition &declared =
      defined ? defined->definition : *findDeclaration(name);
  ArrayRef<int32_t> segments;
  if (declared.hasSegments(GraftPartOperand)) {
    StringRef key = getSegmentsName(GraftPartOperand);
    Attribute given = attributes ? attributes.get(key) : nullptr;
    if (auto sizes = dyn_cast_if_present<DenseI32ArrayAttr>(
            given || defined ? given : getAttribute(key)))
      segments = sizes.asArrayRef();
    else if (properties && defined)
      segments = defined->layout.getSegments(properties, GraftPartOperand);
  }
  return locatePart(declared, GraftPartOperand, index, operands.size(),
                    segments);
}

LogicalResult Adaptor::verifyConstraints() const {
  if (!defined)
    return success();
  auto emit = [&] {
    return hasLocation ? emitError(location) << "'" << name << "' op "
                       : InFlightDiagnostic();
  };
  const OpDefinition &definition = defined->definition;
  for (unsigned index : llvm::seq<unsigned>(definition.attributes.size())) {
    Attribute value = getDeclaredAttribute(index);
    if (failed(defined->checkAttribute(
            index, value ? value : defined->getDefault(index), location, emit)))
      return failure();
  }
  if (defined->areFamiliar(GraftPartOperand, operands))
    return success();
  for (auto [index, part] : llvm::enumerate(definition.operands())) {
    std::optional<Span> span = locateOperand(index);
    if (!span || (part.isSingle() && span->count != 1) ||
        (part.arity == Arity::Optional && span->count > 1)) {
      emit() << "has the wrong number of operands for '" << part.name << "'";
      return failure();
    }
    for (size_t position : llvm::seq(span->start, span->end()))
      if (failed(defined->checkType(GraftPartOperand, index,
                                    operands[position].getType(), position,
                                    location, emit)))
        return failure();
  }
  return success();
}
