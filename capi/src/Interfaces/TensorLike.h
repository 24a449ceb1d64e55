// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_TENSORLIKE_H
#define GRAFT_INTERFACES_TENSORLIKE_H

#include "Support/Error.h"
#include "mlir/Dialect/Bufferization/IR/BufferizableOpInterface.h"

/// Tensors of other types than the builtin ones. MLIR bufferizes them, but its
/// analysis passes over them, and it cannot copy them.
namespace graft {

inline bool isTensor(Type type) {
  return isa<TensorType, bufferization::TensorLikeType>(type);
}

inline bool isCustomTensor(Type type) {
  return isTensor(type) && !isa<TensorType>(type);
}

/// Says why `buffer` cannot hold a custom `tensor`.
Error checkCustomBuffer(Type buffer, Type tensor);

} // namespace graft

#endif // GRAFT_INTERFACES_TENSORLIKE_H
