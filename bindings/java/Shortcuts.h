// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Runs of C calls as one call each, where a trip through JNI for every one of
/// them would cost more than they do.

#ifndef MLIR_GRAFT_JAVA_SHORTCUTS_H
#define MLIR_GRAFT_JAVA_SHORTCUTS_H

#include "mlir-graft/Operation.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace graft::java {

inline bool isNamed(MlirOperation op, MlirStringRef name) {
  return mlirStringRefEqual(mlirIdentifierStr(mlirOperationGetName(op)), name);
}

/// The levels of blocks in `root`. It does not recurse.
inline intptr_t measureNesting(MlirOperation root) {
  intptr_t deepest = 0;
  std::vector<std::pair<MlirOperation, intptr_t>> pending = {{root, 1}};
  while (!pending.empty()) {
    auto [op, depth] = pending.back();
    pending.pop_back();
    for (intptr_t i = 0; i < mlirOperationGetNumRegions(op); ++i) {
      for (MlirBlock block =
               mlirRegionGetFirstBlock(mlirOperationGetRegion(op, i));
           block.ptr; block = mlirBlockGetNextInRegion(block)) {
        deepest = std::max(deepest, depth);
        for (MlirOperation nested = mlirBlockGetFirstOperation(block);
             nested.ptr; nested = mlirOperationGetNextInBlock(nested))
          pending.emplace_back(nested, depth + 1);
      }
    }
  }
  return deepest;
}

} // namespace graft::java

#endif // MLIR_GRAFT_JAVA_SHORTCUTS_H
