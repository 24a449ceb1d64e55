// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Calls/CallView.h"
#include "Runtime/Failure.h"
#include "Runtime/Trust.h"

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

LogicalResult CallView::verify(SymbolTableCollection *tables) const {
  CallableOpInterface callee = resolve(tables);
  if (callee && failed(reportDistrust(op, trust(callee, Reliance::Parts))))
    return failure();
  return callee
             ? verifyAgainst(callee.getArgumentTypes(), callee.getResultTypes())
             : success();
}
