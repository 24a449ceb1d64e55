// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interfaces/Tile.h"
#include "Runtime/Changes.h"
#include "Runtime/Nesting.h"
#include "Runtime/Reach.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace graft;

static Error convertList(const IndexList &list, size_t rank,
                         std::optional<int64_t> fallback, StringRef noun,
                         MLIRContext *context,
                         SmallVectorImpl<OpFoldResult> &into) {
  Builder builder(context);
  into.clear();
  if (list.size() == 0 && fallback) {
    into.assign(rank, builder.getIndexAttr(*fallback));
    return nullptr;
  }
  if (list.size() != rank)
    return wrongAnswer("a tile has {0} {1} for {2} dimensions", list.size(),
                       noun, rank);
  for (auto [index, entry] : llvm::enumerate(list.entries)) {
    if (const auto *constant = std::get_if<int64_t>(&entry);
        constant && !fallback && *constant < 0)
      return wrongAnswer("a tile has the size {0}", *constant);
    if (Error error = list.convert(index, builder.getIndexType(), into))
      return error;
  }
  return nullptr;
}

Error Tile::convert(size_t rank, MLIRContext *context, Box &box) const {
  if (Error error =
          convertList(offsets, rank, 0, "offsets", context, box.offsets))
    return error;
  if (Error error =
          convertList(sizes, rank, std::nullopt, "sizes", context, box.sizes))
    return error;
  return convertList(strides, rank, 1, "strides", context, box.strides);
}

bool graft::isSlice(Operation *op) {
  return isa<tensor::ExtractSliceOp, memref::SubViewOp>(op);
}

void graft::loadSlices(MLIRContext *context) {
  context->loadDialect<tensor::TensorDialect, memref::MemRefDialect>();
}

GraftTile graftTileCreate() { return wrap(new Tile()); }

void graftTileDestroy(GraftTile tile) { delete unwrap(tile); }

GraftIndexList graftTileGetOffsets(GraftTile tile) {
  return wrap(tile.ptr ? &unwrap(tile)->offsets : nullptr);
}

GraftIndexList graftTileGetSizes(GraftTile tile) {
  return wrap(tile.ptr ? &unwrap(tile)->sizes : nullptr);
}

GraftIndexList graftTileGetStrides(GraftTile tile) {
  return wrap(tile.ptr ? &unwrap(tile)->strides : nullptr);
}

static Error checkBuilder(RewriterBase &builder, MLIRContext *context) {
  return builder.getInsertionBlock() && builder.getContext() == context
             ? checkPlace(builder)
             : invalidArgument("the builder has no insertion point, or belongs "
                               "to another context");
}

GraftError graftBuildSlice(MlirRewriterBase builder, MlirLocation location,
                           MlirValue source, GraftTile tile, MlirValue *slice) {
  GRAFT_REQUIRE(builder.ptr);
  GRAFT_REQUIRE(location.ptr);
  GRAFT_REQUIRE(source.ptr);
  GRAFT_REQUIRE(tile.ptr);
  GRAFT_REQUIRE(slice);
  Value whole = unwrap(source);
  MLIRContext *context = whole.getContext();
  if (Error error = checkBuilder(*unwrap(builder), context))
    return release(std::move(error));
  if (unwrap(location).getContext() != context)
    return release(invalidArgument("the location belongs to another context"));
  if (Error error = checkPassReach(whole))
    return release(std::move(error));
  auto memref = dyn_cast<MemRefType>(whole.getType());
  if (memref ? !memref.isStrided() : !isa<RankedTensorType>(whole.getType()))
    return release(invalidArgument(
        "only a ranked tensor or a strided memref has slices, unlike '{0}'",
        whole.getType()));
  if (StringRef dialect = memref ? "memref" : "tensor";
      !context->getLoadedDialect(dialect))
    return release(
        makeError(GraftErrorNotFound, "dialect '{0}' is not loaded", dialect));
  Box box;
  if (Error error = unwrap(tile)->convert(
          cast<ShapedType>(whole.getType()).getRank(), context, box))
    return release(invalidArgument("{0}", error->message));
  if (memref)
    *slice = wrap(Value(
        memref::SubViewOp::create(*unwrap(builder), unwrap(location), whole,
                                  box.offsets, box.sizes, box.strides)));
  else
    *slice = wrap(Value(tensor::ExtractSliceOp::create(
        *unwrap(builder), unwrap(location), whole, box.offsets, box.sizes,
        box.strides)));
  noteOp(unwrap(builder), unwrap(*slice).getDefiningOp());
  notePlace(unwrap(builder), unwrap(*slice).getDefiningOp());
  return graftSuccess();
}

GraftError graftBuildClone(MlirRewriterBase builder, MlirOperation op,
                           GraftValueList operands, GraftTypeList resultTypes,
                           MlirOperation *clone) {
  GRAFT_REQUIRE(builder.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(operands.ptr);
  GRAFT_REQUIRE(resultTypes.ptr);
  GRAFT_REQUIRE(clone);
  Operation *original = unwrap(op);
  if (Error error = checkBuilder(*unwrap(builder), original->getContext()))
    return release(std::move(error));
  if (unwrap(operands)->size() != original->getNumOperands() ||
      unwrap(resultTypes)->size() != original->getNumResults() ||
      checkAnswers(*unwrap(operands), original->getContext()) ||
      checkAnswers(*unwrap(resultTypes), original->getContext()))
    return release(invalidArgument("a copy of this '{0}' needs {1} operands "
                                   "and {2} result types of its context",
                                   original->getName(),
                                   original->getNumOperands(),
                                   original->getNumResults()));
  Error error = checkPassReach(original);
  if (!error)
    error = checkPassReach(*unwrap(operands));
  if (!error)
    error = checkNesting(original);
  if (error)
    return release(std::move(error));
  for (Operation *holder = original; holder; holder = holder->getParentOp())
    spreadDoubts(holder);
  IRMapping copies;
  Operation *copy = unwrap(builder)->clone(*original, copies);
  copy->setOperands(*unwrap(operands));
  for (auto [result, type] :
       llvm::zip(copy->getResults(), *unwrap(resultTypes)))
    result.setType(type);
  for (auto [from, to] : copies.getOperationMap())
    if (Doubts doubts = getDoubts(from))
      noteDoubts(unwrap(builder), to, doubts);
  noteOp(unwrap(builder), copy);
  notePlace(unwrap(builder), copy);
  noteLostSight(unwrap(builder), copy);
  *clone = wrap(copy);
  return graftSuccess();
}
