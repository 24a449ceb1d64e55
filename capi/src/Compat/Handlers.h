// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_HANDLERS_H
#define GRAFT_COMPAT_HANDLERS_H

#include "Support/Handles.h"

namespace graft {

/// Whether this thread may attach a diagnostic handler now. MLIR walks its list
/// of them in place, so one that is running must not make that list grow.
bool makeRoomForHandler(MLIRContext *context);

} // namespace graft

#endif // GRAFT_COMPAT_HANDLERS_H
