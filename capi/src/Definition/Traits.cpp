// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/Traits.h"
#include "Support/Names.h"

using namespace graft;

bool graft::hasExactly(ArrayRef<Part> parts, size_t count) {
  return parts.size() == count &&
         llvm::all_of(parts, std::mem_fn(&Part::isSingle));
}

Error graft::checkTraitsFit(const OpDefinition &op) {
  bool isUnary = hasExactly(op.operands(), 1);
  bool hasOneResult = hasExactly(op.results(), 1);
  bool keepsType =
      hasOneResult && op.hasTrait(GraftTraitSameOperandsAndResultType);
  const struct {
    bool applies;
    bool holds;
    StringRef need;
  } rules[] = {
      {!op.successors().empty(), op.hasTrait(GraftTraitTerminator),
       "an op with successors needs the trait Terminator"},
      {op.hasTrait(GraftTraitReturnLike),
       op.hasTrait(GraftTraitTerminator) && op.results().empty() &&
           op.successors().empty(),
       "ReturnLike needs the trait Terminator, and no results or successors"},
      {op.hasTrait(GraftTraitConstantLike),
       op.operands().empty() && hasOneResult,
       "ConstantLike needs no operands and one result"},
      {op.hasTrait(GraftTraitInvolution), isUnary && keepsType,
       "Involution needs one operand, one result and "
       "SameOperandsAndResultType"},
      {op.hasTrait(GraftTraitIdempotent),
       (isUnary || hasExactly(op.operands(), 2)) && keepsType,
       "Idempotent needs one or two operands, one result and "
       "SameOperandsAndResultType"},
      {op.hasTrait(GraftTraitSymbolTable), hasExactly(op.regions(), 1),
       "SymbolTable needs exactly one region"},
      {op.hasTrait(GraftTraitAutomaticAllocationScope) ||
           op.hasTrait(GraftTraitAffineScope),
       !op.regions().empty(),
       "AutomaticAllocationScope and AffineScope need a region"},
      {op.hasTrait(GraftTraitScalarizable) ||
           op.hasTrait(GraftTraitVectorizable) ||
           op.hasTrait(GraftTraitTensorizable),
       op.hasTrait(GraftTraitElementwise),
       "Scalarizable, Vectorizable and Tensorizable need the trait "
       "Elementwise"},
  };
  for (const auto &rule : rules)
    if (rule.applies && !rule.holds)
      return invalidDefinition("{0}", rule.need);
  return nullptr;
}

void graftOpDefinitionAddTrait(GraftOpDefinition handle, GraftTrait trait) {
  declareFixed(handle, "a trait", [&](OpDefinition &op) -> Error {
    if (!isKnownTrait(trait))
      return invalidDefinition("unknown trait {0}", trait);
    op.traits.set(trait);
    return nullptr;
  });
}

void graftOpDefinitionAddParent(GraftOpDefinition handle,
                                MlirStringRef parentName) {
  declareFixed(handle, "a trait", [&](OpDefinition &op) {
    op.parents.push_back(toStringRef(parentName).str());
    return checkFullName("parent", op.parents.back());
  });
}

void graftOpDefinitionSetImplicitTerminator(GraftOpDefinition handle,
                                            MlirStringRef terminatorName) {
  declareFixed(handle, "a trait", [&](OpDefinition &op) {
    op.implicitTerminator = toStringRef(terminatorName);
    return checkFullName("terminator", op.implicitTerminator);
  });
}
