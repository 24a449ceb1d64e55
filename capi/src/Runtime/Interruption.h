// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_INTERRUPTION_H
#define GRAFT_RUNTIME_INTERRUPTION_H

#include "Support/Error.h"

#include <atomic>
#include <chrono>

namespace graft {

/// When one run of a pipeline is to stop. All its threads share it.
class Interruption {
public:
  using Clock = std::chrono::steady_clock;
  using Flag = std::shared_ptr<std::atomic<bool>>;

  /// It also stops with the run that this thread works for.
  Interruption(Flag cancelled, std::optional<Clock::duration> timeout);

  /// This thread works for it between these two. They nest.
  void enter();
  static void leave();

  /// Stops the run for a reason that its owner will report.
  void abandon() { settle(GraftErrorCallbackFailed); }

  /// Whether the run is to stop. Once it is, it stays so.
  bool isDue();
  /// Null unless `isDue` has found it cancelled, or out of time.
  Error getOutcome() const;

  /// The error with which this thread's run is to stop, or null. It is never
  /// emitted as a diagnostic.
  static Error check();

private:
  void settle(GraftErrorCode code);

  Interruption *outer;
  Flag cancelled;
  std::optional<Clock::time_point> deadline;
  std::atomic<GraftErrorCode> reason = GraftErrorNone;
};

/// For where a callback is about to be called on `op`. If the run is to stop,
/// it reports that as a failure.
LogicalResult checkUninterrupted(Operation *op);

} // namespace graft

#endif // GRAFT_RUNTIME_INTERRUPTION_H
