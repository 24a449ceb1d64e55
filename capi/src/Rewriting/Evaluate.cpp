// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Folding an op on constants that an analysis knows, and building those.

#include "Rewriting/Edit.h"
#include "Runtime/DiagnosticCapture.h"
#include "Runtime/Failure.h"
#include "Runtime/Reach.h"
#include "Runtime/Trust.h"
#include "Runtime/UndoLog.h"
#include "Support/Lists.h"
#include "mlir-graft/Fold.h"
#include "mlir/IR/Verifier.h"

using namespace graft;

/// A folder trusts a constant to have its operand's type.
static Error checkConstants(Operation *op, ArrayRef<Attribute> constants) {
  if (constants.size() != op->getNumOperands())
    return invalidArgument("'{0}' has {1} operands, not {2}", op->getName(),
                           op->getNumOperands(), constants.size());
  for (auto [constant, type] : llvm::zip(constants, op->getOperandTypes())) {
    if (!constant)
      continue;
    bool isNumber = isa<IntegerAttr, FloatAttr, ElementsAttr>(constant);
    bool isOfBuiltin = type.isIntOrIndexOrFloat() || isa<ShapedType>(type);
    bool isBuiltin = constant.getDialect().getNamespace() == "builtin";
    if (constant.getContext() != op->getContext() ||
        (isOfBuiltin && isBuiltin &&
         (!isNumber || cast<TypedAttr>(constant).getType() != type)))
      return invalidArgument("{0} is no constant of type '{1}'", constant,
                             type);
  }
  return nullptr;
}

GraftError graftOperationEvaluate(MlirOperation op,
                                  GraftAttributeList constants,
                                  GraftAttributeList folded,
                                  GraftValueList forwarded) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(constants.ptr);
  GRAFT_REQUIRE(folded.ptr);
  GRAFT_REQUIRE(forwarded.ptr);
  Operation *subject = unwrap(op);
  Error error = trust(subject);
  if (error || (error = checkConstants(subject, *unwrap(constants))) ||
      (error = checkPassReach(subject)))
    return release(std::move(error));
  // The folders of these may change what they hold, which cannot be undone.
  if (subject->getNumRegions() != 0 || subject->getNumResults() == 0)
    return graftSuccess();

  FailureScope scope(subject->getContext());
  SmallVector<Type> types(subject->getResultTypes());
  SmallVector<OpFoldResult> results;
  UndoLog log;
  log.noteToChange(subject);
  if (succeeded(subject->fold(*unwrap(constants), results)))
    log.undo([](Operation *) {});
  for (auto [result, type] : llvm::zip(subject->getResults(), types))
    result.setType(type);
  if (scope.hasFailed() || results.size() != types.size() ||
      llvm::any_of(results, [&](OpFoldResult result) {
        return !result || isDefinedIn(dyn_cast<Value>(result), subject);
      }))
    return scope.take();
  for (OpFoldResult result : results) {
    unwrap(folded)->push_back(dyn_cast<Attribute>(result));
    unwrap(forwarded)->push_back(dyn_cast<Value>(result));
  }
  return graftSuccess();
}

GraftError graftBuildConstantLike(MlirRewriterBase builder, MlirValue like,
                                  MlirAttribute constant, MlirValue *result) {
  GRAFT_REQUIRE(builder.ptr);
  GRAFT_REQUIRE(like.ptr);
  GRAFT_REQUIRE(constant.ptr);
  GRAFT_REQUIRE(result);
  *result = {nullptr};
  RewriterBase &rewriter = *unwrap(builder);
  MLIRContext *context = rewriter.getContext();
  Value value = unwrap(like);
  Attribute attribute = unwrap(constant);
  if (value.getContext() != context || attribute.getContext() != context)
    return release(invalidArgument("the builder belongs to another context"));
  if (!rewriter.getInsertionBlock())
    return release(invalidArgument("the builder points nowhere"));
  if (Error error = checkPlace(rewriter))
    return release(std::move(error));

  FailureScope scope(context);
  Operation *owner = getOwner(value);
  Type type = value.getType();
  for (Dialect *dialect :
       {owner ? owner->getDialect() : nullptr, &type.getDialect(),
        &attribute.getDialect(), context->getLoadedDialect("arith"),
        context->getLoadedDialect("complex"),
        context->getLoadedDialect("func")}) {
    // Some build whatever they are given, so it is tried outside the IR.
    Block trial;
    OpBuilder aside(context);
    aside.setInsertionPointToEnd(&trial);
    Operation *built = dialect ? dialect->materializeConstant(
                                     aside, attribute, type, value.getLoc())
                               : nullptr;
    if (scope.hasFailed())
      break;
    if (!built || !llvm::hasSingleElement(trial) ||
        !llvm::equal(built->getResultTypes(), ArrayRef(type)))
      continue;
    if (DiagnosticCapture silence(context);
        failed(verify(built, /*verifyRecursively=*/false)))
      continue;
    built->remove();
    noteCopy(rewriter, rewriter.insert(built));
    *result = wrap(Value(built->getResult(0)));
    break;
  }
  return scope.take();
}
