// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"
#include "mlir-c/AffineMap.h"

static const GraftResource defaultResource = {NULL};

static void addAlignment(GraftOpDefinition op) {
  GraftAttributeConstraint positive = graftAttributeConstraintCreateConfined(
      graftAttributeConstraintCreateSignlessInteger(64),
      GraftConfineIntPositive, 0);
  graftOpDefinitionAddOptionalAttribute(
      op, STR("alignment"),
      graftAttributeConstraintCreateConfined(positive, GraftConfineIntPowerOf2,
                                             0));
  graftOpDefinitionAddAlignment(op);
}

static GraftError countOperands(MlirOperation op, MlirStringRef name,
                                intptr_t *count) {
  intptr_t start;
  return graftOperationGetRange(op, GraftPartOperand, name, &start, count);
}

static GraftError verifyAllocation(void *data, MlirOperation op,
                                   GraftVerdict verdict) {
  MlirType type = resultType(op, 0);
  intptr_t sizes;
  intptr_t symbols;
  TRY(countOperands(op, STR("dynamicSizes"), &sizes));
  TRY(countOperands(op, STR("symbolOperands"), &symbols));
  for (intptr_t dimension = 0; dimension < mlirShapedTypeGetRank(type);
       ++dimension)
    sizes -= mlirShapedTypeIsDynamicDim(type, dimension);
  if (sizes != 0)
    graftVerdictReject(verdict,
                       STR("needs one size for each dynamic dimension"));
  else if (symbols !=
           mlirAffineMapGetNumSymbols(mlirMemRefTypeGetAffineMap(type)))
    graftVerdictReject(verdict,
                       STR("needs one operand for each symbol of the layout"));
  return graftSuccess();
}

static void addAllocation(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("memref.alloc"));
  graftOpDefinitionAddVariadicOperand(op, STR("dynamicSizes"), TYPE(Index));
  graftOpDefinitionAddVariadicOperand(op, STR("symbolOperands"), TYPE(Index));
  addAlignment(op);
  graftOpDefinitionAddResult(op, STR("memref"), CONTAINER(MemRef));
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  graftOpDefinitionAddEffect(op, GraftEffectAllocate, STR("memref"),
                             defaultResource);
  graftOpDefinitionAddVerifier(
      op, MODEL(GraftVerifierModel, .verify = verifyAllocation));
  graftOpDefinitionSetFormat(
      op, STR("`(` $dynamicSizes `)` (`` `[` $symbolOperands^ `]`)? attr-dict "
              "`:` type($memref)"));
  graftOpDefinitionSetResultName(op, STR("memref"), STR("alloc"));
}

static void addDeallocation(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("memref.dealloc"));
  graftOpDefinitionAddOperand(op, STR("memref"),
                              CONTAINER(RankedOrUnrankedMemRef));
  graftOpDefinitionAddEffect(op, GraftEffectFree, STR("memref"),
                             defaultResource);
  graftOpDefinitionSetFormat(op, STR("$memref attr-dict `:` type($memref)"));
}

static GraftError verifyAccess(void *data, MlirOperation op,
                               GraftVerdict verdict) {
  intptr_t indices;
  TRY(countOperands(op, STR("indices"), &indices));
  if (indices != mlirShapedTypeGetRank(mlirValueGetType(
                     graftOperationGetOperand(op, STR("memref")))))
    graftVerdictReject(verdict, STR("needs one index for each dimension"));
  return graftSuccess();
}

static GraftError inferElement(void *data, GraftTypeSources sources,
                               GraftTypeList target) {
  graftTypeListAppend(target, mlirShapedTypeGetElementType(graftTypeListGet(
                                  graftTypeSourcesGet(sources, 0), 0)));
  return graftSuccess();
}

static void addAccess(GraftOpDefinition op, GraftEffectKind effect,
                      MlirStringRef element) {
  graftOpDefinitionAddTypesMatchWith(
      op, STR("the value has the element type of 'memref'"), STR("memref"),
      element, MODEL(GraftTypeRuleModel, .infer = inferElement));
  graftOpDefinitionAddOperand(op, STR("memref"), CONTAINER(MemRef));
  graftOpDefinitionAddVariadicOperand(op, STR("indices"), TYPE(Index));
  graftOpDefinitionAddOptionalAttributeWithDefault(
      op, STR("nontemporal"), ATTRIBUTE(Bool), STR("false"));
  addAlignment(op);
  graftOpDefinitionAddEffect(op, effect, STR("memref"), defaultResource);
  graftOpDefinitionAddVerifier(
      op, MODEL(GraftVerifierModel, .verify = verifyAccess));
}

void twinAddMemory(GraftDialect twin) {
  addAllocation(twin);
  addDeallocation(twin);

  GraftOpDefinition load = graftDialectAddOp(twin, STR("memref.load"));
  addAccess(load, GraftEffectRead, STR("result"));
  graftOpDefinitionSetFormat(
      load, STR("$memref `[` $indices `]` attr-dict `:` type($memref)"));
  graftOpDefinitionAddResult(load, STR("result"), TYPE(Any));

  GraftOpDefinition store = graftDialectAddOp(twin, STR("memref.store"));
  graftOpDefinitionAddOperand(store, STR("value"), TYPE(Any));
  addAccess(store, GraftEffectWrite, STR("value"));
  graftOpDefinitionSetFormat(
      store,
      STR("$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)"));
}
