// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_ANALYSIS_ALIASES_H
#define GRAFT_ANALYSIS_ALIASES_H

#include "Support/Handles.h"
#include "mlir/Analysis/AliasAnalysis/LocalAliasAnalysis.h"

namespace graft {

/// MLIR's rules on where two buffers come from. Its own way to get there
/// crashes on a result that no region yields, as of `scf.parallel`.
class BufferAliases final : private LocalAliasAnalysis {
public:
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(BufferAliases)
  explicit BufferAliases(Operation *root) {}

  AliasResult compare(Value lhs, Value rhs);
};

} // namespace graft

#endif // GRAFT_ANALYSIS_ALIASES_H
