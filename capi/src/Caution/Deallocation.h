// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_CAUTION_DEALLOCATION_H
#define GRAFT_CAUTION_DEALLOCATION_H

#include "Registration/Installer.h"

namespace graft {

/// Tells the ownership-based deallocation about the calls that it cannot see,
/// the terminators that it would refuse or overlook, and the ops with a model.
void addCautiousDeallocation(Installer &installer);

/// Whether the op goes through that model.
bool hasCautiousDeallocation(Operation *op);

/// Whether the result is sure to be in the buffer of an operand.
bool isView(OpResult result);

inline bool isMemRef(Value value) {
  return isa<BaseMemRefType>(value.getType());
}

} // namespace graft

#endif // GRAFT_CAUTION_DEALLOCATION_H
