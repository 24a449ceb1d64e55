// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Calc.h"
#include "mlir-c/BuiltinTypes.h"

#define STR GRAFT_STR

static GraftTypeConstraint integer(intptr_t width) {
  return graftTypeConstraintCreateSignlessInteger(width);
}

static GraftTypeConstraint matrix(void) {
  GraftTypeConstraint any = graftTypeConstraintCreate(GraftTypeAny);
  return graftTypeConstraintCreateRanked(
      graftTypeConstraintCreateContainer(GraftContainerRankedTensor, any), 2,
      2);
}

/// An unsigned division traps only on zero.
static GraftError isSafeDivision(void *data, MlirOperation op,
                                 GraftSpeculatability *answer) {
  if (!graftValueMayEqual(graftOperationGetOperand(op, STR("rhs")), 0))
    *answer = GraftSpeculatable;
  return graftSuccess();
}

static void addDiv(GraftDialect calc) {
  GraftOpDefinition op = graftDialectAddOp(calc, STR("div"));
  graftOpDefinitionAddOperand(op, STR("lhs"), integer(32));
  graftOpDefinitionAddOperand(op, STR("rhs"), integer(32));
  graftOpDefinitionAddResult(op, STR("quotient"), integer(32));
  graftOpDefinitionSetFormat(op, STR("$lhs `,` $rhs attr-dict"));
  graftOpDefinitionAddNoMemoryEffect(op);
  GraftSpeculationModel model = {.structSize = sizeof model,
                                 .getSpeculatability = isSafeDivision};
  graftOpDefinitionAddSpeculation(op, &model);
}

/// Each size of the result is the other size of the input.
static GraftError flipSize(void *data, MlirOperation op,
                           MlirRewriterBase builder, intptr_t result,
                           intptr_t dimension, GraftShapes shapes) {
  MlirValue size;
  GraftError error = graftBuildDim(builder, mlirOperationGetLocation(op),
                                   graftOperationGetOperand(op, STR("input")),
                                   1 - dimension, &size);
  if (graftErrorIsNull(error))
    graftShapesSetValue(shapes, result, dimension, size);
  return error;
}

static void addTranspose(GraftDialect calc) {
  GraftOpDefinition op = graftDialectAddOp(calc, STR("transpose"));
  graftOpDefinitionAddOperand(op, STR("input"), matrix());
  graftOpDefinitionAddResult(op, STR("output"), matrix());
  graftOpDefinitionSetFormat(
      op, STR("$input attr-dict `:` type($input) `to` type($output)"));
  graftOpDefinitionAddPure(op);
  GraftReifyShapesModel model = {.structSize = sizeof model,
                                 .reifyDimension = flipSize};
  graftOpDefinitionAddReifyShapes(op, &model);
}

/// The status is the op's own, and the callee gives the rest.
static GraftError skipStatus(void *data, MlirOperation op, intptr_t *start,
                             intptr_t *count) {
  return graftOperationGetRange(op, GraftPartResult, STR("values"), start,
                                count);
}

static void addTryCall(GraftDialect calc) {
  GraftOpDefinition op = graftDialectAddOp(calc, STR("try_call"));
  graftOpDefinitionAddAttribute(
      op, STR("callee"),
      graftAttributeConstraintCreate(GraftAttributeFlatSymbolRef));
  graftOpDefinitionAddVariadicOperand(op, STR("arguments"),
                                      graftTypeConstraintCreate(GraftTypeAny));
  graftOpDefinitionAddResult(op, STR("status"),
                             graftTypeConstraintCreateKind(STR("calc.status")));
  graftOpDefinitionAddVariadicResult(op, STR("values"),
                                     graftTypeConstraintCreate(GraftTypeAny));
  graftOpDefinitionSetFormat(op, STR("$callee `(` $arguments `)` attr-dict `:` "
                                     "functional-type($arguments, results)"));
  GraftCallModel model = {.structSize = sizeof model,
                          .getForwardedResults = skipStatus};
  graftOpDefinitionAddCall(op, &model);
}

/// `!calc.status<"io">` says whether a call failed, and with which family of
/// errors.
static void addStatus(GraftDialect calc) {
  GraftKindDefinition type = graftDialectAddType(calc, STR("status"));
  graftKindDefinitionAddParameter(
      type, STR("family"),
      graftAttributeConstraintCreate(GraftAttributeString));
}

GraftDialect createCalc(void) {
  GraftDialect calc = graftDialectCreate(STR("calc"));
  graftDialectAddDependency(calc, STR("arith"));
  graftDialectAddDependency(calc, STR("tensor"));
  addStatus(calc);
  addDiv(calc);
  addTranspose(calc);
  addTryCall(calc);
  return calc;
}
