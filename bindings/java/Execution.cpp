// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Execution.h"

#include "Marshal.h"

#include <algorithm>

namespace graft::java {
namespace {

/// Has Java throw the error, which it takes over.
[[gnu::cold]] void throwError(JNIEnv *env, GraftError error) {
  jclass errors = env->FindClass("mlir/graft/internal/Errors");
  jmethodID check =
      errors ? env->GetStaticMethodID(errors, "check", "(J)V") : nullptr;
  if (check)
    env->CallStaticVoidMethod(errors, check, toWord(error));
  else
    graftErrorDestroy(error);
}

int64_t callWords(JNIEnv *env, GraftJitFunction function, intptr_t count,
                  const int64_t *words, int32_t numResults) {
  int64_t result = 0;
  GraftError error =
      graftJitFunctionCallScalars(function, count, words, numResults, &result);
  if (!graftErrorIsNull(error))
    throwError(env, error);
  return result;
}

std::vector<int64_t> readWords(JNIEnv *env, jlongArray array) {
  jsize length = env->GetArrayLength(array);
  std::vector<int64_t> words(length);
  env->GetLongArrayRegion(array, 0, length, words.data());
  return words;
}

/// Some bytes of a Java array, as compiled code sees them.
class Loan {
public:
  Loan(jarray array, int64_t start, int64_t end, int64_t elementSize)
      : array(array), start(start), size(end - start),
        elementSize(elementSize) {}

  bool pin(JNIEnv *env) {
    pinned =
        static_cast<char *>(env->GetPrimitiveArrayCritical(array, nullptr));
    return pinned != nullptr;
  }

  void unpin(JNIEnv *env, jint mode) {
    if (pinned)
      env->ReleasePrimitiveArrayCritical(array, pinned, mode);
    pinned = nullptr;
  }

  bool copy(JNIEnv *env) {
    copies.reset(new (std::nothrow) char[2 * size]);
    if (!copies || !pin(env)) {
      copies.reset();
      return false;
    }
    std::memcpy(copies.get(), pinned + start, size);
    unpin(env, JNI_ABORT);
    std::memcpy(copies.get() + size, copies.get(), size);
    return true;
  }

  /// Leaves alone what the code has: a host function or another thread may have
  /// changed that in the array.
  bool writeBack(JNIEnv *env) {
    const char *now = copies.get();
    if (!now || std::memcmp(now, now + size, size) == 0)
      return true;
    if (!pin(env))
      return false;
    switch (elementSize) {
    case sizeof(int8_t):
      writeChanges<int8_t>();
      break;
    case sizeof(int16_t):
      writeChanges<int16_t>();
      break;
    case sizeof(int32_t):
      writeChanges<int32_t>();
      break;
    default:
      writeChanges<int64_t>();
    }
    unpin(env, /*mode=*/0);
    return true;
  }

  /// The address that stands for this byte of the array.
  char *at(int64_t offset) const {
    return copies ? copies.get() + (offset - start) : pinned + offset;
  }

private:
  template <typename Element>
  void writeChanges() {
    const char *now = copies.get();
    for (int64_t i = 0; i < size; i += sizeof(Element))
      if (std::memcmp(now + i, now + size + i, sizeof(Element)) != 0)
        std::memcpy(pinned + start + i, now + i, sizeof(Element));
  }

  jarray array;
  int64_t start;
  int64_t size;
  int64_t elementSize;
  char *pinned = nullptr;
  /// The bytes that the code works on, and then those bytes as they were.
  std::unique_ptr<char[]> copies;
};

using Loans = std::vector<Loan>;

GraftError callOn(GraftJitFunction function, const Loans &loans,
                  const int64_t *word, const int64_t *end,
                  GraftNativeValues results) {
  GraftNativeValues arguments = graftNativeValuesCreate();
  while (word != end) {
    auto kind = static_cast<GraftScalar>(*word++);
    int64_t rank = *word++;
    if (rank == GRAFT_SCALAR_RANK) {
      graftNativeValuesAddScalar(arguments, kind, *word++);
      continue;
    }
    int64_t array = *word++;
    int64_t place = *word++;
    int64_t capacity = *word++;
    void *data = array < 0 ? fromWord<void *>(place) : loans[array].at(place);
    graftNativeValuesAddBuffer(arguments, kind, data, capacity, rank, word,
                               word + rank);
    word += 2 * rank;
  }
  GraftError error = graftJitFunctionCall(function, arguments, results);
  graftNativeValuesDestroy(arguments);
  return error;
}

} // namespace

int64_t callScalars(JNIEnv *env, GraftJitFunction function,
                    int32_t numArguments, int32_t numResults, int64_t word0,
                    int64_t word1, int64_t word2, int64_t word3, int64_t word4,
                    int64_t word5, int64_t word6, int64_t word7) {
  std::array words = {word0, word1, word2, word3, word4, word5, word6, word7};
  return callWords(env, function, numArguments, words.data(), numResults);
}

int64_t callManyScalars(JNIEnv *env, GraftJitFunction function,
                        jlongArray arguments, int32_t numResults) {
  std::vector<int64_t> words = readWords(env, arguments);
  return callWords(env, function, static_cast<intptr_t>(words.size()),
                   words.data(), numResults);
}

void *callWithLoans(JNIEnv *env, GraftJitFunction function, jobjectArray arrays,
                    jlongArray words, bool pins, GraftNativeValues results) {
  jsize numArrays = env->GetArrayLength(arrays);
  // Throwing an error takes a reference too.
  if (env->EnsureLocalCapacity(numArrays + 1) != JNI_OK)
    return nullptr;
  std::vector<int64_t> all = readWords(env, words);
  const int64_t *word = all.data();
  auto loans = std::make_unique<Loans>();
  for (jsize i = 0; i < numArrays; ++i, word += 3)
    loans->emplace_back(
        static_cast<jarray>(env->GetObjectArrayElement(arrays, i)), word[0],
        word[1], word[2]);

  bool hasRoom = std::all_of(loans->begin(), loans->end(), [&](Loan &loan) {
    return pins ? loan.pin(env) : loan.copy(env);
  });
  GraftError error = graftSuccess();
  if (hasRoom)
    error = callOn(function, *loans, word, all.data() + all.size(), results);
  for (Loan &loan : *loans) {
    loan.unpin(env, /*mode=*/0);
    hasRoom = hasRoom && loan.writeBack(env);
  }

  if (!hasRoom) {
    graftErrorDestroy(error);
    if (!env->ExceptionCheck())
      env->ThrowNew(env->FindClass("java/lang/OutOfMemoryError"),
                    "there is no room to lend an array to compiled code");
    return nullptr;
  }
  if (!graftErrorIsNull(error)) {
    throwError(env, error);
    return nullptr;
  }
  return loans.release();
}

void endLoans(void *loans) { delete static_cast<Loans *>(loans); }

GraftError copyBuffer(JNIEnv *env, GraftNativeValues list, intptr_t index,
                      jobject array, intptr_t size) {
  Loan loan(static_cast<jarray>(array), 0, size, 1);
  // The library refuses null, and Java then throws what is pending.
  GraftError error = graftNativeValuesCopyTo(
      list, index, size, loan.pin(env) ? loan.at(0) : nullptr);
  loan.unpin(env, /*mode=*/0);
  return error;
}

} // namespace graft::java
