// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A conversion that succeeds leaves valid IR.

#include "Partial.h"

static GraftError lowerFixed(void *data, MlirType type, MlirType *converted) {
  if (graftTypeGetParameters(type).ptr)
    *converted = mlirIntegerTypeGet(mlirTypeGetContext(type), 32);
  return graftSuccess();
}

/// Loads the dialect, and gives a conversion of `!t.fixed` to `i32`.
static GraftConversion createLowering(bool isStructural) {
  graftDialectAddType(dialect, STR("fixed"));
  graftDialectAddDependency(dialect, STR("cf"));
  load();
  GraftConversion conversion = graftConversionCreate();
  graftConversionAddTypeConversion(
      conversion, MODEL(GraftTypeConversionModel, .convertType = lowerFixed));
  if (isStructural)
    graftConversionAddStructuralPatterns(conversion);
  return conversion;
}

/// Consumes the conversion.
static GraftError apply(GraftConversion conversion, MlirOperation module) {
  GraftError error = graftConversionApplyPartial(conversion, module);
  graftConversionDestroy(conversion);
  return error;
}

static const char *lowered(GraftConversion conversion, const char *program) {
  MlirOperation module = parse(program);
  CHECK_OK(apply(conversion, module));
  CHECK(mlirOperationVerify(module));
  return print(module);
}

TEST(anUnreachableBlockIsConvertedToo) {
  CHECK_LACKS(lowered(createLowering(true),
                      "func.func @f(%k: !t.fixed) -> !t.fixed {\n"
                      "  return %k : !t.fixed\n"
                      "^dead:\n"
                      "  cf.br ^deader(%k : !t.fixed)\n"
                      "^deader(%same: !t.fixed):\n"
                      "  return %same : !t.fixed\n"
                      "}"),
              "!t.fixed");
}

TEST(entryArgumentsBeyondAFunctionsTypeStay) {
  CHECK_HAS(lowered(createLowering(true),
                    "gpu.module @kernels {\n"
                    "  gpu.func @f(%k: !t.fixed) private(%p: memref<2xi8, 5>) "
                    "kernel { gpu.return }\n"
                    "}"),
            "@f(%arg0: i32) private(%arg1");
}

static const char *const branching =
    "func.func @f(%k: !t.fixed) -> !t.fixed {\n"
    "  \"t.br\"(%k)[^next] : (!t.fixed) -> ()\n"
    "^next(%same: !t.fixed):\n"
    "  \"t.yield\"(%same) : (!t.fixed) -> ()\n"
    "}";

static GraftOpDefinition addBranchAndReturn(void) {
  addYield();
  GraftOpDefinition op = addTerminator("br");
  graftOpDefinitionAddSuccessor(op, STR("to"));
  return op;
}

TEST(aBranchAndAReturnOfOursAreConvertedStructurally) {
  graftOpDefinitionAddBranch(addBranchAndReturn(), NULL);
  const char *text = lowered(createLowering(true), branching);
  CHECK_LACKS(text, "!t.fixed");
  CHECK_HAS(text, "t.br");
}

TEST(aBranchThatDoesNotSayWhatItPassesNeedsAPattern) {
  addBranchAndReturn();
  GraftConversion conversion = createLowering(true);
  MlirOperation module = parse(branching);
  const char *before = print(module);
  CHECK_ERROR(apply(conversion, module), InvalidIR, "could not be converted");
  CHECK_HAS(takeDiagnostics(), "2: failed to legalize operation 't.br'");
  CHECK_HAS(print(module), before);
}

/// With `data`, it converts the successor itself.
static GraftError lowerBranch(void *data, MlirOperation op,
                              GraftAdaptor operands, MlirRewriterBase rewriter,
                              GraftConverter converter) {
  MlirBlock successor = mlirOperationGetSuccessor(op, 0);
  if (data)
    TRY(graftConverterConvertBlock(converter, successor, &successor));
  GraftOpState state =
      graftOpStateCreate(STR("cf.br"), mlirOperationGetLocation(op));
  graftOpStateAddOperand(state,
                         graftAdaptorGetOperand(operands, STR("operands")));
  graftOpStateAddSuccessor(state, successor);
  TRY(graftOpStateBuild(state, rewriter, NULL));
  return graftRewriterEraseOp(rewriter, op);
}

static GraftConversion createBranchLowering(bool isStructural,
                                            bool convertsBlock) {
  addBranchAndReturn();
  GraftConversion conversion = createLowering(isStructural);
  graftConversionSetLegality(conversion, STR("t.br"), GraftIllegal);
  graftConversionSetLegality(conversion, STR("cf"), GraftLegal);
  graftConversionAddPattern(conversion, STR("t.br"), 1,
                            MODEL(GraftConversionPatternModel,
                                  .userData = convertsBlock ? &dialect : NULL,
                                  .rewrite = lowerBranch));
  return conversion;
}

TEST(aPatternConvertsItsBranchsSuccessor) {
  CHECK_HAS(lowered(createBranchLowering(false, true), branching),
            "^bb1(%1: i32)");
}

TEST(structuralPatternsConvertTheSuccessorOfALoweredBranch) {
  CHECK_LACKS(lowered(createBranchLowering(true, false), branching),
              "!t.fixed");
}

TEST(aConversionThatLeavesInvalidIRFails) {
  GraftConversion conversion = createBranchLowering(false, false);
  CHECK_ERROR(apply(conversion, parse(branching)), InvalidIR,
              "has left 'builtin.module' invalid");
  CHECK_HAS(takeDiagnostics(), "type mismatch for bb argument");
}

static GraftError erase(void *data, MlirOperation op, GraftAdaptor operands,
                        MlirRewriterBase rewriter, GraftConverter converter) {
  return graftRewriterEraseOp(rewriter, op);
}

TEST(erasingAnOpThatStaysInUseFails) {
  addVariadic("value");
  GraftConversion conversion = createLowering(false);
  graftConversionSetLegality(conversion, STR("t"), GraftIllegal);
  graftConversionAddPattern(
      conversion, STR("t.value"), 1,
      MODEL(GraftConversionPatternModel, .rewrite = erase));
  CHECK_OK(graftConversionApplyPartial(conversion,
                                       parse("%a = \"t.value\"() : () -> i32\n"
                                             "\"t.value\"(%a) : (i32) -> ()")));
  CHECK_ERROR(apply(conversion, parse("%a = \"t.value\"() : () -> i32\n"
                                      "vector.print %a : i32")),
              InvalidIR, "could not be converted");
  CHECK_HAS(takeDiagnostics(), "remained live");
}
