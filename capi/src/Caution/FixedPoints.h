// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_CAUTION_FIXEDPOINTS_H
#define GRAFT_CAUTION_FIXEDPOINTS_H

#include "Support/Handles.h"

#include <mutex>

namespace graft {

/// The ops of one context on which a fixed-point pipeline is running. It ends
/// only once a round leaves every op the very one that it was.
class FixedPoints {
public:
  void runOn(Operation *root, function_ref<void()> run);

  /// Runs `sccp`, which makes each constant anew and reverses their order. In a
  /// fixed-point pipeline, the old ones then take their places again.
  void runKeepingConstants(Operation *root, function_ref<void()> run);

private:
  bool isRunningAround(Operation *op);

  std::mutex mutex;
  SmallVector<Operation *> roots;
};

} // namespace graft

#endif // GRAFT_CAUTION_FIXEDPOINTS_H
