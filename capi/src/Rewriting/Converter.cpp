// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Rewriting/Converter.h"
#include "Compat/ConversionState.h"
#include "Rewriting/Structural.h"
#include "Runtime/Changes.h"

using namespace graft;

bool ConvertingRewriter::takeAway(Operation *op) {
  for (Operation *gone = op; gone; gone = gone->getParentOp())
    if (takenAway.contains(gone) || wasTakenAway(real, gone)) {
      mistake.record(
          wrongAnswer("it replaced or erased '{0}' twice", op->getName()));
      return false;
    }
  takenAway.insert(op);
  hasApplied |= op->isAncestor(subject);
  return true;
}

bool ConvertingRewriter::record(ValueRange from, ValueRange to) {
  for (auto [old, replacement] : llvm::zip(from, to)) {
    if (takenAway.contains(old.getDefiningOp()) ||
        wasTakenAway(real, old.getDefiningOp())) {
      mistake.record(wrongAnswer("it replaced or erased '{0}' twice",
                                 old.getDefiningOp()->getName()));
      return false;
    }
    // The driver folds an op to constants that it puts just before it.
    Operation *source = replacement.getDefiningOp();
    bool isFoldedToIt =
        source && isa<OpResult>(old) &&
        old.getDefiningOp()->hasTrait<OpTrait::ConstantLike>() &&
        plainlyDominates(old, source) &&
        real.getRemappedValue(replacement) == old;
    for (Value next = replacement; next; next = replacements.lookup(next))
      if (next == old || isFoldedToIt) {
        mistake.record(wrongAnswer(
            "it replaced a value by one that it has replaced by that value"));
        return false;
      }
    replacements[old] = replacement;
    replaced.push_back(old);
  }
  return true;
}

void ConvertingRewriter::forgetReplacements() {
  for (Value old : replaced)
    replacements.erase(old);
}

GraftError graftConverterConvertType(GraftConverter converter, MlirType type,
                                     MlirType *converted) {
  GRAFT_REQUIRE(converter.ptr);
  GRAFT_REQUIRE(type.ptr);
  GRAFT_REQUIRE(converted);
  *converted = {nullptr};
  if (unwrap(type).getContext() != unwrap(converter)->getContext())
    return release(invalidArgument("the type belongs to another context"));
  *converted = wrap(unwrap(converter)->types.convertType(unwrap(type)));
  return converted->ptr
             ? graftSuccess()
             : release(wrongAnswer("the conversion of '{0}' has failed",
                                   unwrap(type)));
}

/// `noun` names what holds the block, for errors.
static Error convertArguments(ConvertingRewriter &self, Block *&block,
                              StringRef noun) {
  bool pointsIn = self.getInsertionBlock() == block;
  bool pointsAtEnd = pointsIn && self.getInsertionPoint() == block->end();
  Block::iterator point = self.getInsertionPoint();
  block = convertBlock(self.types, self.real, block);
  if (!block)
    return wrongAnswer("the conversion of a {0}'s argument types has failed",
                       noun);
  if (pointsIn)
    self.setInsertionPoint(block, pointsAtEnd ? block->end() : point);
  return nullptr;
}

GraftError graftConverterConvertRegion(GraftConverter converter,
                                       MlirRegion region) {
  GRAFT_REQUIRE(converter.ptr);
  GRAFT_REQUIRE(region.ptr);
  ConvertingRewriter &self = *unwrap(converter);
  Region &body = *unwrap(region);
  if (!body.getParentOp() || !self.root->isAncestor(body.getParentOp()))
    return release(
        invalidArgument("the region is not in the op that is being converted"));
  Block *entry = body.empty() ? nullptr : &body.front();
  return release(entry ? convertArguments(self, entry, "region") : nullptr);
}

GraftError graftConverterConvertBlock(GraftConverter converter, MlirBlock block,
                                      MlirBlock *converted) {
  GRAFT_REQUIRE(converter.ptr);
  GRAFT_REQUIRE(block.ptr);
  GRAFT_REQUIRE(converted);
  ConvertingRewriter &self = *unwrap(converter);
  Block *target = unwrap(block);
  *converted = {nullptr};
  if (!target->getParentOp() || !self.root->isAncestor(target->getParentOp()))
    return release(
        invalidArgument("the block is not in the op that is being converted"));
  Error error = convertArguments(self, target, "block");
  *converted = wrap(target);
  return release(std::move(error));
}
