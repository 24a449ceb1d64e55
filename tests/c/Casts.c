// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Cast ops, and inlining through them.

#include "Test.h"

static GraftOpDefinition addCast(const char *name, GraftTypeConstraint from,
                                 const GraftCastModel *model) {
  GraftOpDefinition op = addOp(name);
  graftOpDefinitionAddOperand(op, STR("x"), from);
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionAddCast(op, model);
  graftOpDefinitionSetFormat(op,
                             STR("$x attr-dict `:` type($x) `to` type($r)"));
  return op;
}

static GraftError toIntegers(void *data, GraftTypeList inputs,
                             GraftTypeList outputs, bool *compatible) {
  *compatible = mlirTypeIsAInteger(graftTypeListGet(outputs, 0));
  return graftSuccess();
}

TEST(aCastIsVerifiedAndFoldsAtEqualTypes) {
  addCast("cast", TYPE(Any),
          MODEL(GraftCastModel, .areCompatible = toIntegers));
  load();
  CHECK_LACKS(optimise("func.func @f(%x: i8) -> i8 {\n %0 = t.cast %x : i8 to "
                       "i8\n return %0 : i8\n}",
                       "canonicalize"),
              "t.cast");
  CHECK_HAS(optimise("func.func @f(%x: i8) -> i1 {\n %0 = t.cast %x : i8 to "
                     "i1\n return %0 : i1\n}",
                     "canonicalize"),
            "t.cast");
  CHECK_HAS(optimise("%0 = t.cast %0 : i8 to i8", "canonicalize"), "t.cast");
  CHECK_REJECTED(
      "func.func @f(%x: i8) {\n %0 = t.cast %x : i8 to f32\n return\n}",
      "operand type 'i8' and result type 'f32' are cast incompatible");
}

static const char *sinkPast(const char *name) {
  return optimise(
      format(
          "module attributes {transform.with_named_sequence} {\n"
          "func.func @f(%%x: i8) -> vector<4xi32> {\n"
          "  %%0 = vector.broadcast %%x : i8 to vector<4xi8>\n"
          "  %%1 = %s %%0 : vector<4xi8> to vector<4xi32>\n"
          "  return %%1 : vector<4xi32>\n"
          "}\n"
          "transform.named_sequence @__transform_main(%%root: "
          "!transform.any_op) {\n"
          "  %%f = transform.structured.match ops{[\"func.func\"]} in %%root\n"
          "      : (!transform.any_op) -> !transform.any_op\n"
          "  transform.apply_patterns to %%f {\n"
          "    transform.apply_patterns.vector.sink_ops\n"
          "  } : !transform.any_op\n"
          "  transform.yield\n"
          "}}",
          name),
      "transform-interpreter");
}

TEST(onlyAnElementwiseCastMovesPastABroadcast) {
  addCast("whole", TYPE(Any), NULL);
  GraftOpDefinition each = addCast("each", TYPE(Any), NULL);
  graftOpDefinitionAddTrait(each, GraftTraitElementwise);
  graftOpDefinitionAddTrait(each, GraftTraitScalarizable);
  graftOpDefinitionAddTrait(each, GraftTraitVectorizable);
  load();
  CHECK_HAS(sinkPast("t.each"), ": i8 to i32");
  CHECK_HAS(sinkPast("t.whole"), ": vector<4xi8> to vector<4xi32>");
  bool isCast = false;
  CHECK_OK(graftOpNameHasInterface(context, STR("t.whole"),
                                   graftInterfaceGetCast(), &isCast));
  CHECK(isCast);
}

static GraftError allCompatible(void *data, MlirOperation op, MlirType own,
                                MlirType callees, bool *compatible) {
  *compatible = true;
  return graftSuccess();
}

/// It declines floats, and builds an op too many if `twice` is set.
static GraftError buildCast(void *twice, MlirRewriterBase builder,
                            MlirLocation location, MlirValue value,
                            MlirType type, MlirValue *converted) {
  for (int count = twice ? 2 : 1; count > 0 && !mlirTypeIsAFloat(type);
       --count) {
    GraftOpState state = graftOpStateCreate(STR("t.cast"), location);
    graftOpStateAddOperand(state, value);
    graftOpStateAddResult(state, type);
    TRY(buildValue(state, builder, converted));
  }
  return graftSuccess();
}

static void addLooseCall(const GraftInlinerModel *inliner) {
  addCast("cast", TYPE(Any), NULL);
  GraftOpDefinition op = addOp("call");
  graftOpDefinitionAddAttribute(op, STR("callee"), ATTRIBUTE(FlatSymbolRef));
  graftOpDefinitionAddVariadicOperand(op, STR("x"), TYPE(Any));
  graftOpDefinitionAddVariadicResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionSetFormat(
      op, STR("$callee `(` $x `)` attr-dict `:` functional-type($x, $r)"));
  graftOpDefinitionAddCall(
      op, MODEL(GraftCallModel, .areTypesCompatible = allCompatible));
  graftDialectAddInliner(dialect, inliner);
  load();
}

static const char *callReturning(const char *type) {
  return format("func.func @f(%%x: i8, %%c: i1) -> %s {\n"
                "  %%0 = t.call @outer(%%x, %%c) : (i8, i1) -> %s\n"
                "  return %%0 : %s\n"
                "}\n"
                "func.func private @outer(%%x: i16, %%c: i1) -> i16 {\n"
                "  cf.cond_br %%c, ^a, ^b\n"
                "^a:\n"
                "  %%0 = t.call @inner(%%x) : (i16) -> i16\n"
                "  return %%0 : i16\n"
                "^b:\n"
                "  return %%x : i16\n"
                "}\n"
                "func.func private @inner(i32) -> i32",
                type, type, type);
}

TEST(aCallIsInlinedAcrossUnequalTypesThroughItsDialectsCast) {
  addLooseCall(
      MODEL(GraftInlinerModel, .materializeCallConversion = buildCast));
  const char *inlined = optimise(callReturning("i64"), "inline");
  CHECK_LACKS(inlined, "@outer");
  CHECK_HAS(inlined, "%0 = t.cast %arg0 : i8 to i16");
  CHECK_HAS(inlined, "t.call @inner(%0) : (i16) -> i16");
  CHECK(countOf(inlined, ": i16 to i64") == 1 &&
        countOf(inlined, "t.cast") == 2);
}

TEST(aCallStaysWholeIfOneConversionIsDeclined) {
  addLooseCall(
      MODEL(GraftInlinerModel, .materializeCallConversion = buildCast));
  const char *kept = optimise(callReturning("f32"), "inline");
  CHECK_HAS(kept, "t.call @outer(%arg0, %arg1)");
  CHECK_LACKS(kept, "t.cast");
}

TEST(aCallStaysIfItsDialectHasNoConversion) {
  addLooseCall(NULL);
  CHECK_HAS(optimise(callReturning("i64"), "inline"), "t.call @outer");
}

TEST(aConversionOfTwoOpsFailsTheInliner) {
  addLooseCall(MODEL(GraftInlinerModel, .userData = "twice",
                     .materializeCallConversion = buildCast));
  CHECK(!run(parse(callReturning("i64")), "inline"));
  CHECK_HAS(takeDiagnostics(), "it must build one op");
  graftErrorDestroy(graftContextTakeFailure(context));
}
