// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_PASSNAMES_H
#define GRAFT_REWRITING_PASSNAMES_H

#include "Rewriting/CallbackPass.h"

namespace graft {

// MLIR has one registry of passes, from which nothing can be removed. So a name
// of a user's gets one entry there, which finds out whose pass is meant.

/// As `graftPassRegister` and `graftPassLoad`.
Error registerGlobally(const SealedPass &pass);
Error loadPass(const SealedPass &pass, MLIRContext *context);

/// The pass of this name that the context has loaded, or else the one that is
/// registered, or else null.
SealedPass findPass(StringRef argument, MLIRContext *context);

/// Runs `parse`, in which names mean the passes of `context`.
void parseFor(MLIRContext *context, function_ref<void()> parse);

} // namespace graft

#endif // GRAFT_REWRITING_PASSNAMES_H
