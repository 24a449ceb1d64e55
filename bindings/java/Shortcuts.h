// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Runs of C calls as one call each, where a trip through JNI for every one of
/// them would cost more than they do.

#ifndef MLIR_GRAFT_JAVA_SHORTCUTS_H
#define MLIR_GRAFT_JAVA_SHORTCUTS_H

#include "mlir-graft/Fold.h"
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
inline int64_t peekFoldedInt(GraftFold fold, MlirStringRef name) {
  return peekInt(graftFoldGetConstant(fold, name));
}

} // namespace graft::java

#endif // MLIR_GRAFT_JAVA_SHORTCUTS_H
