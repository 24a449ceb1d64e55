// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Code for any of LLVM's targets.

#ifndef MLIR_GRAFT_TARGET_H
#define MLIR_GRAFT_TARGET_H

#include "mlir-graft/Pipeline.h"

GRAFT_BEGIN_DECLS

/// A machine to compile for. It belongs to no context, and is for any thread.
GRAFT_DEFINE_HANDLE(GraftTarget);

/// An empty `triple` is this machine's. An empty `cpu` is the triple's generic
/// one, and "native" is this machine's, with its features. `features` are as in
/// "+avx2,-fma". `level` is how much LLVM optimises, from 0 to 3. A name that
/// LLVM does not know is a `GraftErrorNotFound`. The caller owns `*target`.
GRAFT_API GraftError graftTargetCreate(MlirStringRef triple, MlirStringRef cpu,
                                       MlirStringRef features, intptr_t level,
                                       GraftTarget *target);
GRAFT_API void graftTargetDestroy(GraftTarget target);

/// The triple in its normal form. It lives as long as the target.
GRAFT_API MlirStringRef graftTargetGetTriple(GraftTarget target);

typedef int32_t GraftCodeKind;
enum {
  GraftCodeLlvmIr = 0,
  GraftCodeBitcode = 1,
  GraftCodeAssembly = 2,
  /// Position-independent.
  GraftCodeObject = 3,
};

/// Runs `lowering` on a copy of `op`, which is a `builtin.module`, and compiles
/// the outcome. A null `lowering` is that of `graftPipelineAddLoweringToLlvm`.
/// An op that is left and has no translation is a diagnostic and a
/// `GraftErrorInvalidIR`. `callback` is called once, and only on success.
///
/// It loads dialects, so no other thread may be using the context, and it is
/// refused in a pass. LLVM ends the process if it cannot select an instruction,
/// as for the intrinsic of another target.
GRAFT_API GraftError graftTargetEmit(GraftTarget target, MlirOperation op,
                                     GraftPipeline lowering, GraftCodeKind kind,
                                     MlirStringCallback callback,
                                     void *userData);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_TARGET_H
