// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The parts of an op, by the position of their declarations.

#include "Editing.h"
#include "Storing.h"

/// What inference saw of the second operand and of the attributes.
static struct {
  intptr_t start, count;
  MlirAttribute attributes[3];
} seen;

static GraftError infer(void *data, GraftAdaptor adaptor, GraftTypeList results,
                        GraftVerdict verdict) {
  TRY(graftAdaptorGetDeclaredOperandRange(adaptor, 1, &seen.start,
                                          &seen.count));
  for (int index = 0; index < 3; ++index)
    TRY(graftAdaptorGetDeclaredAttribute(adaptor, index,
                                         &seen.attributes[index]));
  CHECK(codeOf(graftAdaptorGetDeclaredOperandRange(
            adaptor, 3, &(intptr_t){0}, &(intptr_t){0})) != GraftErrorNone);
  CHECK(codeOf(graftAdaptorGetDeclaredAttribute(
            adaptor, 3, &(MlirAttribute){NULL})) != GraftErrorNone);
  return graftSuccess();
}

static GraftOpDefinition addWithInputs(const char *name) {
  GraftOpDefinition op = addOp(name);
  graftOpDefinitionAddVariadicOperand(op, STR("keys"), TYPE(Any));
  graftOpDefinitionAddVariadicOperand(op, STR("values"), TYPE(Any));
  graftOpDefinitionAddOptionalOperand(op, STR("fallback"), TYPE(Any));
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  // Declared against the alphabet, which is the order of a dictionary.
  graftOpDefinitionAddAttribute(op, STR("z"), ATTRIBUTE(Any));
  graftOpDefinitionAddOptionalAttributeWithDefault(op, STR("y"), ATTRIBUTE(Any),
                                                   STR("5"));
  graftOpDefinitionAddOptionalAttribute(op, STR("x"), ATTRIBUTE(Any));
  return op;
}

static MlirValue inputs[3];

static void define(void) {
  GraftOpDefinition op = addWithInputs("map");
  graftOpDefinitionAddResult(op, STR("first"), TYPE(Any));
  graftOpDefinitionAddVariadicResult(op, STR("rest"), TYPE(Any));
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionAddVariadicRegion(op, STR("cases"));
  graftOpDefinitionAddInferType(
      addWithInputs("inferred"),
      MODEL(GraftInferTypeModel, .inferResultTypes = infer));
  op = addOp("switch");
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  graftOpDefinitionAddSuccessor(op, STR("otherwise"));
  graftOpDefinitionAddVariadicSuccessor(op, STR("targets"));
  load();
  MlirBlock block = bodyOf(find(
      parse("func.func @f(%a: i1, %b: i2, %c: i3) { return }"), "func.func"));
  for (int index = 0; index < 3; ++index)
    inputs[index] = mlirBlockGetArgument(block, index);
}

static GraftOpState startWithInputs(const char *name) {
  GraftOpState state = graftOpStateCreate(ref(name), nowhere());
  graftOpStateAddDeclaredOperand(state, 1, inputs[1]);
  graftOpStateAddDeclaredOperand(state, 0, inputs[0]);
  graftOpStateAddNamedOperand(state, STR("values"), inputs[2]);
  graftOpStateSetDeclaredAttribute(state, 0, parseAttribute("7"));
  return state;
}

static GraftError buildInFunction(GraftOpState state, MlirOperation *op) {
  return graftOpStateBuild(
      state,
      rewriterAt(mlirBlockGetTerminator(mlirBlockArgumentGetOwner(inputs[0]))),
      op);
}

static bool liesAt(MlirOperation op, GraftPartKind kind, intptr_t index,
                   intptr_t start, intptr_t count) {
  intptr_t range[2];
  CHECK_OK(
      graftOperationGetDeclaredRange(op, kind, index, &range[0], &range[1]));
  return range[0] == start && range[1] == count;
}

static bool hasNoRange(MlirOperation op, GraftPartKind kind, intptr_t index) {
  return codeOf(graftOperationGetDeclaredRange(op, kind, index, &(intptr_t){0},
                                               &(intptr_t){0})) !=
         GraftErrorNone;
}

static void checkAttributes(const MlirAttribute attributes[3]) {
  CHECK(mlirAttributeEqual(attributes[0], parseAttribute("7")));
  CHECK(mlirAttributeEqual(attributes[1], parseAttribute("5")));
  CHECK(mlirAttributeIsNull(attributes[2]));
}

TEST(declaredIndicesBuildAndReadAnOp) {
  define();
  GraftOpState state = startWithInputs("t.map");
  graftOpStateAddDeclaredResult(state, 1, parseType("f32"));
  graftOpStateAddNamedResult(state, STR("rest"), parseType("f64"));
  graftOpStateAddDeclaredResult(state, 0, parseType("f16"));
  graftOpStateAddRegions(state, 4);
  MlirOperation op;
  CHECK_OK(buildInFunction(state, &op));
  CHECK_OK(graftOperationVerify(op));
  CHECK_HAS(print(op),
            "<{operandSegmentSizes = array<i32: 1, 2, 0>, z = 7 : i64}>");
  CHECK_HAS(print(op), "(i1, i2, i3) -> (f16, f32, f64)");

  CHECK(liesAt(op, GraftPartOperand, 0, 0, 1));
  CHECK(liesAt(op, GraftPartOperand, 1, 1, 2));
  CHECK(liesAt(op, GraftPartOperand, 2, 3, 0));
  CHECK(liesAt(op, GraftPartResult, 1, 1, 2));
  CHECK(liesAt(op, GraftPartRegion, 1, 1, mlirOperationGetNumRegions(op) - 1));
  CHECK(hasNoRange(op, GraftPartOperand, 3) &&
        hasNoRange(op, GraftPartResult, 2));
  CHECK(hasNoRange(op, GraftPartRegion, 2) &&
        hasNoRange(op, GraftPartSuccessor, 0));

  MlirAttribute attributes[4];
  for (int index = 0; index < 3; ++index)
    CHECK_OK(graftOperationGetDeclaredAttribute(op, index, &attributes[index]));
  checkAttributes(attributes);
  CHECK(codeOf(graftOperationGetDeclaredAttribute(op, 3, &attributes[3])) !=
        GraftErrorNone);
}

TEST(declaredIndicesFindSuccessors) {
  define();
  MlirOperation op = find(parse("func.func @f() {\n"
                                "  \"t.switch\"()[^a, ^a, ^a] : () -> ()\n"
                                "^a:\n  return\n}"),
                          "t.switch");
  CHECK(liesAt(op, GraftPartSuccessor, 0, 0, 1));
  CHECK(liesAt(op, GraftPartSuccessor, 1, 1, 2));
}

TEST(declaredIndicesServeInference) {
  define();
  CHECK_OK(buildInFunction(startWithInputs("t.inferred"), NULL));
  CHECK(seen.start == 1 && seen.count == 2);
  checkAttributes(seen.attributes);
}

static void checkRefused(GraftOpState state) {
  CHECK(codeOf(buildInFunction(state, NULL)) != GraftErrorNone);
}

TEST(declaredIndicesRefuseWhatIsNotDeclared) {
  define();
  GraftOpState state = startWithInputs("t.inferred");
  graftOpStateAddDeclaredOperand(state, 3, inputs[0]);
  checkRefused(state);
  state = startWithInputs("t.inferred");
  graftOpStateAddDeclaredResult(state, 0, parseType("i8"));
  checkRefused(state);
  state = startWithInputs("t.inferred");
  graftOpStateSetDeclaredAttribute(state, 3, parseAttribute("1"));
  checkRefused(state);
  state = startWithInputs("t.inferred");
  graftOpStateAddOperand(state, inputs[0]);
  checkRefused(state);
}

TEST(declaredIndicesOfAStockOpAreThoseOfItsFile) {
  define();
  MlirOperation op =
      find(parse("%0 = arith.constant 1 : i8"), "arith.constant");
  CHECK(!hasNoRange(op, GraftPartResult, 0));
  CHECK(hasNoRange(op, GraftPartResult, 1));
  MlirAttribute value;
  CHECK_OK(graftOperationGetDeclaredAttribute(op, 0, &value));
  CHECK(mlirAttributeEqual(value, parseAttribute("1 : i8")));
  GraftOpState state = graftOpStateCreate(STR("arith.constant"), nowhere());
  graftOpStateSetDeclaredAttribute(state, 1, parseAttribute("1"));
  checkRefused(state);
  state = graftOpStateCreate(STR("affine.dma_wait"), nowhere());
  graftOpStateAddDeclaredOperand(state, 0, inputs[0]);
  checkRefused(state);
}

TEST(aStockOpThatLacksAnOptionalAttributeGivesItsDefault) {
  MlirOperation load = find(parse("func.func @f(%m: memref<f32>) {\n"
                                  "memref.load %m[] : memref<f32>\nreturn\n}"),
                            "memref.load");
  CHECK(!graftOperationGetAttribute(load, STR("nontemporal")).ptr);
  MlirAttribute value;
  CHECK_OK(graftOperationGetDeclaredAttribute(load, 0, &value));
  CHECK(mlirAttributeEqual(value, parseAttribute("false")));
  CHECK_OK(graftOperationGetDeclaredAttribute(load, 1, &value));
  CHECK(!value.ptr);
}

TEST(declaredIndicesNeedCountsThatFit) {
  define();
  GraftOpState state = startWithInputs("t.inferred");
  MlirOperation op;
  CHECK_OK(buildInFunction(state, &op));
  mlirOperationSetOperands(op, 1, inputs);
  CHECK(hasNoRange(op, GraftPartOperand, 1));
}

TEST(aSignatureSaysWhatAnOpDeclares) {
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionAddOperand(op, STR("x"), TYPE(Any));
  graftOpDefinitionAddOptionalAttribute(op, STR("tag"), ATTRIBUTE(Unit));
  graftOpDefinitionAddOptionalOperand(op, STR("y"), TYPE(Any));
  graftOpDefinitionAddVariadicResult(op, STR("all"), TYPE(Any));
  load();
  static const char expected[] = "x\ty?\t\nall*\t\n\n\ntag\t";
  MlirOperation module =
      parse("%0 = arith.constant 1 : i8\n\"t.op\"(%0) : (i8) -> ()");
  CHECK_SAME(fromRef(graftOperationGetPartSignature(find(module, "t.op"))),
             expected);
  CHECK_SAME(
      fromRef(graftOperationGetPartSignature(find(module, "arith.constant"))),
      "\nresult\t\n\n\nvalue\t");
  GraftOpState state = graftOpStateCreate(STR("t.op"), nowhere());
  CHECK_SAME(fromRef(graftOpStateGetPartSignature(state)), expected);
  graftOpStateDestroy(state);
  state = graftOpStateCreate(STR("t.unknown"), nowhere());
  CHECK(graftOpStateGetPartSignature(state).length == 0);
  graftOpStateDestroy(state);
}
