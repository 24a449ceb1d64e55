// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_NAMES_H
#define GRAFT_SUPPORT_NAMES_H

#include "Support/Error.h"

namespace graft {

constexpr size_t maxNameLength = 1024;
/// The most elements in an array that a caller passes by count and pointer.
constexpr intptr_t maxListLength = 65536;

/// Whether the parser reads `text` as one bare identifier.
bool isKeyword(StringRef text);

/// A name without dots, as of a dialect. `noun` is what the error calls it.
Error checkIdentifier(StringRef noun, StringRef name);

/// A name that may have dots and that the parser reads as one token.
Error checkDottedName(StringRef noun, StringRef name);

/// The name of an operand or a parameter, which may start with a digit.
Error checkPartName(StringRef noun, StringRef name);

/// A name that can be written in quotes, as that of an attribute can.
Error checkQuotableName(StringRef noun, StringRef name);

/// The name of an op or a kind, which also has no spaces or quotes.
Error checkMnemonic(StringRef noun, StringRef name);

/// A mnemonic with a dialect's name and a dot in front.
Error checkFullName(StringRef noun, StringRef name);

/// The end of a message about a wrong name: "; did you mean 'x'?", with the
/// nearest of `candidates`. Empty if there are none.
std::string suggestNearest(StringRef name, ArrayRef<StringRef> candidates);

} // namespace graft

#endif // GRAFT_SUPPORT_NAMES_H
