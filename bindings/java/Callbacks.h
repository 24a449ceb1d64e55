// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// How C calls Java. Every model is a header followed by callbacks whose
/// arguments are machine words, so nothing here knows any interface.

#ifndef MLIR_GRAFT_JAVA_CALLBACKS_H
#define MLIR_GRAFT_JAVA_CALLBACKS_H

#include "mlir-graft/UserInterface.h"

#include <jni.h>

namespace graft::java {

/// Makes a model with a field for each of `callbacks`, which takes as many
/// words as `arities` says. A null callback is a null field. Unless `isWeak`,
/// the callbacks stay reachable until the model's `destroy` runs. Null, with an
/// exception pending, if there are too many fields or words.
void *createModel(JNIEnv *env, jobjectArray callbacks, const int32_t *arities,
                  bool isWeak);

/// Makes the implementation of a user's interface that is `object`, which is
/// held as those callbacks are.
void *createObjectModel(JNIEnv *env, jobject object, bool isWeak);

/// What `createObjectModel` was given, or null for any other implementation.
jobject findObject(JNIEnv *env, const GraftImplementationModel *implementation);

/// Frees the struct, once the library has copied it.
void freeModel(void *model);

/// The models that have been created and not yet destroyed.
int64_t countLiveModels();

/// Hands each diagnostic to the one callback of `model`, and consumes it.
void attachDiagnosticHandler(MlirContext context, void *model);

/// What the callback threw, or null if the error did not come from Java.
jobject getThrowable(JNIEnv *env, GraftError error);

/// A callback is given strings, and what it may replace, through pointers.
inline MlirStringRef readString(const void *text) {
  return *static_cast<const MlirStringRef *>(text);
}
inline MlirStringRef readText(const void *data, intptr_t length) {
  return mlirStringRefCreate(static_cast<const char *>(data), length);
}
inline intptr_t readWord(const void *word) {
  return *static_cast<const intptr_t *>(word);
}

/// A callback answers through out-pointers.
inline void writeBool(void *out, bool value) {
  *static_cast<bool *>(out) = value;
}
inline void writeInt(void *out, int32_t value) {
  *static_cast<int32_t *>(out) = value;
}
inline void writeWord(void *out, intptr_t value) {
  *static_cast<intptr_t *>(out) = value;
}

} // namespace graft::java

#endif // MLIR_GRAFT_JAVA_CALLBACKS_H
