// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The dialect `u`, of which each fact can be left out. What its ops mean is in
// lowering.py, and every fact here must be true of that.

#ifndef DIFFERENTIAL_DIALECT_H
#define DIFFERENTIAL_DIALECT_H

#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-graft/Graft.h"

#define STR GRAFT_STR
#define MODEL(Type, ...) (&(Type){.structSize = sizeof(Type), __VA_ARGS__})
#define ANY graftTypeConstraintCreate(GraftTypeAny)
#define ATTRIBUTE(kind) graftAttributeConstraintCreate(GraftAttribute##kind)

/// Passes on the error of a call.
#define TRY(call)                                                              \
  do {                                                                         \
    GraftError tried = (call);                                                 \
    if (!graftErrorIsNull(tried))                                              \
      return tried;                                                            \
  } while (false)

/// Defines the dialect with the facts that `facts` names, as in
/// "add.Pure for.LoopLike".
GraftDialect createDialect(const char *facts);

/// Prints the name of each fact on a line, some of them twice.
void listFacts(void);

/// Starts an op. Until the next one, `holds` is about this op.
GraftOpDefinition startBareOp(GraftDialect dialect, const char *name);

/// Adds an op, and offers the default deallocation, which any op may have.
GraftOpDefinition startOp(GraftDialect dialect, const char *name);

/// Whether this fact is to be declared.
bool holds(const char *fact);

/// These declare what they are asked to, if that holds.
void offerTrait(GraftOpDefinition op, const char *fact, GraftTrait trait);
void offerPurity(GraftOpDefinition op);
void offerNoise(GraftOpDefinition op);
void offerBufferizableRegions(GraftOpDefinition op);
void offerRanges(GraftOpDefinition op,
                 GraftError (*infer)(void *, MlirOperation, GraftRanges));

void addArithmetic(GraftDialect dialect);
void addRegionOps(GraftDialect dialect);
void addTerminators(GraftDialect dialect);
void addMemoryOps(GraftDialect dialect);
void addCalls(GraftDialect dialect);
void addTensorOps(GraftDialect dialect);
void addSliceOps(GraftDialect dialect);
void addBoxes(GraftDialect dialect);
void addCasts(GraftDialect dialect);
void addOwners(GraftDialect dialect);

/// Adds the model, with those of its two descriptions that hold.
void addBufferizable(GraftOpDefinition op, GraftBufferizableModel *model);

/// An operand that is only read.
GraftError describeReadOperand(void *data, MlirOperation op, intptr_t operand,
                               GraftBufferUse use);

/// A result that is no new buffer, and does not forbid writing by itself.
GraftError describeSharedResult(void *data, MlirOperation op, MlirValue value,
                                bool *allocates, bool *isWritable);

/// Checks that `lhs` and `rhs` meet this predicate of `arith.cmpi`.
GraftError addComparisonCheck(GraftRuntimeChecks checks,
                              MlirRewriterBase builder, MlirOperation at,
                              int64_t predicate, MlirValue lhs, MlirValue rhs);

/// The edges of an op that runs its one region once.
GraftError getScopeEdges(void *data, MlirOperation op, intptr_t source,
                         GraftEdges edges);

/// Adds an operand and a result, or any number of each.
static inline void addValues(GraftOpDefinition op, MlirStringRef operand,
                             bool isVariadic) {
  if (isVariadic) {
    graftOpDefinitionAddVariadicOperand(op, operand, ANY);
    graftOpDefinitionAddVariadicResult(op, STR("outputs"), ANY);
  } else {
    graftOpDefinitionAddOperand(op, operand, ANY);
    graftOpDefinitionAddResult(op, STR("outputs"), ANY);
  }
}

/// False unless `attribute`, which may be null, is a constant of one bit.
static inline bool readCondition(MlirAttribute attribute, bool *condition) {
  int64_t number = 0;
  bool isKnown = graftAttributeGetInt(attribute, &number);
  *condition = number != 0;
  return isKnown;
}

/// The `i32` range with these inclusive bounds, which are not negative.
static inline GraftIntRange makeRange(GraftRanges ranges, uint64_t minimum,
                                      uint64_t maximum) {
  return graftRangesMake(ranges, 32, false, 1, &minimum, &maximum);
}

static inline GraftIntRange getOperandRange(GraftRanges ranges,
                                            MlirOperation op, intptr_t index) {
  return graftRangesGet(ranges, mlirOperationGetOperand(op, index));
}

/// Builds an op, and gives its first result.
static inline GraftError
buildValue(GraftOpState state, MlirRewriterBase builder, MlirValue *value) {
  MlirOperation op;
  TRY(graftOpStateBuild(state, builder, &op));
  *value = mlirOperationGetResult(op, 0);
  return graftSuccess();
}

static inline GraftError buildUnary(MlirRewriterBase builder,
                                    MlirStringRef name, MlirLocation location,
                                    MlirValue input, MlirType type,
                                    MlirValue *value) {
  GraftOpState state = graftOpStateCreate(name, location);
  graftOpStateAddOperand(state, input);
  graftOpStateAddResult(state, type);
  return buildValue(state, builder, value);
}

static inline GraftError buildIndex(MlirRewriterBase builder, MlirOperation at,
                                    int64_t number, MlirValue *value) {
  MlirType index = mlirIndexTypeGet(mlirOperationGetContext(at));
  return graftBuildConstant(builder, mlirOperationGetLocation(at),
                            mlirIntegerAttrGet(index, number), value);
}

#endif // DIFFERENTIAL_DIALECT_H
