// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The conventions that every other header follows.
///
/// **Handles** are structs of one pointer, null when `ptr` is. What a `Create`
/// function returns belongs to the caller until it is destroyed or passed to a
/// function that says it consumes it. What a `Get` function returns is
/// borrowed. A handle given to a callback lives until the callback returns.
///
/// **Models** are structs that start with `GRAFT_MODEL_HEADER` and go on with
/// callbacks, and nothing else. The library copies the struct. Fields are only
/// ever appended: those beyond `structSize` count as null, and a longer struct
/// is accepted if its unknown tail is zero. `destroy`, if set, runs exactly
/// once: when the last definition, registry or context that uses the model is
/// gone, or at once if the model is refused. It must not touch MLIR.
///
/// **Callbacks** take `userData` and then arguments of one machine word each.
/// They may run on several threads at once. They answer through out-pointers
/// and sinks, and return an error only if the callback itself failed; see
/// Context.h for what happens then.

#ifndef MLIR_GRAFT_SUPPORT_H
#define MLIR_GRAFT_SUPPORT_H

#include "mlir-c/IR.h"
#include "mlir-c/Support.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define GRAFT_API __attribute__((visibility("default")))

#ifdef __cplusplus
#define GRAFT_BEGIN_DECLS extern "C" {
#define GRAFT_END_DECLS }
#else
#define GRAFT_BEGIN_DECLS
#define GRAFT_END_DECLS
#endif

#define GRAFT_DEFINE_HANDLE(name)                                              \
  typedef struct name {                                                        \
    void *ptr;                                                                 \
  } name

#define GRAFT_MODEL_HEADER                                                     \
  size_t structSize;                                                           \
  void *userData;                                                              \
  void (*destroy)(void *userData)

/// An `MlirStringRef` for a string literal.
#define GRAFT_STR(literal) mlirStringRefCreate("" literal, sizeof(literal) - 1)

GRAFT_BEGIN_DECLS

/// The library's version, as in "1.2.3".
GRAFT_API MlirStringRef graftGetVersion(void);

/// The major version of the MLIR that this build of the library is for.
GRAFT_API int32_t graftGetMlirMajorVersion(void);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_SUPPORT_H
