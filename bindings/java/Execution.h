// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Calls of compiled functions, in one trip each. A failed call leaves an
/// exception pending, so that the trip has room for a result.

#ifndef MLIR_GRAFT_JAVA_EXECUTION_H
#define MLIR_GRAFT_JAVA_EXECUTION_H

#include "mlir-graft/Jit.h"

#include <jni.h>

namespace graft::java {

/// Calls a function of at most eight scalars, and of at most one result.
int64_t callScalars(JNIEnv *env, GraftJitFunction function,
                    int32_t numArguments, int32_t numResults, int64_t word0,
                    int64_t word1, int64_t word2, int64_t word3, int64_t word4,
                    int64_t word5, int64_t word6, int64_t word7);

/// Calls a function of any number of scalars, and of at most one result.
int64_t callManyScalars(JNIEnv *env, GraftJitFunction function,
                        jlongArray arguments, int32_t numResults);

/// Calls any function. `arrays` are distinct primitive arrays, and `words` has:
/// - for each array, the start and the end of the bytes that are lent, and the
///   size of an element;
/// - for each scalar, its kind, `GRAFT_SCALAR_RANK` and its bits;
/// - for each buffer, its kind and rank; its array's index and its start in
///   that, or else -1 and its address; its capacity, sizes and strides.
///
/// If `pins`, no Java may run during the call, and `results` must not refer to
/// the arrays. Otherwise the code works on copies, and each element that it has
/// changed is written back. Returns what holds those copies, for `endLoans`
/// once `results` have been read.
void *callWithLoans(JNIEnv *env, GraftJitFunction function, jobjectArray arrays,
                    jlongArray words, bool pins, GraftNativeValues results);
void endLoans(void *loans);

/// `graftNativeValuesCopyTo` an array of exactly `size` bytes.
GraftError copyBuffer(JNIEnv *env, GraftNativeValues list, intptr_t index,
                      jobject array, intptr_t size);

inline void *getBufferAddress(JNIEnv *env, jobject buffer) {
  return env->GetDirectBufferAddress(buffer);
}

/// A `ByteBuffer` that must not be used once the memory is gone.
inline jobject wrapMemory(JNIEnv *env, void *address, intptr_t size) {
  return env->NewDirectByteBuffer(address, size);
}

} // namespace graft::java

#endif // MLIR_GRAFT_JAVA_EXECUTION_H
