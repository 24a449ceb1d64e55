// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Test.h"

static GraftKindDefinition addElement(const char *name) {
  GraftKindDefinition kind =
      graftDialectAddType(dialect, mlirStringRefCreateFromCString(name));
  graftKindDefinitionAddRole(kind, GraftTypeRoleMemRefElement);
  graftKindDefinitionAddRole(kind, GraftTypeRoleVectorElement);
  return kind;
}

static GraftError layOutPair(void *data, MlirType type, GraftDataLayout layout,
                             intptr_t *bits, intptr_t *alignment,
                             intptr_t *preferred) {
  MlirType half = mlirTypeAttrGetValue(
      graftParametersGet(graftTypeGetParameters(type), STR("half")));
  TRY(graftDataLayoutQuery(layout, half, bits, alignment, preferred));
  *bits *= 2;
  return graftSuccess();
}

static GraftError askItself(void *data, MlirType type, GraftDataLayout layout,
                            intptr_t *bits, intptr_t *alignment,
                            intptr_t *preferred) {
  return graftDataLayoutQuery(layout, type, bits, alignment, preferred);
}

static GraftError alignOddly(void *data, MlirType type, GraftDataLayout layout,
                             intptr_t *bits, intptr_t *alignment,
                             intptr_t *preferred) {
  *bits = 8;
  *alignment = 3;
  return graftSuccess();
}

static void addTypes(void) {
  addElement("opaque");
  graftKindDefinitionSetDataLayout(addElement("coin"), 24, 4);
  GraftKindDefinition pair = addElement("pair");
  graftKindDefinitionAddTypeParameter(pair, STR("half"), TYPE(Any));
  graftKindDefinitionAddDataLayout(
      pair, MODEL(GraftDataLayoutModel, .getLayout = layOutPair));
  graftKindDefinitionAddDataLayout(
      addElement("endless"),
      MODEL(GraftDataLayoutModel, .getLayout = askItself));
  graftKindDefinitionAddDataLayout(
      addElement("odd"), MODEL(GraftDataLayoutModel, .getLayout = alignOddly));
  load();
}

/// The size and both alignments where `index` has 16 bits, or the error.
static const char *describe(const char *type) {
  GraftDataLayout layout = graftDataLayoutCreate(
      parse("module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16>} {}"));
  intptr_t bits = 0;
  intptr_t alignment = 0;
  intptr_t preferred = 0;
  GraftError error = graftDataLayoutQuery(layout, parseType(type), &bits,
                                          &alignment, &preferred);
  graftDataLayoutDestroy(layout);
  const char *text = graftErrorIsNull(error)
                         ? format("(%ld %ld %ld)", (long)bits, (long)alignment,
                                  (long)preferred)
                         : format("%d: %s", graftErrorGetCode(error),
                                  graftErrorGetMessage(error).data);
  graftErrorDestroy(error);
  return text;
}

TEST(anyTypeIsAskedForItsLayout) {
  addTypes();
  CHECK_HAS(describe("f32"), "(32 4 4)");
  CHECK_HAS(describe("!llvm.struct<(i8, i32)>"), "(64 4 4)");
  CHECK_HAS(describe("!t.coin"), "(24 4 4)");
  CHECK_HAS(describe("!llvm.array<2 x !t.coin>"), "(64 4 4)");
  CHECK_HAS(describe("!t.pair<index>"), "(32 2 2)");
  CHECK_HAS(describe("!t.pair<!t.pair<!t.coin>>"), "(96 4 4)");
}

TEST(aTypeWithoutALayoutIsAnErrorAndNoAbort) {
  addTypes();
  const char *types[] = {"tensor<2xf32>",
                         "memref<2xf32>",
                         "() -> ()",
                         "vector<[2]xf32>",
                         "vector<i8>",
                         "i0",
                         "complex<i0>",
                         "!llvm.array<2 x i0>",
                         "!t.opaque",
                         "vector<2x!t.opaque>",
                         "!t.pair<!t.opaque>",
                         "!llvm.struct<\"s\", opaque>",
                         "!llvm.array<2 x tensor<f32>>"};
  for (size_t index = 0; index < sizeof types / sizeof *types; ++index)
    CHECK_HAS(describe(types[index]), format("%d: ", GraftErrorUnsupported));
  CHECK_LACKS(takeDiagnostics(), "layout");
}

TEST(aLayoutThatCannotBeRightFailsItsCallback) {
  addTypes();
  CHECK_HAS(describe("!t.odd"), "'getLayout' failed: no type has 8 bits");
  CHECK_HAS(describe("!t.endless"), "depends on itself");
}

TEST(onlyABufferOfAKnownSizeMovesToTheStack) {
  addTypes();
  const char *text = optimise("func.func @f() {\n"
                              "  %a = memref.alloc() : memref<4x!t.coin>\n"
                              "  %b = memref.alloc() : memref<400x!t.coin>\n"
                              "  %c = memref.alloc() : memref<4x!t.opaque>\n"
                              "  return\n"
                              "}",
                              "func.func(promote-buffers-to-stack)");
  CHECK_HAS(text, "alloca() : memref<4x!t.coin>");
  CHECK(countOf(text, "memref.alloc()") == 2);
}

TEST(aPassThatNeedsAMissingLayoutFails) {
  addTypes();
  MlirOperation module =
      parse("func.func @f(%n: i32) -> i8 {\n"
            "  %one = llvm.mlir.constant(1 : i32) : i32\n"
            "  %p = llvm.alloca %one x !llvm.struct<(!t.opaque, i8)> : (i32) "
            "-> !llvm.ptr\n"
            "  %v = llvm.load %p : !llvm.ptr -> i8\n"
            "  return %v : i8\n"
            "}");
  CHECK(!run(module, "func.func(sroa)"));
  CHECK_ERROR(graftContextTakeFailure(context), Unsupported,
              "'!t.opaque' has no fixed data layout; give its kind one");
}

TEST(aFixedLayoutIsChecked) {
  graftKindDefinitionSetDataLayout(addElement("coin"), 24, 3);
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition, "alignment of 3");
}
