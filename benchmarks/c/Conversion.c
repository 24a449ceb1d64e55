// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The workload `conversion`.

#include "Bench.h"

static GraftError replaceWith(GraftOpState state, MlirOperation op,
                              MlirRewriterBase rewriter) {
  MlirValue value = {NULL};
  GraftError error = buildValue(state, rewriter, &value);
  if (!graftErrorIsNull(error))
    return error;
  GraftValueList values = graftValueListCreate();
  graftValueListAppend(values, value);
  error = graftRewriterReplaceOp(rewriter, op, values);
  graftValueListDestroy(values);
  return error;
}

static GraftError lowerConstant(void *data, MlirOperation op,
                                GraftAdaptor operands,
                                MlirRewriterBase rewriter,
                                GraftConverter converter) {
  GraftOpState state =
      graftOpStateCreate(STR("arith.constant"), mlirOperationGetLocation(op));
  graftOpStateSetAttribute(state, STR("value"),
                           graftAdaptorGetAttribute(operands, STR("value")));
  return replaceWith(state, op, rewriter);
}

static GraftError lowerBinary(void *name, MlirOperation op,
                              GraftAdaptor operands, MlirRewriterBase rewriter,
                              GraftConverter converter) {
  GraftOpState state = graftOpStateCreate(mlirStringRefCreateFromCString(name),
                                          mlirOperationGetLocation(op));
  graftOpStateAddOperand(state, graftAdaptorGetOperand(operands, STR("lhs")));
  graftOpStateAddOperand(state, graftAdaptorGetOperand(operands, STR("rhs")));
  return replaceWith(state, op, rewriter);
}

static void lower(GraftConversion conversion, MlirStringRef name,
                  const GraftConversionPatternModel *pattern) {
  graftConversionSetLegality(conversion, name, GraftIllegal);
  graftConversionAddPattern(conversion, name, 1, pattern);
}

static GraftError convert(void *data, MlirOperation root,
                          MlirRewriterBase rewriter, GraftPassOptions options,
                          GraftVerdict verdict) {
  GraftConversion conversion = graftConversionCreate();
  graftConversionSetLegality(conversion, STR("arith"), GraftLegal);
  lower(conversion, STR("bench.constant"),
        MODEL(GraftConversionPatternModel, .rewrite = lowerConstant));
  lower(conversion, STR("bench.add"),
        MODEL(GraftConversionPatternModel, .userData = "arith.addi",
              .rewrite = lowerBinary));
  lower(conversion, STR("bench.div"),
        MODEL(GraftConversionPatternModel, .userData = "arith.divui",
              .rewrite = lowerBinary));
  GraftError error = graftConversionApplyPartial(conversion, root);
  graftConversionDestroy(conversion);
  return error;
}

GraftPass createConversionPass(void) {
  return graftPassCreate(STR("bench-convert"), STR("Lowers to arith"),
                         MODEL(GraftPassModel, .run = convert));
}
