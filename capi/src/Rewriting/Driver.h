// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_DRIVER_H
#define GRAFT_REWRITING_DRIVER_H

#include "Runtime/Nesting.h"
#include "Runtime/Reach.h"
#include "Runtime/Trust.h"

namespace graft {

/// What comes before MLIR rewrites all in `root`.
inline Error prepareDriver(Operation *root) {
  Error error = checkDriver(root);
  if (!error)
    error = checkNestingToRewrite(root);
  return error ? std::move(error) : verifyChangesIn(root);
}

} // namespace graft

#endif // GRAFT_REWRITING_DRIVER_H
