// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The verifier of a defined op, in the order and the words of the one that ODS
// generates.

#include "Registration/OpView.h"
#include "Registration/Traits.h"
#include "Registration/TypeSolver.h"
#include "Runtime/Suspects.h"
#include "Runtime/Verdict.h"

using namespace graft;

LogicalResult graft::runChecks(ArrayRef<OpCheck> checks, Operation *op) {
  for (const OpCheck &check : checks)
    if (failed(check(op)))
      return failure();
  return success();
}

LogicalResult
InterfaceChecks::verifySymbolUses(Operation *op,
                                  SymbolTableCollection &tables) const {
  return success(llvm::all_of(symbolUses, [&](const auto &check) {
    return succeeded(check(op, tables));
  }));
}

static LogicalResult verifyCount(Operation *op, GraftPartKind kind,
                                 ArrayRef<Part> parts) {
  size_t actual = countParts(op, kind);
  size_t fixed = llvm::count_if(parts, std::mem_fn(&Part::isSingle));
  bool isExact = fixed == parts.size();
  if (actual == fixed || (actual > fixed && !isExact))
    return success();

  using namespace OpTrait::impl;
  static constexpr struct {
    LogicalResult (*zero)(Operation *);
    LogicalResult (*one)(Operation *);
    LogicalResult (*exactly)(Operation *, unsigned);
    LogicalResult (*atLeast)(Operation *, unsigned);
  } stock[] = {{verifyZeroOperands, verifyOneOperand, verifyNOperands,
                verifyAtLeastNOperands},
               {verifyZeroResults, verifyOneResult, verifyNResults,
                verifyAtLeastNResults},
               {verifyZeroRegions, verifyOneRegion, verifyNRegions,
                verifyAtLeastNRegions},
               {verifyZeroSuccessors, verifyOneSuccessor, verifyNSuccessors,
                verifyAtLeastNSuccessors}};
  if (!isExact)
    return stock[kind].atLeast(op, fixed);
  if (fixed > 1)
    return stock[kind].exactly(op, fixed);
  return fixed == 0 ? stock[kind].zero(op) : stock[kind].one(op);
}

static LogicalResult verifySegments(Operation *op, GraftPartKind kind,
                                    ArrayRef<int32_t> segments) {
  int64_t total = 0;
  for (int32_t size : segments) {
    if (size < 0)
      return op->emitOpError("'")
             << getSegmentsName(kind)
             << "' attribute cannot have negative elements";
    total += size;
  }
  if (static_cast<size_t>(total) == countParts(op, kind))
    return success();
  return op->emitOpError() << getNoun(kind) << " count ("
                           << countParts(op, kind)
                           << ") does not match with the total size (" << total
                           << ") specified in attribute '"
                           << getSegmentsName(kind) << "'";
}

static LogicalResult verifyBlockCount(Region &region, const Part &part) {
  if (part.minBlocks == 0 && part.maxBlocks == INTPTR_MAX)
    return success();
  size_t count = region.getBlocks().size();
  if (count >= part.minBlocks && count <= part.maxBlocks)
    return success();
  bool tooFew = count < part.minBlocks;
  StringRef adverb = tooFew ? "at least " : "at most ";
  return region.getParentOp()->emitOpError("region #")
         << region.getRegionNumber() << " ('" << part.name
         << "') failed to verify constraint: region with "
         << (part.minBlocks == part.maxBlocks ? "" : adverb)
         << (tooFew ? part.minBlocks : part.maxBlocks) << " blocks";
}

static LogicalResult refuseUnbound(DefinedOp::Emit emit) {
  emit() << "cannot be used, as its dialect failed to load";
  return failure();
}

LogicalResult DefinedOp::checkAttribute(unsigned index, Attribute value,
                                        Location location, Emit emit) const {
  const AttributeDefinition &attribute = definition.attributes[index];
  if (!bound)
    return refuseUnbound(emit);
  if (!value) {
    bool mayLack = attribute.isOptional || getDefault(index);
    if (!mayLack)
      emit() << "requires attribute '" << attribute.name << "'";
    return success(mayLack);
  }
  FirstError callback;
  bool matches = bound->attributes[index](value, callback);
  if (callback.error)
    return reportFailure({location, definition.name}, "matches",
                         std::move(callback.error));
  if (!matches)
    emit() << "attribute '" << attribute.name
           << "' failed to satisfy constraint: "
           << attribute.constraint.summary;
  return success(matches);
}

std::optional<bool> DefinedOp::allowsType(GraftPartKind kind, unsigned index,
                                          Type type, Location location) const {
  if (!bound)
    return false;
  const Memo<Type> &memo = bound->allowed[kind][index];
  if (memo.contains(type))
    return true;
  FirstError callback;
  bool matches = bound->types[kind][index](type, callback);
  if (failed(check({location, definition.name}, "matches",
                   std::move(callback.error))))
    return std::nullopt;
  if (matches)
    memo.insert(type);
  return matches;
}

LogicalResult DefinedOp::checkType(GraftPartKind kind, unsigned index,
                                   Type type, unsigned position,
                                   Location location, Emit emit) const {
  if (!bound)
    return refuseUnbound(emit);
  std::optional<bool> matches = allowsType(kind, index, type, location);
  const Part &part = definition.parts[kind][index];
  if (matches == false)
    emit() << getNoun(kind) << " #" << position << " must be "
           << (part.arity == Arity::Variadic ? "variadic of " : "")
           << part.type.summary << ", but got " << type;
  return success(matches == true);
}

static LogicalResult verifyValues(const DefinedOp &defined, Operation *op,
                                  GraftPartKind kind, TypeRange types) {
  auto emit = [&] { return op->emitOpError(); };
  for (auto [index, part] : llvm::enumerate(defined.definition.parts[kind])) {
    std::optional<Span> span = locatePart(defined, op, kind, index);
    if (!span)
      return emit() << "requires all its variadic " << getNoun(kind)
                    << "s to have the same size";
    if (part.isSingle() ? span->count != 1
                        : part.arity == Arity::Optional && span->count > 1)
      return emit() << getNoun(kind) << " group starting at #" << span->start
                    << " requires " << (part.isSingle() ? "" : "0 or ")
                    << "1 element, but found " << span->count;
    if (part.hasGroups() && failed(OpTrait::impl::verifyValueSizeAttr(
                                op, part.groupSizes, part.name, span->count)))
      return failure();
    for (size_t position : llvm::seq(span->start, span->end()))
      if (failed(defined.checkType(kind, index, types[position], position,
                                   op->getLoc(), emit)))
        return failure();
  }
  return success();
}

LogicalResult DefinedOp::verifyConstraints(Operation *op) const {
  auto emit = [&] { return op->emitOpError(); };
  if (!bound)
    return refuseUnbound(emit);
  for (auto [index, value] :
       llvm::enumerate(layout.getAttributes(op->getPropertiesStorage())))
    if (failed(checkAttribute(index, value, op->getLoc(), emit)))
      return failure();
  if (!areFamiliar(GraftPartOperand, op->getOperands()) &&
      failed(verifyValues(*this, op, GraftPartOperand,
                          ValueRange(op->getOperands()))))
    return failure();
  if (!areFamiliar(GraftPartResult, op->getResults()) &&
      failed(verifyValues(*this, op, GraftPartResult, op->getResultTypes())))
    return failure();
  if (!definition.typeRules.empty() && failed(verifyTypeRules(*this, op)))
    return failure();
  for (Region &region : op->getRegions())
    if (failed(verifyBlockCount(region, definition.getPart(region))))
      return failure();
  return success();
}

LogicalResult DefinedOp::verifyInvariants(Operation *op) {
  BenefitOfDoubt benefit(op);
  for (GraftPartKind kind :
       {GraftPartRegion, GraftPartResult, GraftPartSuccessor, GraftPartOperand})
    if (countParts(op, kind) != definition.parts[kind].size() &&
        failed(verifyCount(op, kind, definition.parts[kind])))
      return failure();
  for (GraftPartKind kind : {GraftPartOperand, GraftPartResult})
    if (definition.hasSegments(kind) &&
        failed(verifySegments(
            op, kind, layout.getSegments(op->getPropertiesStorage(), kind))))
      return failure();
  if ((!definition.parents.empty() && failed(verifyParent(definition, op))) ||
      failed(verifyConstraints(op)))
    return failure();
  for (auto check : traitChecks)
    if (failed(check(op)))
      return failure();
  if (failed(runChecks(checks.beforeRegions, op)))
    return failure();
  for (const auto &model : definition.verifiers)
    if (model->verify && failed(GRAFT_JUDGE(op, model, verify, wrap(op))))
      return failure();
  return success();
}

LogicalResult DefinedOp::verifyRegionInvariants(Operation *op) {
  BenefitOfDoubt benefit(op);
  if (failed(verifyImplicitTerminator(definition, op)))
    return failure();
  for (auto check : traitRegionChecks)
    if (failed(check(op)))
      return failure();
  if (failed(runChecks(checks.afterRegions, op)))
    return failure();
  for (const auto &model : definition.verifiers)
    if (model->verifyRegions &&
        failed(GRAFT_JUDGE(op, model, verifyRegions, wrap(op))))
      return failure();
  return success();
}
