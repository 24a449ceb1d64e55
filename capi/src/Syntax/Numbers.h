// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_NUMBERS_H
#define GRAFT_SYNTAX_NUMBERS_H

#include "Support/Handles.h"
#include "mlir/IR/OpImplementation.h"

/// Numbers of a known type, exactly. MLIR reads every decimal as a `double`,
/// and prints the floats of a dense array with six digits.
namespace graft {

/// `type` is an integer, index or float type.
ParseResult parseNumber(AsmParser &parser, Type type, Attribute &number);
void printNumber(AsmPrinter &printer, Attribute number);

/// `[1, 2]`.
ParseResult parseDenseArray(AsmParser &parser, Type element, Attribute &array);
void printDenseArray(AsmPrinter &printer, DenseArrayAttr array);

} // namespace graft

#endif // GRAFT_SYNTAX_NUMBERS_H
