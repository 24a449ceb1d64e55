// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_SHAPES_H
#define GRAFT_INTERFACES_SHAPES_H

#include "Support/Error.h"
#include "mlir-graft/Interfaces/ReifyShapes.h"
#include "mlir/IR/OpDefinition.h"

namespace graft {

/// What a `GraftShapes` points to. An unknown size is null.
class Shapes {
public:
  /// Makes every size of `op` unknown.
  void reset(Operation *op);

  /// Records a mistake if there is no such position, or if `size` cannot be
  /// its.
  void set(intptr_t result, intptr_t dimension, OpFoldResult size);
  /// Null for a position out of range.
  OpFoldResult get(intptr_t result, intptr_t dimension) const;

  /// The type of a ranked result, and otherwise null.
  ShapedType getType(intptr_t result) const {
    return isIndexInto(result, types.size()) ? types[result] : ShapedType();
  }
  /// Says why there is no such result, or no such dimension of it.
  Error checkPosition(intptr_t result, std::optional<intptr_t> dimension) const;

  /// One list for each result, which is empty unless that is ranked.
  SmallVector<SmallVector<OpFoldResult>, 1> sizes;
  FirstError mistake;

private:
  SmallVector<ShapedType, 1> types;
};

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftShapes, graft::Shapes)

#endif // GRAFT_INTERFACES_SHAPES_H
