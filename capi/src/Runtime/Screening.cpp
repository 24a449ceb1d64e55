// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Screening.h"
#include "Runtime/OwnOps.h"
#include "Runtime/Suspects.h"

using namespace graft;

static bool hasEmptyBlock(Operation *op) {
  return !op->hasTrait<OpTrait::NoTerminator>() &&
         llvm::any_of(op->getRegions(), [](Region &region) {
           return llvm::any_of(region, std::mem_fn(&Block::empty));
         });
}

static bool needsScreening(Operation *op) {
  return (getDoubts(op) & DoubtParts) && isCppOp(op->getName());
}

static bool isAffine(Operation *op) {
  return op->getName().getDialectNamespace() == "affine";
}

/// The verifiers of affine ops recurse through the definitions of indices, as
/// far as the top of their scope, and do not expect a cycle.
static std::optional<Flaw>
visitIndices(Operation *op,
             function_ref<std::optional<Flaw>(Operation *)> visit) {
  if (!isAffine(op))
    return std::nullopt;
  Operation *scope = op->getParentWithTrait<OpTrait::AffineScope>();
  return visitSources(
      op,
      [&](Value value) {
        Operation *source = value.getDefiningOp();
        return source && value.getType().isIndex() &&
               (!scope || source->getParentOp() != scope);
      },
      visit);
}

/// Its neighbours must have been screened.
static std::optional<Flaw> screenAlone(Operation *op, Flaw::Kind mildest) {
  if (!needsScreening(op))
    return std::nullopt;
  if (auto cycle = visitIndices(op, [](Operation *) { return std::nullopt; }))
    return cycle;
  // Some verifiers read the ends of their blocks. Those of functions do not.
  if (!op->hasTrait<OpTrait::IsIsolatedFromAbove>() && hasEmptyBlock(op)) {
    if (mildest != Flaw::Regions)
      return findFlawInInputs(op);
    if (!op->hasTrait<OpTrait::SingleBlock>())
      return Flaw{Flaw::Regions, op,
                  "has an empty block: expect at least a terminator"};
  }
  std::optional<Flaw> flaw;
  {
    BenefitOfDoubt benefit(op);
    flaw = findFlawInParts(op);
  }
  if (!flaw)
    acquit(op, DoubtParts);
  if (!flaw || flaw->kind <= mildest)
    return flaw;
  // It may hide a graver one.
  return findFlawInInputs(op);
}

/// An op looks at its parent if it is a terminator, and otherwise only at
/// ancestors of its own dialect. Others may still be under construction.
static std::optional<Flaw> screenAncestors(Operation *op) {
  SmallVector<std::pair<Operation *, Flaw::Kind>> ancestors;
  for (Operation *child = op; child->getParentOp();
       child = child->getParentOp()) {
    Operation *parent = child->getParentOp();
    bool isEnded = child->hasTrait<OpTrait::IsTerminator>();
    if ((isEnded || parent->getDialect() == op->getDialect()) &&
        needsScreening(parent))
      ancestors.emplace_back(parent, Flaw::Results);
  }
  for (auto [ancestor, mildest] : llvm::reverse(ancestors))
    if (std::optional<Flaw> flaw = screenAlone(ancestor, mildest))
      return flaw;
  return std::nullopt;
}

static std::optional<Flaw> screenSource(Operation *source) {
  if (!needsScreening(source))
    return std::nullopt;
  std::optional<Flaw> flaw = screenAncestors(source);
  return flaw ? flaw : screenAlone(source, Flaw::Results);
}

std::optional<Flaw> graft::screenNeighbours(Operation *op) {
  if (!hasSuspects())
    return std::nullopt;
  for (Operation *holder = op; holder; holder = holder->getParentOp())
    spreadDoubts(holder);
  std::optional<Flaw> flaw = screenAncestors(op);
  if (!flaw)
    flaw = visitIndices(op, screenSource);
  auto isDoubted = [](Value value) {
    return value && isa<OpResult>(value) && needsScreening(getOwner(value));
  };
  if (flaw || llvm::none_of(op->getOperands(), isDoubted))
    return flaw;
  // A graph may have cycles, so each op is followed only once.
  llvm::SmallDenseSet<Operation *> seen = {op};
  return visitSources(
      op,
      [&](Value value) {
        return isDoubted(value) && seen.insert(getOwner(value)).second;
      },
      [](Operation *source) {
        std::optional<Flaw> flaw = visitIndices(source, screenSource);
        return flaw ? flaw : screenSource(source);
      });
}

std::optional<Flaw> graft::screen(Operation *op, Flaw::Kind mildest) {
  std::optional<Flaw> flaw = screenNeighbours(op);
  return flaw ? flaw : screenAlone(op, mildest);
}

std::optional<Flaw> graft::screenAllIn(Operation *root,
                                       SmallVectorImpl<Operation *> &suspects) {
  if (!hasSuspects())
    return std::nullopt;
  std::optional<Flaw> outside = screenNeighbours(root);
  if (outside)
    return outside;
  SmallVector<Operation *> affine;
  forEachOp(root, [&](Operation *op) {
    spreadDoubts(op);
    if (getDoubts(op))
      suspects.push_back(op);
    else if (isAffine(op))
      affine.push_back(op);
  });
  // Plain ops come first, in their order, and then holders from the inside out.
  // Screening one of ours is screening its neighbours, which an isolated root
  // holds.
  bool isIsolated = root->hasTrait<OpTrait::IsIsolatedFromAbove>();
  for (Operation *op : suspects)
    if (auto flaw =
            op->getNumRegions() == 0 && (!isIsolated || isCppOp(op->getName()))
                ? screen(op)
                : std::nullopt)
      return flaw;
  for (Operation *op : llvm::reverse(suspects))
    if (auto flaw = op->getNumRegions() != 0 ? screen(op) : std::nullopt)
      return flaw;
  for (Operation *op : affine)
    if (auto flaw =
            suspects.empty() ? std::nullopt : visitIndices(op, screenSource))
      return flaw;
  return std::nullopt;
}
