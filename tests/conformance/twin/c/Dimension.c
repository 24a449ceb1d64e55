// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

enum { SignedLess = 2, SignedGreaterOrEqual = 5 };

static GraftOpState startBinary(MlirStringRef name, MlirOperation at,
                                MlirValue lhs, MlirValue rhs) {
  GraftOpState state = graftOpStateCreate(name, mlirOperationGetLocation(at));
  graftOpStateAddOperand(state, lhs);
  graftOpStateAddOperand(state, rhs);
  return state;
}

static GraftError compareIndex(MlirRewriterBase builder, MlirOperation op,
                               int64_t predicate, MlirValue bound,
                               MlirValue *holds) {
  GraftOpState state = startBinary(
      STR("arith.cmpi"), op, graftOperationGetOperand(op, STR("index")), bound);
  MlirType i64 = mlirIntegerTypeGet(mlirOperationGetContext(op), 64);
  graftOpStateSetAttribute(state, STR("predicate"),
                           mlirIntegerAttrGet(i64, predicate));
  return buildValue(state, builder, holds);
}

static GraftError checkIndex(void *data, MlirOperation op,
                             MlirRewriterBase builder,
                             GraftRuntimeChecks checks) {
  MlirValue rank;
  MlirValue zero;
  MlirValue above;
  MlirValue below;
  MlirValue within;
  GraftOpState state =
      graftOpStateCreate(STR("memref.rank"), mlirOperationGetLocation(op));
  graftOpStateAddOperand(state, graftOperationGetOperand(op, STR("source")));
  TRY(buildValue(state, builder, &rank));
  TRY(buildIndex(builder, op, 0, &zero));
  TRY(compareIndex(builder, op, SignedGreaterOrEqual, zero, &above));
  TRY(compareIndex(builder, op, SignedLess, rank, &below));
  TRY(buildValue(startBinary(STR("arith.andi"), op, above, below), builder,
                 &within));
  return graftRuntimeChecksAdd(checks, within, STR("index is out of bounds"));
}

void twinAddDimension(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("memref.dim"));
  graftOpDefinitionAddOperand(op, STR("source"),
                              CONTAINER(RankedOrUnrankedMemRef));
  graftOpDefinitionAddOperand(op, STR("index"), TYPE(Index));
  graftOpDefinitionAddResult(op, STR("result"), TYPE(Index));
  graftOpDefinitionAddNoMemoryEffect(op);
  graftOpDefinitionAddShapedDim(op, NULL);
  graftOpDefinitionAddRuntimeVerifiable(
      op, MODEL(GraftRuntimeVerifiableModel, .generate = checkIndex));
}
