// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_CYCLES_H
#define GRAFT_REGISTRATION_CYCLES_H

#include "Support/Handles.h"

namespace graft {

/// A recursive type, in a form that does not lead back to itself.
struct CycleMember {
  Type standIn;
  /// Its parameters, with a stand-in for each type of the cycle.
  SmallVector<Attribute> values;
};

/// A recursive type that has a body, and all those that both are in it and have
/// it in them. The result is the same for each of them.
SmallVector<CycleMember, 1> openCycle(Type type);

} // namespace graft

#endif // GRAFT_REGISTRATION_CYCLES_H
