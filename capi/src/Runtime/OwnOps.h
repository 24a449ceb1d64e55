// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_OWNOPS_H
#define GRAFT_RUNTIME_OWNOPS_H

#include "Compat/ClassSet.h"
#include "Support/Handles.h"

namespace graft {

/// The class of the records of the ops that this library has defined.
inline ClassSet<OperationName::Impl> definedOps;

inline OperationName::Impl *getRecord(OperationName name) {
  return static_cast<OperationName::Impl *>(name.getAsOpaquePointer());
}

/// Whether the op's code is C++ that trusts it to be valid. Ours checks first.
inline bool isCppOp(OperationName name) {
  return name.isRegistered() && !definedOps.has(getRecord(name));
}

} // namespace graft

#endif // GRAFT_RUNTIME_OWNOPS_H
