// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The twin dialect, which the ops-*.md files of tests/conformance describe.

#ifndef TWIN_H
#define TWIN_H

#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-graft/Graft.h"

#define STR GRAFT_STR

/// Passes on the error of a call.
#define TRY(call)                                                              \
  do {                                                                         \
    GraftError tried = (call);                                                 \
    if (!graftErrorIsNull(tried))                                              \
      return tried;                                                            \
  } while (false)

#ifdef TWIN_WATCHED
/// Lets a test put itself before each callback.
const void *twinWatch(const char *type, const void *given);
#define WATCH(Type, model) ((const Type *)twinWatch(#Type, model))
#else
#define WATCH(Type, model) (model)
#endif

/// A pointer to a model with these fields.
#define MODEL(Type, ...)                                                       \
  WATCH(Type, (&(Type){.structSize = sizeof(Type), __VA_ARGS__}))

#define TYPE(kind) graftTypeConstraintCreate(GraftType##kind)
#define INTEGER(width) graftTypeConstraintCreateSignlessInteger(width)
#define CONTAINER(kind)                                                        \
  graftTypeConstraintCreateContainer(GraftContainer##kind, TYPE(Any))
#define ATTRIBUTE(kind) graftAttributeConstraintCreate(GraftAttribute##kind)

static inline bool hasAttribute(MlirOperation op, MlirStringRef name) {
  return !mlirAttributeIsNull(graftOperationGetAttribute(op, name));
}

/// False for a null op.
static inline bool isNamed(MlirOperation op, MlirStringRef name) {
  return !mlirOperationIsNull(op) &&
         mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)), name);
}

static inline MlirType operandType(MlirOperation op, intptr_t index) {
  return mlirValueGetType(mlirOperationGetOperand(op, index));
}

static inline MlirType resultType(MlirOperation op, intptr_t index) {
  return mlirValueGetType(mlirOperationGetResult(op, index));
}

/// Builds an op, and gives its first result.
static inline GraftError
buildValue(GraftOpState state, MlirRewriterBase builder, MlirValue *value) {
  MlirOperation op;
  TRY(graftOpStateBuild(state, builder, &op));
  *value = mlirOperationGetResult(op, 0);
  return graftSuccess();
}

/// False unless `attribute` is a constant of one bit. `attribute` may be null.
static inline bool getCondition(MlirAttribute attribute, bool *condition) {
  int64_t number = 0;
  bool isKnown = graftAttributeGetInt(attribute, &number);
  *condition = number != 0;
  return isKnown;
}

static inline MlirValue getArgument(MlirOperation op, intptr_t region,
                                    intptr_t index) {
  return mlirBlockGetArgument(
      mlirRegionGetFirstBlock(mlirOperationGetRegion(op, region)), index);
}

static inline GraftError buildIndex(MlirRewriterBase builder, MlirOperation at,
                                    int64_t number, MlirValue *value) {
  MlirType index = mlirIndexTypeGet(mlirOperationGetContext(at));
  return graftBuildConstant(builder, mlirOperationGetLocation(at),
                            mlirIntegerAttrGet(index, number), value);
}

/// Starts a `memref.load` or a `memref.store` as the C++ builder does.
static inline GraftOpState startAccess(MlirStringRef name, MlirOperation at) {
  GraftOpState state = graftOpStateCreate(name, mlirOperationGetLocation(at));
  graftOpStateSetAttribute(state, STR("nontemporal"),
                           mlirBoolAttrGet(mlirOperationGetContext(at), false));
  return state;
}

/// Replaces an op by one value.
static inline GraftError replaceOp(MlirRewriterBase rewriter, MlirOperation op,
                                   MlirValue value) {
  GraftValueList values = graftValueListCreate();
  graftValueListAppend(values, value);
  GraftError error = graftRewriterReplaceOp(rewriter, op, values);
  graftValueListDestroy(values);
  return error;
}

/// The folders and patterns of the arithmetic ops.
void twinFoldAddition(GraftOpDefinition op);
void twinFoldDivision(GraftOpDefinition op);
void twinFoldComparison(GraftOpDefinition op);
void twinFoldExtendedAddition(GraftOpDefinition op);

void twinAddArithmetic(GraftDialect twin);
void twinAddControlFlow(GraftDialect twin);
void twinAddTensors(GraftDialect twin);
void twinAddTiling(GraftDialect twin);

/// These may also add interfaces to ops from above.
void twinAddRanges(GraftDialect twin);
void twinAddMemorySlots(GraftDialect twin);
void twinAddMemory(GraftDialect twin);
void twinAddConstants(GraftDialect twin);
void twinAddInference(GraftDialect twin);
void twinAddSyntax(GraftDialect twin);
void twinAddRegions(GraftDialect twin);
void twinAddShapes(GraftDialect twin);
void twinAddFunctions(GraftDialect twin);
void twinAddCall(GraftDialect twin);
void twinAddTransform(GraftDialect twin);
void twinAddModels(GraftDialect twin, GraftExtension extension);
void twinAddNumerics(GraftDialect twin);
void twinAddChoices(GraftDialect twin);
void twinAddSlices(GraftDialect twin);
void twinAddMemorySpaces(GraftDialect twin);
void twinAddDimension(GraftDialect twin);
void twinAddKinds(GraftDialect twin);
void twinAddDialectHooks(GraftDialect twin);

/// Gives the dialect, and adds its models for stock ops to `extension`.
GraftDialect twinCreate(GraftExtension extension);

/// The pass `twin-answers`.
GraftPass twinCreateAnswersPass(void);

/// The pass `twin-propagate-constants`.
GraftPass twinCreatePropagationPass(void);

/// Registers all of them.
GraftError twinRegister(MlirDialectRegistry registry);

#endif // TWIN_H
