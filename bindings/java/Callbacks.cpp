// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Callbacks.h"

#include "Jvm.h"
#include "Marshal.h"
#include "ModelLimits.h"
#include "Tables.h"
#include "mlir-c/Diagnostics.h"

#include <atomic>
#include <cstddef>
#include <utility>

namespace graft::java {
namespace {

constexpr size_t numArities = maxArity + 1;

using Field = void (*)();

/// The word of an implementation that no method can have.
constexpr size_t tagField = 124;
static_assert(maxFields <= tagField);

struct Model {
  GRAFT_MODEL_HEADER;
  std::array<Field, tagField + 1> fields;
};

/// A model's `userData`: a global reference for each field.
struct Targets {
  void set(JNIEnv *env, size_t field, jobject target) {
    objects[field] =
        isWeak ? env->NewWeakGlobalRef(target) : env->NewGlobalRef(target);
  }

  bool isWeak;
  std::array<jobject, maxFields> objects = {};
};

/// The classes are held weakly. They last while anything can call back.
jclass dispatcher = nullptr;
std::array<jmethodID, numArities> callMethods;
jclass describer = nullptr;
jmethodID describeMethod = nullptr;
std::atomic<int64_t> liveModels = 0;

void releaseThrowable(void *throwable) {
  if (JNIEnv *env = currentEnv())
    env->DeleteGlobalRef(static_cast<jobject>(throwable));
}

/// Turns the pending exception into an error that carries it. Local references
/// are deleted by hand, as a worker thread never returns to Java.
GraftError takeException(JNIEnv *env) {
  jthrowable thrown = env->ExceptionOccurred();
  env->ExceptionClear();
  jobject text = env->CallStaticObjectMethod(describer, describeMethod, thrown);
  Bytes bytes;
  MlirStringRef message = GRAFT_STR("a Java callback threw");
  if (env->ExceptionCheck())
    env->ExceptionClear();
  else
    message = bytes.read(env, static_cast<jbyteArray>(text));
  GraftError error = graftErrorCreateWithPayload(
      message, env->NewGlobalRef(thrown), releaseThrowable);
  env->DeleteLocalRef(text);
  env->DeleteLocalRef(thrown);
  return error;
}

/// `arguments[0]` is left for the target.
GraftError callJava(void *userData, size_t field, size_t arity,
                    jvalue *arguments) {
  JNIEnv *env = currentEnv();
  if (!env)
    return graftErrorCreate(GRAFT_STR("cannot attach a thread to the JVM"));
  arguments[0].l = static_cast<Targets *>(userData)->objects[field];
  env->CallStaticVoidMethodA(dispatcher, callMethods[arity], arguments);
  return env->ExceptionCheck() ? takeException(env) : graftSuccess();
}

template <size_t>
using Word = jlong;

/// The one callback that every field of every model holds.
template <size_t FieldIndex, size_t... Positions>
GraftError trampoline(void *userData, Word<Positions>... words) {
  std::array<jvalue, sizeof...(Positions) + 1> arguments;
  ((arguments[Positions + 1].j = words), ...);
  return callJava(userData, FieldIndex, sizeof...(Positions), arguments.data());
}

template <size_t FieldIndex, size_t... Positions>
Field trampolineFor(std::index_sequence<Positions...> /*positions*/) {
  return reinterpret_cast<Field>(&trampoline<FieldIndex, Positions...>);
}

template <size_t... Cells>
Field findTrampoline(size_t field, size_t arity,
                     std::index_sequence<Cells...> /*cells*/) {
  static const std::array table = {trampolineFor<Cells / numArities>(
      std::make_index_sequence<Cells % numArities>())...};
  return table[(field * numArities) + arity];
}

void destroyTargets(void *userData) {
  std::unique_ptr<Targets> targets(static_cast<Targets *>(userData));
  if (JNIEnv *env = currentEnv())
    for (jobject target : targets->objects) {
      if (target && targets->isWeak)
        env->DeleteWeakGlobalRef(target);
      else if (target)
        env->DeleteGlobalRef(target);
    }
  --liveModels;
}

/// Marks the model of an object. Each copy of this library has its own.
Field objectTag() { return reinterpret_cast<Field>(&destroyTargets); }

MlirLogicalResult handleDiagnostic(MlirDiagnostic diagnostic, void *userData) {
  GraftError error = trampoline<0, 0>(userData, toWord(diagnostic));
  if (graftErrorIsNull(error))
    return mlirLogicalResultSuccess();
  // Left unhandled, MLIR prints it.
  graftErrorDestroy(error);
  return mlirLogicalResultFailure();
}

bool findClass(JNIEnv *env, const char *name, jclass &result) {
  if (jclass found = env->FindClass(name))
    result = static_cast<jclass>(env->NewWeakGlobalRef(found));
  return result != nullptr;
}

} // namespace

bool findDispatcher(JNIEnv *env) {
  if (!findClass(env, "mlir/graft/internal/Upcalls", dispatcher) ||
      !findClass(env, "mlir/graft/internal/Callbacks", describer))
    return false;
  for (size_t arity = 0; arity <= maxArity; ++arity) {
    std::string signature =
        "(Ljava/lang/Object;" + std::string(arity, 'J') + ")V";
    callMethods[arity] =
        env->GetStaticMethodID(dispatcher, "call", signature.c_str());
    if (!callMethods[arity])
      return false;
  }
  describeMethod = env->GetStaticMethodID(describer, "describe",
                                          "(Ljava/lang/Throwable;)[B");
  return describeMethod != nullptr;
}

void forgetDispatcher(JNIEnv *env) {
  env->DeleteWeakGlobalRef(dispatcher);
  env->DeleteWeakGlobalRef(describer);
}

void *createModel(JNIEnv *env, jobjectArray callbacks, const int32_t *arities,
                  bool isWeak) {
  auto count = static_cast<size_t>(env->GetArrayLength(callbacks));
  bool fits = count <= maxFields;
  for (size_t i = 0; i < count; ++i)
    fits = fits && static_cast<size_t>(arities[i]) <= maxArity;
  if (!fits) {
    env->ThrowNew(env->FindClass("java/lang/IllegalArgumentException"),
                  "the model has too many callbacks or arguments");
    return nullptr;
  }

  auto *targets = new Targets{isWeak};
  auto *model = new Model{offsetof(Model, fields) + (count * sizeof(Field)),
                          targets,
                          destroyTargets,
                          {}};
  for (size_t i = 0; i < count; ++i) {
    jobject callback =
        env->GetObjectArrayElement(callbacks, static_cast<jsize>(i));
    if (!callback)
      continue;
    targets->set(env, i, callback);
    env->DeleteLocalRef(callback);
    model->fields[i] = findTrampoline(
        i, arities[i], std::make_index_sequence<maxFields * numArities>());
  }
  ++liveModels;
  return model;
}

void *createObjectModel(JNIEnv *env, jobject object, bool isWeak) {
  auto *targets = new Targets{isWeak};
  targets->set(env, 0, object);
  auto *model = new Model{sizeof(Model), targets, destroyTargets, {}};
  model->fields[tagField] = objectTag();
  ++liveModels;
  return model;
}

jobject findObject(JNIEnv *env,
                   const GraftImplementationModel *implementation) {
  if (findMethod(implementation, tagField) !=
      reinterpret_cast<void *>(objectTag()))
    return nullptr;
  return env->NewLocalRef(
      static_cast<Targets *>(implementation->userData)->objects.front());
}

void freeModel(void *model) { delete static_cast<Model *>(model); }

int64_t countLiveModels() { return liveModels; }

void attachDiagnosticHandler(MlirContext context, void *model) {
  mlirContextAttachDiagnosticHandler(context, handleDiagnostic,
                                     static_cast<Model *>(model)->userData,
                                     destroyTargets);
}

jobject getThrowable(JNIEnv *env, GraftError error) {
  void *payload = graftErrorGetPayload(error, releaseThrowable);
  return payload ? env->NewLocalRef(static_cast<jobject>(payload)) : nullptr;
}

} // namespace graft::java
