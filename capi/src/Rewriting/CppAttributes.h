// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REWRITING_CPPATTRIBUTES_H
#define GRAFT_REWRITING_CPPATTRIBUTES_H

#include "Support/Error.h"

namespace graft {

// A C++ op keeps its inherent attributes in typed fields. MLIR drops one that
// is of another type, and takes one for a native property as a discardable one.

/// For an op that is about to be created. Fails for an attribute that it cannot
/// hold, and moves those for native properties to where MLIR reads them.
Error prepareAttributes(OperationState &state);

/// Sets or removes an attribute of any op, within `modifying`, or else fails
/// and changes nothing.
Error setAttribute(Operation *op, StringAttr name, Attribute value,
                   function_ref<void(function_ref<void()>)> modifying);

} // namespace graft

#endif // GRAFT_REWRITING_CPPATTRIBUTES_H
