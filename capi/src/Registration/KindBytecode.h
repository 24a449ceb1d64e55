// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_KINDBYTECODE_H
#define GRAFT_REGISTRATION_KINDBYTECODE_H

#include "Registration/DefinedDialect.h"
#include "mlir/Bytecode/BytecodeImplementation.h"

/// Types and attributes in bytecode. docs/bytecode.md has the encoding.
namespace graft {

/// These fail, without writing anything, for what MLIR is to store as text.
LogicalResult writeInstance(Type type, DialectBytecodeWriter &writer);
LogicalResult writeInstance(Attribute attribute, DialectBytecodeWriter &writer);

/// Null after an error. MLIR may also have it fail so as to read a deeply
/// nested part first, and then ask again.
Type readType(const DefinedDialect &dialect, DialectBytecodeReader &reader);
Attribute readAttribute(const DefinedDialect &dialect,
                        DialectBytecodeReader &reader);

} // namespace graft

#endif // GRAFT_REGISTRATION_KINDBYTECODE_H
