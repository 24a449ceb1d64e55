// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_DEFINITION_TRAITS_H
#define GRAFT_DEFINITION_TRAITS_H

#include "Definition/OpDefinition.h"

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

/// Adds what the op's traits bring with them, and checks that they fit it.
Error implyByTraits(OpDefinition &op);

LogicalResult verifyParent(const OpDefinition &definition, Operation *op);
LogicalResult verifyImplicitTerminator(const OpDefinition &definition,
                                       Operation *op);

LogicalResult foldByTraits(const OpDefinition &definition, Operation *op,
                           ArrayRef<Attribute> operands,
                           SmallVectorImpl<OpFoldResult> &results);

} // namespace graft

#endif // GRAFT_DEFINITION_TRAITS_H
