// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_TRAITS_H
#define GRAFT_DEFINITION_TRAITS_H

#include "Definition/OpDefinition.h"

namespace graft {

constexpr size_t numTraits = GraftTraitResultsAreFloatLike + 1;

inline bool isKnownTrait(GraftTrait trait) {
  return isIndexInto(trait, numTraits);
}

/// Whether there are `count` parts, and none is optional or variadic.
bool hasExactly(ArrayRef<Part> parts, size_t count);

/// What C++ checks with `static_assert`. Passes rely on all of it.
Error checkTraitsFit(const OpDefinition &op);

} // namespace graft

#endif // GRAFT_DEFINITION_TRAITS_H
