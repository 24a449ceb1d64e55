// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_SYMBOL_H
#define GRAFT_INTERFACES_SYMBOL_H

#include "Definition/OpDefinition.h"

namespace graft {

/// Makes `op` a symbol as ODS does, which leaves the attributes that it does
/// not declare discardable. With `isKept`, no pass discards it unless it is
/// given a model.
void implyBareSymbol(OpDefinition &op, bool isOptional, bool isKept);

} // namespace graft

#endif // GRAFT_INTERFACES_SYMBOL_H
