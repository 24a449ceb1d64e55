// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Work that could be quadratic. For each kind, prints the picoseconds for an
// element at one size and at ten times that, and then its name.

#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-c/RegisterEverything.h"
#include "mlir-graft/Graft.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static MlirContext context;
static MlirLocation nowhere;
static MlirType number;

/// A function with one argument, whose only ops are a seed and its `return`.
static MlirOperation function, end;
static MlirValue argument;
static int size;

static void check(GraftError error) {
  if (graftErrorIsNull(error))
    return;
  fprintf(stderr, "%s\n", graftErrorGetMessage(error).data);
  exit(EXIT_FAILURE);
}

static MlirOperation buildAtEnd(GraftOpState state) {
  MlirRewriterBase builder = graftRewriterCreate(function);
  mlirRewriterBaseSetInsertionPointBefore(builder, end);
  MlirOperation op;
  check(graftOpStateBuild(state, builder, &op));
  graftRewriterDestroy(builder);
  return op;
}

static GraftError readEachOperand(void *data, MlirOperation op,
                                  GraftEffectList effects) {
  for (intptr_t index = 0; index < mlirOperationGetNumOperands(op); ++index)
    graftEffectSetValue(graftEffectListAdd(effects, GraftEffectRead),
                        mlirOperationGetOperand(op, index));
  return graftSuccess();
}

static void askEffectsOfWideOp(void) {
  MlirOperation op = {NULL};
  for (int round = 0; round < 2; ++round) {
    GraftOpState state = graftOpStateCreate(GRAFT_STR("grow.wide"), nowhere);
    for (int index = 0; index < size; ++index) {
      if (op.ptr)
        graftOpStateAddOperand(state, mlirOperationGetResult(op, index));
      graftOpStateAddResult(state, number);
    }
    op = buildAtEnd(state);
  }
  GraftEffectList effects = graftEffectListCreate();
  check(graftOperationGetEffects(op, effects));
  graftEffectListDestroy(effects);
}

static GraftError sprout(void *data, MlirOperation seed,
                         MlirRewriterBase rewriter) {
  for (int index = 0; index < size; ++index)
    check(graftOpStateBuild(
        graftOpStateCreate(GRAFT_STR("grow.scope"), nowhere), rewriter, NULL));
  return graftRewriterEraseOp(rewriter, seed);
}

static void buildRegionsInPattern(void) {
  GraftPatternSet patterns = graftPatternSetCreate();
  GraftPatternModel model = {.structSize = sizeof model, .rewrite = sprout};
  graftPatternSetAdd(patterns, GRAFT_STR("grow.seed"), 1, &model);
  check(graftPatternSetApplyGreedily(patterns, function, NULL));
  graftPatternSetDestroy(patterns);
}

static void alternateNamedOperands(void) {
  GraftOpState state = graftOpStateCreate(GRAFT_STR("grow.zip"), nowhere);
  for (int index = 0; index < size; index += 2) {
    graftOpStateAddNamedOperand(state, GRAFT_STR("left"), argument);
    graftOpStateAddNamedOperand(state, GRAFT_STR("right"), argument);
  }
  buildAtEnd(state);
}

static void changeAndQuery(void) {
  MlirValue sum = argument;
  for (int index = 0; index < size; ++index) {
    GraftOpState state = graftOpStateCreate(GRAFT_STR("arith.addi"), nowhere);
    graftOpStateAddOperand(state, sum);
    graftOpStateAddOperand(state, argument);
    MlirOperation op = buildAtEnd(state);
    bool isSpeculatable = false;
    check(graftOperationIsSpeculatable(op, &isSpeculatable));
    sum = mlirOperationGetResult(op, 0);
  }
}

static void loadDialect(void) {
  GraftDialect grow = graftDialectCreate(GRAFT_STR("grow"));
  graftDialectAddOp(grow, GRAFT_STR("seed"));
  graftOpDefinitionAddRegion(graftDialectAddOp(grow, GRAFT_STR("scope")),
                             GRAFT_STR("body"));

  GraftOpDefinition wide = graftDialectAddOp(grow, GRAFT_STR("wide"));
  graftOpDefinitionAddVariadicOperand(wide, GRAFT_STR("read"),
                                      graftTypeConstraintCreate(GraftTypeAny));
  graftOpDefinitionAddVariadicResult(wide, GRAFT_STR("made"),
                                     graftTypeConstraintCreate(GraftTypeAny));
  graftOpDefinitionAddEffect(wide, GraftEffectAllocate, GRAFT_STR("made"),
                             (GraftResource){NULL});
  GraftMemoryEffectsModel reads = {.structSize = sizeof reads,
                                   .getEffects = readEachOperand};
  graftOpDefinitionAddMemoryEffects(wide, &reads);

  GraftOpDefinition zip = graftDialectAddOp(grow, GRAFT_STR("zip"));
  graftOpDefinitionAddVariadicOperand(zip, GRAFT_STR("left"),
                                      graftTypeConstraintCreate(GraftTypeAny));
  graftOpDefinitionAddVariadicOperand(zip, GRAFT_STR("right"),
                                      graftTypeConstraintCreate(GraftTypeAny));
  graftOpDefinitionAddTrait(zip, GraftTraitSameVariadicOperandSize);
  check(graftDialectLoad(grow, context));
  graftDialectDestroy(grow);
}

static double measure(void (*work)(void), int count) {
  MlirModule module;
  check(graftModuleParse(
      context,
      GRAFT_STR(
          "func.func @f(%n: index) { \"grow.seed\"() : () -> () return }"),
      GRAFT_STR("seed"), &module));
  function = mlirBlockGetFirstOperation(mlirModuleGetBody(module));
  MlirBlock body = mlirRegionGetFirstBlock(mlirOperationGetRegion(function, 0));
  end = mlirBlockGetTerminator(body);
  argument = mlirBlockGetArgument(body, 0);
  size = count;
  clock_t start = clock();
  work();
  double seconds = (double)(clock() - start) / CLOCKS_PER_SEC;
  check(graftOperationVerify(function));
  mlirModuleDestroy(module);
  return seconds * 1e12 / count;
}

int main(void) {
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  context = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  mlirContextGetOrLoadDialect(context, GRAFT_STR("arith"));
  nowhere = mlirLocationUnknownGet(context);
  number = mlirIndexTypeGet(context);
  loadDialect();

  static const struct {
    const char *name;
    void (*work)(void);
  } kinds[] = {{"effects of a wide op", askEffectsOfWideOp},
               {"regions in a pattern", buildRegionsInPattern},
               {"named operands in turn", alternateNamedOperands},
               {"changes and queries", changeAndQuery}};
  enum { Small = 10000 };
  for (size_t index = 0; index < sizeof kinds / sizeof *kinds; ++index) {
    measure(kinds[index].work, Small);
    double small = measure(kinds[index].work, Small);
    printf("%.0f %.0f %s\n", small, measure(kinds[index].work, 10 * Small),
           kinds[index].name);
  }
  mlirContextDestroy(context);
}
