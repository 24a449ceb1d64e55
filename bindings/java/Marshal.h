// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The conversions that Typemaps.i applies between JNI and C.

#ifndef MLIR_GRAFT_JAVA_MARSHAL_H
#define MLIR_GRAFT_JAVA_MARSHAL_H

#include "mlir-c/IR.h"

#include <jni.h>

#include <array>
#include <cstring>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>

namespace graft::java {

/// Integers, pointers and handles all cross as a `long`, and so do the bits of
/// a `double` behind a pointer.
template <typename T>
T fromWord(jlong word) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<T>(word);
  } else {
    static_assert(sizeof(T) == sizeof word, "this type needs a typemap");
    T value;
    std::memcpy(static_cast<void *>(&value), &word, sizeof word);
    return value;
  }
}

template <typename T>
jlong toWord(T value) {
  if constexpr (std::is_integral_v<T>) {
    return static_cast<jlong>(value);
  } else {
    static_assert(sizeof(T) == sizeof(jlong), "this type needs a typemap");
    jlong word = 0;
    std::memcpy(&word, static_cast<const void *>(&value), sizeof word);
    return word;
  }
}

/// Null, with an exception pending, if Java has no room for it.
inline jbyteArray toArray(JNIEnv *env, MlirStringRef text) {
  auto length = static_cast<jsize>(text.length);
  if (static_cast<size_t>(length) != text.length || length < 0) {
    env->ThrowNew(env->FindClass("java/lang/OutOfMemoryError"),
                  "the output does not fit a Java array");
    return nullptr;
  }
  jbyteArray array = env->NewByteArray(length);
  if (array && length > 0)
    env->SetByteArrayRegion(array, 0, length,
                            reinterpret_cast<const jbyte *>(text.data));
  return array;
}

inline jlongArray toArray(JNIEnv *env, MlirNamedAttribute named) {
  std::array words = {toWord(named.name), toWord(named.attribute)};
  jlongArray array = env->NewLongArray(words.size());
  if (array)
    env->SetLongArrayRegion(array, 0, words.size(), words.data());
  return array;
}

/// Returns a string as element 0 of a `byte[][]`.
inline void writeBack(JNIEnv *env, jobjectArray out, MlirStringRef text) {
  if (jbyteArray array = toArray(env, text))
    env->SetObjectArrayElement(out, 0, array);
}

/// A `long[]` as an array of `T`. A null array is a null pointer.
template <typename T>
class Words {
public:
  T *read(JNIEnv *env, jlongArray array) {
    if (!array)
      return nullptr;
    size = env->GetArrayLength(array);
    if (size > 1)
      many = std::make_unique<T[]>(size);
    for (jsize i = 0; i < size; ++i) {
      jlong word = 0;
      env->GetLongArrayRegion(array, i, 1, &word);
      data()[i] = fromWord<T>(word);
    }
    return data();
  }

  void writeBack(JNIEnv *env, jlongArray array) {
    for (jsize i = 0; i < size; ++i) {
      jlong word = toWord(data()[i]);
      env->SetLongArrayRegion(array, i, 1, &word);
    }
  }

private:
  T *data() { return many ? many.get() : &one; }

  jsize size = 0;
  /// Out-parameters, the usual case, need no allocation.
  T one{};
  std::unique_ptr<T[]> many;
};

/// A copy of a `byte[]`, followed by the NUL that MLIR's lexer needs.
class Bytes {
public:
  MlirStringRef read(JNIEnv *env, jbyteArray array) {
    jsize length = env->GetArrayLength(array);
    text.resize(length);
    env->GetByteArrayRegion(array, 0, length,
                            reinterpret_cast<jbyte *>(text.data()));
    return mlirStringRefCreate(text.c_str(), text.size());
  }

  char *data() { return text.data(); }

  void writeBack(JNIEnv *env, jbyteArray array) const {
    env->SetByteArrayRegion(array, 0, static_cast<jsize>(text.size()),
                            reinterpret_cast<const jbyte *>(text.data()));
  }

private:
  std::string text;
};

/// A copy of a `byte[][]`, in both of the forms that C takes.
struct StringArray {
  void read(JNIEnv *env, jobjectArray array) {
    strings.resize(env->GetArrayLength(array));
    jsize index = 0;
    for (Bytes &string : strings) {
      jobject element = env->GetObjectArrayElement(array, index++);
      refs.push_back(string.read(env, static_cast<jbyteArray>(element)));
      pointers.push_back(refs.back().data);
      env->DeleteLocalRef(element);
    }
    pointers.push_back(nullptr);
  }

  std::vector<Bytes> strings;
  std::vector<MlirStringRef> refs;
  std::vector<const char *> pointers;
};

/// Collects what MLIR gives an `MlirStringCallback`.
class Sink {
public:
  static void append(MlirStringRef piece, void *sink) {
    static_cast<Sink *>(sink)->text.append(piece.data, piece.length);
  }

  MlirStringRef get() const { return {text.data(), text.size()}; }

private:
  std::string text;
};

} // namespace graft::java

#endif // MLIR_GRAFT_JAVA_MARSHAL_H
