// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Analysis/Aliases.h"
#include "Analysis/Analyses.h"
#include "Analysis/Gaps.h"
#include "Compat/LaterInterfaces.h"
#include "Compat/RegionEdges.h"
#include "Runtime/Failure.h"
#include "Support/Lists.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

using namespace graft;

static bool getBranchSources(BlockArgument argument, ValueList &sources) {
  Block *block = argument.getOwner();
  for (auto edge = block->pred_begin(); edge != block->pred_end(); ++edge) {
    auto branch = dyn_cast<BranchOpInterface>((*edge)->back());
    Value passed = branch
                       ? branch.getSuccessorOperands(
                             edge.getSuccessorIndex())[argument.getArgNumber()]
                       : Value();
    if (!passed)
      return false;
    sources.push_back(passed);
  }
  return !sources.empty();
}

/// The values that `value` is one of, or a view of. False if it may be another.
static bool getSources(Value value, ValueList &sources) {
  if (auto view = value.getDefiningOp<ViewLikeOpInterface>();
      view && getViewDest(view) == value) {
    sources.push_back(view.getViewSource());
    return true;
  }
  if (auto argument = dyn_cast<BlockArgument>(value);
      argument && !argument.getOwner()->isEntryBlock())
    return getBranchSources(argument, sources);
  auto branch = dyn_cast_if_present<RegionBranchOpInterface>(getOwner(value));
  if (!branch || hasHiddenExit(branch))
    return false;
  InverseForwarding edges = getInverseForwarding(branch);
  for (OpOperand *operand : edges.lookup(value))
    sources.push_back(operand->get());
  return !sources.empty();
}

static ValueList getOrigins(Value value) {
  // What is beyond this is taken for an origin, which may alias any other.
  constexpr size_t maxFollowed = 64;
  llvm::SmallSetVector<Value, 8> reached;
  reached.insert(value);
  ValueList origins;
  for (size_t next = 0; next < reached.size(); ++next) {
    ValueList sources;
    if (next < maxFollowed && getSources(reached[next], sources))
      reached.insert_range(sources);
    else
      origins.push_back(reached[next]);
  }
  return origins;
}

AliasResult BufferAliases::compare(Value lhs, Value rhs) {
  if (lhs == rhs)
    return AliasResult::MustAlias;
  std::optional<AliasResult> result;
  ValueList others = getOrigins(rhs);
  for (Value origin : getOrigins(lhs))
    for (Value other : others) {
      AliasResult next = aliasImpl(origin, other);
      result = result ? result->merge(next) : next;
    }
  return result.value_or(AliasResult::MayAlias);
}

GraftError graftAnalysesAlias(GraftAnalyses analyses, MlirValue value,
                              MlirValue other, GraftAliasing *aliasing) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(value.ptr);
  GRAFT_REQUIRE(other.ptr);
  GRAFT_REQUIRE(aliasing);
  *aliasing = GraftMayAlias;
  return ask<BufferAliases>(
      analyses,
      [&](BufferAliases &aliases) {
        FailureScope scope(unwrap(value).getContext());
        AliasResult result = aliases.compare(unwrap(value), unwrap(other));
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
  return ask<BufferAliases>(
      analyses,
      [&](BufferAliases &aliases) {
        FailureScope scope(unwrap(op)->getContext());
        auto effects = getEffectsRecursively(unwrap(op));
        if (!effects)
          return adopt(scope.take());
        llvm::erase_if(
            *effects, [&](const MemoryEffects::EffectInstance &effect) {
              return effect.getValue() &&
                     aliases.compare(effect.getValue(), unwrap(buffer)).isNo();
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
