// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_SUPPORT_COMPATIBILITY_H
#define GRAFT_SUPPORT_COMPATIBILITY_H

#include "Support/Error.h"

namespace graft {

/// Refuses a context or a registry that another copy of MLIR, or of this
/// library, has a hand in. Two copies have two sets of TypeIDs, so models would
/// silently never be called.
Error checkCompatible(MLIRContext *context);
Error checkCompatible(const DialectRegistry &registry);

/// The TypeID under which `name` is registered, if it is. A registry aborts
/// when it is given one name with two TypeIDs.
std::optional<TypeID> getRegisteredTypeID(const DialectRegistry &registry,
                                          StringRef name);

} // namespace graft

#endif // GRAFT_SUPPORT_COMPATIBILITY_H
