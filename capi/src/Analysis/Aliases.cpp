// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis/Analyses.h"
#include "Runtime/Failure.h"
#include "mlir/Analysis/AliasAnalysis.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace graft;

GraftError graftAnalysesAlias(GraftAnalyses analyses, MlirValue value,
                              MlirValue other, GraftAliasing *aliasing) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(value.ptr);
  GRAFT_REQUIRE(other.ptr);
  GRAFT_REQUIRE(aliasing);
  *aliasing = GraftMayAlias;
  return ask<AliasAnalysis>(
      analyses,
      [&](AliasAnalysis &aliases) {
        FailureScope scope(unwrap(value).getContext());
        AliasResult result = aliases.alias(unwrap(value), unwrap(other));
        if (!scope.hasFailed() && (result.isNo() || result.isMust()))
          *aliasing = result.isNo() ? GraftNoAlias : GraftMustAlias;
        return adopt(scope.take());
      },
      unwrap(value), unwrap(other));
}

// MLIR's `getModRef` gives up on ops with regions, and overlooks freeing.
GraftError graftAnalysesGetAccess(GraftAnalyses analyses, MlirOperation op,
                                  MlirValue buffer, bool *mayRead,
                                  bool *mayWrite) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(buffer.ptr);
  GRAFT_REQUIRE(mayRead);
  GRAFT_REQUIRE(mayWrite);
  *mayRead = *mayWrite = true;
  return ask<AliasAnalysis>(
      analyses,
      [&](AliasAnalysis &aliases) {
        FailureScope scope(unwrap(op)->getContext());
        auto effects = getEffectsRecursively(unwrap(op));
        if (!effects)
          return adopt(scope.take());
        llvm::erase_if(
            *effects, [&](const MemoryEffects::EffectInstance &effect) {
              return effect.getValue() &&
                     aliases.alias(effect.getValue(), unwrap(buffer)).isNo();
            });
        auto kinds = llvm::map_range(
            *effects, [](const auto &effect) { return effect.getEffect(); });
        if (!scope.hasFailed()) {
          *mayRead = llvm::any_of(kinds, llvm::IsaPred<MemoryEffects::Read>);
          *mayWrite = llvm::any_of(
              kinds, llvm::IsaPred<MemoryEffects::Write, MemoryEffects::Free>);
        }
        return adopt(scope.take());
      },
      unwrap(op), unwrap(buffer));
}
