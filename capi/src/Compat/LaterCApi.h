// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The functions of MLIR 22's C API that the Java library needs. For an older
// MLIR they are added to libMLIR-C.

#ifndef GRAFT_COMPAT_LATERCAPI_H
#define GRAFT_COMPAT_LATERCAPI_H

#include "mlir-c/Rewrite.h"

extern "C" {
MLIR_CAPI_EXPORTED bool mlirOperationIsBeforeInBlock(MlirOperation op,
                                                     MlirOperation other);
MLIR_CAPI_EXPORTED MlirOperation
mlirRewriterBaseGetOperationAfterInsertion(MlirRewriterBase rewriter);
}

#endif // GRAFT_COMPAT_LATERCAPI_H
