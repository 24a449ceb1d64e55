// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_VERIFIERGAPS_H
#define GRAFT_COMPAT_VERIFIERGAPS_H

#include "Support/Handles.h"

namespace graft {

/// What is wrong with `op`, if it is of a shape that is known to crash its own
/// verifier. Otherwise it is empty.
StringRef findVerifierGap(Operation *op);

} // namespace graft

#endif // GRAFT_COMPAT_VERIFIERGAPS_H
