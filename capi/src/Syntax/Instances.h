// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_INSTANCES_H
#define GRAFT_SYNTAX_INSTANCES_H

#include "Registration/DefinedDialect.h"

namespace graft {

/// Has a dialect parse and print its types and attributes.
void addInstanceHooks(DefinedDialect &dialect);

} // namespace graft

#endif // GRAFT_SYNTAX_INSTANCES_H
