// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Elements.h on Java's own memory, so that C's copy is the only one.
///
/// `memory` is a direct buffer if `isDirect`, and otherwise a primitive array.
/// The caller has checked that it has `size` bytes from `offset` on. No Java
/// may run while an array is pinned, so the caller has also ruled out every
/// error whose message would print a type of a dialect's own.

#ifndef MLIR_GRAFT_JAVA_BUFFERS_H
#define MLIR_GRAFT_JAVA_BUFFERS_H

#include "mlir-graft/Error.h"

#include <jni.h>

namespace graft::java {

GraftError makeDenseElements(JNIEnv *env, MlirType type, jobject memory,
                             bool isDirect, intptr_t offset, intptr_t size,
                             MlirAttribute *attribute);

GraftError makeDenseResource(JNIEnv *env, MlirType type, MlirStringRef name,
                             jobject memory, bool isDirect, intptr_t offset,
                             intptr_t size, MlirAttribute *attribute);

GraftError copyElements(JNIEnv *env, MlirAttribute attribute, jobject memory,
                        bool isDirect, intptr_t offset, intptr_t size);

/// A resource may hold any byte for an `i1`, and a `boolean` only 0 or 1.
GraftError copyBooleans(JNIEnv *env, MlirAttribute attribute, jobject array,
                        intptr_t size);

} // namespace graft::java

#endif // MLIR_GRAFT_JAVA_BUFFERS_H
