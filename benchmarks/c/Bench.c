// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The benchmark dialect in C, as an opt tool. ../cpp/Bench.td is its model.

#include "Bench.h"

#include <stdio.h>

static GraftTypeConstraint i64(void) {
  return graftTypeConstraintCreateSignlessInteger(64);
}

static MlirValue getLhs(MlirOperation op) {
  return graftOperationGetOperand(op, STR("lhs"));
}

static MlirValue getRhs(MlirOperation op) {
  return graftOperationGetOperand(op, STR("rhs"));
}

GraftError buildValue(GraftOpState state, MlirRewriterBase builder,
                      MlirValue *value) {
  MlirOperation op;
  GraftError error = graftOpStateBuild(state, builder, &op);
  if (graftErrorIsNull(error))
    *value = mlirOperationGetResult(op, 0);
  return error;
}

static GraftError materialize(void *data, MlirRewriterBase builder,
                              MlirLocation location, MlirAttribute value,
                              MlirType type, MlirValue *result) {
  if (!mlirAttributeIsAInteger(value) || !mlirTypeIsAInteger(type) ||
      mlirIntegerTypeGetWidth(type) != 64)
    return graftSuccess();
  GraftOpState state = graftOpStateCreate(STR("bench.constant"), location);
  graftOpStateSetAttribute(state, STR("value"), value);
  graftOpStateAddResult(state, type);
  return buildValue(state, builder, result);
}

static void addConstant(GraftDialect bench) {
  GraftOpDefinition op = graftDialectAddOp(bench, STR("constant"));
  graftOpDefinitionAddAttribute(
      op, STR("value"), graftAttributeConstraintCreateSignlessInteger(64));
  graftOpDefinitionAddResult(op, STR("result"), i64());
  graftOpDefinitionAddPure(op);
  graftOpDefinitionSetConstantValue(op, STR("value"));
  graftOpDefinitionSetFormat(op, STR("$value attr-dict"));
  graftDialectSetMaterializer(
      bench, MODEL(GraftMaterializerModel, .materialize = materialize));
}

static GraftError oneCycle(void *data, MlirOperation op, intptr_t *cycles) {
  *cycles = 1;
  return graftSuccess();
}

static GraftError twentyCycles(void *data, MlirOperation op, intptr_t *cycles) {
  *cycles = 20;
  return graftSuccess();
}

static GraftError registerPass(GraftPass pass) {
  GraftError error = graftPassRegister(pass);
  graftPassDestroy(pass);
  return error;
}

static GraftOpDefinition addBinary(GraftDialect bench, MlirStringRef name,
                                   GetCycles *getCycles) {
  GraftOpDefinition op = graftDialectAddOp(bench, name);
  graftOpDefinitionImplement(op, graftInterfaceGet(STR("bench.Costed")),
                             (const GraftImplementationModel *)MODEL(
                                 CostedModel, .getCycles = getCycles));
  graftOpDefinitionAddOperand(op, STR("lhs"), i64());
  graftOpDefinitionAddOperand(op, STR("rhs"), i64());
  graftOpDefinitionAddResult(op, STR("result"), i64());
  graftOpDefinitionSetFormat(op, STR("$lhs `,` $rhs attr-dict"));
  return op;
}

static MlirAttribute sumOf(MlirValue like, int64_t lhs, int64_t rhs) {
  return mlirIntegerAttrGet(mlirValueGetType(like),
                            (int64_t)((uint64_t)lhs + (uint64_t)rhs));
}

static GraftError foldAdd(void *data, MlirOperation op, GraftFold fold) {
  int64_t lhs;
  int64_t rhs;
  if (!graftAttributeGetInt(graftFoldGetConstant(fold, STR("rhs")), &rhs))
    return graftSuccess();
  if (rhs == 0)
    graftFoldAppendValue(fold, getLhs(op));
  else if (graftAttributeGetInt(graftFoldGetConstant(fold, STR("lhs")), &lhs))
    graftFoldAppendConstant(
        fold, sumOf(graftOperationGetResult(op, STR("result")), lhs, rhs));
  return graftSuccess();
}

static bool addsConstant(MlirOperation op, int64_t *constant) {
  return graftAttributeGetInt(graftValueGetConstant(getRhs(op)), constant);
}

/// Changes `(x + a) + b` in place to `x + (a + b)`.
static GraftError joinConstants(void *data, MlirOperation op,
                                MlirRewriterBase rewriter) {
  MlirValue lhs = getLhs(op);
  int64_t first;
  int64_t second;
  if (!mlirValueIsAOpResult(lhs))
    return graftSuccess();
  MlirOperation inner = mlirOpResultGetOwner(lhs);
  if (!mlirIdentifierEqual(mlirOperationGetName(inner),
                           mlirOperationGetName(op)) ||
      !addsConstant(op, &second) || !addsConstant(inner, &first))
    return graftSuccess();
  MlirValue sum = {NULL};
  GraftError error =
      materialize(data, rewriter, mlirOperationGetLocation(op),
                  sumOf(lhs, first, second), mlirValueGetType(lhs), &sum);
  if (graftErrorIsNull(error))
    error = graftRewriterSetOperand(rewriter, op, 0, getLhs(inner));
  return graftErrorIsNull(error) ? graftRewriterSetOperand(rewriter, op, 1, sum)
                                 : error;
}

static void addAdd(GraftDialect bench) {
  GraftOpDefinition op = addBinary(bench, STR("add"), oneCycle);
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddTrait(op, GraftTraitCommutative);
  graftOpDefinitionSetFolder(op, MODEL(GraftFoldModel, .fold = foldAdd));
  graftOpDefinitionAddCanonicalization(
      op, 1, MODEL(GraftPatternModel, .rewrite = joinConstants));
}

static GraftError speculateDiv(void *data, MlirOperation op,
                               GraftSpeculatability *answer) {
  if (!graftValueMayEqual(getRhs(op), 0))
    *answer = GraftSpeculatable;
  return graftSuccess();
}

static GraftError foldDiv(void *data, MlirOperation op, GraftFold fold) {
  int64_t divisor;
  if (graftAttributeGetInt(graftFoldGetConstant(fold, STR("rhs")), &divisor) &&
      divisor == 1)
    graftFoldAppendValue(fold, getLhs(op));
  return graftSuccess();
}

static void addDiv(GraftDialect bench) {
  GraftOpDefinition op = addBinary(bench, STR("div"), twentyCycles);
  graftOpDefinitionAddNoMemoryEffect(op);
  graftOpDefinitionAddSpeculation(
      op, MODEL(GraftSpeculationModel, .getSpeculatability = speculateDiv));
  graftOpDefinitionSetFolder(op, MODEL(GraftFoldModel, .fold = foldDiv));
}

static GraftError reifyScale(void *data, MlirOperation op,
                             MlirRewriterBase builder, intptr_t result,
                             intptr_t dimension, GraftShapes shapes) {
  MlirValue size;
  GraftError error = graftBuildDim(builder, mlirOperationGetLocation(op),
                                   graftOperationGetOperand(op, STR("input")),
                                   dimension, &size);
  if (graftErrorIsNull(error))
    graftShapesSetValue(shapes, result, dimension, size);
  return error;
}

static GraftTypeConstraint tensor(void) {
  return graftTypeConstraintCreateContainer(
      GraftContainerRankedTensor, graftTypeConstraintCreate(GraftTypeAny));
}

static void addScale(GraftDialect bench) {
  GraftOpDefinition op = graftDialectAddOp(bench, STR("scale"));
  graftOpDefinitionAddOperand(op, STR("input"), tensor());
  graftOpDefinitionAddAttribute(
      op, STR("factor"), graftAttributeConstraintCreateSignlessInteger(64));
  graftOpDefinitionAddResult(op, STR("result"), tensor());
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddAllTypesMatch(
      op, 2, (MlirStringRef[]){STR("input"), STR("result")});
  graftOpDefinitionSetFormat(
      op, STR("$input `,` $factor attr-dict `:` type($input)"));
  graftOpDefinitionAddReifyShapes(
      op, MODEL(GraftReifyShapesModel, .reifyDimension = reifyScale));
}

static void addCall(GraftDialect bench) {
  GraftOpDefinition op = graftDialectAddOp(bench, STR("call"));
  graftOpDefinitionAddAttribute(
      op, STR("callee"),
      graftAttributeConstraintCreate(GraftAttributeFlatSymbolRef));
  graftOpDefinitionAddVariadicOperand(op, STR("arguments"),
                                      graftTypeConstraintCreate(GraftTypeAny));
  graftOpDefinitionAddVariadicResult(op, STR("values"),
                                     graftTypeConstraintCreate(GraftTypeAny));
  graftOpDefinitionSetFormat(op, STR("$callee `(` $arguments `)` attr-dict `:` "
                                     "functional-type($arguments, $values)"));
  graftOpDefinitionAddCall(op, NULL);
}

int main(int argc, const char **argv) {
  GraftDialect bench = graftDialectCreate(STR("bench"));
  graftDialectAddDependency(bench, STR("arith"));
  graftDialectAddDependency(bench, STR("tensor"));
  graftDialectAddInliner(bench, NULL);
  graftInterfaceDefinitionAddMethod(
      graftDialectAddInterface(bench, GraftSubjectOp, STR("Costed")),
      STR("getCycles"));
  addConstant(bench);
  addAdd(bench);
  addDiv(bench);
  addScale(bench);
  addCall(bench);
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  GraftError error = graftDialectRegister(bench, registry);
  graftDialectDestroy(bench);
  if (graftErrorIsNull(error))
    error = registerPass(createBuildPass());
  if (graftErrorIsNull(error))
    error = registerPass(createCostPass());
  if (graftErrorIsNull(error))
    error = registerPass(createConversionPass());
  if (graftErrorIsNull(error))
    error = registerPass(createDataFlowPass());
  if (!graftErrorIsNull(error))
    fprintf(stderr, "error: %s\n", graftErrorGetMessage(error).data);
  int code = graftErrorIsNull(error) ? graftOptMain(argc, argv, registry) : 1;
  graftErrorDestroy(error);
  mlirDialectRegistryDestroy(registry);
  return code;
}
