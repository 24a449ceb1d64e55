// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Runs of C calls as one call each, where a trip through JNI for every one of
/// them would cost more than they do.

#ifndef MLIR_GRAFT_JAVA_SHORTCUTS_H
#define MLIR_GRAFT_JAVA_SHORTCUTS_H

#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-graft/Adaptor.h"
#include "mlir-graft/Builder.h"
#include "mlir-graft/DataFlow.h"
#include "mlir-graft/Enum.h"
#include "mlir-graft/Fold.h"
#include "mlir-graft/Kind.h"
#include "mlir-graft/Operation.h"

#include <algorithm>

namespace graft::java {

inline bool isNamed(MlirOperation op, MlirStringRef name) {
  return mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)), name);
}

/// These two give null if `index` is out of range.
inline MlirValue findOperand(MlirOperation op, intptr_t index) {
  return index >= 0 && index < mlirOperationGetNumOperands(op)
             ? mlirOperationGetOperand(op, index)
             : MlirValue{};
}
inline MlirValue findResult(MlirOperation op, intptr_t index) {
  return index >= 0 && index < mlirOperationGetNumResults(op)
             ? mlirOperationGetResult(op, index)
             : MlirValue{};
}

/// Null unless the op has exactly one.
inline MlirValue findOnlyResult(MlirOperation op) {
  return mlirOperationGetNumResults(op) == 1 ? mlirOperationGetResult(op, 0)
                                             : MlirValue{};
}

inline MlirOperation findDefiningOp(MlirValue value) {
  return mlirValueIsAOpResult(value) ? mlirOpResultGetOwner(value)
                                     : MlirOperation{};
}

/// The first op of `block`, of a later block, or of a later region than
/// `region`, which holds `block` unless that is null.
inline MlirOperation findOpFrom(MlirRegion region, MlirBlock block) {
  while (!mlirRegionIsNull(region)) {
    for (; !mlirBlockIsNull(block); block = mlirBlockGetNextInRegion(block))
      if (MlirOperation first = mlirBlockGetFirstOperation(block); first.ptr)
        return first;
    region = mlirRegionGetNextInOperation(region);
    if (!mlirRegionIsNull(region))
      block = mlirRegionGetFirstBlock(region);
  }
  return {};
}

/// The first op in the regions of `op`, or null.
inline MlirOperation findFirstChild(MlirOperation op) {
  MlirRegion region = mlirOperationGetFirstRegion(op);
  return mlirRegionIsNull(region)
             ? MlirOperation{}
             : findOpFrom(region, mlirRegionGetFirstBlock(region));
}

/// The next op in the regions of the parent of `op`, or null.
inline MlirOperation findNextSibling(MlirOperation op) {
  if (MlirOperation next = mlirOperationGetNextInBlock(op); next.ptr)
    return next;
  MlirBlock block = mlirOperationGetBlock(op);
  return findOpFrom(mlirBlockGetParentRegion(block),
                    mlirBlockGetNextInRegion(block));
}

/// The op after `op` in a pre-order walk of `root`, or null.
inline MlirOperation findNextInWalk(MlirOperation root, MlirOperation op) {
  MlirOperation next = findFirstChild(op);
  for (; !next.ptr && op.ptr != root.ptr;
       op = mlirOperationGetParentOperation(op))
    next = findNextSibling(op);
  return next;
}

/// An out-parameter costs three more trips, so these return the number itself:
/// `INT64_MIN` if there is none, and one more for both that and itself.
inline int64_t peekInt(MlirAttribute attribute) {
  int64_t number = 0;
  return graftAttributeGetInt(attribute, &number)
             ? std::max(number, INT64_MIN + 1)
             : INT64_MIN;
}
inline int64_t peekConstantInt(MlirValue value) {
  return peekInt(graftValueGetConstant(value));
}

/// For a caller that asks again, the long way, if it wants the error.
inline bool succeeds(GraftError error) {
  bool isNull = graftErrorIsNull(error);
  if (!isNull)
    graftErrorDestroy(error);
  return isNull;
}

/// The start in the upper half and the count in the lower, or -1 for an error.
inline int64_t peekOperandRange(MlirOperation op, MlirStringRef name) {
  intptr_t start = 0;
  intptr_t count = 0;
  return succeeds(
             graftOperationGetRange(op, GraftPartOperand, name, &start, &count))
             ? start << 32 | count
             : -1;
}
inline int64_t peekDeclaredRange(MlirOperation op, GraftPartKind kind,
                                 intptr_t index) {
  intptr_t start = 0;
  intptr_t count = 0;
  return succeeds(
             graftOperationGetDeclaredRange(op, kind, index, &start, &count))
             ? start << 32 | count
             : -1;
}
inline int64_t peekAdaptorRange(GraftAdaptor adaptor, intptr_t index) {
  intptr_t start = 0;
  intptr_t count = 0;
  return succeeds(graftAdaptorGetDeclaredOperandRange(adaptor, index, &start,
                                                      &count))
             ? start << 32 | count
             : -1;
}

/// Java's facts are never negative, so these two give -1 for an error.
inline intptr_t peekFact(GraftDataFlow flow, MlirValue value) {
  intptr_t fact = 0;
  return succeeds(graftDataFlowGetFact(flow, value, &fact)) ? fact : -1;
}
inline intptr_t peekInput(GraftTransfer transfer, intptr_t index) {
  return index >= 0 && index < graftTransferGetNumInputs(transfer)
             ? graftTransferGetInput(transfer, index)
             : -1;
}

/// False if `index` is out of range.
inline bool trySetOutput(GraftTransfer transfer, intptr_t index,
                         intptr_t fact) {
  if (index < 0 || index >= graftTransferGetNumOutputs(transfer))
    return false;
  graftTransferSetOutput(transfer, index, fact);
  return true;
}

/// As `peekInt`. It is also ambiguous if the op has no such operand.
inline int64_t peekFoldedOperand(GraftFold fold, MlirOperation op,
                                 MlirStringRef name) {
  int64_t range = peekOperandRange(op, name);
  if (range < 0)
    return INT64_MIN + 1;
  return static_cast<int32_t>(range) == 0
             ? INT64_MIN
             : peekInt(graftFoldGetConstantAt(fold, range >> 32));
}

/// 0 if the op has another name, and -1 if it has another signature. Otherwise
/// one more than its number of results. `signature` is from `internString`.
inline int32_t matchOp(MlirOperation op, const void *opName,
                       const void *signature) {
  if (!isNamed(op, *static_cast<const MlirStringRef *>(opName)))
    return 0;
  return mlirStringRefEqual(graftOperationGetPartSignature(op),
                            *static_cast<const MlirStringRef *>(signature))
             ? static_cast<int32_t>(mlirOperationGetNumResults(op)) + 1
             : -1;
}
inline bool adaptorHasSignature(GraftAdaptor adaptor, const void *signature) {
  return mlirStringRefEqual(graftAdaptorGetPartSignature(adaptor),
                            *static_cast<const MlirStringRef *>(signature));
}
inline bool stateHasSignature(GraftOpState state, const void *signature) {
  return mlirStringRefEqual(graftOpStateGetPartSignature(state),
                            *static_cast<const MlirStringRef *>(signature));
}

/// These two take a name that is encoded once.
inline GraftOpState createState(MlirStringRef name, MlirLocation location) {
  return graftOpStateCreate(name, location);
}
inline void setStateAttribute(GraftOpState state, MlirStringRef name,
                              MlirAttribute attribute) {
  graftOpStateSetAttribute(state, name, attribute);
}

/// Points before `next`, or else at the end of `block`, or else nowhere.
inline void pointAt(MlirRewriterBase builder, MlirBlock block,
                    MlirOperation next) {
  if (next.ptr)
    mlirRewriterBaseSetInsertionPointBefore(builder, next);
  else if (block.ptr)
    mlirRewriterBaseSetInsertionPointToEnd(builder, block);
  else
    mlirRewriterBaseClearInsertionPoint(builder);
}

/// Builds at a place, and points back. Without a block, the place is the
/// builder's own. It gives the address of the op, or one more than an error's.
inline int64_t buildAt(GraftOpState state, MlirRewriterBase builder,
                       MlirBlock block, MlirOperation next) {
  MlirBlock oldBlock = mlirRewriterBaseGetInsertionBlock(builder);
  MlirOperation oldNext =
      oldBlock.ptr ? mlirRewriterBaseGetOperationAfterInsertion(builder)
                   : MlirOperation{};
  if (block.ptr)
    pointAt(builder, block, next);
  MlirOperation op = {};
  GraftError error = graftOpStateBuild(state, builder, &op);
  if (block.ptr)
    pointAt(builder, oldBlock, oldNext);
  return graftErrorIsNull(error) ? reinterpret_cast<intptr_t>(op.ptr)
                                 : reinterpret_cast<intptr_t>(error.ptr) + 1;
}

/// These two give null unless the op has from `least` to `most` of them.
/// `position` is below `least`, and counts from the end if it is negative.
inline MlirValue findFixedOperand(MlirOperation op, int32_t position,
                                  int32_t least, int32_t most) {
  intptr_t count = mlirOperationGetNumOperands(op);
  return count >= least && count <= most
             ? mlirOperationGetOperand(op, position < 0 ? count + position
                                                        : position)
             : MlirValue{};
}
inline MlirValue findFixedResult(MlirOperation op, int32_t position,
                                 int32_t least, int32_t most) {
  intptr_t count = mlirOperationGetNumResults(op);
  return count >= least && count <= most
             ? mlirOperationGetResult(op, position < 0 ? count + position
                                                       : position)
             : MlirValue{};
}

/// Null unless the declared operand or result has exactly one value.
inline MlirValue findDeclaredValue(MlirOperation op, GraftPartKind kind,
                                   intptr_t index) {
  int64_t range = peekDeclaredRange(op, kind, index);
  if (static_cast<int32_t>(range) != 1)
    return {};
  return kind == GraftPartOperand ? mlirOperationGetOperand(op, range >> 32)
                                  : mlirOperationGetResult(op, range >> 32);
}

/// The address of the attribute, 0 if it is absent, or -1 for an error.
inline int64_t peekDeclaredAttribute(MlirOperation op, intptr_t index) {
  MlirAttribute found = {};
  return succeeds(graftOperationGetDeclaredAttribute(op, index, &found))
             ? reinterpret_cast<intptr_t>(found.ptr)
             : -1;
}

/// As `peekInt`, for a scalar whose type has this width, or is `index` for a
/// width of -1. `sign` is 0 for signless, 1 for signed and 2 for unsigned.
inline int64_t peekIntOf(MlirAttribute attribute, int32_t width, int32_t sign) {
  if (!mlirAttributeIsAInteger(attribute))
    return INT64_MIN;
  MlirType type = mlirAttributeGetType(attribute);
  bool fits =
      width < 0
          ? mlirTypeIsAIndex(type)
          : mlirTypeIsAInteger(type) &&
                static_cast<int32_t>(mlirIntegerTypeGetWidth(type)) == width &&
                mlirIntegerTypeIsSigned(type) == (sign == 1) &&
                mlirIntegerTypeIsUnsigned(type) == (sign == 2);
  return fits ? peekInt(attribute) : INT64_MIN;
}

/// As `peekInt`, for the value of an enum attribute of this kind.
inline int64_t peekEnum(MlirAttribute attribute, MlirStringRef name) {
  int64_t value = 0;
  return mlirStringRefEqual(graftAttributeGetKindName(attribute), name) &&
                 succeeds(graftEnumAttributeGetValue(attribute, &value))
             ? std::max(value, INT64_MIN + 1)
             : INT64_MIN;
}

} // namespace graft::java

#endif // MLIR_GRAFT_JAVA_SHORTCUTS_H
