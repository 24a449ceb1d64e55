// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_COMPAT_REGISTRY_H
#define GRAFT_COMPAT_REGISTRY_H

#include "Support/Handles.h"

namespace graft {

/// The TypeID under which `name` is registered, if it is. A registry aborts
/// when it is given one name with two TypeIDs.
std::optional<TypeID> getRegisteredTypeID(const DialectRegistry &registry,
                                          StringRef name);

} // namespace graft

#endif // GRAFT_COMPAT_REGISTRY_H
