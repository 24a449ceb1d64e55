// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/ThreadPool.h"
#include "Compat/Backports.h"
#include "Runtime/Compatibility.h"
#include "Runtime/ContextState.h"
#include "Runtime/Failure.h"
#include "llvm/Support/ThreadPool.h"

using namespace graft;

namespace {
/// A worker of LLVM's pool runs any task while it waits for its own. That could
/// be another context's, which would meet this thread's state of the first, and
/// hold it up. So here a worker does its own work itself, and never waits.
class SharedPool final : public llvm::ThreadPoolInterface {
public:
  SharedPool(unsigned size, bool isSerial)
      : workers(llvm::hardware_concurrency(size)), isSerial(isSerial) {}

  void wait() override { workers.wait(); }
  void wait(llvm::ThreadPoolTaskGroup &group) override {
    if (!workers.isWorkerThread())
      workers.wait(group);
  }
  unsigned getMaxConcurrency() const override {
    return workers.getMaxConcurrency();
  }

private:
  void asyncEnqueue(PoolTask task, llvm::ThreadPoolTaskGroup *group) override {
    if (isSerial || workers.isWorkerThread())
      task();
    else if (group)
      workers.async(*group, std::move(task));
    else
      workers.async(std::move(task));
  }

  llvm::StdThreadPool workers;
  bool isSerial;
};

/// What a `GraftThreadPool` points to, and what a context keeps of it.
struct PoolShare {
  std::shared_ptr<SharedPool> pool;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftThreadPool, PoolShare)

GraftError graftThreadPoolCreate(intptr_t size, GraftThreadPool *pool) {
  GRAFT_REQUIRE(pool);
  constexpr intptr_t maxSize = 4096;
  *pool = {nullptr};
  if (size < 0 || size > maxSize)
    return release(invalidArgument(
        "a thread pool has from 1 to {0} threads, or 0 for one on each core; "
        "got {1}",
        maxSize, size));
  *pool = wrap(
      new PoolShare{std::make_shared<SharedPool>(size, /*isSerial=*/false)});
  return graftSuccess();
}

GraftThreadPool graftThreadPoolCreateSerial() {
  return wrap(
      new PoolShare{std::make_shared<SharedPool>(1, /*isSerial=*/true)});
}

void graftThreadPoolDestroy(GraftThreadPool pool) { delete unwrap(pool); }

intptr_t graftThreadPoolGetSize(GraftThreadPool pool) {
  return pool.ptr ? unwrap(pool)->pool->getMaxConcurrency() : 0;
}

GraftError graftContextSetThreadPool(MlirContext context,
                                     GraftThreadPool pool) {
  GRAFT_REQUIRE(context.ptr);
  GRAFT_REQUIRE(pool.ptr);
  MLIRContext *self = unwrap(context);
  if (Error error = checkCompatible(self))
    return release(std::move(error));
  if (FailureScope::getPass(self))
    return release(
        invalidArgument("a pass cannot change the threads of its context"));
  self->disableMultithreading();
  self->setThreadPool(*unwrap(pool)->pool);
  ContextState::get(self).getPart<PoolShare>() = *unwrap(pool);
  return graftSuccess();
}
