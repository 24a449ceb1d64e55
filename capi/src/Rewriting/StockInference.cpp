// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/StockInference.h"
#include "Registration/DefinedOp.h"
#include "Runtime/ContextState.h"
#include "Runtime/Failure.h"
#include "Runtime/Screening.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace graft;

static OwningOpRef<Operation *> createStandIn(const OperationState &state,
                                              TypeRange results) {
  return Operation::create(state.location, state.name, results, state.operands,
                           NamedAttrList(state.attributes),
                           /*properties=*/nullptr, state.successors,
                           state.regions.size());
}

/// A C++ op's inference trusts its operands and attributes, and only its
/// verifier checks them. That does so before it looks at result types, so it is
/// run with placeholders for those, and any later complaint is ignored.
static Error checkInputs(const OperationState &state) {
  ContextState::CheckKey key = {state.name.getAsOpaquePointer()};
  for (Value operand : state.operands)
    key.push_back(operand.getType().getAsOpaquePointer());
  key.push_back(nullptr);
  // `prepareAttributes` has checked each attribute alone.
  for (NamedAttribute attribute : state.attributes)
    key.append({attribute.getName().getAsOpaquePointer(),
                isa<DenseI32ArrayAttr>(attribute.getValue())
                    ? attribute.getValue().getAsOpaquePointer()
                    : nullptr});
  key.append(state.regions.size() + 1, nullptr);
  key.append(state.successors.size(), key.front());
  ContextState *memo = ContextState::lookup(state.getContext());
  if (memo && memo->hasPassed(key))
    return nullptr;

  constexpr size_t maxFixedResults = 8;
  SmallVector<Type> placeholders(state.name.hasTrait<OpTrait::OneResult>(),
                                 NoneType::get(state.getContext()));
  for (; placeholders.size() <= maxFixedResults;
       placeholders.push_back(NoneType::get(state.getContext()))) {
    OwningOpRef<Operation *> standIn = createStandIn(state, placeholders);
    std::optional<Flaw> flaw = screenNeighbours(standIn.get());
    if (flaw)
      return flaw->report();
    flaw = findFlawInParts(standIn.get());
    if (flaw && flaw->kind == Flaw::ResultCount)
      continue;
    // A stand-in has no parent.
    if (flaw && flaw->kind == Flaw::Inputs &&
        !StringRef(flaw->message).starts_with("expects parent op"))
      return makeError(GraftErrorInvalidIR, "{0}", flaw->message);
    break;
  }
  if (memo)
    memo->notePassed(std::move(key));
  return nullptr;
}

Error graft::inferResultTypes(OperationState &state) {
  FailureScope scope(state.getContext());
  // The inference that ODS derives from this trait reads only a first operand.
  if (!DefinedOp::lookup(state.name) &&
      (state.operands.empty() ||
       !state.name.hasTrait<OpTrait::SameOperandsAndResultType>()))
    if (Error error = checkInputs(state))
      return error;
  // An op infers from its properties, which only an instance has.
  OwningOpRef<Operation *> standIn = createStandIn(state, {});
  Operation *op = standIn.get();
  if (std::optional<Flaw> flaw = screenNeighbours(op))
    return flaw->report();
  if (succeeded(cast<InferTypeOpInterface>(op).inferReturnTypes(
          op->getContext(), op->getLoc(), op->getOperands(),
          op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
          op->getRegions(), state.types)))
    return nullptr;
  return scope.hasFailed() ? adopt(scope.take())
                           : makeError(GraftErrorInvalidIR,
                                       "its result types cannot be inferred");
}
