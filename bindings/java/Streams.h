// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Text and bytecode for a `java.io.OutputStream`, a chunk at a time.
///
/// MLIR cannot be stopped while it writes. So the first thing that `stream`
/// throws becomes element 0 of `thrown`, and the rest of the output is dropped.

#ifndef MLIR_GRAFT_JAVA_STREAMS_H
#define MLIR_GRAFT_JAVA_STREAMS_H

#include "mlir-graft/Error.h"

#include <jni.h>

namespace graft::java {

/// `mlirOperationPrintWithFlags`. No chunk ends within a UTF-8 character.
void streamText(JNIEnv *env, MlirOperation op, MlirOpPrintingFlags flags,
                jobject stream, jobjectArray thrown);

/// `graftOperationWriteBytecodeFor`.
GraftError streamBytecode(JNIEnv *env, MlirOperation op, intptr_t count,
                          const MlirStringRef *dialects,
                          const intptr_t *versions, jobject stream,
                          jobjectArray thrown);

} // namespace graft::java

#endif // MLIR_GRAFT_JAVA_STREAMS_H
