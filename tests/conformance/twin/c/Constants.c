// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

static GraftError materialize(void *data, MlirRewriterBase builder,
                              MlirLocation location, MlirAttribute value,
                              MlirType type, MlirValue *result) {
  if (!mlirAttributeIsAArray(value) || !mlirTypeIsAComplex(type))
    return graftSuccess();
  GraftOpState state =
      graftOpStateCreate(STR("twin.complex.constant"), location);
  graftOpStateSetAttribute(state, STR("value"), value);
  graftOpStateAddResult(state, type);
  return buildValue(state, builder, result);
}

void twinAddConstants(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("complex.constant"));
  graftOpDefinitionAddAttribute(op, STR("value"), ATTRIBUTE(Array));
  graftOpDefinitionAddResult(op, STR("complex"), TYPE(Complex));
  graftOpDefinitionAddPure(op);
  graftOpDefinitionSetConstantValue(op, STR("value"));
  graftOpDefinitionSetFormat(op, STR("$value attr-dict `:` type($complex)"));
  graftOpDefinitionSetResultName(op, STR("complex"), STR("cst"));
  graftDialectSetMaterializer(
      twin, MODEL(GraftMaterializerModel, .materialize = materialize));
}
