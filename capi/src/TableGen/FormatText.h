// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_TABLEGEN_FORMATTEXT_H
#define GRAFT_TABLEGEN_FORMATTEXT_H

#include "Support/Handles.h"

/// What can be told of a format that does not compile yet.
namespace graft::tablegen {

/// The `Name` of each `custom<Name>`.
SmallVector<StringRef> findDirectives(StringRef format);

/// Where a format first has `$name`, or `npos`.
size_t findVariable(StringRef format, StringRef name);

/// Whether `$name` is first an argument of a `custom` directive.
bool isInDirective(StringRef format, StringRef name);

} // namespace graft::tablegen

#endif // GRAFT_TABLEGEN_FORMATTEXT_H
