// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_TRAITS_H
#define GRAFT_REGISTRATION_TRAITS_H

#include "Definition/Traits.h"

namespace graft {

/// To MLIR a trait is only a TypeID; its verifiers are ours to call.
struct TraitInfo {
  GraftTrait trait;
  /// Null for a trait that exists in ODS alone.
  TypeID (*getId)();
  LogicalResult (*verify)(Operation *);
  LogicalResult (*verifyRegions)(Operation *);
};

SmallVector<const TraitInfo *> getTraits(const OpDefinition &op);

/// Also those that ODS derives from the op's shape, such as `OneResult`.
void appendTraitIds(const OpDefinition &op, SmallVectorImpl<TypeID> &ids);

LogicalResult verifyParent(const OpDefinition &definition, Operation *op);
LogicalResult verifyImplicitTerminator(const OpDefinition &definition,
                                       Operation *op);

LogicalResult foldByTraits(const OpDefinition &definition, Operation *op,
                           ArrayRef<Attribute> operands,
                           SmallVectorImpl<OpFoldResult> &results);

} // namespace graft

#endif // GRAFT_REGISTRATION_TRAITS_H
