// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Folding an op on constants that an analysis knows, and building those.

#include "Rewriting/Evaluate.h"
#include "Rewriting/Edit.h"
#include "Runtime/DiagnosticCapture.h"
#include "Runtime/Failure.h"
#include "Runtime/Reach.h"
#include "Runtime/Trust.h"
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

namespace {
/// What a folder may change in place.
class Snapshot {
public:
  explicit Snapshot(Operation *op)
      : op(op), operands(op->getOperands()), types(op->getResultTypes()),
        attributes(op->getRawDictionaryAttrs()), location(op->getLoc()),
        storage(
            llvm::divideCeil(op->getPropertiesStorageSize(), sizeof(void *))) {
    if (!storage.empty())
      op->getName().initOpProperties(getStorage(), op->getPropertiesStorage());
  }
  Snapshot(const Snapshot &) = delete;
  Snapshot &operator=(const Snapshot &) = delete;
  ~Snapshot() {
    if (!storage.empty())
      op->getName().destroyOpProperties(getStorage());
  }

  void restore() {
    if (!llvm::equal(op->getOperands(), operands))
      op->setOperands(operands);
    for (auto [result, type] : llvm::zip(op->getResults(), types))
      result.setType(type);
    op->setDiscardableAttrs(attributes);
    op->setLoc(location);
    if (!storage.empty())
      op->copyProperties(getStorage());
  }

private:
  void *getStorage() { return static_cast<void *>(storage.data()); }

  Operation *op;
  SmallVector<Value, 4> operands;
  SmallVector<Type, 2> types;
  DictionaryAttr attributes;
  Location location;
  /// A copy of its properties.
  SmallVector<void *, 8> storage;
};
} // namespace

LogicalResult graft::evaluate(Operation *op, ArrayRef<Attribute> constants,
                              SmallVectorImpl<OpFoldResult> &results) {
  // The folders of these may change what they hold, which cannot be undone.
  if (op->getNumRegions() != 0 || op->getNumResults() == 0)
    return failure();
  Snapshot before(op);
  if (failed(op->fold(constants, results)))
    return failure();
  before.restore();
  return success(results.size() == op->getNumResults() &&
                 llvm::none_of(results, [&](OpFoldResult result) {
                   return !result || isDefinedIn(dyn_cast<Value>(result), op);
                 }));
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
  if (!error)
    error = checkConstants(subject, *unwrap(constants));
  if (!error)
    error = checkPassReach(subject);
  if (error)
    return release(std::move(error));
  FailureScope scope(subject->getContext());
  SmallVector<OpFoldResult> results;
  if (failed(evaluate(subject, *unwrap(constants), results)) ||
      scope.hasFailed())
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
