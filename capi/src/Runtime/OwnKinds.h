// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_OWNKINDS_H
#define GRAFT_RUNTIME_OWNKINDS_H

#include "Support/Handles.h"

namespace graft {

/// The one trait of every kind that we define.
struct KindMarker {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(KindMarker)
};

inline bool isOwnKind(Type type) {
  return type.getAbstractType().hasTrait(TypeID::get<KindMarker>());
}

} // namespace graft

#endif // GRAFT_RUNTIME_OWNKINDS_H
