// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// For tests that write types and attributes, and read them in another context.

#ifndef STORING_H
#define STORING_H

#include "Test.h"

MlirStringRef toRef(const char *text);
const char *fromRef(MlirStringRef text);
/// A callback that stores its text in the `const char *` at `place`.
void keepText(MlirStringRef text, void *place);
const char *printType(MlirType type);
const char *printAttribute(MlirAttribute attribute);

/// A module whose one attribute is this, and that attribute again.
MlirOperation holding(MlirAttribute attribute);
MlirAttribute heldBy(MlirOperation module);
MlirOperation holdingType(MlirType type);
MlirType typeHeldBy(MlirOperation module);

/// Adds a type and an attribute `box`, each with a `value` of any sort.
void addBoxes(void);

/// These two write `module` to the file `stored()`, or as text, and then start
/// over, call `define`, which must load its dialect, and read the module.
MlirOperation reopen(MlirOperation module, void (*define)(void));
MlirOperation reparse(MlirOperation module, void (*define)(void));
const char *stored(void);

/// Writes one of the versions of MLIR's own format.
void writeBytecodeAs(MlirOperation module, const char *path, int mlirVersion);
/// A file that must be valid.
MlirOperation readFile(const char *path);
long sizeOfFile(const char *path);
bool fileHas(const char *path, const char *part);

/// Whether `mlir-opt`, which lacks our dialects, rewrites a file as bytecode.
bool passThroughStockTool(const char *from, const char *to);

#endif // STORING_H
