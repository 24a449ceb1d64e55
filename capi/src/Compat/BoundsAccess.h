// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_BOUNDSACCESS_H
#define GRAFT_COMPAT_BOUNDSACCESS_H

#include "mlir/Interfaces/ValueBoundsOpInterface.h"

namespace graft {

/// Never instantiated: it only names a protected member.
struct BoundsAccess : mlir::ValueBoundsConstraintSet {
  /// MLIR's own condition for ending a search for a constant bound.
  static bool hasBound(ValueBoundsConstraintSet &set,
                       mlir::presburger::BoundType type) {
    return (set.*&BoundsAccess::cstr).getConstantBound64(type, 0).has_value();
  }
};

} // namespace graft

#endif // GRAFT_COMPAT_BOUNDSACCESS_H
