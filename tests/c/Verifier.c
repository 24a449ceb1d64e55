// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Verifying and printing IR that may be malformed.

#include "Editing.h"

#include <stdio.h>
#include <string.h>

static const char program[] = "func.func @f(%m: memref<4xi8>) -> i32 {\n"
                              "  %0 = call @g() : () -> i32\n"
                              "  affine.for %i = 0 to 4 {\n"
                              "    %1 = affine.load %m[%i] : memref<4xi8>\n"
                              "  }\n"
                              "  %2 = arith.constant 1 : i32\n"
                              "  return %0 : i32\n"
                              "}\n"
                              "func.func private @g() -> i32";

static void removeAttribute(MlirOperation op, const char *name) {
  CHECK_OK(setAttribute(rewriterAt(op), op, name, NULL));
}

TEST(verifyingTrustsNoNeighbour) {
  // A return reads the type of its function, and a call that of its callee.
  MlirOperation module = parse(program);
  CHECK_OK(graftOperationVerify(module));
  removeAttribute(findSymbol(module, "f"), "function_type");
  CHECK_ERROR(graftOperationVerify(find(module, "func.return")), InvalidIR, "");

  module = parse(program);
  removeAttribute(findSymbol(module, "g"), "function_type");
  takeDiagnostics();
  CHECK_ERROR(graftOperationVerify(module), InvalidIR, "");
  CHECK_HAS(takeDiagnostics(), "requires attribute 'function_type'");
  CHECK_ERROR(graftOperationVerifyCall(find(module, "func.call")), InvalidIR,
              "");
}

TEST(verifyingChecksMoreThanSingleOps) {
  MlirOperation module = parse(program);
  MlirOperation call = find(module, "func.call");
  CHECK_OK(graftRewriterMoveOp(rewriterAt(call), find(module, "func.return")));
  CHECK_ERROR(graftOperationVerify(module), InvalidIR, "");

  module = parse("%0 = arith.constant 1 : i8\n"
                 "func.func @f(%x: i8) -> i8 { return %x : i8 }");
  MlirOperation end = find(module, "func.return");
  CHECK_OK(graftRewriterSetOperand(rewriterAt(end), end, 0,
                                   resultOf(find(module, "arith.constant"))));
  CHECK_ERROR(graftOperationVerify(module), InvalidIR, "");
  CHECK_HAS(takeDiagnostics(), "using value defined outside the region");
}

static GraftError rejectOperands(void *data, GraftAdaptor adaptor,
                                 GraftTypeList results, GraftVerdict verdict) {
  graftVerdictReject(verdict, STR("is not to my taste"));
  return graftSuccess();
}

TEST(verifyingTakesInAttachedModels) {
  MlirOperation module = parse(program);
  GraftExtension extension = graftExtensionCreate();
  graftOpDefinitionAddInferType(
      graftExtensionAddOp(extension, STR("func.call")),
      MODEL(GraftInferTypeModel, .inferResultTypes = rejectOperands));
  CHECK_OK(graftExtensionApply(extension, context));
  graftExtensionDestroy(extension);
  CHECK(mlirOperationVerify(module));
  CHECK_ERROR(graftOperationVerify(module), InvalidIR, "");
  CHECK_HAS(takeDiagnostics(), "is not to my taste");
  CHECK_ERROR(runPasses(module, "cse"), InvalidIR, "");
}

static GraftError failOnDemand(void *isBroken, MlirOperation op,
                               GraftVerdict verdict) {
  return *(bool *)isBroken ? graftErrorCreate(STR("broken")) : graftSuccess();
}

TEST(verifyingReturnsAFailureFromAWorker) {
  bool isBroken = false;
  graftOpDefinitionAddVerifier(
      addOp("op"),
      MODEL(GraftVerifierModel, .userData = &isBroken, .verify = failOnDemand));
  load();
  const char *text = "";
  for (int index = 0; index < 64; ++index)
    text = format("%sfunc.func @f%d() {\n%s\nreturn\n}\n", text, index,
                  index % 16 == 15 ? "\"t.op\"() : () -> ()" : "");
  MlirOperation module = parse(text);
  isBroken = true;
  for (int round = 0; round < 20; ++round) {
    CHECK_ERROR(graftOperationVerify(module), CallbackFailed, "broken");
    CHECK_OK(graftContextTakeFailure(context));
  }
}

enum { Capacity = 4096 };

static void append(MlirStringRef part, void *text) {
  size_t used = strlen(text);
  snprintf((char *)text + used, Capacity - used, "%.*s", (int)part.length,
           part.data);
}

static const char *printGuarded(MlirOperation op) {
  char text[Capacity] = "";
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  CHECK_OK(graftOperationGuardPrinting(op, flags));
  mlirOperationPrintWithFlags(op, flags, append, text);
  mlirOpPrintingFlagsDestroy(flags);
  CHECK_SAME(takeDiagnostics(), "");
  return format("%s", text);
}

TEST(guardedPrintingIsGenericWhileAnOpIsMalformed) {
  MlirOperation module = parse(program);
  MlirOperation constant = find(module, "arith.constant");
  MlirOperation callee = findSymbol(module, "g");
  const char *before = print(module);
  CHECK_SAME(printGuarded(module), before);

  removeAttribute(callee, "function_type");
  CHECK_SAME(printGuarded(module), printGeneric(module));
  CHECK_HAS(printGuarded(constant), "\"arith.constant\"()");
  CHECK_SAME(printGuarded(parse(program)), before);

  CHECK_OK(
      setAttribute(rewriterAt(callee), callee, "function_type", "() -> i32"));
  CHECK_SAME(printGuarded(module), before);
}

TEST(guardedPrintingTakesAnOpInNoBlock) {
  loadStock("arith");
  MlirOperation op;
  CHECK_OK(build(NO_BUILDER, &op, (Recipe){"arith.constant", .type = "i32"}));
  CHECK_HAS(printGuarded(op), "\"arith.constant\"()");
  mlirOperationDestroy(op);
}

TEST(opsThatCrashTheirOwnVerifierAreInvalid) {
  static const char *const ops[] = {
      "\"vector.transfer_read\"(%n, %x) <{in_bounds = [true], "
      "operandSegmentSizes = array<i32: 0, 1, 1, 0>, permutation_map = "
      "affine_map<() -> (0)>}> : (index, f32) -> vector<4xf32>",
      "\"linalg.abs\"() <{operandSegmentSizes = array<i32: 0, 0>}> "
      "({ linalg.yield }) : () -> ()",
      "\"linalg.reduce\"(%n) <{dimensions = array<i64: 0>}> "
      "({ linalg.yield }) : (index) -> ()",
      "\"linalg.matmul\"(%t, %t) <{indexing_maps = [], operandSegmentSizes = "
      "array<i32: 1, 1>}> ({ linalg.yield }) : (tensor<4xf32>, tensor<4xf32>) "
      "-> ()",
      "\"tensor.concat\"(%t) <{dim = -1}> : (tensor<4xf32>) -> tensor<4xf32>",
      "\"affine.dma_start\"() : () -> ()",
      "\"affine.dma_wait\"() {tag_map = affine_map<(d) -> (d)>} : () -> ()"};
  for (size_t index = 0; index < COUNT_OF(ops); ++index) {
    const char *text = format("func.func @f(%%n: index, %%x: f32, %%t: "
                              "tensor<4xf32>) {\n%s\nreturn\n}",
                              ops[index]);
    CHECK_CODE(
        graftModuleParse(context, ref(text), STR("in"), &(MlirModule){NULL}),
        InvalidIR, ops[index]);
    CHECK_HAS(takeDiagnostics(), "2: '");
  }
}
