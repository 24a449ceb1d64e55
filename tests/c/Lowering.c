// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Takes a tensor op through tiling, bufferization and lowering to numbers. The
// op computes out[i] = 2 * in[i].

#include "Test.h"

#include <stdio.h>
#include <stdlib.h>

static MlirValue in(MlirOperation op) { return mlirOperationGetOperand(op, 0); }

static MlirValue out(MlirOperation op) {
  return mlirOperationGetOperand(op, 1);
}

static GraftError getEffects(void *data, MlirOperation op,
                             GraftEffectList effects) {
  if (mlirOperationGetNumResults(op) == 0) {
    graftEffectSetOperand(graftEffectListAdd(effects, GraftEffectRead), 0);
    graftEffectSetOperand(graftEffectListAdd(effects, GraftEffectWrite), 1);
  }
  return graftSuccess();
}

static GraftError countLoops(void *data, MlirOperation op, intptr_t *count) {
  *count = 1;
  return graftSuccess();
}

static GraftError getDomain(void *data, MlirOperation op,
                            MlirRewriterBase builder, GraftTile domain) {
  MlirValue size;
  TRY(graftBuildDim(builder, mlirOperationGetLocation(op), out(op), 0, &size));
  graftIndexListAppendValue(graftTileGetSizes(domain), size);
  return graftSuccess();
}

static GraftOpState start(const char *name, MlirOperation at, MlirValue first,
                          MlirValue second) {
  GraftOpState state = graftOpStateCreate(mlirStringRefCreateFromCString(name),
                                          mlirOperationGetLocation(at));
  graftOpStateAddOperand(state, first);
  graftOpStateAddOperand(state, second);
  return state;
}

static GraftError buildTile(void *data, MlirOperation op,
                            MlirRewriterBase builder, GraftTile tile,
                            MlirOperation *tiled, GraftValueList values) {
  MlirLocation location = mlirOperationGetLocation(op);
  MlirValue from;
  MlirValue to;
  TRY(graftBuildSlice(builder, location, in(op), tile, &from));
  TRY(graftBuildSlice(builder, location, out(op), tile, &to));
  GraftOpState state = start("t.twice", op, from, to);
  graftOpStateAddResult(state, mlirValueGetType(to));
  return graftOpStateBuild(state, builder, tiled);
}

static void copyFirst(GraftIndexList from, GraftIndexList to) {
  int64_t constant;
  if (graftIndexListGetConstant(from, 0, &constant))
    graftIndexListAppendConstant(to, constant);
  else
    graftIndexListAppendValue(to, graftIndexListGetValue(from, 0));
}

static GraftError getSameTile(void *data, MlirOperation op,
                              MlirRewriterBase builder, intptr_t result,
                              GraftTile given, GraftTile tile) {
  copyFirst(graftTileGetOffsets(given), graftTileGetOffsets(tile));
  copyFirst(graftTileGetSizes(given), graftTileGetSizes(tile));
  return graftSuccess();
}

static GraftError buildScalar(void *data, MlirOperation op,
                              MlirRewriterBase builder, GraftValueList indices,
                              bool *built) {
  MlirValue index = graftValueListGet(indices, 0);
  MlirValue value;
  TRY(buildValue(start("memref.load", op, in(op), index), builder, &value));
  TRY(buildValue(start("arith.addi", op, value, value), builder, &value));
  GraftOpState store = start("memref.store", op, value, out(op));
  graftOpStateAddOperand(store, index);
  *built = true;
  return graftOpStateBuild(store, builder, NULL);
}

static GraftError bufferize(void *data, MlirOperation op,
                            GraftBufferizer bufferizer,
                            MlirRewriterBase rewriter, GraftValueList results,
                            GraftVerdict verdict) {
  MlirValue from;
  MlirValue to;
  TRY(graftBufferizerGetBuffer(bufferizer, in(op), &from));
  TRY(graftBufferizerGetBuffer(bufferizer, out(op), &to));
  graftValueListAppend(results, to);
  return graftOpStateBuild(start("t.twice", op, from, to), rewriter, NULL);
}

static void addTwice(void) {
  GraftOpDefinition op = addOp("twice");
  graftOpDefinitionAddOperand(op, STR("in"), TYPE(Any));
  graftOpDefinitionAddOperand(op, STR("out"), TYPE(Any));
  graftOpDefinitionAddOptionalResult(op, STR("result"),
                                     CONTAINER(RankedTensor));
  graftOpDefinitionSetDestination(op, STR("out"));
  graftOpDefinitionAddMemoryEffects(
      op, MODEL(GraftMemoryEffectsModel, .getEffects = getEffects));
  graftOpDefinitionAddTiling(
      op, MODEL(GraftTilingModel, .countLoops = countLoops,
                .getIterationDomain = getDomain, .buildTile = buildTile,
                .getIterationTile = getSameTile, .buildScalar = buildScalar));
  graftOpDefinitionAddBufferizable(
      op, MODEL(GraftBufferizableModel, .bufferize = bufferize));
  load();
}

/// Tiles of two leave a short last one. The first op is fused into the loop.
static const char *const program =
    "module attributes {transform.with_named_sequence} {\n"
    "func.func @main() {\n"
    "  %in = arith.constant dense<[1, 2, 3, 4, 5]> : tensor<5xi32>\n"
    "  %e = tensor.empty() : tensor<5xi32>\n"
    "  %a = \"t.twice\"(%in, %e)\n"
    "      : (tensor<5xi32>, tensor<5xi32>) -> tensor<5xi32>\n"
    "  %f = tensor.empty() : tensor<5xi32>\n"
    "  %b = \"t.twice\"(%a, %f) {last}\n"
    "      : (tensor<5xi32>, tensor<5xi32>) -> tensor<5xi32>\n"
    "  affine.for %i = 0 to 5 {\n"
    "    %x = tensor.extract %b[%i] : tensor<5xi32>\n"
    "    vector.print %x : i32\n"
    "  }\n"
    "  return\n"
    "}\n"
    "transform.named_sequence @tile(%r: !transform.any_op) {\n"
    "  %op = transform.structured.match attributes {last} in %r\n"
    "      : (!transform.any_op) -> !transform.any_op\n"
    "  %tiled, %loop = transform.structured.fuse %op tile_sizes [2]\n"
    "      : (!transform.any_op) -> (!transform.any_op, !transform.any_op)\n"
    "  transform.yield\n"
    "}\n"
    "transform.named_sequence @loops(%r: !transform.any_op) {\n"
    "  %ops = transform.structured.match ops{[\"t.twice\"]} in %r\n"
    "      : (!transform.any_op) -> !transform.any_op\n"
    "  %loops = transform.structured.convert_to_loops %ops\n"
    "      : (!transform.any_op) -> !transform.any_op\n"
    "  transform.yield\n"
    "}}";

/// What `mlir-runner` prints.
static const char *execute(MlirOperation module) {
  writeBytecode(module, scratchPath("lowered"));
  // NOLINTNEXTLINE(bugprone-command-processor): the command is fixed.
  CHECK(system(format("'%s/mlir-runner' --entry-point-result=void "
                      "'--shared-libs=%s/../lib/libmlir_c_runner_utils.so' "
                      "'%s' > '%s'",
                      LLVM_BIN, LLVM_BIN, scratchPath("lowered"),
                      scratchPath("printed"))) == 0);
  char printed[64] = "";
  FILE *file = fopen(scratchPath("printed"), "r");
  CHECK(file && fread(printed, 1, sizeof printed - 1, file) != 0);
  CHECK(file && fclose(file) == 0);
  return format("[%s]", printed);
}

TEST(aTiledFusedAndBufferizedOpComputesTheRightNumbers) {
  addTwice();
  MlirOperation module = parse(program);
  CHECK(run(module, "transform-interpreter{entry-point=tile},canonicalize"));
  CHECK(countOf(print(find(module, "scf.for")), "t.twice") == 2);

  CHECK(run(module,
            "one-shot-bufferize,transform-interpreter{entry-point=loops}"));
  mlirOperationDestroy(find(module, "transform.named_sequence"));
  mlirOperationDestroy(find(module, "transform.named_sequence"));
  CHECK(run(module, "canonicalize,expand-strided-metadata,lower-affine,"
                    "convert-scf-to-cf,convert-vector-to-llvm,convert-to-llvm,"
                    "reconcile-unrealized-casts"));
  CHECK_HAS(execute(module), "[4\n8\n12\n16\n20\n]");
}
