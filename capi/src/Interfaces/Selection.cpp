// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interfaces/Selection.h"
#include "Compat/Backports.h"
#include "Registration/Stock.h"

using namespace graft;

std::optional<unsigned> graft::findSegment(ArrayRef<int32_t> sizes, Span span) {
  std::optional<unsigned> found;
  size_t start = 0;
  for (auto [index, size] : llvm::enumerate(sizes)) {
    Span segment = {start, static_cast<size_t>(size)};
    // An empty span also touches its neighbours, so an exact match wins.
    if (segment == span)
      return index;
    if (!found && segment.start <= span.start && span.end() <= segment.end())
      found = index;
    start = segment.end();
  }
  return found;
}

bool graft::canResize(Operation *op, GraftPartKind kind, Span span) {
  bool areOperands = kind == GraftPartOperand;
  const DefinedOp *defined = DefinedOp::lookup(op->getName());
  if (!defined)
    return areOperands ? !op->hasTrait<OpTrait::ZeroOperands>() &&
                             !op->hasTrait<OpTrait::OneOperand>()
                       : !op->hasTrait<OpTrait::ZeroResults>() &&
                             !op->hasTrait<OpTrait::OneResult>();
  const OpDefinition &definition = defined->definition;
  if (definition.hasTrait(areOperands ? GraftTraitSameVariadicOperandSize
                                      : GraftTraitSameVariadicResultSize))
    return false;
  for (auto [index, part] : llvm::enumerate(definition.parts[kind]))
    if (std::optional<Span> place = locatePart(*defined, op, kind, index);
        place && part.isResizable() && place->start <= span.start &&
        span.end() <= place->end())
      return true;
  return false;
}

Error graft::toSpan(intptr_t start, intptr_t count, size_t total,
                    StringRef noun, Span &span) {
  if (!isIndexInto(start, total + 1) ||
      (count != -1 && !isIndexInto(count, total - start + 1)))
    return wrongAnswer("there are {0} {1}, so there cannot be {2} from #{3}",
                       total, noun, count, start);
  span = {static_cast<size_t>(start), count == -1 ? total - start : count};
  return nullptr;
}

LogicalResult graft::checkPositions(Operation *op, StringRef callback,
                                    bool wasAsked,
                                    ArrayRef<intptr_t> positions) {
  for (intptr_t position : positions) {
    if (isIndexInto(position, op->getNumOperands()))
      continue;
    if (!wasAsked)
      return reportFailure(op->getLoc(),
                           makeError(GraftErrorInvalidIR,
                                     "'{0}' op requires an operand #{1}",
                                     op->getName(), position),
                           op);
    return reportFailure(op, callback,
                         wrongAnswer("the op has no operand #{0}", position));
  }
  return success();
}

LogicalResult Selection::conclude(StringRef callback, GraftError outcome) {
  Error error = adopt(outcome);
  return check(op, callback,
               error ? std::move(error) : std::move(mistake.error));
}

static DenseI32ArrayAttr getSegments(Operation *op) {
  return op->getAttrOfType<DenseI32ArrayAttr>(
      getSegmentsName(GraftPartOperand));
}

MutableOperandRange Selection::toRange() const {
  SmallVector<MutableOperandRange::OperandSegment, 1> segments;
  if (DenseI32ArrayAttr sizes = getSegments(op))
    if (std::optional<unsigned> index =
            segment ? segment : findSegment(sizes, span))
      segments.emplace_back(
          *index, NamedAttribute(getSegmentsName(GraftPartOperand), sizes));
  return {op, static_cast<unsigned>(span.start),
          static_cast<unsigned>(span.count), segments};
}

void graftSelectionSetRange(GraftSelection selection, intptr_t start,
                            intptr_t count) {
  if (Selection *self = unwrap(selection)) {
    self->segment.reset();
    self->mistake.record(toSpan(start, count, self->op->getNumOperands(),
                                "operands", self->span));
  }
}

void graftSelectionSetPart(GraftSelection selection, MlirStringRef name) {
  Selection *self = unwrap(selection);
  if (!self)
    return;
  intptr_t start = 0;
  intptr_t count = 0;
  if (Error error = adopt(graftOperationGetRange(
          wrap(self->op), GraftPartOperand, name, &start, &count)))
    return self->mistake.record(std::move(error));
  graftSelectionSetRange(selection, start, count);
  self->segment = findDeclaration(self->op->getName())
                      ->findPart(GraftPartOperand, unwrap(name));
}

void graftSelectionSetSegment(GraftSelection selection, intptr_t index) {
  Selection *self = unwrap(selection);
  if (!self)
    return;
  DenseI32ArrayAttr sizes = getSegments(self->op);
  if (!sizes || !isIndexInto(index, sizes.size()) || sizes[index] < 0)
    return self->mistake.record(
        wrongAnswer("the op has no operand segment #{0}", index));
  graftSelectionSetRange(
      selection,
      llvm::sum_of(sizes.asArrayRef().take_front(index), intptr_t(0)),
      sizes[index]);
  self->segment = index;
}
