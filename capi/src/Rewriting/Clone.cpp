// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Clone.h"
#include "Compat/ConversionState.h"
#include "Definition/Draft.h"
#include "Rewriting/Converter.h"
#include "Rewriting/Edit.h"
#include "Runtime/Changes.h"
#include "Runtime/Nesting.h"
#include "Runtime/Reach.h"
#include "Runtime/Watch.h"
#include "Support/Lists.h"
#include "mlir/IR/IRMapping.h"

using namespace graft;

namespace {
/// What a `GraftMapping` points to.
struct Mapping : IRMapping {
  /// The arguments that the caller has mapped, and not an earlier copy.
  DenseSet<Value> givenArguments;
};

/// What a copy would refer to outside itself.
class Original {
public:
  void add(Operation *op) {
    forEachOp(op, [&](Operation *each) {
      ops.push_back(each);
      values.insert_range(each->getResults());
      for (Region &region : each->getRegions())
        for (Block &block : region)
          addArguments(block);
    });
  }
  void add(Region &region) {
    for (Block &block : region) {
      addArguments(block);
      for (Operation &op : block)
        add(&op);
    }
  }

  SetVector<Value> getCaptured() const {
    SetVector<Value> captured;
    for (Operation *op : ops)
      for (Value operand : op->getOperands())
        if (operand && !values.contains(operand))
          captured.insert(operand);
    return captured;
  }

  /// `place` is the region that the copy goes to. Only the arguments of `entry`
  /// may be mapped already.
  Error check(const Mapping &mapping, Region *place, Block *entry) const;

  /// A conversion keeps the ops that it has replaced or erased until it ends.
  Error checkCurrent(RewriterBase &rewriter) const {
    auto *converting = ConvertingRewriter::from(&rewriter);
    for (Operation *op : converting ? ArrayRef(ops) : ArrayRef<Operation *>())
      if (wasTakenAway(converting->real, op))
        return makeError(GraftErrorStale,
                         "the conversion has replaced or erased '{0}', which a "
                         "copy would bring back",
                         op->getName());
    return nullptr;
  }

  /// Forgets an earlier copy. MLIR would leave out the arguments that it has
  /// mapped, and use its results where a use comes before the definition.
  void unmap(Mapping &mapping) const {
    for (Value value : values)
      if (!mapping.givenArguments.contains(value))
        mapping.erase(value);
  }

private:
  void addArguments(Block &block) {
    blocks.insert(&block);
    values.insert_range(block.getArguments());
  }

  SmallVector<Operation *> ops;
  DenseSet<Value> values;
  DenseSet<Block *> blocks;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftMapping, Mapping)

static Error checkUsable(Value value, Region *place) {
  Operation *owner = getOwner(value);
  Operation *holder = place ? place->getParentOp() : nullptr;
  // An op that has yet to be inserted is part of no module.
  Operation *top = holder ? getOutermost(holder) : nullptr;
  if (!owner || (top && top != getOutermost(owner) &&
                 top->hasTrait<OpTrait::IsIsolatedFromAbove>()))
    return invalidArgument("it would use a value of type '{0}' from another "
                           "module; map that to one of this module",
                           value.getType());
  return checkPassReach(ValueRange(value));
}

Error Original::check(const Mapping &mapping, Region *place,
                      Block *entry) const {
  SetVector<Value> used = getCaptured();
  for (Block *block : blocks)
    for (Value argument : block->getArguments())
      if (mapping.givenArguments.contains(argument)) {
        if (block != entry)
          return invalidArgument(
              "the mapping has an argument of a block in what is to be copied");
        used.insert(argument);
      }
  for (Value value : used)
    if (Error error = checkUsable(mapping.lookupOrDefault(value), place))
      return error;
  for (Operation *op : ops) {
    if (llvm::is_contained(op->getOperands(), Value()))
      return invalidArgument("'{0}' has lost an operand", op->getName());
    for (Block *successor : op->getSuccessors())
      if (!blocks.contains(successor) &&
          (!successor ||
           mapping.lookupOrDefault(successor)->getParent() != place))
        return invalidArgument("'{0}' would branch to a block of another "
                               "region; map that to one of this region",
                               op->getName());
  }
  return nullptr;
}

static Error checkContext(RewriterBase &rewriter, Operation *original) {
  if (original->getContext() != rewriter.getContext())
    return invalidArgument("it belongs to another context; write it as "
                           "bytecode there, and read it here");
  return checkNesting(original);
}

static Error clone(RewriterBase &rewriter, Operation *op, Mapping *given,
                   MlirOperation *copy) {
  Mapping unshared;
  Mapping &mapping = given ? *given : unshared;
  Block *place = rewriter.getInsertionBlock();
  Original original;
  original.add(op);
  Error error = place ? checkContext(rewriter, op)
                      : invalidArgument("the rewriter has no insertion point");
  if (!error)
    error = checkPlace(rewriter);
  if (!error)
    error = original.checkCurrent(rewriter);
  if (!error)
    error = original.check(mapping, place->getParent(), nullptr);
  if (error)
    return Draft::inContext(
        "cannot copy '" + op->getName().getStringRef() + "'", std::move(error));
  original.unmap(mapping);
  Operation *built = rewriter.clone(*op, mapping);
  noteCopy(rewriter, built);
  *copy = wrap(built);
  return nullptr;
}

GraftError graftRewriterClone(MlirRewriterBase rewriter, MlirOperation op,
                              GraftMapping mapping, MlirOperation *copy) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(copy);
  *copy = {nullptr};
  return release(clone(*unwrap(rewriter), unwrap(op), unwrap(mapping), copy));
}

static Error cloneRegion(RewriterBase &rewriter, Region &from, Region &to,
                         Mapping &mapping) {
  if (!from.getParentOp() || from.isAncestor(&to))
    return invalidArgument(
        "a region must be in an op, and cannot be copied into itself");
  if (Error error = checkContext(rewriter, from.getParentOp()))
    return error;
  if (from.empty())
    return nullptr;
  Original original;
  original.add(from);
  Error error = original.checkCurrent(rewriter);
  if (!error)
    error = original.check(mapping, &to, &from.front());
  if (error)
    return error;
  original.unmap(mapping);
  rewriter.cloneRegionBefore(from, to, to.end(), mapping);
  noteDoubts(&rewriter, to.getParentOp(), DoubtParts | DoubtRules);
  for (Block &block : from) {
    noteBlock(&rewriter, mapping.lookup(&block));
    for (Operation &op : *mapping.lookup(&block))
      noteCopy(rewriter, &op);
  }
  return nullptr;
}

GraftError graftRewriterCloneRegion(MlirRewriterBase rewriter, MlirRegion from,
                                    MlirRegion to, GraftMapping mapping) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(from.ptr);
  GRAFT_REQUIRE(to.ptr);
  Mapping unshared;
  return edit(rewriter, unwrap(to)->getParentOp(), /*takesAway=*/false,
              [&](RewriterBase &self) {
                return cloneRegion(self, *unwrap(from), *unwrap(to),
                                   mapping.ptr ? *unwrap(mapping) : unshared);
              });
}

GraftError graftRewriterTakeOp(MlirRewriterBase rewriter,
                               MlirRewriterBase source, MlirOperation op,
                               GraftMapping mapping, MlirOperation *moved) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(source.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(moved);
  *moved = {nullptr};
  Operation *original = unwrap(op);
  Block *place = unwrap(rewriter)->getInsertionBlock();
  Operation *holder = place ? place->getParentOp() : nullptr;
  if (Error error = checkRemoval(*unwrap(source), original))
    return release(std::move(error));
  if (holder && getOutermost(holder) == getOutermost(original))
    return release(invalidArgument("'{0}' is in this module already; move it",
                                   original->getName()));
  if (!original->use_empty())
    return release(invalidArgument(
        "cannot take '{0}': its results are still used", original->getName()));
  Error error = checkErasure(*unwrap(source), original);
  if (!error)
    error = clone(*unwrap(rewriter), original, unwrap(mapping), moved);
  if (error)
    return release(std::move(error));
  return graftRewriterEraseOp(source, op);
}

GraftError graftModuleClone(MlirModule original, MlirModule *copy) {
  GRAFT_REQUIRE(original.ptr);
  GRAFT_REQUIRE(copy);
  *copy = {nullptr};
  Operation *op = unwrap(original);
  Original contents;
  contents.add(op);
  if (!contents.getCaptured().empty())
    return release(invalidArgument("the module uses values from outside it"));
  Error error = checkNesting(op);
  if (!error)
    error = contents.check(Mapping(), nullptr, nullptr);
  if (error)
    return release(std::move(error));
  *copy = wrap(unwrap(original).clone());
  if (hasSuspects())
    suspect(unwrap(*copy), DoubtContents);
  return graftSuccess();
}

GraftError graftOperationGetCapturedValues(MlirOperation op,
                                           GraftValueList values) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(values.ptr);
  Original original;
  original.add(unwrap(op));
  llvm::append_range(*unwrap(values), original.getCaptured());
  return graftSuccess();
}

GraftMapping graftMappingCreate() { return wrap(new Mapping()); }

void graftMappingDestroy(GraftMapping mapping) { delete unwrap(mapping); }

GraftError graftMappingSetValue(GraftMapping mapping, MlirValue from,
                                MlirValue to) {
  GRAFT_REQUIRE(mapping.ptr);
  GRAFT_REQUIRE(from.ptr);
  GRAFT_REQUIRE(to.ptr);
  if (unwrap(from).getContext() != unwrap(to).getContext())
    return release(invalidArgument("the values belong to different contexts"));
  if (isa<BlockArgument>(unwrap(from)))
    unwrap(mapping)->givenArguments.insert(unwrap(from));
  unwrap(mapping)->map(unwrap(from), unwrap(to));
  return graftSuccess();
}

GraftError graftMappingSetBlock(GraftMapping mapping, MlirBlock from,
                                MlirBlock to) {
  GRAFT_REQUIRE(mapping.ptr);
  GRAFT_REQUIRE(from.ptr);
  GRAFT_REQUIRE(to.ptr);
  Operation *holder = unwrap(from)->getParentOp();
  Operation *other = unwrap(to)->getParentOp();
  if (holder && other && holder->getContext() != other->getContext())
    return release(invalidArgument("the blocks belong to different contexts"));
  unwrap(mapping)->map(unwrap(from), unwrap(to));
  return graftSuccess();
}

MlirValue graftMappingGetValue(GraftMapping mapping, MlirValue from) {
  return wrap(mapping.ptr ? unwrap(mapping)->lookupOrNull(unwrap(from))
                          : Value());
}

MlirBlock graftMappingGetBlock(GraftMapping mapping, MlirBlock from) {
  return wrap(mapping.ptr ? unwrap(mapping)->lookupOrNull(unwrap(from))
                          : nullptr);
}

MlirOperation graftMappingGetOperation(GraftMapping mapping,
                                       MlirOperation from) {
  return wrap(mapping.ptr ? unwrap(mapping)->lookupOrNull(unwrap(from))
                          : nullptr);
}
