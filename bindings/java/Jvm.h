// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// This library's place in the JVM. Each class loader has a copy of its own,
/// which is unloaded with it. So nothing here may keep a class alive.

#ifndef MLIR_GRAFT_JAVA_JVM_H
#define MLIR_GRAFT_JAVA_JVM_H

#include <jni.h>

namespace graft::java {

/// Attaches one of MLIR's threads. Null if the JVM is gone or takes no more.
JNIEnv *currentEnv();

/// Called when this library is loaded. False, with an exception pending, if the
/// jar lacks what callbacks go through.
bool findDispatcher(JNIEnv *env);

/// Called when it is unloaded.
void forgetDispatcher(JNIEnv *env);
void destroyKeepsakes(JNIEnv *env);

} // namespace graft::java

#endif // MLIR_GRAFT_JAVA_JVM_H
