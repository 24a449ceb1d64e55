// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir/IR/Dominance.h"
#include "Analysis/Analyses.h"
#include "Runtime/Flaws.h"

using namespace graft;

/// MLIR's own answer needs both ops to be in blocks.
static std::optional<bool> compareWithRoot(GraftAnalyses analyses,
                                           Operation *op, Operation *other) {
  Operation *root = unwrap(analyses)->root;
  return op == root || other == root ? std::optional(op == root) : std::nullopt;
}

template <typename Info>
static MlirBlock getImmediate(Info &info, Block *block) {
  if (block->getParent()->hasOneBlock())
    return {nullptr};
  auto *node = info.getNode(block);
  return wrap(node && node->getIDom() ? node->getIDom()->getBlock() : nullptr);
}

GraftError graftAnalysesDominates(GraftAnalyses analyses, MlirOperation op,
                                  MlirOperation other, bool *answer) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(other.ptr);
  GRAFT_REQUIRE(answer);
  return ask<DominanceInfo>(
      analyses,
      [&](DominanceInfo &info) {
        std::optional<bool> plain =
            compareWithRoot(analyses, unwrap(op), unwrap(other));
        *answer = plain ? *plain : info.dominates(unwrap(op), unwrap(other));
      },
      unwrap(op), unwrap(other));
}

GraftError graftAnalysesBlockDominates(GraftAnalyses analyses, MlirBlock block,
                                       MlirBlock other, bool *answer) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(block.ptr);
  GRAFT_REQUIRE(other.ptr);
  GRAFT_REQUIRE(answer);
  return ask<DominanceInfo>(
      analyses,
      [&](DominanceInfo &info) {
        *answer = info.dominates(unwrap(block), unwrap(other));
      },
      unwrap(block), unwrap(other));
}

GraftError graftAnalysesGetImmediateDominator(GraftAnalyses analyses,
                                              MlirBlock block,
                                              MlirBlock *dominator) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(block.ptr);
  GRAFT_REQUIRE(dominator);
  *dominator = {nullptr};
  return ask<DominanceInfo>(
      analyses,
      [&](DominanceInfo &info) {
        *dominator = getImmediate(info, unwrap(block));
      },
      unwrap(block));
}

GraftError graftAnalysesPostDominates(GraftAnalyses analyses, MlirOperation op,
                                      MlirOperation other, bool *answer) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(other.ptr);
  GRAFT_REQUIRE(answer);
  return ask<PostDominanceInfo>(
      analyses,
      [&](PostDominanceInfo &info) {
        std::optional<bool> plain =
            compareWithRoot(analyses, unwrap(op), unwrap(other));
        *answer =
            plain ? *plain : info.postDominates(unwrap(op), unwrap(other));
      },
      unwrap(op), unwrap(other));
}

GraftError graftAnalysesBlockPostDominates(GraftAnalyses analyses,
                                           MlirBlock block, MlirBlock other,
                                           bool *answer) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(block.ptr);
  GRAFT_REQUIRE(other.ptr);
  GRAFT_REQUIRE(answer);
  return ask<PostDominanceInfo>(
      analyses,
      [&](PostDominanceInfo &info) {
        *answer = info.postDominates(unwrap(block), unwrap(other));
      },
      unwrap(block), unwrap(other));
}

GraftError graftAnalysesGetImmediatePostDominator(GraftAnalyses analyses,
                                                  MlirBlock block,
                                                  MlirBlock *dominator) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(block.ptr);
  GRAFT_REQUIRE(dominator);
  *dominator = {nullptr};
  return ask<PostDominanceInfo>(
      analyses,
      [&](PostDominanceInfo &info) {
        *dominator = getImmediate(info, unwrap(block));
      },
      unwrap(block));
}

GraftError graftAnalysesValueDominates(GraftAnalyses analyses, MlirValue value,
                                       MlirOperation op, bool *answer) {
  GRAFT_REQUIRE(analyses.ptr);
  GRAFT_REQUIRE(value.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(answer);
  return ask<DominanceInfo>(
      analyses,
      [&](DominanceInfo &info) {
        *answer = unwrap(op) != unwrap(analyses)->root &&
                  canSee(unwrap(op), unwrap(value)) &&
                  info.properlyDominates(unwrap(value), unwrap(op));
      },
      unwrap(value), unwrap(op));
}
