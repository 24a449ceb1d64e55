// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/LaterInterfaces.h"
#include "llvm/Support/FormatVariadic.h"

using namespace graft;

#if LLVM_VERSION_MAJOR >= 22

Value graft::getViewDest(ViewLikeOpInterface view) {
  return view.getViewDest();
}

FailureOr<SmallVector<OpFoldResult>>
graft::reifyShapeOfResult(ReifyRankedShapedTypeOpInterface op,
                          OpBuilder &builder, int result) {
  return op.reifyShapeOfResult(builder, result);
}

FailureOr<OpFoldResult>
graft::reifyDimOfResult(ReifyRankedShapedTypeOpInterface op, OpBuilder &builder,
                        int result, int dimension) {
  return op.reifyDimOfResult(builder, result, dimension);
}

std::string graft::explainFailedCheck(Operation *op, StringRef message) {
  return llvm::formatv(
      "ERROR: Runtime op verification failed\n^ {0}\nLocation: {1}", message,
      op->getLoc());
}

void graft::generateRuntimeChecks(RuntimeVerifiableOpInterface op,
                                  OpBuilder &builder) {
  op.generateRuntimeVerification(builder, op.getLoc(), explainFailedCheck);
}

#else

#include "LaterInterfaces.cpp.inc"

MemorySpaceCastOpInterface
MemorySpaceCastOpInterface::getIfPromotableCast(Value value) {
  auto cast = value.getDefiningOp<MemorySpaceCastOpInterface>();
  return cast && cast.isSourcePromotable() ? cast : nullptr;
}

LogicalResult mlir::detail::verifyMemorySpaceCastOpInterface(Operation *op) {
  auto spaceCast = cast<MemorySpaceCastOpInterface>(op);
  if (!spaceCast.getSourcePtr() || !spaceCast.getTargetPtr())
    return op->emitOpError(
        "must cast a pointer-like operand to one such result");
  if (spaceCast.getSourcePtr().getType().getTypeID() !=
      spaceCast.getTargetPtr().getType().getTypeID())
    return op->emitOpError("must cast between types of one kind");
  return success();
}

Value graft::getViewDest(ViewLikeOpInterface view) {
  return view->getNumResults() == 0 ? Value() : view->getResult(0);
}

FailureOr<SmallVector<OpFoldResult>>
graft::reifyShapeOfResult(ReifyRankedShapedTypeOpInterface op,
                          OpBuilder &builder, int result) {
  ReifiedRankedShapedTypeDims shapes;
  if (failed(op.reifyResultShapes(builder, shapes)) ||
      shapes.size() != op->getNumResults())
    return failure();
  return shapes[result];
}

FailureOr<OpFoldResult>
graft::reifyDimOfResult(ReifyRankedShapedTypeOpInterface op, OpBuilder &builder,
                        int result, int dimension) {
  FailureOr<SmallVector<OpFoldResult>> shape =
      graft::reifyShapeOfResult(op, builder, result);
  if (failed(shape) || static_cast<size_t>(dimension) >= shape->size())
    return failure();
  return (*shape)[dimension];
}

std::string graft::explainFailedCheck(Operation *op, StringRef message) {
  return RuntimeVerifiableOpInterface::generateErrorMessage(op, message.str());
}

void graft::generateRuntimeChecks(RuntimeVerifiableOpInterface op,
                                  OpBuilder &builder) {
  op.generateRuntimeVerification(builder, op.getLoc());
}

#endif
