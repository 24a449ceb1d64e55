// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_OWNOPS_H
#define GRAFT_RUNTIME_OWNOPS_H

#include "Support/Handles.h"

namespace graft {

/// The first trait of every op that this library has defined.
struct DefinedOpMarker {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(DefinedOpMarker)
};

/// Whether the op's code is C++ that trusts it to be valid. Ours checks first.
inline bool isCppOp(OperationName name) {
  return name.isRegistered() && !name.hasTrait(TypeID::get<DefinedOpMarker>());
}

} // namespace graft

#endif // GRAFT_RUNTIME_OWNOPS_H
