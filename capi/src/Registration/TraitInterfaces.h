// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_TRAITINTERFACES_H
#define GRAFT_REGISTRATION_TRAITINTERFACES_H

#include "Definition/OpDefinition.h"

namespace graft {

/// Adds the interfaces that ODS derives from traits: ReturnLike's terminator
/// interface, and RegionKindInterface for graph regions.
void implyTraitInterfaces(OpDefinition &op);

} // namespace graft

#endif // GRAFT_REGISTRATION_TRAITINTERFACES_H
