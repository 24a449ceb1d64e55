// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Streams.h"

#include "mlir-graft/Bytecode.h"

#include <algorithm>
#include <string>
#include <string_view>

namespace graft::java {
namespace {

constexpr size_t chunkSize = size_t{32} << 10;

/// The length of `text` without a character at its end that may be unfinished.
size_t wholeCharacters(std::string_view text) {
  constexpr size_t longestPrefix = 3;
  for (size_t back = 1; back <= std::min(longestPrefix, text.size()); ++back)
    if (static_cast<unsigned char>(text[text.size() - back]) >= 0xC0)
      return text.size() - back;
  return text.size();
}

/// Regroups MLIR's pieces, which are mostly tiny and now and then huge.
class Chunks {
public:
  Chunks(JNIEnv *env, jobject stream, jobjectArray thrown, bool isText)
      : env(env), stream(stream), thrown(thrown), isText(isText) {
    write = env->GetMethodID(env->GetObjectClass(stream), "write", "([B)V");
    takeException();
  }

  static void append(MlirStringRef piece, void *chunks) {
    static_cast<Chunks *>(chunks)->append({piece.data, piece.length});
  }

  void finish() {
    if (!failed && !pending.empty())
      send(pending.size());
  }

private:
  void append(std::string_view piece) {
    while (!failed && !piece.empty()) {
      size_t taken = std::min(piece.size(), chunkSize - pending.size());
      pending.append(piece.substr(0, taken));
      piece.remove_prefix(taken);
      if (pending.size() == chunkSize)
        send(isText ? wholeCharacters(pending) : chunkSize);
    }
  }

  void send(size_t size) {
    auto length = static_cast<jsize>(size);
    if (jbyteArray chunk = env->NewByteArray(length)) {
      env->SetByteArrayRegion(chunk, 0, length,
                              reinterpret_cast<const jbyte *>(pending.data()));
      env->CallVoidMethod(stream, write, chunk);
      env->DeleteLocalRef(chunk);
    }
    takeException();
    pending.erase(0, size);
  }

  /// None may stay pending, as MLIR may go on to call a printer in Java.
  void takeException() {
    if (!env->ExceptionCheck())
      return;
    jthrowable exception = env->ExceptionOccurred();
    env->ExceptionClear();
    env->SetObjectArrayElement(thrown, 0, exception);
    failed = true;
  }

  JNIEnv *env;
  jobject stream;
  jobjectArray thrown;
  bool isText;
  jmethodID write = nullptr;
  bool failed = false;
  std::string pending;
};

} // namespace

void streamText(JNIEnv *env, MlirOperation op, MlirOpPrintingFlags flags,
                jobject stream, jobjectArray thrown) {
  Chunks chunks(env, stream, thrown, /*isText=*/true);
  mlirOperationPrintWithFlags(op, flags, Chunks::append, &chunks);
  chunks.finish();
}

GraftError streamBytecode(JNIEnv *env, MlirOperation op, intptr_t count,
                          const MlirStringRef *dialects,
                          const intptr_t *versions, jobject stream,
                          jobjectArray thrown) {
  Chunks chunks(env, stream, thrown, /*isText=*/false);
  GraftError error = graftOperationWriteBytecodeFor(
      op, count, dialects, versions, Chunks::append, &chunks);
  chunks.finish();
  return error;
}

} // namespace graft::java
