// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Native memory that Java never closes. It is freed with the class loader at
/// the latest. A `Cleaner` would keep that loader from ever being collected, if
/// a static field held what it watches.

#ifndef MLIR_GRAFT_JAVA_KEEPSAKES_H
#define MLIR_GRAFT_JAVA_KEEPSAKES_H

#include "mlir-graft/TableGen.h"

#include <jni.h>

namespace graft::java {

/// An `MlirStringRef` that lives as long as the class loader.
void *internString(MlirStringRef text);

/// One that lives until this thread next calls this function.
void *lendString(MlirStringRef text);

/// Has `tablegen` destroyed by the first sweep after `owner` is collected.
void keepTableGen(JNIEnv *env, jobject owner, GraftTableGen tablegen);
void sweepTableGens(JNIEnv *env);

/// Keeps an object, and so its class loader, until the process ends.
void keepForGood(JNIEnv *env, jobject object);

} // namespace graft::java

#endif // MLIR_GRAFT_JAVA_KEEPSAKES_H
