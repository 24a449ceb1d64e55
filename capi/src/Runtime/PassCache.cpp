// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/PassCache.h"
#include "Runtime/Watch.h"

using namespace graft;

static thread_local std::shared_ptr<PassCache> innermost;

PassCache::Scope::Scope(Operation *root, AnalysisManager manager)
    : outer(std::exchange(innermost, std::make_shared<PassCache>(PassCache{
                                         root, manager, getNumChangesOnThread(),
                                         RewriteScope::getInnermost()}))) {}

PassCache::Scope::~Scope() {
  innermost->manager.reset();
  innermost = std::move(outer);
}

ArrayRef<TypeID> PassCache::Scope::getPreserved() const {
  return innermost->validAt == getNumChangesOnThread() ? innermost->preserved
                                                       : ArrayRef<TypeID>();
}

std::shared_ptr<PassCache> PassCache::find(Operation *root) {
  if (!innermost || innermost->root != root || !innermost->manager ||
      innermost->rewriteScope != RewriteScope::getInnermost())
    return nullptr;
  if (std::exchange(innermost->validAt, getNumChangesOnThread()) !=
      getNumChangesOnThread())
    innermost->manager->clear();
  return innermost;
}
