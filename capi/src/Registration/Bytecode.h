// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_BYTECODE_H
#define GRAFT_REGISTRATION_BYTECODE_H

#include "Support/Handles.h"

namespace graft {

class DefinedDialect;
class DefinedOp;

/// Without BytecodeOpInterface, the writer crashes on an op with properties.
void addBytecodeModel(detail::InterfaceMap &interfaces);

/// Has the dialect write its version, and check and upgrade what it reads.
void addVersioning(DefinedDialect &dialect, ArrayRef<DefinedOp *> ops);

} // namespace graft

#endif // GRAFT_REGISTRATION_BYTECODE_H
