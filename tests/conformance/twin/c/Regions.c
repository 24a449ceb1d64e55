// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

static void addBody(GraftOpDefinition op) {
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionSetRegionBlockCount(op, STR("body"), 1, 1);
}

static void addRecursive(GraftDialect twin) {
  GraftOpDefinition op =
      graftDialectAddOp(twin, STR("test.recursively_speculatable_op"));
  addBody(op);
  graftOpDefinitionAddResult(op, STR("result"), INTEGER(32));
  graftOpDefinitionSetSpeculatability(op, GraftRecursivelySpeculatable);
  graftOpDefinitionAddRecursiveMemoryEffects(op);
}

static void addYield(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("test.region_yield"));
  graftOpDefinitionAddOperand(op, STR("result"), TYPE(Any));
  graftOpDefinitionSetFormat(op, STR("$result `:` type($result) attr-dict"));
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
}

static void addGraph(GraftDialect twin) {
  GraftOpDefinition op =
      graftDialectAddOp(twin, STR("test.single_no_terminator_op"));
  addBody(op);
  graftOpDefinitionAddTrait(op, GraftTraitSingleBlock);
  graftOpDefinitionAddTrait(op, GraftTraitNoTerminator);
  graftOpDefinitionSetGraphRegion(op, STR("body"));
  graftOpDefinitionSetFormat(op, STR("attr-dict `:` $body"));
}

static void addBranch(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("cf.br"));
  graftOpDefinitionAddVariadicOperand(op, STR("destOperands"), TYPE(Any));
  graftOpDefinitionAddSuccessor(op, STR("dest"));
  graftOpDefinitionAddBranch(op, NULL);
  graftOpDefinitionSetFormat(
      op,
      STR("$dest (`(` $destOperands^ `:` type($destOperands) `)`)? attr-dict"));
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
}

void twinAddRegions(GraftDialect twin) {
  addRecursive(twin);
  addYield(twin);
  addGraph(twin);
  addBranch(twin);
}
