// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_STRIPPING_H
#define GRAFT_COMPAT_STRIPPING_H

#include "Support/Handles.h"
#include "mlir/IR/OpImplementation.h"

/// ODS's formats leave out the name of a type or an attribute by calling the
/// `print` and `parse` of its C++ class. Only its dialect's hooks can be
/// reached from here, and those begin with the mnemonic. So they are given a
/// printer that drops it, and a parser that supplies it.
namespace graft {

/// The mnemonic and all that follows it, with `_` for each nested type and
/// attribute.
std::string sketch(Type type);
std::string sketch(Attribute attribute);

/// For an instance whose sketch starts with `mnemonic`.
void printWithoutMnemonic(AsmPrinter &printer, Type type, StringRef mnemonic);
void printWithoutMnemonic(AsmPrinter &printer, Attribute attribute,
                          StringRef mnemonic);

ParseResult parseWithoutMnemonic(AsmParser &parser, const Dialect &dialect,
                                 StringRef mnemonic, Type &type);
ParseResult parseWithoutMnemonic(AsmParser &parser, const Dialect &dialect,
                                 StringRef mnemonic, Attribute &attribute);

} // namespace graft

#endif // GRAFT_COMPAT_STRIPPING_H
