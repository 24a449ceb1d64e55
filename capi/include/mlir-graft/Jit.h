// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Running a module in this process, on MLIR's execution engine.
///
/// Calls are checked against their signatures, and a failed `cf.assert` is an
/// error. Otherwise compiled code is native code: a wrong index or a division
/// by zero can end the process.

#ifndef MLIR_GRAFT_JIT_H
#define MLIR_GRAFT_JIT_H

#include "mlir-graft/NativeValues.h"
#include "mlir-graft/Pipeline.h"

GRAFT_BEGIN_DECLS

/// They keep their first mistake, which compiling then reports.
GRAFT_DEFINE_HANDLE(GraftJitOptions);

GRAFT_API GraftJitOptions graftJitOptionsCreate(void);
GRAFT_API void graftJitOptionsDestroy(GraftJitOptions options);

/// How much LLVM optimises, from 0 to 3. It is 2 unless set.
GRAFT_API void graftJitOptionsSetLevel(GraftJitOptions options, intptr_t level);

/// Takes a copy of the pipeline, in place of `graftPipelineAddLoweringToLlvm`.
GRAFT_API void graftJitOptionsSetLowering(GraftJitOptions options,
                                          GraftPipeline lowering);

/// Names a shared library that has functions which the module declares. Those
/// of the process, such as `malloc`, and of MLIR's `mlir_c_runner_utils` need
/// none.
GRAFT_API void graftJitOptionsAddLibrary(GraftJitOptions options,
                                         MlirStringRef path);

typedef struct GraftHostFunctionModel {
  GRAFT_MODEL_HEADER;
  /// Required. Appends a scalar for each result. The buffers among `arguments`
  /// last until it returns. If it fails, the compiled code is abandoned,
  /// without freeing what that has allocated, and its call returns the error.
  /// On a thread that the compiled code has started there is no such call, and
  /// the process ends.
  GraftError (*call)(void *userData, GraftNativeValues arguments,
                     GraftNativeValues results);
} GraftHostFunctionModel;

/// Gives a body to the function `name`, if the module declares it. It may take
/// scalars and buffers, and return scalars.
GRAFT_API void
graftJitOptionsAddHostFunction(GraftJitOptions options, MlirStringRef name,
                               const GraftHostFunctionModel *model);

/// A compiled module. It outlives its context, and is for any number of
/// threads.
GRAFT_DEFINE_HANDLE(GraftJit);

/// Lowers a copy of `op` and compiles it for this machine, as `graftTargetEmit`
/// would. A function that it uses and that nothing defines is a
/// `GraftErrorNotFound`. `options` may be null. The caller owns `*jit`.
GRAFT_API GraftError graftJitCreate(MlirOperation op, GraftJitOptions options,
                                    GraftJit *jit);

/// The code is freed once its functions have been destroyed too.
GRAFT_API void graftJitDestroy(GraftJit jit);

/// A function of a compiled module, for any number of threads.
GRAFT_DEFINE_HANDLE(GraftJitFunction);

/// Finds a public function. Its signature is the one that it had before it was
/// lowered, if that has only scalars and memrefs of them. Otherwise it is the
/// lowered one, if that has only numbers, and otherwise the function is a
/// `GraftErrorUnsupported`. The caller owns `*function`.
GRAFT_API GraftError graftJitGetFunction(GraftJit jit, MlirStringRef name,
                                         GraftJitFunction *function);
GRAFT_API void graftJitFunctionDestroy(GraftJitFunction function);

/// As in "(memref<?xf32>, i32) -> f32". It lives as long as the function.
GRAFT_API MlirStringRef graftJitFunctionGetSignature(GraftJitFunction function);

GRAFT_API intptr_t graftJitFunctionGetNumArguments(GraftJitFunction function);
GRAFT_API intptr_t graftJitFunctionGetNumResults(GraftJitFunction function);

/// The kind of a scalar, or of a memref's elements, and its rank.
GRAFT_API GraftError graftJitFunctionDescribeArgument(GraftJitFunction function,
                                                      intptr_t index,
                                                      GraftScalar *kind,
                                                      intptr_t *rank);
/// The kind of a scalar, or of a memref's elements, and its rank.
GRAFT_API GraftError graftJitFunctionDescribeResult(GraftJitFunction function,
                                                    intptr_t index,
                                                    GraftScalar *kind,
                                                    intptr_t *rank);

/// The size that the type of a memref argument has in a dimension, or -1.
GRAFT_API int64_t graftJitFunctionGetStaticSize(GraftJitFunction function,
                                                intptr_t index,
                                                intptr_t dimension);

/// Whether its module has a host function, which a call may then run.
GRAFT_API bool graftJitFunctionMayCallHost(GraftJitFunction function);

/// Clears `results`, and calls the function. Arguments whose number, kinds,
/// ranks, sizes or strides are not those of the signature are a
/// `GraftErrorInvalidArgument`. A failed assertion is a `GraftErrorTrap` with
/// its message.
///
/// A returned buffer is a view of an argument or of a global, and lasts as long
/// as that or the function does; or else `results` owns it, as by the rules of
/// MLIR's deallocation.
GRAFT_API GraftError graftJitFunctionCall(GraftJitFunction function,
                                          GraftNativeValues arguments,
                                          GraftNativeValues results);

/// The fast way to call a function of scalars alone. It checks the counts, and
/// takes each word for the kind that the signature has there.
GRAFT_API GraftError graftJitFunctionCallScalars(GraftJitFunction function,
                                                 intptr_t numArguments,
                                                 const int64_t *arguments,
                                                 intptr_t numResults,
                                                 int64_t *results);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_JIT_H
