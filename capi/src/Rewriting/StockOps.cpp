// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Building the stock ops that callbacks most often need.

#include "Runtime/Reach.h"
#include "Support/Error.h"
#include "mlir-graft/Shaped.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace graft;

/// Builds an op with one result, which is returned.
static GraftError buildValue(GraftOpState state, MlirRewriterBase builder,
                             MlirValue *result) {
  MlirOperation op;
  GraftError error = graftOpStateBuild(state, builder, &op);
  *result = wrap(error.ptr ? Value() : unwrap(op)->getResult(0));
  return error;
}

GraftError graftBuildConstant(MlirRewriterBase builder, MlirLocation location,
                              MlirAttribute value, MlirValue *result) {
  GRAFT_REQUIRE(builder.ptr);
  GRAFT_REQUIRE(value.ptr);
  GRAFT_REQUIRE(result);
  auto typed = dyn_cast<TypedAttr>(unwrap(value));
  if (!typed || !arith::ConstantOp::isBuildableWith(typed, typed.getType()))
    return release(
        invalidArgument("'arith.constant' cannot hold {0}", unwrap(value)));
  GraftOpState state =
      graftOpStateCreate(GRAFT_STR("arith.constant"), location);
  graftOpStateSetAttribute(state, GRAFT_STR("value"), value);
  graftOpStateAddResult(state, wrap(typed.getType()));
  return buildValue(state, builder, result);
}

GraftError graftBuildDim(MlirRewriterBase builder, MlirLocation location,
                         MlirValue shaped, intptr_t dimension,
                         MlirValue *result) {
  GRAFT_REQUIRE(builder.ptr);
  GRAFT_REQUIRE(shaped.ptr);
  GRAFT_REQUIRE(result);
  auto type = dyn_cast<ShapedType>(unwrap(shaped).getType());
  if (!type || !isa<TensorType, BaseMemRefType>(type) || dimension < 0 ||
      (type.hasRank() && dimension >= type.getRank()))
    return release(invalidArgument("invalid dimension {0} of '{1}'", dimension,
                                   unwrap(shaped).getType()));

  bool isTensor = isa<TensorType>(type);
  if (StringRef dialect = isTensor ? "tensor" : "memref";
      !type.getContext()->getLoadedDialect(dialect))
    return release(makeError(GraftErrorNotFound,
                             "cannot build '{0}.dim': dialect '{0}' is not "
                             "loaded; load it, or declare it as a dependency",
                             dialect));
  if (type.getContext() != unwrap(builder)->getContext())
    return release(invalidArgument("the builder belongs to another context"));
  if (Error error = checkPassReach(unwrap(shaped)))
    return release(std::move(error));
  IntegerAttr number = unwrap(builder)->getIndexAttr(dimension);
  MlirValue index = {nullptr};
  if (GraftError error =
          graftBuildConstant(builder, location, wrap(number), &index);
      error.ptr)
    return error;
  GraftOpState state = graftOpStateCreate(
      isTensor ? GRAFT_STR("tensor.dim") : GRAFT_STR("memref.dim"), location);
  graftOpStateAddOperand(state, shaped);
  graftOpStateAddOperand(state, index);
  graftOpStateAddResult(state, wrap(number.getType()));
  return buildValue(state, builder, result);
}

GraftError graftBuildSize(MlirRewriterBase builder, MlirLocation location,
                          MlirValue shaped, intptr_t dimension,
                          int64_t *constant, MlirValue *value) {
  GRAFT_REQUIRE(builder.ptr);
  GRAFT_REQUIRE(location.ptr);
  GRAFT_REQUIRE(shaped.ptr);
  GRAFT_REQUIRE(constant);
  GRAFT_REQUIRE(value);
  *constant = ShapedType::kDynamic;
  *value = {nullptr};
  MLIRContext *context = unwrap(builder)->getContext();
  if (unwrap(shaped).getContext() != context ||
      unwrap(location).getContext() != context)
    return release(invalidArgument("the builder belongs to another context"));
  auto type = dyn_cast<ShapedType>(unwrap(shaped).getType());
  if (!type || !type.hasRank() || !isIndexInto(dimension, type.getRank()) ||
      type.isDynamicDim(dimension) ||
      (isa<VectorType>(type) &&
       cast<VectorType>(type).getScalableDims()[dimension]))
    return graftBuildDim(builder, location, shaped, dimension, value);
  *constant = type.getDimSize(dimension);
  return graftSuccess();
}
