// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

#include <stdlib.h>

static GraftError inferCommonType(void *data, GraftAdaptor adaptor,
                                  GraftTypeList results, GraftVerdict verdict) {
  MlirType type = mlirValueGetType(graftAdaptorGetOperand(adaptor, STR("x")));
  if (mlirTypeEqual(
          type, mlirValueGetType(graftAdaptorGetOperand(adaptor, STR("y")))))
    graftTypeListAppend(results, type);
  else
    graftVerdictRejectAt(verdict, graftAdaptorGetLocation(adaptor),
                         STR("operand type mismatch"));
  return graftSuccess();
}

static void addCommonType(GraftDialect twin) {
  GraftOpDefinition op =
      graftDialectAddOp(twin, STR("test.op_with_infer_type_if"));
  graftOpDefinitionAddOperand(op, STR("x"), CONTAINER(Tensor));
  graftOpDefinitionAddOperand(op, STR("y"), CONTAINER(Tensor));
  graftOpDefinitionAddResult(op, STR("result"), CONTAINER(Tensor));
  graftOpDefinitionAddInferType(
      op, MODEL(GraftInferTypeModel, .inferResultTypes = inferCommonType));
}

static GraftError inferAllTypes(void *data, GraftAdaptor adaptor,
                                GraftTypeList results, GraftVerdict verdict) {
  for (intptr_t index = 0; index < graftAdaptorGetNumOperands(adaptor); ++index)
    graftTypeListAppend(
        results, mlirValueGetType(graftAdaptorGetOperandAt(adaptor, index)));
  return graftSuccess();
}

static void addAllTypes(GraftDialect twin) {
  GraftOpDefinition op =
      graftDialectAddOp(twin, STR("test.format_infer_type_all_types"));
  graftOpDefinitionAddVariadicOperand(op, STR("args"), TYPE(Any));
  graftOpDefinitionAddVariadicResult(op, STR("outs"), TYPE(Any));
  graftOpDefinitionAddInferType(
      op, MODEL(GraftInferTypeModel, .inferResultTypes = inferAllTypes));
  graftOpDefinitionSetFormat(op,
                             STR("`(` operands `)` attr-dict `:` type($args)"));
}

static GraftError inferTuple(void *data, GraftTypeSources sources,
                             GraftTypeList target) {
  GraftTypeList all = graftTypeSourcesGetAll(sources);
  intptr_t count = graftTypeListGetSize(all);
  MlirType *types = calloc(count + 1, sizeof *types);
  for (intptr_t index = 0; index < count; ++index)
    types[index] = graftTypeListGet(all, index);
  graftTypeListAppend(
      target,
      mlirTupleTypeGet(graftTypeSourcesGetContext(sources), count, types));
  free(types);
  return graftSuccess();
}

static void finishTuple(GraftOpDefinition op, MlirStringRef summary,
                        MlirStringRef first, MlirStringRef second,
                        MlirStringRef target) {
  graftOpDefinitionAddResult(op, STR("result"), TYPE(Any));
  graftOpDefinitionAddPure(op);
  graftOpDefinitionAddInferTypesFrom(
      op, summary, 2, (MlirStringRef[]){first, second}, target,
      MODEL(GraftTypeRuleModel, .infer = inferTuple));
}

static void addTuples(GraftDialect twin) {
  GraftOpDefinition second = graftDialectAddOp(twin, STR("second"));
  graftOpDefinitionAddOperand(second, STR("first"), TYPE(SignlessInteger));
  graftOpDefinitionAddOperand(second, STR("pair"), TYPE(Any));
  graftOpDefinitionSetFormat(
      second,
      STR("attr-dict $first `,` $pair `:` type($first) `->` type($result)"));
  finishTuple(second, STR("pair is the tuple of first and result"),
              STR("first"), STR("result"), STR("pair"));

  GraftOpDefinition pair = graftDialectAddOp(twin, STR("pair"));
  graftOpDefinitionAddOperand(pair, STR("lhs"), TYPE(Any));
  graftOpDefinitionAddOperand(pair, STR("rhs"), TYPE(Any));
  graftOpDefinitionSetFormat(
      pair, STR("$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)"));
  finishTuple(pair, STR("result is the tuple of lhs and rhs"), STR("lhs"),
              STR("rhs"), STR("result"));

  GraftOpDefinition tagged = graftDialectAddOp(twin, STR("tagged"));
  graftOpDefinitionAddAttribute(tagged, STR("tag"), ATTRIBUTE(Integer));
  graftOpDefinitionAddVariadicOperand(tagged, STR("values"), TYPE(Any));
  graftOpDefinitionSetFormat(
      tagged, STR("$tag `(` $values `)` attr-dict `:` type($values)"));
  finishTuple(tagged, STR("result is the tuple of tag and values"), STR("tag"),
              STR("values"), STR("result"));
}

void twinAddInference(GraftDialect twin) {
  addCommonType(twin);
  addAllTypes(twin);
  addTuples(twin);
}
