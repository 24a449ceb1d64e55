// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Buffers.h"

#include "mlir-graft/Elements.h"

#include <algorithm>

namespace graft::java {

/// `mode` says whether `work` writes, for a JVM that lends a copy of an array.
template <typename Work>
static GraftError withBytes(JNIEnv *env, jobject memory, bool isDirect,
                            intptr_t offset, jint mode, Work work) {
  auto *array = static_cast<jarray>(memory);
  auto *start = static_cast<char *>(
      isDirect ? env->GetDirectBufferAddress(memory)
               : env->GetPrimitiveArrayCritical(array, nullptr));
  // The library refuses a null buffer, unless it is to be empty.
  GraftError error = work(start ? start + offset : nullptr);
  if (start && !isDirect)
    env->ReleasePrimitiveArrayCritical(array, start, mode);
  return error;
}

GraftError makeDenseElements(JNIEnv *env, MlirType type, jobject memory,
                             bool isDirect, intptr_t offset, intptr_t size,
                             MlirAttribute *attribute) {
  return withBytes(env, memory, isDirect, offset, JNI_ABORT, [&](char *bytes) {
    return graftDenseElementsAttrGet(type, size, bytes, attribute);
  });
}

GraftError makeDenseResource(JNIEnv *env, MlirType type, MlirStringRef name,
                             jobject memory, bool isDirect, intptr_t offset,
                             intptr_t size, MlirAttribute *attribute) {
  return withBytes(env, memory, isDirect, offset, JNI_ABORT, [&](char *bytes) {
    return graftDenseResourceAttrGet(type, name, size, bytes, attribute);
  });
}

GraftError copyElements(JNIEnv *env, MlirAttribute attribute, jobject memory,
                        bool isDirect, intptr_t offset, intptr_t size) {
  return withBytes(env, memory, isDirect, offset, /*mode=*/0, [&](char *bytes) {
    return graftElementsAttrCopyTo(attribute, size, bytes);
  });
}

GraftError copyBooleans(JNIEnv *env, MlirAttribute attribute, jobject array,
                        intptr_t size) {
  return withBytes(
      env, array, /*isDirect=*/false, 0, /*mode=*/0, [&](char *bytes) {
        GraftError error = graftElementsAttrCopyTo(attribute, size, bytes);
        if (graftErrorIsNull(error))
          std::replace_if(
              bytes, bytes + size, [](char byte) { return byte != 0; }, 1);
        return error;
      });
}

} // namespace graft::java
