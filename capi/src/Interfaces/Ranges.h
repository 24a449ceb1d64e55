// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_RANGES_H
#define GRAFT_INTERFACES_RANGES_H

#include "Support/Error.h"
#include "mlir-graft/Interfaces/IntRange.h"
#include "mlir/Interfaces/InferIntRangeInterface.h"

#include <forward_list>

namespace graft {

/// What a `GraftRanges` points to.
struct Ranges {
  /// Null if the value has none.
  const ConstantIntRanges *find(Value value) const;
  void set(Value value, const ConstantIntRanges *range);

  /// Keeps a range alive.
  const ConstantIntRanges *keep(ConstantIntRanges range) {
    return &kept.emplace_front(std::move(range));
  }

  /// In a callback: its op, and the ranges of that op's operands.
  Operation *op = nullptr;
  ArrayRef<IntegerValueRange> operands;

  llvm::SmallMapVector<Value, const ConstantIntRanges *, 2> byValue;
  FirstError mistake;

private:
  std::forward_list<ConstantIntRanges> kept;
};

inline unsigned getRangeWidth(Value value) {
  return ConstantIntRanges::getStorageBitwidth(value.getType());
}

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftRanges, graft::Ranges)

#endif // GRAFT_INTERFACES_RANGES_H
