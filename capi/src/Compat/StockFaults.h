// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_STOCKFAULTS_H
#define GRAFT_COMPAT_STOCKFAULTS_H

#include "llvm/Config/llvm-config.h"

namespace graft {

// What the stock passes of MLIR 21 do, and those of 22 do not.

/// `remove-dead-values` does not load `ub`, and takes each terminator in a
/// region branch for a RegionBranchTerminatorOpInterface.
constexpr bool hasOldDeadValues = LLVM_VERSION_MAJOR < 22;

/// Simplifying a region pairs a block's arguments with the forwarded operands
/// of a branch from the first on, even if the branch produces some.
constexpr bool overlooksProducedOperands = LLVM_VERSION_MAJOR < 22;

/// Bufferization takes each tensor in a signature for a builtin one.
constexpr bool signaturesNeedBuiltinTensors = LLVM_VERSION_MAJOR < 22;

/// The passes on buffer results change public functions too.
constexpr bool changesPublicBufferResults = LLVM_VERSION_MAJOR < 22;

} // namespace graft

#endif // GRAFT_COMPAT_STOCKFAULTS_H
