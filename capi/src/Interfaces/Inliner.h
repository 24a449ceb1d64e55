// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_INLINER_H
#define GRAFT_INTERFACES_INLINER_H

#include "Support/Handles.h"

namespace graft {

/// Whether we defined the dialect, with an inliner that converts between types.
bool convertsCallTypes(Dialect *dialect);

} // namespace graft

#endif // GRAFT_INTERFACES_INLINER_H
