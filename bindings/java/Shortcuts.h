// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Pairs of C calls that callbacks make all the time, as one call each: a trip
/// through JNI costs more than either.

#ifndef MLIR_GRAFT_JAVA_SHORTCUTS_H
#define MLIR_GRAFT_JAVA_SHORTCUTS_H

#include "mlir-graft/Operation.h"

namespace graft::java {

inline bool isNamed(MlirOperation op, MlirStringRef name) {
  return mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)), name);
}

} // namespace graft::java

#endif // MLIR_GRAFT_JAVA_SHORTCUTS_H
