// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Keepsakes.h"

#include "Jvm.h"

#include <forward_list>
#include <mutex>
#include <string>

namespace graft::java {
namespace {

struct Text {
  void assign(MlirStringRef text) {
    copy.assign(text.data, text.length);
    reference = {copy.data(), copy.size()};
  }

  std::string copy;
  MlirStringRef reference = {};
};

struct Keepsakes {
  std::mutex mutex;
  std::forward_list<Text> texts;
  std::forward_list<std::pair<jweak, GraftTableGen>> tablegens;
};

/// Not destroyed at exit, when daemon threads may still run.
Keepsakes &getKeepsakes() {
  static auto &keepsakes = *new Keepsakes();
  return keepsakes;
}

} // namespace

void *internString(MlirStringRef text) {
  std::scoped_lock lock(getKeepsakes().mutex);
  Text &interned = getKeepsakes().texts.emplace_front();
  interned.assign(text);
  return &interned.reference;
}

void *lendString(MlirStringRef text) {
  thread_local Text lent;
  lent.assign(text);
  return &lent.reference;
}

void keepTableGen(JNIEnv *env, jobject owner, GraftTableGen tablegen) {
  jweak watched = env->NewWeakGlobalRef(owner);
  if (!watched)
    return;
  std::scoped_lock lock(getKeepsakes().mutex);
  getKeepsakes().tablegens.emplace_front(watched, tablegen);
}

void sweepTableGens(JNIEnv *env) {
  std::scoped_lock lock(getKeepsakes().mutex);
  getKeepsakes().tablegens.remove_if([&](const auto &kept) {
    if (!env->IsSameObject(kept.first, nullptr))
      return false;
    env->DeleteWeakGlobalRef(kept.first);
    graftTableGenDestroy(kept.second);
    return true;
  });
}

void keepForGood(JNIEnv *env, jobject object) { env->NewGlobalRef(object); }

void destroyKeepsakes(JNIEnv *env) {
  // Every owner has gone with its class.
  sweepTableGens(env);
  getKeepsakes().texts.clear();
}

} // namespace graft::java
