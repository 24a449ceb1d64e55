// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Jvm.h"

#include "mlir-graft/Signals.h"

#include <malloc.h>
#include <string>

namespace graft::java {
namespace {

JavaVM *vm = nullptr;

/// Attaching takes tens of microseconds, so one of MLIR's threads stays
/// attached until it ends. It is a daemon, or the JVM would wait for it.
class Attachment {
public:
  Attachment() = default;
  Attachment(const Attachment &) = delete;
  Attachment &operator=(const Attachment &) = delete;
  ~Attachment() {
    if (env)
      vm->DetachCurrentThread();
  }

  JNIEnv *attach() {
    std::string name = "mlir-worker";
    JavaVMAttachArgs arguments = {JNI_VERSION_10, name.data(), nullptr};
    if (vm->AttachCurrentThreadAsDaemon(reinterpret_cast<void **>(&env),
                                        &arguments) != JNI_OK)
      env = nullptr;
    return env;
  }

private:
  JNIEnv *env = nullptr;
};

bool keepSignalHandlers(JNIEnv *env) {
  GraftError error = graftKeepSignalHandlers();
  if (graftErrorIsNull(error))
    return true;
  MlirStringRef why = graftErrorGetMessage(error);
  env->ThrowNew(env->FindClass("java/lang/UnsatisfiedLinkError"),
                std::string(why.data, why.length).c_str());
  graftErrorDestroy(error);
  return false;
}

} // namespace

JNIEnv *currentEnv() {
  JNIEnv *env = nullptr;
  if (vm->GetEnv(reinterpret_cast<void **>(&env), JNI_VERSION_10) == JNI_OK)
    return env;
  thread_local Attachment attachment;
  return attachment.attach();
}

} // namespace graft::java

using namespace graft::java;

JNIEXPORT jint JNICALL JNI_OnLoad(JavaVM *jvm, void * /*reserved*/) {
  vm = jvm;
  JNIEnv *env = currentEnv();
  return env && keepSignalHandlers(env) && findDispatcher(env) ? JNI_VERSION_10
                                                               : JNI_ERR;
}

JNIEXPORT void JNICALL JNI_OnUnload(JavaVM * /*jvm*/, void * /*reserved*/) {
  if (JNIEnv *env = currentEnv()) {
    destroyKeepsakes(env);
    forgetDispatcher(env);
  }
  // Each thread's arena would keep what this deployment has used of it.
  malloc_trim(0);
}
