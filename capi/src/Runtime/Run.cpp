// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Run.h"

#include <mutex>

using namespace graft;

// These are the process's, as a context may get its state during a run.
static std::mutex mutex;
static SmallVector<Run *> &getRuns() {
  static auto &runs = *new SmallVector<Run *>();
  return runs;
}

Run::Run(Operation *root) : root(root), scope(root->getContext()) {
  std::scoped_lock lock(mutex);
  getRuns().push_back(this);
}

Run::~Run() {
  std::scoped_lock lock(mutex);
  llvm::erase(getRuns(), this);
}

Error Run::take() {
  Error own = adopt(scope.take());
  std::scoped_lock lock(mutex);
  return error ? std::move(error) : std::move(own);
}

void Run::deliver(Operation *op, Error &error) {
  // It is destroyed outside the lock, as its payload's `destroy` is a user's.
  Error later;
  std::scoped_lock lock(mutex);
  for (Run *run : llvm::reverse(getRuns()))
    if (run->root->isAncestor(op)) {
      (run->error ? later : run->error) = std::move(error);
      return;
    }
}
