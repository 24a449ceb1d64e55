// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/StockInference.h"
#include "Registration/OpView.h"
#include "Runtime/ContextState.h"
#include "Runtime/Failure.h"
#include "Runtime/Screening.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace graft;

/// A C++ op's inference trusts its operands and attributes.
static Error checkInputs(const OperationState &state, Operation *standIn) {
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

  if (std::optional<Flaw> flaw = findFlawInInputs(standIn))
    return makeError(GraftErrorInvalidIR, "{0}", flaw->message);
  if (memo)
    memo->notePassed(std::move(key));
  return nullptr;
}

static Error conclude(LogicalResult outcome, FailureScope &scope) {
  if (succeeded(outcome))
    return nullptr;
  return scope.hasFailed() ? adopt(scope.take())
                           : makeError(GraftErrorInvalidIR,
                                       "its result types cannot be inferred");
}

/// The verifier of such an op allows no other type than its first operand's.
static bool keepsScalarType(const OperationState &state) {
  return !state.operands.empty() &&
         isa<IntegerType, IndexType, Float32Type, Float64Type>(
             state.operands.front().getType()) &&
         isCppOp(state.name) && state.name.hasTrait<OpTrait::OneResult>() &&
         state.name.hasTrait<OpTrait::SameOperandsAndResultType>();
}

Error graft::inferResultTypes(OperationState &state,
                              OpaqueProperties properties) {
  if (keepsScalarType(state)) {
    state.addTypes(state.operands.front().getType());
    return nullptr;
  }
  MLIRContext *context = state.getContext();
  FailureScope scope(context);
  const DefinedOp *defined = DefinedOp::lookup(state.name);
  if (defined && defined->hooks.deriveResults) {
    Adaptor adaptor(state.name, state.location, state.operands,
                    state.attributes.empty()
                        ? nullptr
                        : state.attributes.getDictionary(context),
                    properties, /*regions=*/{});
    TypeList types;
    LogicalResult outcome = defined->hooks.deriveResults(adaptor, types);
    state.addTypes(types);
    return conclude(outcome, scope);
  }
  // An op infers from its properties, which only an instance has.
  OwningOpRef<Operation *> standIn =
      Operation::create(state.location, state.name, {}, state.operands,
                        NamedAttrList(state.attributes), properties,
                        state.successors, state.regions.size());
  Operation *op = standIn.get();
  if (std::optional<Flaw> flaw = screenNeighbours(op))
    return flaw->report();
  // The inference that ODS derives from this trait reads only a first operand.
  if (!defined && (state.operands.empty() ||
                   !state.name.hasTrait<OpTrait::SameOperandsAndResultType>()))
    if (Error error = checkInputs(state, op))
      return error;
  return conclude(cast<InferTypeOpInterface>(op).inferReturnTypes(
                      context, op->getLoc(), op->getOperands(),
                      op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
                      op->getRegions(), state.types),
                  scope);
}
