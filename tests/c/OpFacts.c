// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The stock interfaces that only state a fact, where it is missing or wrong.

#include "Test.h"

static GraftOpDefinition addVariadic(const char *name) {
  GraftOpDefinition op = addOp(name);
  graftOpDefinitionAddVariadicOperand(op, STR("x"), TYPE(Any));
  graftOpDefinitionAddVariadicResult(op, STR("r"), TYPE(Any));
  graftOpDefinitionSetFormat(
      op, STR("`(` $x `)` attr-dict `:` functional-type($x, $r)"));
  return op;
}

static const char *inFunction(const char *line) {
  return format("func.func @f(%%c: i1, %%i: index, %%v: vector<4xi8>) {\n  "
                "%s\n  return\n}",
                line);
}

static void checkInvalid(const char *line, const char *message) {
  CHECK_REJECTED(inFunction(line), message);
  graftErrorDestroy(graftContextTakeFailure(context));
}

TEST(aSelectNeedsItsOperandsAndOneResult) {
  graftOpDefinitionAddSelectLike(addVariadic("op"), NULL);
  load();
  checkInvalid("t.op(%c, %i) : (i1, index) -> index", "requires an operand #2");
  checkInvalid("t.op(%c, %i, %i) : (i1, index, index) -> ()",
               "requires one result");
}

TEST(aDimNeedsAShapedOperandAndAnIndex) {
  graftOpDefinitionAddShapedDim(addVariadic("op"), NULL);
  load();
  parse(inFunction("t.op(%v, %i) : (vector<4xi8>, index) -> index"));
  checkInvalid("t.op(%i, %i) : (index, index) -> index",
               "requires a shaped operand");
  checkInvalid("t.op(%v, %c) : (vector<4xi8>, i1) -> index",
               "a dimension of type 'index'");
  checkInvalid("t.op(%v) : (vector<4xi8>) -> index", "requires an operand #1");
}

static GraftError eightLanes(void *data, MlirOperation op,
                             GraftIndexList shape) {
  graftIndexListAppendConstant(shape, 8);
  return graftSuccess();
}

TEST(anElementwiseOpUnrollsByItsResultAlone) {
  GraftOpDefinition op = addVariadic("op");
  graftOpDefinitionAddTrait(op, GraftTraitElementwise);
  graftOpDefinitionAddVectorUnroll(
      op, MODEL(GraftVectorUnrollModel, .getShape = eightLanes));
  graftOpDefinitionAddVectorUnroll(addVariadic("plain"), NULL);
  load();
  MlirOperation module =
      parse(inFunction("t.op(%v) : (vector<4xi8>) -> vector<4xi8>\n"
                       "t.plain(%v) : (vector<4xi8>) -> ()"));
  GraftIndexList shape = graftIndexListCreate();
  CHECK_ERROR(graftOperationGetUnrollShape(find(module, "t.op"), shape),
              CallbackFailed, "has the shape of its only result");
  CHECK_OK(graftOperationGetUnrollShape(find(module, "t.plain"), shape));
  CHECK(graftIndexListGetSize(shape) == 0);
  graftIndexListDestroy(shape);
  takeDiagnostics();
}

TEST(attachedFlagsReadAnAttributeOfAnotherKindAsNone) {
  GraftExtension extension = graftExtensionCreate();
  GraftOpDefinition op = graftExtensionAddOp(extension, STR("index.add"));
  graftOpDefinitionAddFastMath(op);
  graftOpDefinitionAddOverflowFlags(op);
  graftOpDefinitionAddRoundingMode(op);
  graftOpDefinitionAddAlignment(op);
  CHECK_OK(graftExtensionApply(extension, context));
  graftExtensionDestroy(extension);
  MlirOperation add =
      find(parse(inFunction("%0 = index.add %i, %i {fastmath = 1, roundingmode "
                            "= 9 : i32, alignment = 3,\n"
                            "overflowFlags = #arith.overflow<nuw>}")),
           "index.add");
  GraftFastMathFlags fast;
  GraftOverflowFlags overflow;
  GraftRoundingMode mode;
  int64_t bytes;
  CHECK_OK(graftOperationGetFastMathFlags(add, &fast));
  CHECK_OK(graftOperationGetOverflowFlags(add, &overflow));
  CHECK_OK(graftOperationGetRoundingMode(add, &mode));
  CHECK_OK(graftOperationGetAlignment(add, &bytes));
  CHECK(fast == 0 && overflow == GraftOverflowNoUnsignedWrap &&
        mode == GraftRoundingUnspecified && bytes == 0);
}

static GraftError checkAndFail(void *data, MlirOperation op,
                               MlirRewriterBase builder,
                               GraftRuntimeChecks checks) {
  TRY(graftRuntimeChecksAdd(checks, mlirOperationGetOperand(op, 0),
                            STR("first")));
  return graftRuntimeChecksAdd(checks, mlirOperationGetOperand(op, 1),
                               STR("second"));
}

TEST(runtimeChecksThatFailHalfWayLeaveNone) {
  graftOpDefinitionAddRuntimeVerifiable(
      addVariadic("op"),
      MODEL(GraftRuntimeVerifiableModel, .generate = checkAndFail));
  load();
  CHECK(countOf(optimise(inFunction("t.op(%c, %c) : (i1, i1) -> ()"),
                         "generate-runtime-verification"),
                "cf.assert") == 2);
  MlirOperation module = parse(inFunction("t.op(%c, %i) : (i1, index) -> ()"));
  CHECK_ERROR(graftOperationGenerateRuntimeChecks(find(module, "t.op"),
                                                  (MlirRewriterBase){NULL}),
              CallbackFailed, "the condition is a 'index'");
  CHECK_LACKS(print(module), "cf.assert");
  takeDiagnostics();
}

static GraftError publicIfExported(void *data, MlirOperation op,
                                   GraftVisibility *visibility) {
  bool isExported = mlirOperationGetAttributeByName(op, STR("exported")).ptr;
  *visibility = isExported ? GraftVisibilityPublic : GraftVisibilityPrivate;
  return graftSuccess();
}

TEST(aSymbolDecidesItsOwnVisibility) {
  graftOpDefinitionAddSymbol(
      addOp("global"),
      MODEL(GraftSymbolModel, .getVisibility = publicIfExported));
  load();
  MlirOperation module =
      parse("\"t.global\"() <{sym_name = \"kept\"}> {exported} : () -> ()\n"
            "\"t.global\"() <{sym_name = \"gone\"}> : () -> ()");
  CHECK(run(module, "symbol-privatize,symbol-dce"));
  CHECK_HAS(print(module), "<{sym_name = \"kept\"}>");
  CHECK_LACKS(print(module), "gone");
  CHECK_ERROR(graftOperationSetVisibility(find(module, "t.global"),
                                          GraftVisibilityPrivate),
              Unsupported, "decides its visibility by itself");
  CHECK_REJECTED("\"t.global\"() <{sym_name = \"a\", sym_visibility = "
                 "\"private\"}> {exported} : () -> ()",
                 "is more visible than its 'sym_visibility' says");
}

TEST(aFunctionThatCallsItselfPrivateKeepsItsSignatureForAnUnknownUser) {
  GraftOpDefinition function = addOp("func");
  graftOpDefinitionAddRegion(function, STR("body"));
  graftOpDefinitionAddFunction(function, NULL);
  graftOpDefinitionAddSymbol(
      function, MODEL(GraftSymbolModel, .getVisibility = publicIfExported));
  GraftOpDefinition exit = addOp("return");
  graftOpDefinitionAddOperand(exit, STR("value"), INTEGER(32));
  graftOpDefinitionAddTrait(exit, GraftTraitTerminator);
  load();
  MlirOperation module =
      parse("\"t.func\"() <{function_type = (i32) -> i32, sym_name = \"f\"}> "
            "({ ^bb0(%x: i32): \"t.return\"(%x) : (i32) -> () }) : () -> ()");
  const char *before = print(module);
  CHECK(run(module, "remove-dead-values"));
  CHECK_HAS(print(module), before);
}

static GraftError verifyVariadic(const char *callee) {
  MlirOperation module =
      parse(format("llvm.func @g(%s)\n"
                   "llvm.func @h(i32, ...)\n"
                   "llvm.func @f(%%x: i32) {\n"
                   "  llvm.call @h(%%x, %%x) vararg(!llvm.func<void (i32, "
                   "...)>) : (i32, i32) -> ()\n"
                   "  llvm.return\n"
                   "}",
                   callee));
  MlirOperation call = find(module, "llvm.call");
  mlirOperationSetAttributeByName(call, STR("callee"), parseAttribute("@g"));
  return graftOperationVerifyCall(call);
}

TEST(aVariadicCallMustHaveItsCalleesSignature) {
  CHECK_OK(verifyVariadic("i32, ..."));
  const char *const others[] = {"i32", "i32, i32", "i32, i32, ...", "i64, ...",
                                "..."};
  for (size_t index = 0; index < sizeof others / sizeof *others; ++index) {
    CHECK_ERROR(verifyVariadic(others[index]), InvalidIR, "llvm.call");
    CHECK_HAS(takeDiagnostics(), "which is not that of its callee");
  }
}
