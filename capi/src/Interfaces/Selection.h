// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_SELECTION_H
#define GRAFT_INTERFACES_SELECTION_H

#include "Registration/OpView.h"
#include "Runtime/Failure.h"
#include "mlir-graft/Selection.h"

namespace graft {

/// What a `GraftSelection` points to.
struct Selection {
  /// None of the operands, or all.
  static Selection none(Operation *op) {
    return {op, {op->getNumOperands(), 0}};
  }
  static Selection all(Operation *op) {
    return {op, {0, op->getNumOperands()}};
  }

  /// Takes the outcome of the callback that made the selection.
  LogicalResult conclude(StringRef callback, GraftError outcome);

  /// Changes through it keep the op's segment sizes right.
  MutableOperandRange toRange() const;

  Operation *op;
  Span span;
  /// Set if the callback has named one.
  std::optional<unsigned> segment;
  FirstError mistake;
};

/// Whether the op would still fit its definition if a pass added operands or
/// results to `span`, or removed some. Only the traits of a C++ op tell.
bool canResize(Operation *op, GraftPartKind kind, Span span);

/// The index of the segment that holds all of `span`, if there is one.
std::optional<unsigned> findSegment(ArrayRef<int32_t> sizes, Span span);

/// The part of `total` things that a callback gives by `start` and `count`,
/// where -1 reaches to the end. `noun` is for the error.
Error toSpan(intptr_t start, intptr_t count, size_t total, StringRef noun,
             Span &span);

/// Takes the positions that `callback` has given for operands of `op`, or left
/// at their defaults. It reports one at which the op has none.
LogicalResult checkPositions(Operation *op, StringRef callback, bool wasAsked,
                             ArrayRef<intptr_t> positions);

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftSelection, graft::Selection)

#endif // GRAFT_INTERFACES_SELECTION_H
