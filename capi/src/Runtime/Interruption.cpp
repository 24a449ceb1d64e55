// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Interruption.h"
#include "Runtime/Failure.h"
#include "mlir-graft/RunOptions.h"

using namespace graft;

static thread_local Interruption *innermost = nullptr;
static thread_local SmallVector<Interruption *> entered;

Interruption::Interruption(Flag cancelled,
                           std::optional<Clock::duration> timeout)
    : outer(innermost), cancelled(std::move(cancelled)) {
  Clock::time_point now = Clock::now();
  if (timeout && *timeout < Clock::time_point::max() - now)
    deadline = now + std::max(*timeout, Clock::duration::zero());
}

void Interruption::enter() {
  entered.push_back(std::exchange(innermost, this));
}

void Interruption::leave() { innermost = entered.pop_back_val(); }

void Interruption::settle(GraftErrorCode code) {
  GraftErrorCode none = GraftErrorNone;
  reason.compare_exchange_strong(none, code);
}

bool Interruption::isDue() {
  if (cancelled && *cancelled)
    settle(GraftErrorCancelled);
  else if (deadline && Clock::now() >= *deadline)
    settle(GraftErrorTimedOut);
  else if (outer && outer->isDue())
    settle(outer->reason == GraftErrorTimedOut ? GraftErrorTimedOut
                                               : GraftErrorCancelled);
  return reason != GraftErrorNone;
}

Error Interruption::getOutcome() const {
  if (reason == GraftErrorCancelled)
    return makeError(GraftErrorCancelled, "the pipeline was cancelled");
  if (reason == GraftErrorTimedOut)
    return makeError(GraftErrorTimedOut, "the pipeline ran out of time");
  return nullptr;
}

Error Interruption::check() {
  if (LLVM_LIKELY(!innermost || !innermost->isDue()))
    return nullptr;
  Error error = innermost->getOutcome();
  if (!error)
    error = makeError(GraftErrorCancelled, "the pipeline has failed");
  error->reported = true;
  return error;
}

LogicalResult graft::checkUninterrupted(Operation *op) {
  Error error = Interruption::check();
  return error ? reportFailure(op->getLoc(), std::move(error), op) : success();
}

GraftError graftCheckInterruption() { return release(Interruption::check()); }
