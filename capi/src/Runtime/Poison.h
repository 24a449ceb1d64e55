// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_POISON_H
#define GRAFT_RUNTIME_POISON_H

#include "Support/Handles.h"

namespace graft {

/// Loads the dialect that `buildPoison` needs. No pass may be running.
void loadPoison(MLIRContext *context);

/// Stands in for a value that a pass dropped, or that a failed callback owed.
Value buildPoison(OpBuilder &builder, Location location, Type type);

Attribute getPoisonAttribute(MLIRContext *context);

} // namespace graft

#endif // GRAFT_RUNTIME_POISON_H
