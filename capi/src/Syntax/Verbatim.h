// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SYNTAX_VERBATIM_H
#define GRAFT_SYNTAX_VERBATIM_H

#include "Registration/DefinedKind.h"

/// Kinds whose syntax is unknown, and whose text is kept as it is.
///
/// The text is an array of pieces. A string is plain text. A type attribute, or
/// an array of one attribute, is a type, attribute or symbol in it. So aliases
/// resolve, and a symbol that the text names stays alive.
namespace graft {

/// The kind that takes a dialect's instances of all unknown mnemonics. Its text
/// starts with the mnemonic.
constexpr StringLiteral catchAllMnemonic = "$other";

/// Replaces the kind's parameters and its syntax.
void makeVerbatim(KindDefinition &kind, bool isTyped);

/// Reads the text from `start`, which is not after the next token, to `end`.
ParseResult parseVerbatim(AsmParser &parser, const char *start, const char *end,
                          Attribute &text);
/// Reads `<...>`.
ParseResult parseEnclosedVerbatim(AsmParser &parser, Attribute &text);

void printVerbatim(AsmPrinter &printer, Attribute text);

} // namespace graft

#endif // GRAFT_SYNTAX_VERBATIM_H
