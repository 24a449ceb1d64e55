// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_BYTECODE_H
#define GRAFT_REGISTRATION_BYTECODE_H

#include "Support/Handles.h"

namespace graft {

class DefinedDialect;

/// Without BytecodeOpInterface, the writer crashes on an op with properties.
void addBytecodeModel(detail::InterfaceMap &interfaces);

/// Has the dialect store its version, its types and its attributes.
void addBytecodeModel(DefinedDialect &dialect);

} // namespace graft

#endif // GRAFT_REGISTRATION_BYTECODE_H
