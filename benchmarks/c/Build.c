// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The workload `build`.

#include "Bench.h"

typedef struct Chain {
  MlirRewriterBase builder;
  MlirLocation location;
  GraftError error;
} Chain;

static MlirValue build(Chain *chain, GraftOpState state) {
  MlirValue value = {NULL};
  if (graftErrorIsNull(chain->error))
    chain->error = buildValue(state, chain->builder, &value);
  else
    graftOpStateDestroy(state);
  return value;
}

static MlirValue buildBinary(Chain *chain, MlirStringRef name, MlirValue lhs,
                             MlirValue rhs) {
  GraftOpState state = graftOpStateCreate(name, chain->location);
  graftOpStateAddOperand(state, lhs);
  graftOpStateAddOperand(state, rhs);
  return build(chain, state);
}

static MlirWalkResult buildChain(MlirOperation op, void *data) {
  enum { Steps = 25 };
  Chain *chain = data;
  if (!mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)),
                          STR("func.return")))
    return MlirWalkResultAdvance;
  mlirRewriterBaseSetInsertionPointBefore(chain->builder, op);
  MlirValue value = mlirOperationGetOperand(op, 0);
  MlirType i64 = mlirValueGetType(value);
  for (int step = 1; step <= Steps; ++step) {
    GraftOpState state =
        graftOpStateCreate(STR("bench.constant"), chain->location);
    graftOpStateSetAttribute(state, STR("value"),
                             mlirIntegerAttrGet(i64, step));
    MlirValue constant = build(chain, state);
    MlirValue sum = buildBinary(chain, STR("bench.add"), value, constant);
    MlirValue quotient = buildBinary(chain, STR("bench.div"), sum, constant);
    value = buildBinary(chain, STR("arith.muli"), quotient, sum);
  }
  return graftErrorIsNull(chain->error) ? MlirWalkResultAdvance
                                        : MlirWalkResultInterrupt;
}

static GraftError buildChains(void *data, MlirOperation root,
                              MlirRewriterBase rewriter,
                              GraftPassOptions options, GraftVerdict verdict) {
  Chain chain = {rewriter, mlirOperationGetLocation(root)};
  mlirOperationWalk(root, buildChain, &chain, MlirWalkPostOrder);
  return chain.error;
}

GraftPass createBuildPass(void) {
  return graftPassCreate(STR("bench-build"), STR("Builds before each return"),
                         MODEL(GraftPassModel, .run = buildChains));
}
