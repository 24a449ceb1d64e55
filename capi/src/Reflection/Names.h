// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REFLECTION_NAMES_H
#define GRAFT_REFLECTION_NAMES_H

#include "Definition/OpDefinition.h"

/// How a description spells the enumerators of the C API: without their prefix.
namespace graft {

StringRef getTraitName(GraftTrait trait);
StringRef getTypeKindName(GraftTypeKind kind);
StringRef getContainerName(GraftContainerKind kind);
StringRef getAttributeKindName(GraftAttributeKind kind);
StringRef getConfinementName(GraftConfinement confinement);

} // namespace graft

#endif // GRAFT_REFLECTION_NAMES_H
