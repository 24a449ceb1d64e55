// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Calls/CallView.h"
#include "Runtime/Failure.h"
#include "Runtime/Trust.h"
#include "mlir/Dialect/LLVMIR/LLVMTypes.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

using namespace graft;

static FailureOr<bool> areCompatible(const CallView &call, Type own,
                                     Type callees) {
  if (own == callees)
    return true;
  const GraftCallModel *model = call.kind.model;
  // Other dialects have their own rules, which their verifiers apply.
  if (!model)
    return !llvm::is_contained({"func", "async", "emitc", "llvm"},
                               call.op->getName().getDialectNamespace());
  bool compatible = false;
  if (model->areTypesCompatible &&
      failed(GRAFT_CALL(call.op, model, areTypesCompatible, wrap(call.op),
                        wrap(own), wrap(callees), &compatible)))
    return failure();
  return compatible;
}

LogicalResult CallView::verifyAgainst(TypeRange inputs,
                                      TypeRange outputs) const {
  if (inputs.size() != operands.count)
    return op->emitOpError("incorrect number of operands for callee: expected ")
           << inputs.size() << ", but got " << operands.count;
  for (auto [index, own, expected] :
       llvm::enumerate(getArguments().getTypes(), inputs)) {
    FailureOr<bool> compatible = areCompatible(*this, own, expected);
    if (failed(compatible))
      return failure();
    if (!*compatible)
      return op->emitOpError("operand type mismatch: expected operand type ")
             << expected << ", but provided " << own << " for operand number "
             << index;
  }

  if (outputs.size() != results.count)
    return op->emitOpError("incorrect number of results for callee: expected ")
           << outputs.size() << ", but got " << results.count;
  for (auto [index, own, expected] :
       llvm::enumerate(getResults().getTypes(), outputs)) {
    FailureOr<bool> compatible = areCompatible(*this, own, expected);
    if (failed(compatible))
      return failure();
    if (*compatible)
      continue;
    InFlightDiagnostic diagnostic =
        op->emitOpError("result type mismatch at index ") << index;
    diagnostic.attachNote()
        << "    op result types: " << getResults().getTypes();
    diagnostic.attachNote() << "callee result types: " << outputs;
    return diagnostic;
  }
  return success();
}

/// The arguments beyond a variadic call's own signature are not forwarded, so
/// pairing the others cannot tell whether the callee takes them.
static LogicalResult verifyVariadic(Operation *call, Operation *callee) {
  auto function = dyn_cast<FunctionOpInterface>(callee);
  auto expected = dyn_cast_if_present<LLVM::LLVMFunctionType>(
      function ? function.getFunctionType() : Type());
  LLVM::LLVMFunctionType stated = getVariadicSignature(call);
  if (stated && stated != expected)
    return call->emitOpError("is a variadic call of type ")
           << stated << ", which is not that of its callee";
  if (!stated && expected && expected.isVarArg() &&
      llvm::is_contained(call->getName().getAttributeNames(),
                         "var_callee_type"))
    return call->emitOpError(
        "missing var_callee_type attribute for vararg call");
  return success();
}

LogicalResult CallView::verify(SymbolTableCollection *tables) const {
  CallableOpInterface callee = resolve(tables);
  if (!callee)
    return success();
  if (failed(reportDistrust(op, trust(callee, Reliance::Parts))) ||
      (kind.isCpp && failed(verifyVariadic(op, callee))))
    return failure();
  return verifyAgainst(callee.getArgumentTypes(), callee.getResultTypes());
}
