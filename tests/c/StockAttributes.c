// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// An attribute that a C++ op cannot hold is refused, and none is dropped.

#include "Editing.h"
#include "Storing.h"

static const char program[] =
    "func.func private @f(%x: i32, %c: i1, %p: !llvm.ptr) {\n"
    "  %sum = arith.addi %x, %x overflow<nsw> : i32\n"
    "  %less = arith.cmpi slt, %x, %x : i32\n"
    "  %buffer = memref.alloc() {alignment = 8} : memref<f32>\n"
    "  %cast = arith.sitofp %x : i32 to f32\n"
    "  %twice = arith.addf %cast, %cast fastmath<fast> : f32\n"
    "  %native = llvm.add %x, %x overflow<nuw> : i32\n"
    "  %loaded = llvm.load volatile %p : !llvm.ptr -> i32\n"
    "  cf.cond_br %c, ^exit(%x : i32), ^exit(%sum : i32)\n"
    "^exit(%result: i32):\n"
    "  return\n"
    "}";

typedef struct Setting {
  const char *op, *name, *wrong, *right;
} Setting;

static const Setting settings[] = {
    {"arith.addi", "overflowFlags", "\"nsw\"", "#arith.overflow<nuw>"},
    {"arith.addf", "fastmath", "#arith.overflow<nsw>", "#arith.fastmath<nnan>"},
    {"arith.cmpi", "predicate", "\"eq\"", "1 : i64"},
    {"arith.cmpi", "predicate", "99 : i64", "2 : i64"},
    {"arith.cmpi", "predicate", "1 : i8", "3 : i64"},
    {"memref.alloc", "alignment", "\"64\"", "64 : i64"},
    {"llvm.load", "volatile_", "\"yes\"", "unit"},
    {"llvm.add", "overflowFlags", "\"nsw\"", "1 : i32"},
    {"func.func", "sym_visibility", "@nested", "\"nested\""},
    {"func.func", "function_type", "1", "(i32, i1, !llvm.ptr) -> ()"},
    {"func.func", "arg_attrs", "unit", "[{t.a}, {}, {}]"},
    {"cf.cond_br", "operandSegmentSizes", "[1, 1, 1]", "array<i32: 1, 1, 1>"},
    {"cf.cond_br", "operandSegmentSizes", "array<i32: 1, 2>",
     "array<i32: 1, 1, 1>"},
    {"cf.cond_br", "operandSegmentSizes", "array<i64: 1, 1, 1>",
     "array<i32: 1, 1, 1>"},
};

/// Builds an op like `model`, with no attribute but this one.
static GraftError buildLike(MlirOperation model, const char *name,
                            const char *value, MlirOperation *op) {
  GraftOpState state = graftOpStateCreate(
      mlirIdentifierStr(mlirOperationGetName(model)), nowhere());
  for (intptr_t index = 0; index < mlirOperationGetNumOperands(model); ++index)
    graftOpStateAddOperand(state, mlirOperationGetOperand(model, index));
  if (mlirOperationGetNumResults(model) != 0)
    graftOpStateAddResult(state, mlirValueGetType(resultOf(model)));
  graftOpStateAddRegions(state, mlirOperationGetNumRegions(model));
  graftOpStateSetAttribute(state, ref(name), parseAttribute(value));
  return graftOpStateBuild(state, rewriterAt(model), op);
}

static void checkHolds(MlirOperation op, const char *name, const char *value) {
  CHECK_HAS(printGeneric(op), mlirAttributeIsAUnit(parseAttribute(value))
                                  ? name
                                  : format("%s = %s", name, value));
}

TEST(theRewriterRefusesAnAttributeThatAStockOpCannotHold) {
  for (const Setting *each = settings; each != settings + COUNT_OF(settings);
       ++each) {
    MlirOperation module = parse(program);
    MlirOperation op = find(module, each->op);
    const char *before = printGeneric(module);
    CHECK_CODE(setAttribute(rewriterAt(op), op, each->name, each->wrong),
               InvalidIR, format("%s = %s", each->name, each->wrong));
    CHECK_SAME(printGeneric(module), before);
    CHECK_CODE(setAttribute(rewriterAt(op), op, each->name, each->right), None,
               each->name);
    checkHolds(op, each->name, each->right);
    CHECK_OK(graftOperationVerify(module));
  }
}

TEST(theBuilderRefusesAnAttributeThatAStockOpCannotHold) {
  for (const Setting *each = settings; each != settings + COUNT_OF(settings);
       ++each) {
    MlirOperation module = parse(program);
    MlirOperation model = find(module, each->op);
    // What was accepted in the first round must not sway the second.
    for (int round = 0; round < 2; ++round) {
      const char *before = printGeneric(module);
      MlirOperation op;
      CHECK_CODE(buildLike(model, each->name, each->wrong, &op), InvalidIR,
                 format("%s = %s", each->name, each->wrong));
      CHECK_SAME(printGeneric(module), before);
      CHECK_CODE(buildLike(model, each->name, each->right, &op), None,
                 each->name);
      checkHolds(op, each->name, each->right);
    }
  }
}

TEST(inferenceRefusesAnAttributeWhateverWasBuiltBefore) {
  MlirOperation sum = find(parse(program), "arith.addi");
  Recipe recipe = {
      "arith.cmpi", {resultOf(sum), resultOf(sum)}, .attribute = "predicate"};
  MlirRewriterBase builder = rewriterAt(mlirOperationGetNextInBlock(sum));
  for (int predicate = 0; predicate < 40; ++predicate) {
    recipe.value = format("%d : i8", predicate);
    CHECK_CODE(build(builder, NULL, recipe), InvalidIR, recipe.value);
    recipe.value = format("%d : i64", predicate);
    checkCode(build(builder, NULL, recipe),
              predicate < 10 ? GraftErrorNone : GraftErrorInvalidIR,
              recipe.value, __FILE__, __LINE__);
  }
}

TEST(removingAStockAttributeRestoresItsDefault) {
  MlirOperation module = parse(program);
  static const char *const removed[][2] = {
      {"arith.addi", "overflowFlags"}, {"arith.addf", "fastmath"},
      {"llvm.add", "overflowFlags"},   {"llvm.load", "volatile_"},
      {"memref.alloc", "alignment"},   {"func.func", "sym_visibility"}};
  for (size_t index = 0; index < COUNT_OF(removed); ++index) {
    MlirOperation op = find(module, removed[index][0]);
    CHECK_OK(setAttribute(rewriterAt(op), op, removed[index][1], NULL));
  }
  CHECK_OK(graftOperationVerify(module));
  checkHolds(find(module, "arith.addi"), "overflowFlags",
             "#arith.overflow<none>");
  checkHolds(find(module, "arith.addf"), "fastmath", "#arith.fastmath<none>");
  static const char *const gone[] = {"overflow", "fastmath", "volatile",
                                     "alignment", "private"};
  for (size_t index = 0; index < COUNT_OF(gone); ++index)
    CHECK_LACKS(print(module), gone[index]);
  CHECK_OK(runPasses(module, "canonicalize"));
}

TEST(anotherAttributeOfAStockOpIsDiscardable) {
  MlirOperation op = find(parse(program), "arith.addi");
  CHECK_OK(setAttribute(rewriterAt(op), op, "predicate", "\"eq\""));
  CHECK_HAS(print(op), "overflow<nsw> {predicate = \"eq\"}");
  MlirOperation built;
  CHECK_OK(buildLike(op, "predicate", "\"eq\"", &built));
  CHECK_HAS(print(built), "{predicate = \"eq\"}");
}

TEST(segmentSizesThatMissTheOperandsAreNeverTrusted) {
  static const char *const sizes[] = {
      "array<i32: 1, 1, 1000000>", "array<i32: 1, -1, 3>",
      "array<i32: 0, 0, 0>", "array<i32: 2147483647, 2147483647, 5>", NULL};
  GraftValueList values = graftValueListCreate();
  for (size_t index = 0; index < COUNT_OF(sizes); ++index) {
    MlirOperation module = parse(program);
    MlirOperation op = find(module, "cf.cond_br");
    const char *label = sizes[index] ? sizes[index] : "none";
    GraftError error =
        setAttribute(rewriterAt(op), op, "operandSegmentSizes", sizes[index]);
    // The change may be refused, or else what follows it.
    if (!error.ptr) {
      CHECK_CODE(graftOperationGetSuccessorOperands(op, 1, values), InvalidIR,
                 label);
      error = graftOperationVerify(module);
    }
    CHECK_CODE(error, InvalidIR, label);
  }
  graftValueListDestroy(values);
}

TEST(aNativePropertyIsReadAsAnAttribute) {
  MlirOperation sum = find(parse(program), "llvm.add");
  CHECK_SAME(
      printAttribute(graftOperationGetAttribute(sum, STR("overflowFlags"))),
      "2 : i32");
  MlirAttribute declared;
  CHECK_OK(graftOperationGetDeclaredAttribute(sum, 0, &declared));
  CHECK(mlirAttributeEqual(declared, parseAttribute("2 : i32")));
}

TEST(aNativeFlagThatIsNotSetIsAbsent) {
  MlirOperation first = find(
      parse("func.func @f(%i: index) {\n"
            "%0 = affine.linearize_index [%i, %i] by (2, 2) : index\n"
            "%1 = affine.linearize_index disjoint [%i, %i] by (2, 2) : index\n"
            "return\n}"),
      "affine.linearize_index");
  CHECK(!graftOperationGetAttribute(first, STR("disjoint")).ptr);
  CHECK_SAME(printAttribute(graftOperationGetAttribute(
                 mlirOperationGetNextInBlock(first), STR("disjoint"))),
             "unit");
}

static GraftError keepFlags(void *data, MlirOperation op, GraftAdaptor operands,
                            MlirRewriterBase rewriter,
                            GraftConverter converter) {
  *(MlirAttribute *)data =
      graftAdaptorGetAttribute(operands, STR("overflowFlags"));
  return graftRewriterEraseOp(rewriter, op);
}

TEST(anAdaptorReadsANativeProperty) {
  MlirAttribute flags = {NULL};
  GraftConversion conversion = graftConversionCreate();
  graftConversionSetLegality(conversion, STR("llvm.add"), GraftIllegal);
  graftConversionAddPattern(conversion, STR("llvm.add"), 1,
                            MODEL(GraftConversionPatternModel,
                                  .userData = &flags, .rewrite = keepFlags));
  CHECK_OK(graftConversionApplyPartial(conversion, parse(program)));
  graftConversionDestroy(conversion);
  CHECK(mlirAttributeEqual(flags, parseAttribute("2 : i32")));
}
