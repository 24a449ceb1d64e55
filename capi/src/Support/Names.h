// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_NAMES_H
#define GRAFT_SUPPORT_NAMES_H

#include "Support/Error.h"

namespace graft {

constexpr size_t maxNameLength = 1024;
/// The most elements in an array that a caller passes by count and pointer.
constexpr intptr_t maxListLength = 65536;

/// A name without dots: of a dialect, an operand, a parameter. `noun` is what
/// the error calls it.
Error checkIdentifier(StringRef noun, StringRef name);

/// A name that may have dots and that the parser reads as one token.
Error checkDottedName(StringRef noun, StringRef name);

/// The same, with a dialect's name and a dot in front.
Error checkFullName(StringRef noun, StringRef name);

} // namespace graft

#endif // GRAFT_SUPPORT_NAMES_H
