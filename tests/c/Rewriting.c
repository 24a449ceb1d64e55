// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Test.h"

/// `t.twice` doubles a `!t.number`.
static void addNumbers(void) {
  graftDialectAddType(dialect, STR("number"));
  GraftOpDefinition op = addOp("twice");
  graftOpDefinitionAddOperand(op, STR("x"),
                              graftTypeConstraintCreateExact(STR("!t.number")));
  graftOpDefinitionAddResult(op, STR("y"),
                             graftTypeConstraintCreateExact(STR("!t.number")));
  graftOpDefinitionSetFormat(op, STR("$x attr-dict"));
  addOp("stubborn");
  load();
}

static GraftError convertNumber(void *data, MlirType type,
                                MlirType *converted) {
  if (mlirStringRefEqual(graftTypeGetKindName(type), STR("t.number")))
    *converted =
        mlirIntegerTypeGet(mlirTypeGetContext(type), *(unsigned *)data);
  return graftSuccess();
}

static GraftError lowerTwice(void *data, MlirOperation op,
                             GraftAdaptor operands, MlirRewriterBase rewriter,
                             GraftConverter converter) {
  GraftOpState state =
      graftOpStateCreate(STR("arith.addi"), mlirOperationGetLocation(op));
  graftOpStateAddOperand(state, graftAdaptorGetOperand(operands, STR("x")));
  graftOpStateAddOperand(state, graftAdaptorGetOperand(operands, STR("x")));
  MlirValue sum;
  TRY(buildValue(state, rewriter, &sum));
  return replaceOp(rewriter, op, sum);
}

static GraftError lower(void *data, MlirOperation op, MlirRewriterBase rewriter,
                        GraftPassOptions options, GraftVerdict verdict) {
  unsigned width = mlirStringRefEqual(graftPassOptionsGet(options, STR("size")),
                                      STR("small"))
                       ? 8
                       : 64;
  GraftConversion conversion = graftConversionCreate();
  graftConversionSetLegality(conversion, STR("t"), GraftIllegal);
  graftConversionSetLegality(conversion, STR("arith"), GraftLegal);
  graftConversionAddTypeConversion(
      conversion, MODEL(GraftTypeConversionModel, .userData = &width,
                        .convertType = convertNumber));
  graftConversionAddPattern(
      conversion, STR("t.twice"), 1,
      MODEL(GraftConversionPatternModel, .rewrite = lowerTwice));
  graftConversionAddStructuralPatterns(conversion);
  GraftError error = graftConversionApplyFull(conversion, op);
  graftConversionDestroy(conversion);
  return error;
}

TEST(aPassLowersTypesAndOps) {
  addNumbers();
  GraftPass pass = graftPassCreate(STR("t-lower"), STR("Lowers numbers"),
                                   MODEL(GraftPassModel, .run = lower));
  graftPassAddDependency(pass, STR("arith"));
  graftPassAddOption(pass, STR("size"), STR("small or large"), STR("large"));
  CHECK_OK(graftPassRegister(pass));
  CHECK_OK(graftPassRegister(pass));
  graftPassDestroy(pass);
  const char *text =
      "func.func @f(%x: !t.number) -> !t.number {\n%0 = t.twice %x\n"
      "%1 = call @f(%0) : (!t.number) -> !t.number\nreturn %1 : !t.number\n}";
  CHECK_HAS(optimise(text, "t-lower"), "arith.addi %arg0, %arg0 : i64");
  CHECK_HAS(optimise(text, "t-lower{size=small}"), "call @f(%0) : (i8) -> i8");

  MlirOperation module = parse(format("%s\n\"t.stubborn\"() : () -> ()", text));
  const char *before = print(module);
  CHECK(!run(module, "t-lower"));
  CHECK_HAS(takeDiagnostics(), "failed to legalize operation 't.stubborn'");
  CHECK_HAS(print(module), before);
  CHECK_ERROR(graftContextTakeFailure(context), CallbackFailed,
              "could not be converted");
}

TEST(aTakenPassNameIsRefused) {
  GraftPass pass =
      graftPassCreate(STR("cse"), STR(""), MODEL(GraftPassModel, .run = lower));
  CHECK_ERROR(graftPassRegister(pass), AlreadyExists,
              "pass 'cse': another pass");
  graftPassDestroy(pass);
}

static GraftError dropRepeat(void *data, MlirOperation op,
                             MlirRewriterBase rewriter) {
  MlirValue unused;
  TRY(graftBuildConstant(rewriter, mlirOperationGetLocation(op),
                         mlirBoolAttrGet(mlirOperationGetContext(op), true),
                         &unused));
  MlirValue x = mlirOperationGetOperand(op, 0);
  return mlirValueIsAOpResult(x) ? replaceOp(rewriter, op, x) : graftSuccess();
}

TEST(greedyPatternsConvergeThoughTheyBuildBeforeDeclining) {
  graftDialectAddDependency(dialect, STR("arith"));
  addNumbers();
  MlirOperation module =
      parse("func.func @f(%x: !t.number) -> !t.number {\n%0 = t.twice %x\n%1 = "
            "t.twice %0\nreturn %1 : !t.number\n}");
  GraftPatternSet set = graftPatternSetCreate();
  graftPatternSetAdd(set, STR("t.twice"), 1,
                     MODEL(GraftPatternModel, .rewrite = dropRepeat));
  bool converged = false;
  CHECK_OK(graftPatternSetApplyGreedily(set, module, &converged));
  CHECK(converged && countOf(print(module), "t.twice") == 1);
  CHECK_LACKS(print(module), "arith.constant");
  graftPatternSetAdd(set, STR("t.twise"), 1,
                     MODEL(GraftPatternModel, .rewrite = dropRepeat));
  CHECK_ERROR(graftPatternSetApplyGreedily(set, module, NULL), NotFound,
              "'t.twise' is no op");
  graftPatternSetDestroy(set);
}

TEST(aRefusedChangeChangesNothing) {
  MlirOperation module =
      parse("func.func @f(%x: i8) -> i32 {\n%0 = arith.extsi %x : i8 to "
            "i32\nreturn %0 : i32\n}");
  const char *before = print(module);
  MlirOperation op = find(module, "arith.extsi");
  CHECK_ERROR(graftRewriterEraseOp(rewriterAt(op), op), InvalidArgument,
              "still used");
  CHECK_ERROR(replaceOp(rewriterAt(op), op, mlirOperationGetOperand(op, 0)),
              InvalidArgument, "'i8' cannot replace one of type 'i32'");
  CHECK_ERROR(replaceOp(rewriterAt(op), op, mlirOperationGetResult(op, 0)),
              InvalidArgument, "a value that it defines");
  CHECK_ERROR(graftRewriterMoveOp(rewriterAt(op), find(module, "func.func")),
              InvalidArgument, "points into what is to be moved");
  CHECK_HAS(print(module), before);
}
