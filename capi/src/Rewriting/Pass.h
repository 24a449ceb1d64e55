// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_PASS_H
#define GRAFT_REWRITING_PASS_H

#include "Registration/DefinedDialect.h"
#include "Rewriting/CallbackPass.h"

namespace graft {

Error seal(GraftPass pass, SealedPass &sealed);

/// The registration ignores its registry, since passes are global.
Error seal(GraftPass pass, Registration &registration);

} // namespace graft

#endif // GRAFT_REWRITING_PASS_H
