// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/StockInference.h"
#include "Registration/DefinedOp.h"
#include "Runtime/ContextState.h"
#include "Runtime/DiagnosticCapture.h"
#include "Runtime/Failure.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"

using namespace graft;

static OwningOpRef<Operation *> createStandIn(const OperationState &state,
                                              TypeRange results) {
  return Operation::create(state.location, state.name, results, state.operands,
                           NamedAttrList(state.attributes),
                           /*properties=*/nullptr, {}, state.regions.size());
}

/// A C++ op's inference trusts its operands and attributes, and only its
/// verifier checks them. That does so before it looks at result types, so it is
/// run with placeholders for those, and any later complaint is ignored.
static Error checkInputs(const OperationState &state) {
  llvm::hash_code shape = llvm::hash_combine(
      state.name,
      llvm::hash_combine_range(ValueRange(state.operands).getTypes()));
  for (NamedAttribute attribute : state.attributes)
    shape =
        llvm::hash_combine(shape, attribute.getName(),
                           isa<DenseI32ArrayAttr>(attribute.getValue())
                               ? hash_value(attribute.getValue())
                               : hash_value(attribute.getValue().getTypeID()));
  ContextState *memo = ContextState::lookup(state.getContext());
  if (memo && memo->hasPassed(shape))
    return nullptr;

  constexpr size_t maxFixedResults = 8;
  SmallVector<Type> placeholders(state.name.hasTrait<OpTrait::OneResult>(),
                                 NoneType::get(state.getContext()));
  for (; placeholders.size() <= maxFixedResults;
       placeholders.push_back(NoneType::get(state.getContext()))) {
    DiagnosticCapture capture(state.getContext());
    (void)state.name.verifyInvariants(createStandIn(state, placeholders).get());
    StringRef complaint = capture.getMessage().split("' op ").second;
    if (complaint.starts_with("expected ") && complaint.contains(" results"))
      continue;
    for (StringRef start : {"operand ", "attribute '", "requires attribute ",
                            "requires a single operand",
                            "requires zero operands", "'operandSegmentSizes'"})
      if (complaint.starts_with(start) ||
          (complaint.starts_with("expected ") &&
           complaint.contains(" operands, but found")))
        return makeError(GraftErrorInvalidIR, "{0}", complaint);
    break;
  }
  if (memo)
    memo->notePassed(shape);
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
  if (succeeded(cast<InferTypeOpInterface>(op).inferReturnTypes(
          op->getContext(), op->getLoc(), op->getOperands(),
          op->getRawDictionaryAttrs(), op->getPropertiesStorage(),
          op->getRegions(), state.types)))
    return nullptr;
  return scope.hasFailed() ? adopt(scope.take())
                           : makeError(GraftErrorInvalidIR,
                                       "its result types cannot be inferred");
}
