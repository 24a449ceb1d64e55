// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Asking whether something has an interface. Each header under `Interfaces/`
/// has a `graftInterfaceGet...` function for its own, and UserInterface.h has
/// one for yours.

#ifndef MLIR_GRAFT_INTERFACE_H
#define MLIR_GRAFT_INTERFACE_H

#include "mlir-graft/Error.h"

GRAFT_BEGIN_DECLS

/// An interface. It lives as long as the process.
GRAFT_DEFINE_HANDLE(GraftInterface);

/// MLIR's name for it, as in "ConditionallySpeculatable".
GRAFT_API MlirStringRef graftInterfaceGetName(GraftInterface iface);

/// False for a null or unregistered op, and for an interface that is only
/// promised.
GRAFT_API bool graftOperationHasInterface(MlirOperation op,
                                          GraftInterface iface);

/// False for a null type or attribute.
GRAFT_API bool graftTypeHasInterface(MlirType type, GraftInterface iface);
GRAFT_API bool graftAttributeHasInterface(MlirAttribute attribute,
                                          GraftInterface iface);

/// Whether the op of this name has it. Fails if the context knows no such op.
/// Loads the op's dialect if need be.
GRAFT_API GraftError graftOpNameHasInterface(MlirContext context,
                                             MlirStringRef opName,
                                             GraftInterface iface,
                                             bool *hasInterface);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACE_H
