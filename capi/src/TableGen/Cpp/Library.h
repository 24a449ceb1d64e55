// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_TABLEGEN_CPP_LIBRARY_H
#define GRAFT_TABLEGEN_CPP_LIBRARY_H

#include "TableGen/Cpp/Datum.h"

/// The functions, methods and classes of MLIR that an expression can use.
namespace graft::tablegen {

/// It gives an unknown answer for arguments that none of its overloads takes.
using Function = std::function<Datum(ArrayRef<Datum>)>;

/// A method takes its object first. Empty if there is none of this name with so
/// many arguments.
Function findMethod(StringRef name, size_t count);
/// `name` has no `mlir::`, `llvm::` or `std::`.
Function findFunction(StringRef name, size_t count);

/// `isa` of a class that is not one kind of TableGen's. Null for any other.
using ClassTest = bool (*)(const Datum &);
ClassTest findClassTest(StringRef cppName);

} // namespace graft::tablegen

#endif // GRAFT_TABLEGEN_CPP_LIBRARY_H
