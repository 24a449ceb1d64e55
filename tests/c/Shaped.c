// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The helpers for tensors, memrefs and vectors.

#include "Editing.h"

TEST(aShapedTypeKeepsAllButItsElement) {
  static const char *const patterns[][2] = {
      {"tensor<4x?x", ">"},
      {"tensor<", ">"},
      {"tensor<*x", ">"},
      {"tensor<4x", ", \"encoded\">"},
      {"memref<?x4x", ", strided<[8, 1], offset: ?>, 3>"},
      {"memref<4x", ", affine_map<(d) -> (d + 1)>>"},
      {"memref<*x", ", 2>"},
      {"vector<2x[4]x", ">"}};
  for (size_t index = 0; index < COUNT_OF(patterns); ++index) {
    const char *const *around = patterns[index];
    MlirType result;
    CHECK_OK(graftShapedTypeGetWithElementType(
        parseType(format("%si8%s", around[0], around[1])), parseType("f32"),
        &result));
    const char *expected = format("%sf32%s", around[0], around[1]);
    checkThat(mlirTypeEqual(result, parseType(expected)), "it is no", expected,
              __FILE__, __LINE__);
  }
}

TEST(aShapedTypeRefusesAnElementThatItCannotHold) {
  static const char *const pairs[][2] = {{"i32", "f32"},
                                         {"tuple<i8>", "f32"},
                                         {"tensor<4xi8>", "tensor<4xi8>"},
                                         {"tensor<*xi8>", "() -> ()"},
                                         {"memref<4xi8>", "tensor<4xi8>"},
                                         {"memref<*xi8>", "none"},
                                         {"vector<4xi8>", "vector<4xi8>"}};
  for (size_t index = 0; index < COUNT_OF(pairs); ++index) {
    GraftError error = graftShapedTypeGetWithElementType(
        parseType(pairs[index][0]), parseType(pairs[index][1]),
        &(MlirType){NULL});
    checkThat(codeOf(error) != GraftErrorNone, pairs[index][0], pairs[index][1],
              __FILE__, __LINE__);
  }
  CHECK_SAME(takeDiagnostics(), "");
}

static MlirOperation module;
static int64_t constant;
static MlirValue value;

static GraftError buildSize(const char *type, intptr_t dimension) {
  loadStock("arith");
  loadStock("memref");
  loadStock("tensor");
  module = parse(format("func.func @f(%%x: %s) { return }", type));
  MlirOperation end = find(module, "func.return");
  value = mlirBlockGetArgument(mlirOperationGetBlock(end), 0);
  return graftBuildSize(rewriterAt(end), nowhere(), value, dimension, &constant,
                        &value);
}

TEST(aStaticSizeBuildsNothing) {
  static const char *const types[] = {"tensor<?x4xi8>", "memref<?x4xi8>",
                                      "vector<2x4xi8>"};
  for (size_t index = 0; index < COUNT_OF(types); ++index) {
    constant = 0;
    CHECK_OK(buildSize(types[index], 1));
    CHECK(constant == 4 && mlirValueIsNull(value));
    CHECK_LACKS(print(module), "=");
  }
}

TEST(aDynamicSizeIsBuilt) {
  static const char *const cases[][2] = {{"tensor<4x?xi8>", "tensor.dim"},
                                         {"memref<4x?xi8>", "memref.dim"}};
  for (size_t index = 0; index < COUNT_OF(cases); ++index) {
    CHECK_OK(buildSize(cases[index][0], 1));
    CHECK(mlirValueEqual(value, resultOf(find(module, cases[index][1]))));
    CHECK_HAS(print(module), format("%s %%arg0, %%c1", cases[index][1]));
    CHECK_OK(graftOperationVerify(module));
  }
}

TEST(aSizeThatIsNotThereIsRefused) {
  // A scalable dimension has no constant size, and no `dim` op.
  static const char *const types[] = {"i32", "tensor<4xi8>", "memref<?xi8>",
                                      "vector<4xi8>", "vector<2x[4]xi8>"};
  for (size_t index = 0; index < COUNT_OF(types); ++index) {
    checkThat(codeOf(buildSize(types[index], 1)) != GraftErrorNone,
              "it gave a size of", types[index], __FILE__, __LINE__);
    CHECK_LACKS(print(module), "=");
  }
}
