// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_BOUNDS_H
#define GRAFT_COMPAT_BOUNDS_H

#include "Support/Handles.h"
#include "mlir/Interfaces/ValueBoundsOpInterface.h"

namespace graft {

/// MLIR's own condition for ending a search for a constant bound.
bool hasConstantBound(ValueBoundsConstraintSet &set,
                      presburger::BoundType type);

/// Whether the stock model of a valid op crashes when it is asked about
/// `value`.
bool crashesItsModel(Value value);

} // namespace graft

#endif // GRAFT_COMPAT_BOUNDS_H
