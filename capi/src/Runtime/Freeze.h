// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_FREEZE_H
#define GRAFT_RUNTIME_FREEZE_H

#include "Support/Error.h"

namespace graft {

/// Keeps this thread, while it lives, from changing the IR that `op` is part
/// of. It is for callbacks that are to read while MLIR holds on to that IR.
class Freeze {
public:
  /// `reader` names who reads, as in "a data-flow analysis".
  Freeze(Operation *op, StringRef reader);
  Freeze(const Freeze &) = delete;
  Freeze &operator=(const Freeze &) = delete;
  ~Freeze();

  static Error check(Operation *changed);

private:
  Operation *top;
  StringRef reader;
  Freeze *outer;
};

} // namespace graft

#endif // GRAFT_RUNTIME_FREEZE_H
