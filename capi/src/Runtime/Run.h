// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_RUN_H
#define GRAFT_RUNTIME_RUN_H

#include "Runtime/Failure.h"

namespace graft {

/// Catches the failures that are met in `root`, on any thread, while it lives.
/// It is for work that MLIR spreads over its threads.
class Run {
public:
  explicit Run(Operation *root);
  Run(const Run &) = delete;
  Run &operator=(const Run &) = delete;
  ~Run();

  /// The first failure, or null.
  Error take();

  /// Hands `error` to the innermost run that holds `op`, if there is one.
  static void deliver(Operation *op, Error &error);

private:
  Operation *root;
  FailureScope scope;
  Error error;
};

} // namespace graft

#endif // GRAFT_RUNTIME_RUN_H
