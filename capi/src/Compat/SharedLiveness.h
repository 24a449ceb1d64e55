// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_SHAREDLIVENESS_H
#define GRAFT_COMPAT_SHAREDLIVENESS_H

#include "mlir/Analysis/DataFlow/LivenessAnalysis.h"

namespace graft {

// The TypeID of MLIR's analysis is a static of an inline function, of which
// this library would have a copy of its own. This names MLIR's.
extern mlir::SelfOwningTypeID stockLivenessId __asm__(
    "_ZZN4mlir8dataflow19RunLivenessAnalysis13resolveTypeIDEvE2id");

/// What `remove-dead-values` will find in its cache. It takes a value that is
/// newer than that to be live, and so leaves it alone.
struct SharedLiveness : mlir::dataflow::RunLivenessAnalysis {
  using RunLivenessAnalysis::RunLivenessAnalysis;
  static mlir::TypeID resolveTypeID() { return stockLivenessId; }
};

} // namespace graft

#endif // GRAFT_COMPAT_SHAREDLIVENESS_H
