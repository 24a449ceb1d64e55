// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Shorthands for the files that define scenes. A callback calls `arrive`, and
// otherwise gives a sound answer, so that only the case can make it fail.

#ifndef MISUSE_SCENES_H
#define MISUSE_SCENES_H

#include "Arguments.h"

/// For a scene whose op works on a tensor, or on a buffer.
#define ON_TENSOR                                                              \
  .type = "tensor<?xi8>", .operand = "tensor.empty(%index) : !type"
#define ON_BUFFER                                                              \
  .type = "memref<?xi8>", .operand = "memref.alloc(%index) : !type"

/// Defines a callback that gets an op and a sink, and leaves it to the case.
#define DEFINE_VISIT(name, Sink)                                               \
  static GraftError name(void *data, MlirOperation op, Sink given) {           \
    arrive(given.ptr);                                                         \
    return graftSuccess();                                                     \
  }

// Triggers, after which the context has the failure of any callback.

static inline GraftError verifyModule(void) {
  mlirOperationVerify(own.module);
  return graftSuccess();
}

static inline GraftError printModule(void) {
  print(own.module);
  return graftSuccess();
}

static inline GraftError runPipeline(const char *pipeline) {
  run(own.module, pipeline);
  return graftSuccess();
}

static inline MlirType operandType(MlirOperation op) {
  return mlirValueGetType(mlirOperationGetOperand(op, 0));
}

#endif // MISUSE_SCENES_H
