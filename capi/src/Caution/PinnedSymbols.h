// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_CAUTION_PINNEDSYMBOLS_H
#define GRAFT_CAUTION_PINNEDSYMBOLS_H

#include "Support/Handles.h"

#include "mlir/IR/SymbolTable.h"

namespace graft {

/// Makes callables public while it lives, so that a pass takes them to have
/// callers that it cannot see. The pass must erase none of them.
class PinnedSymbols {
public:
  PinnedSymbols() = default;
  PinnedSymbols(const PinnedSymbols &) = delete;
  PinnedSymbols &operator=(const PinnedSymbols &) = delete;
  ~PinnedSymbols();

  /// Does nothing for an op that is no callable symbol with a body.
  void pin(Operation *op);

  /// Pins those under `root` with a use that MLIR's analyses overlook: one in a
  /// nested symbol table, or by a call of something else.
  void pinOverlooked(Operation *root);

  /// Pins those under `root` with a use or a terminator that could not follow a
  /// change of signature.
  void pinSignatures(Operation *root);

  /// Pins those under `root` that any op but `func.call` names.
  void pinUnlessOnlyCalled(Operation *root);

private:
  /// Each with the visibility that it states, which may be null.
  SmallVector<std::pair<Operation *, Attribute>> pinned;
};

/// An op under `root`, other than `func.call`, that names `symbol`, or null.
Operation *findOtherUser(Operation *root, SymbolRefAttr symbol);

} // namespace graft

#endif // GRAFT_CAUTION_PINNEDSYMBOLS_H
