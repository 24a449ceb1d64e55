// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Conversions of one type to none or several: a tuple becomes its leaves.

#include "Owned.h"

static GraftError flatten(void *data, MlirType type, GraftConverter converter,
                          GraftTypeList expanded, bool *applies) {
  *applies = mlirTypeIsATuple(type);
  for (intptr_t index = 0; *applies && index < mlirTupleTypeGetNumTypes(type);
       ++index)
    TRY(graftConverterExpandType(converter, mlirTupleTypeGetType(type, index),
                                 expanded));
  return graftSuccess();
}

static GraftError lowerPack(void *data, MlirOperation op, GraftAdaptor operands,
                            MlirRewriterBase rewriter,
                            GraftConverter converter) {
  GraftValueList all = NEW(ValueList);
  for (intptr_t index = 0; index < graftAdaptorGetNumOperands(operands);
       ++index)
    TRY(graftConverterGetValues(
        converter, graftAdaptorGetOperandAt(operands, index), all));
  return graftConverterReplaceOp(converter, op, all,
                                 COUNTS(graftValueListGetSize(all)));
}

static GraftError lowerUnpack(void *data, MlirOperation op,
                              GraftAdaptor operands, MlirRewriterBase rewriter,
                              GraftConverter converter) {
  GraftValueList all = NEW(ValueList);
  GraftIndexList counts = NEW(IndexList);
  TRY(graftConverterGetValues(converter, mlirOperationGetOperand(op, 0), all));
  for (intptr_t index = 0; index < mlirOperationGetNumResults(op); ++index) {
    GraftTypeList types = NEW(TypeList);
    TRY(graftConverterExpandType(
        converter, mlirValueGetType(mlirOperationGetResult(op, index)), types));
    graftIndexListAppendConstant(counts, graftTypeListGetSize(types));
  }
  return graftConverterReplaceOp(converter, op, all, counts);
}

static void defineTuples(void) {
  static const char *const names[] = {"pack", "unpack", "other", "join",
                                      "part"};
  for (size_t index = 0; index < COUNT_OF(names); ++index) {
    GraftOpDefinition op = addOp(names[index]);
    graftOpDefinitionAddVariadicOperand(op, STR("inputs"), TYPE(Any));
    graftOpDefinitionAddVariadicResult(op, STR("outputs"), TYPE(Any));
    graftOpDefinitionSetFormat(
        op, STR("$inputs attr-dict `:` functional-type($inputs, $outputs)"));
  }
  load();
}

#define PATTERN(callback)                                                      \
  MODEL(GraftConversionPatternModel, .rewrite = (callback))

static GraftConversion flattening(void) {
  GraftConversion conversion = NEW(Conversion);
  graftConversionAddTypeExpansion(
      conversion, MODEL(GraftTypeExpansionModel, .expandType = flatten));
  graftConversionAddStructuralPatterns(conversion);
  graftConversionSetLegality(conversion, STR("t.pack"), GraftIllegal);
  graftConversionSetLegality(conversion, STR("t.unpack"), GraftIllegal);
  graftConversionAddPattern(conversion, STR("t.pack"), 1, PATTERN(lowerPack));
  graftConversionAddPattern(conversion, STR("t.unpack"), 1,
                            PATTERN(lowerUnpack));
  return conversion;
}

TEST(tuplesVanishFromAllControlFlowAndTheProgramRuns) {
  defineTuples();
  MlirOperation module = parse(
      "!n = tuple<>\n"
      "!p = tuple<i32, tuple<i32, !n>>\n"
      "func.func private @swap(%e: !n, %p: !p {t.lost}, %k: i32 {kept.it}) -> "
      "(!p, !n) {\n"
      "  %a, %q = t.unpack %p : (!p) -> (i32, tuple<i32, !n>)\n"
      "  %b, %z = t.unpack %q : (tuple<i32, !n>) -> (i32, !n)\n"
      "  %c = arith.addi %a, %k : i32\n"
      "  %r = t.pack %c, %e : (i32, !n) -> tuple<i32, !n>\n"
      "  %s = t.pack %b, %r : (i32, tuple<i32, !n>) -> !p\n"
      "  return %s, %z : !p, !n\n"
      "}\n"
      "func.func @main() -> i32 {\n"
      "  %e = t.pack : () -> !n\n"
      "  %one = arith.constant 1 : i32\n"
      "  %four = arith.constant 4 : i32\n"
      "  %ten = arith.constant 10 : i32\n"
      "  %q = t.pack %ten, %e : (i32, !n) -> tuple<i32, !n>\n"
      "  %p = t.pack %one, %q : (i32, tuple<i32, !n>) -> !p\n"
      "  %l = scf.for %i = %one to %four step %one iter_args(%x = %p) -> !p : "
      "i32 {\n"
      "    %y, %z = func.call @swap(%e, %x, %i) : (!n, !p, i32) -> (!p, !n)\n"
      "    scf.yield %y : !p\n"
      "  }\n"
      "  %no = arith.constant false\n"
      "  cf.cond_br %no, ^end(%e, %p, %one : !n, !p, i32), ^on(%l : !p)\n"
      "^on(%m: !p):\n"
      "  cf.switch %four : i32, [default: ^end(%e, %p, %one : !n, !p, i32),\n"
      "    1: ^on(%p : !p), 4: ^end(%e, %m, %ten : !n, !p, i32)]\n"
      "^end(%u: !n, %v: !p, %w: i32):\n"
      "  %a, %t = t.unpack %v : (!p) -> (i32, tuple<i32, !n>)\n"
      "  %b, %f = t.unpack %t : (tuple<i32, !n>) -> (i32, !n)\n"
      "  %c = arith.muli %a, %w : i32\n"
      "  %d = arith.addi %c, %b : i32\n"
      "  return %d : i32\n"
      "}\n");
  CHECK_OK(graftConversionApplyPartial(flattening(), module));
  CHECK_LACKS(print(module), "tuple");
  CHECK_HAS(
      print(module),
      "@swap(%arg0: i32, %arg1: i32, %arg2: i32 {kept.it}) -> (i32, i32)");
  GraftJit jit;
  GraftJitFunction function;
  int64_t result = 0;
  CHECK_OK(graftJitCreate(module, (GraftJitOptions){NULL}, &jit));
  CHECK_OK(graftJitGetFunction(keepJit(jit), STR("main"), &function));
  CHECK_OK(graftJitFunctionCallScalars(keepJitFunction(function), 0, NULL, 1,
                                       &result));
  // (1, 10) becomes (10, 2), then (2, 12), then (12, 5).
  CHECK(result == 125);
}

static const char *const mixed =
    "func.func @f(%p: tuple<i32, i1>, %e: tuple<>) -> i32 {\n"
    "  %q = t.other %p, %e : (tuple<i32, i1>, tuple<>) -> tuple<i32, i1>\n"
    "  %a, %b = t.unpack %q : (tuple<i32, i1>) -> (i32, i1)\n"
    "  return %a : i32\n"
    "}\n";

static GraftError bridge(void *data, MlirRewriterBase builder,
                         MlirLocation location, GraftValueList inputs,
                         GraftTypeList types, GraftValueList results) {
  bool joins = mlirTypeIsATuple(graftTypeListGet(types, 0));
  GraftOpState state =
      graftOpStateCreate(joins ? STR("t.join") : STR("t.part"), location);
  for (intptr_t index = 0; index < graftValueListGetSize(inputs); ++index)
    graftOpStateAddOperand(state, graftValueListGet(inputs, index));
  for (intptr_t index = 0; index < graftTypeListGetSize(types); ++index)
    graftOpStateAddResult(state, graftTypeListGet(types, index));
  MlirOperation op;
  TRY(graftOpStateBuild(state, builder, &op));
  for (intptr_t index = data ? 1 : 0; index < mlirOperationGetNumResults(op);
       ++index)
    graftValueListAppend(results, mlirOperationGetResult(op, index));
  return graftSuccess();
}

TEST(convertedAndOtherOpsMeetThroughMaterializations) {
  defineTuples();
  MlirOperation module = parse(mixed);
  CHECK_OK(graftConversionApplyPartial(flattening(), module));
  CHECK(countOf(print(module), "unrealized_conversion_cast") == 3);

  module = parse(mixed);
  GraftConversion conversion = flattening();
  graftConversionAddTypeExpansion(
      conversion, MODEL(GraftTypeExpansionModel, .materialize = bridge));
  CHECK_OK(graftConversionApplyPartial(conversion, module));
  CHECK_HAS(print(module), "t.join %arg0, %arg1 : (i32, i1) -> tuple<i32, i1>");
  CHECK_HAS(print(module), ": () -> tuple<>");
  CHECK_HAS(print(module), ": (tuple<i32, i1>) -> (i32, i1)");
  CHECK_LACKS(print(module), "unrealized");

  conversion = flattening();
  graftConversionAddTypeExpansion(conversion, MODEL(GraftTypeExpansionModel,
                                                    .userData = &conversion,
                                                    .materialize = bridge));
  CHECK_ERROR(graftConversionApplyPartial(conversion, parse(mixed)),
              CallbackFailed, "materialize");
}

static GraftError askForItself(void *data, MlirType type,
                               GraftConverter converter, GraftTypeList expanded,
                               bool *applies) {
  MlirType grown = mlirTupleTypeGet(context, 1, &type);
  *applies = true;
  CHECK_ERROR(
      graftConverterGetValues(converter, *(MlirValue *)data, NEW(ValueList)),
      InvalidArgument, "only convert types");
  return graftConverterExpandType(
      converter, mlirTypeIsATuple(type) ? grown : type, expanded);
}

TEST(aTypeThatNeedsItselfIsAnError) {
  defineTuples();
  const char *const texts[] = {mixed, "func.func @f(%x: i32) { return }"};
  for (size_t index = 0; index < COUNT_OF(texts); ++index) {
    MlirOperation module = parse(texts[index]);
    const char *before = print(module);
    MlirValue any = mlirBlockGetArgument(bodyOf(find(module, "func.func")), 0);
    GraftConversion conversion = flattening();
    graftConversionAddTypeExpansion(
        conversion, MODEL(GraftTypeExpansionModel, .userData = &any,
                          .expandType = askForItself));
    CHECK_ERROR(graftConversionApplyPartial(conversion, module), CallbackFailed,
                "needs its own outcome");
    CHECK_SAME(print(module), before);
  }
}

static GraftError misuse(void *data, MlirOperation op, GraftAdaptor operands,
                         MlirRewriterBase rewriter, GraftConverter converter) {
  MlirValue old = mlirOperationGetOperand(op, 0);
  MlirType type;
  GraftValueList both = NEW(ValueList);
  TRY(graftConverterGetValues(converter, old, both));
  CHECK(graftAdaptorGetOperandAt(operands, 0).ptr == old.ptr);
  CHECK_ERROR(
      graftConverterConvertType(converter, mlirValueGetType(old), &type),
      InvalidArgument, "becomes 2 types");
  CHECK_ERROR(graftConverterGetValues(converter, resultOf(op), both),
              InvalidArgument, "no operand");
  CHECK_ERROR(graftConverterReplaceOp(converter, op, both, COUNTS(2)),
              InvalidArgument, "2 results");
  CHECK_ERROR(graftConverterReplaceOp(converter, op, both, COUNTS(1, 2)),
              InvalidArgument, "too many");
  CHECK_ERROR(graftConverterReplaceOp(converter, op, both, COUNTS(-1, 3)),
              InvalidArgument, "negative");
  CHECK_ERROR(graftConverterReplaceOp(converter, op, both, COUNTS(1, 0)),
              InvalidArgument, "over");
  ++*(int *)data;
  return graftSuccess();
}

TEST(wrongCountsAreRefused) {
  defineTuples();
  int numCalls = 0;
  GraftConversion conversion = flattening();
  graftConversionAddPattern(conversion, STR("t.unpack"), 2,
                            MODEL(GraftConversionPatternModel,
                                  .userData = &numCalls, .rewrite = misuse));
  CHECK_OK(graftConversionApplyPartial(conversion, parse(mixed)));
  CHECK(numCalls == 1);
}

static GraftError addContextArgument(void *data, MlirOperation op,
                                     GraftAdaptor operands,
                                     MlirRewriterBase rewriter,
                                     GraftConverter converter) {
  MlirBlock block;
  TRY(graftConverterSetBlockSignature(converter, bodyOf(op),
                                      TYPES("i32", "i1", "index"), COUNTS(2, 0),
                                      &block));
  return setAttribute(rewriter, op, "function_type", "(i32, i1, index) -> i32");
}

TEST(aPatternChoosesABlocksSignature) {
  defineTuples();
  MlirOperation module = parse(mixed);
  GraftConversion conversion = flattening();
  graftConversionAddPattern(conversion, STR("func.func"), 1,
                            PATTERN(addContextArgument));
  CHECK_OK(graftConversionApplyPartial(conversion, module));
  CHECK_HAS(print(module), "@f(%arg0: i32, %arg1: i1, %arg2: index)");
}

static GraftError numberToIndex(void *data, MlirType type,
                                MlirType *converted) {
  if (mlirTypeIsANone(type))
    *converted = mlirIndexTypeGet(mlirTypeGetContext(type));
  return graftSuccess();
}

/// The larger of two, through `scf` and `arith`.
static GraftError lowerOther(void *data, MlirOperation op,
                             GraftAdaptor operands, MlirRewriterBase rewriter,
                             GraftConverter converter) {
  MlirOperation holder;
  MlirOperation larger;
  TRY(build(rewriter, &holder,
            (Recipe){"scf.execute_region", .type = "i64", .numRegions = 1}));
  TRY(appendBlock(rewriter, mlirOperationGetRegion(holder, 0)));
  TRY(build(rewriter, &larger,
            (Recipe){"arith.maxsi",
                     {graftAdaptorGetOperandAt(operands, 0),
                      graftAdaptorGetOperandAt(operands, 1)}}));
  TRY(build(rewriter, NULL, (Recipe){"scf.yield", {resultOf(larger)}}));
  return replaceOp(rewriter, op, resultOf(holder));
}

static void joinToLlvm(const char *root) {
  GraftConversion conversion = graftConversionCreate();
  graftConversionAddTypeConversion(
      conversion,
      MODEL(GraftTypeConversionModel, .convertType = numberToIndex));
  graftConversionAddTypeExpansion(
      conversion, MODEL(GraftTypeExpansionModel, .expandType = flatten));
  graftConversionAddPattern(conversion, ref(root), 1, PATTERN(lowerOther));
  graftDialectAddDependency(dialect, STR("arith"));
  graftDialectAddDependency(dialect, STR("scf"));
  graftDialectAddConversionToLlvm(dialect, conversion);
  graftConversionDestroy(conversion);
}

TEST(oneStockPassLowersADialectThatJoinsIt) {
  joinToLlvm("t.other");
  defineTuples();
  const char *text = "func.func @f(%a: none, %b: none) -> none {\n"
                     "  %c = t.other %a, %b : (none, none) -> none\n"
                     "  return %c : none\n"
                     "}\n";
  const char *lowered = optimise(text, "convert-to-llvm");
  CHECK_HAS(lowered, "llvm.func @f(%arg0: i64, %arg1: i64) -> i64");
  CHECK_HAS(lowered, "llvm.intr.smax");
  CHECK_LACKS(lowered, "unrealized");
  CHECK_SAME(optimise(text, "convert-to-llvm{dynamic=true}"), lowered);

  CHECK_ERROR(runPasses(parse("t.join : () -> ()"), "convert-to-llvm"),
              InvalidIR, "");
  CHECK_HAS(takeDiagnostics(), "failed to legalize operation 't.join'");
  CHECK_ERROR(runPasses(parse("func.func private @f(tuple<i1, i1>)"),
                        "convert-to-llvm"),
              CallbackFailed, "needs one type");

  startOver();
  joinToLlvm("t.typo");
  CHECK_ERROR(graftDialectLoad(dialect, context), NotFound, "t.typo");
}

TEST(aCallKeepsItsAttributes) {
  defineTuples();
  MlirOperation module =
      parse("func.func @f(%p: tuple<i32, i1>, %k: i32) {\n"
            "  call @f(%p, %k) {no_inline, x.hot, arg_attrs = [{x.lost}, "
            "{x.kept}]} : (tuple<i32, i1>, i32) -> ()\n"
            "  return\n"
            "}\n");
  CHECK_OK(graftConversionApplyPartial(flattening(), module));
  CHECK_HAS(print(module),
            "{arg_attrs = [{}, {}, {x.kept}], no_inline, x.hot}");
}
