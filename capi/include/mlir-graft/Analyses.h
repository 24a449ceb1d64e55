// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// What MLIR can work out about the IR in one op, its root. Each analysis is
/// computed when it is first asked, from IR that must verify, and then cached.
/// All that a query is given lies in the root.
///
/// **Staleness.** After a change through this library, or a pass in a context
/// that has one of its dialects, an analysis is computed again. A query is
/// refused with `GraftErrorStale` while patterns, a conversion or passes that
/// began later than the analyses are at work on that IR. It is refused for good
/// once the root may be gone: if that has been erased or moved, or if those
/// have run on an op around it. In a conversion it is always refused. Analyses
/// that a callback creates end with it.
///
/// Changes through MLIR's own API are not seen: call `graftAnalysesInvalidate`.

#ifndef MLIR_GRAFT_ANALYSES_H
#define MLIR_GRAFT_ANALYSES_H

#include "mlir-graft/Interfaces/IntRange.h"
#include "mlir-graft/Lists.h"

GRAFT_BEGIN_DECLS

/// For one thread at a time.
GRAFT_DEFINE_HANDLE(GraftAnalyses);

/// In a pass, on the op that it runs on, they are those of MLIR's cache. The
/// caller owns `*analyses`, and may destroy them before or after `root`.
GRAFT_API GraftError graftAnalysesCreate(MlirOperation root,
                                         GraftAnalyses *analyses);
GRAFT_API void graftAnalysesDestroy(GraftAnalyses analyses);

/// Says that the IR has been changed through another API than this library's.
GRAFT_API void graftAnalysesInvalidate(GraftAnalyses analyses);

/// Leaves the analyses of a pass in MLIR's cache for later passes, unless they
/// are stale when it ends. Outside a pass it does nothing.
GRAFT_API void graftAnalysesPreserve(GraftAnalyses analyses);

// Dominance. It stays cached unless blocks, terminators or ops with regions
// change. An op dominates itself and what it holds.

GRAFT_API GraftError graftAnalysesDominates(GraftAnalyses analyses,
                                            MlirOperation op,
                                            MlirOperation other, bool *answer);
GRAFT_API GraftError graftAnalysesPostDominates(GraftAnalyses analyses,
                                                MlirOperation op,
                                                MlirOperation other,
                                                bool *answer);
GRAFT_API GraftError graftAnalysesBlockDominates(GraftAnalyses analyses,
                                                 MlirBlock block,
                                                 MlirBlock other, bool *answer);
GRAFT_API GraftError graftAnalysesBlockPostDominates(GraftAnalyses analyses,
                                                     MlirBlock block,
                                                     MlirBlock other,
                                                     bool *answer);

/// Whether `op` may use `value`: it is defined earlier on every path, and no
/// IsolatedFromAbove op lies between them.
GRAFT_API GraftError graftAnalysesValueDominates(GraftAnalyses analyses,
                                                 MlirValue value,
                                                 MlirOperation op,
                                                 bool *answer);

/// `*dominator` is null for a region's first block, and for one that no branch
/// reaches.
GRAFT_API GraftError graftAnalysesGetImmediateDominator(GraftAnalyses analyses,
                                                        MlirBlock block,
                                                        MlirBlock *dominator);

/// `*dominator` is null if no one block of the region follows on every path.
GRAFT_API GraftError graftAnalysesGetImmediatePostDominator(
    GraftAnalyses analyses, MlirBlock block, MlirBlock *dominator);

// Liveness. A region may run again, so a value from outside an op that is used
// in it, or after it, is live all through its regions. Lists are in the order
// of definition, and leave out the values from outside the root.

GRAFT_API GraftError graftAnalysesGetLiveIn(GraftAnalyses analyses,
                                            MlirBlock block,
                                            GraftValueList values);
GRAFT_API GraftError graftAnalysesGetLiveOut(GraftAnalyses analyses,
                                             MlirBlock block,
                                             GraftValueList values);

/// Whether no op that may run after `op` uses `value`, until that is defined
/// again. It is false for a value that `op` comes before, in one block.
GRAFT_API GraftError graftAnalysesIsDeadAfter(GraftAnalyses analyses,
                                              MlirValue value, MlirOperation op,
                                              bool *answer);

// Aliases, within one function.

typedef int32_t GraftAliasing;
enum {
  GraftMayAlias = 0,
  GraftNoAlias = 1,
  /// Both come from the same buffer, though maybe from different parts of it.
  GraftMustAlias = 2,
};

GRAFT_API GraftError graftAnalysesAlias(GraftAnalyses analyses, MlirValue value,
                                        MlirValue other,
                                        GraftAliasing *aliasing);

/// Whether `op`, or an op in it, may read or write what `buffer` refers to.
/// Freeing counts as writing.
GRAFT_API GraftError graftAnalysesGetAccess(GraftAnalyses analyses,
                                            MlirOperation op, MlirValue buffer,
                                            bool *mayRead, bool *mayWrite);

// Slices. An op depends on those whose results it, or an op in it, uses. A
// slice does not go through the arguments of blocks, and leaves out `op`
// itself. Each op in the list comes after those that it depends on.

/// Appends the ops that `op` depends on, directly or not.
GRAFT_API GraftError graftAnalysesGetBackwardSlice(GraftAnalyses analyses,
                                                   MlirOperation op,
                                                   GraftOperationList slice);
/// Appends the ops that depend on `op`, directly or not.
GRAFT_API GraftError graftAnalysesGetForwardSlice(GraftAnalyses analyses,
                                                  MlirOperation op,
                                                  GraftOperationList slice);

// The call graph. Unlike MLIR's, it has the calls that forward only some of
// their values. An op that is no call, or no callable, where one is needed is a
// `GraftErrorUnsupported`.

/// Appends all callables, callees before their callers. Those that call each
/// other stand together, and `sizes` gets the size of each such group.
GRAFT_API GraftError graftAnalysesGetCallables(GraftAnalyses analyses,
                                               GraftOperationList callables,
                                               GraftIndexList sizes);

/// `*callee` is null unless it is known, and in the root.
GRAFT_API GraftError graftAnalysesGetCallee(GraftAnalyses analyses,
                                            MlirOperation call,
                                            MlirOperation *callee);

/// Appends the calls that `callable` makes.
GRAFT_API GraftError graftAnalysesGetCallsIn(GraftAnalyses analyses,
                                             MlirOperation callable,
                                             GraftOperationList calls);

/// Appends the calls that are known to go to `callable`.
GRAFT_API GraftError graftAnalysesGetCallsTo(GraftAnalyses analyses,
                                             MlirOperation callable,
                                             GraftOperationList calls);

/// Whether there may be others: it is public or no symbol, or its address is
/// taken, or its table is not in the root.
GRAFT_API GraftError graftAnalysesHasUnknownCallers(GraftAnalyses analyses,
                                                    MlirOperation callable,
                                                    bool *answer);

/// Whether known calls lead from `callable` back to it.
GRAFT_API GraftError graftAnalysesIsRecursive(GraftAnalyses analyses,
                                              MlirOperation callable,
                                              bool *answer);

// MLIR's own data flow, across calls. The root must be IsolatedFromAbove.

/// Whether the block may run, given the constants that decide branches.
GRAFT_API GraftError graftAnalysesIsReachable(GraftAnalyses analyses,
                                              MlirBlock block, bool *answer);

/// The constant that `value` always has, by the rules of `sccp`, or null.
GRAFT_API GraftError graftAnalysesGetConstant(GraftAnalyses analyses,
                                              MlirValue value,
                                              MlirAttribute *constant);

/// The range of an integer, which lives as long as `ranges`. It is null for a
/// value of another type, and for one in a block that is not reachable.
GRAFT_API GraftError graftAnalysesGetRange(GraftAnalyses analyses,
                                           MlirValue value, GraftRanges ranges,
                                           GraftIntRange *range);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_ANALYSES_H
