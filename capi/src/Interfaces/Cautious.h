// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_CAUTIOUS_H
#define GRAFT_INTERFACES_CAUTIOUS_H

#include "Registration/Installer.h"

/// The models that stand in where a definition says nothing. Each is beside the
/// model that a caller can give.
namespace graft {

/// Whether a value of this type may be a buffer, or keep one in use.
bool mayHoldBuffer(Type type);

/// Any value that the op defines may be any buffer that it is given.
void addCautiousAliases(Installer &installer);

/// The op is unknown to bufferization, but its regions may repeat, and what it
/// yields may be its parent's results.
void addCautiousBufferization(Installer &installer);

/// A callable that is no symbol has any effect, as far as the inliner is told.
/// It would otherwise empty the op and erase it much later, when the op's
/// parent may have been copied or erased.
void addCautiousEffects(Installer &installer);

/// The type has no layout, and says so with an error.
void addCautiousLayout(mlir::detail::InterfaceMap &interfaces);

} // namespace graft

#endif // GRAFT_INTERFACES_CAUTIOUS_H
