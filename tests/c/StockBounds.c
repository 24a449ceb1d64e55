// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Valid IR on which the stock models of value bounds and of shapes crash.

#include "Editing.h"

TEST(anArgumentOfAStockRegionMayHaveNoBound) {
  MlirOperation module = parse(
      "func.func @f(%t: tensor<?xi8>, %x: i8) {\n"
      "  %p = tensor.pad %t low[1] high[1] { ^entry(%i: index):\n"
      "    %j = affine.apply affine_map<(d) -> (d * 2)>(%i)\n"
      "    tensor.yield %x : i8\n"
      "  } : tensor<?xi8> to tensor<?xi8>\n"
      "  %l = affine.for %i = 0 to 4 iter_args(%u = %t) -> tensor<?xi8> {\n"
      "    %n = tensor.cast %u : tensor<?xi8> to tensor<?xi8>\n"
      "    affine.yield %n : tensor<?xi8>\n"
      "  }\n"
      "  return\n}");
  int64_t bound;
  bool found = true;
  CHECK_OK(graftValueComputeBound(resultOf(find(module, "affine.apply")),
                                  GRAFT_NO_DIMENSION, GraftLess, &bound,
                                  &found));
  CHECK(!found);
  CHECK_OK(graftValueComputeBound(resultOf(find(module, "tensor.cast")), 0,
                                  GraftLess, &bound, &found));
  CHECK(!found);
  CHECK_OK(graftValueComputeBound(resultOf(find(module, "affine.for")), 0,
                                  GraftLess, &bound, &found));
  CHECK(!found);
}

TEST(anIndexBehindAScalarHasNoBound) {
  for (int isScalarFirst = 0; isScalarFirst < 2; ++isScalarFirst) {
    const char *scalar[] = {"%x", "i8", "affine_map<(d) -> ()>"};
    const char *shaped[] = {"%m", "memref<4xi8>", "affine_map<(d) -> (d)>"};
    const char **first = isScalarFirst ? scalar : shaped;
    const char **second = isScalarFirst ? shaped : scalar;
    MlirOperation module = parse(format(
        "func.func @f(%%x: i8, %%m: memref<4xi8>) {\n"
        "  linalg.generic {indexing_maps = [%s, %s, affine_map<(d) -> (d)>],\n"
        "                  iterator_types = [\"parallel\"]}\n"
        "      ins(%s, %s : %s, %s) outs(%%m : memref<4xi8>) {\n"
        "  ^entry(%%a: i8, %%b: i8, %%c: i8):\n"
        "    %%i = linalg.index 0 : index\n"
        "    linalg.yield %%a : i8\n"
        "  }\n  return\n}",
        first[2], second[2], first[0], second[0], first[1], second[1]));
    int64_t bound = 0;
    bool found;
    CHECK_OK(graftValueComputeBound(resultOf(find(module, "linalg.index")),
                                    GRAFT_NO_DIMENSION, GraftLess, &bound,
                                    &found));
    CHECK(isScalarFirst ? !found : found && bound == 4);
  }
}

TEST(slicesAtAnIndexWithoutBoundsAreNotCompared) {
  const char *offsets[] = {"%i", "%sum", "%chosen", "%n"};
  for (size_t index = 0; index < COUNT_OF(offsets); ++index) {
    MlirOperation module = parse(format(
        "func.func @f(%%t: tensor<?xi8>, %%x: i8, %%n: index, %%c: i1) {\n"
        "  %%p = tensor.pad %%t low[1] high[1] { ^entry(%%i: index):\n"
        "    %%sum = arith.addi %%i, %%n : index\n"
        "    %%chosen = scf.if %%c -> index { scf.yield %%i : index }\n"
        "        else { scf.yield %%n : index }\n"
        "    %%s = tensor.extract_slice %%t[%s] [1] [1]\n"
        "        : tensor<?xi8> to tensor<1xi8>\n"
        "    tensor.yield %%x : i8\n"
        "  } : tensor<?xi8> to tensor<?xi8>\n"
        "  return\n"
        "}",
        offsets[index]));
    MlirOperation slice = find(module, "tensor.extract_slice");
    GraftSubsetRelation relation;
    CHECK_OK(graftOperationCompareSubsets(slice, slice, &relation));
    CHECK(relation ==
          (index < 3 ? GraftSubsetsUnknown : GraftSubsetsEquivalent));
  }
}

TEST(noSizeIsTakenFromAnUnrankedOperand) {
  MlirOperation module =
      parse("func.func @f(%t: tensor<*xf32>) {\n"
            "  %0 = tosa.transpose %t {perms = array<i32: 1, 0>}\n"
            "      : (tensor<*xf32>) -> tensor<?x2xf32>\n"
            "  %1 = bufferization.materialize_in_destination %t in %t\n"
            "      : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>\n"
            "  return\n"
            "}");
  const char *before = print(module);
  GraftShapes shapes = graftShapesCreate();
  CHECK_OK(graftOperationReifyShapes(find(module, "tosa.transpose"), NO_BUILDER,
                                     shapes));
  CHECK_OK(graftOperationReifyDimension(find(module, "tosa.transpose"),
                                        NO_BUILDER, 0, 0, shapes));
  CHECK_OK(graftOperationReifyShapes(
      find(module, "bufferization.materialize_in_destination"), NO_BUILDER,
      shapes));
  graftShapesDestroy(shapes);
  CHECK_SAME(print(module), before);
}
