// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Rewriter.h"
#include "Registration/OpView.h"
#include "Runtime/CallbackRewriter.h"
#include "Support/Lists.h"

using namespace graft;

static bool isConverting(RewriterBase &rewriter) {
  const CallbackRewriter *own = CallbackRewriter::from(&rewriter);
  return own && own->isConverting();
}

/// Runs `change` if `subject` is in the rewriter's context, and within its
/// reach. With `takesAway`, the op leaves its place.
static GraftError edit(MlirRewriterBase handle, Operation *subject,
                       bool takesAway,
                       function_ref<Error(RewriterBase &)> change) {
  RewriterBase &rewriter = *unwrap(handle);
  const CallbackRewriter *own = CallbackRewriter::from(&rewriter);
  Operation *root = own ? own->root : nullptr;
  if (!subject)
    return release(invalidArgument("what is to be changed belongs to no op"));
  if (subject->getContext() != rewriter.getContext())
    return release(
        invalidArgument("'{0}' belongs to another context than the rewriter",
                        subject->getName()));
  if (takesAway && !subject->getBlock())
    return release(invalidArgument(
        "'{0}' is in no block, so it has an owner who destroys it",
        subject->getName()));
  if (takesAway && own && own->pinned && subject->isAncestor(own->pinned))
    return release(invalidArgument(
        "cannot erase or move '{0}': MLIR still needs it after this callback",
        subject->getName()));
  if (root && !(takesAway ? root->isProperAncestor(subject)
                          : root->isAncestor(subject)))
    return release(invalidArgument("cannot change '{0}': it is not nested in "
                                   "the '{1}' that is being rewritten",
                                   subject->getName(), root->getName()));
  return release(Draft::inContext("cannot change '" +
                                      subject->getName().getStringRef() + "'",
                                  change(rewriter)));
}

static Operation *getOwner(Value value) {
  return isa<OpResult>(value) ? value.getDefiningOp()
                              : value.getParentBlock()->getParentOp();
}

/// Checks values that are to stand for others of `types`.
static Error checkReplacements(RewriterBase &rewriter, ArrayRef<Value> values,
                               TypeRange types) {
  if (values.size() != types.size())
    return invalidArgument("{0} values cannot replace {1}", values.size(),
                           types.size());
  for (auto [value, type] : llvm::zip(values, types)) {
    if (checkAnswer(value, rewriter.getContext()))
      return invalidArgument("a value is null, or belongs to another context");
    if (value.getType() != type && !isConverting(rewriter))
      return invalidArgument(
          "a value of type '{0}' cannot replace one of type '{1}'",
          value.getType(), type);
  }
  return nullptr;
}

static Error checkResultReplacements(RewriterBase &rewriter, Operation *op,
                                     ArrayRef<Value> values) {
  if (Error error = checkReplacements(rewriter, values, op->getResultTypes()))
    return error;
  if (llvm::any_of(
          values, [&](Value value) { return op->isAncestor(getOwner(value)); }))
    return invalidArgument("it cannot be replaced by a value that it defines");
  return nullptr;
}

/// Erasing an op frees what is nested in it, which IR elsewhere may still use.
static Error prepareErasure(RewriterBase &rewriter, Operation *op) {
  auto escapes = [&](auto &&users) {
    return llvm::any_of(users,
                        [&](Operation *user) { return !op->isAncestor(user); });
  };
  WalkResult walk = WalkResult::advance();
  if (op->getNumRegions() != 0 && !isConverting(rewriter))
    walk = op->walk([&](Block *block) {
      bool isUsed = escapes(block->getUsers()) ||
                    llvm::any_of(block->getArguments(),
                                 [&](Value argument) {
                                   return escapes(argument.getUsers());
                                 }) ||
                    llvm::any_of(*block, [&](Operation &nested) {
                      return escapes(nested.getUsers());
                    });
      return isUsed ? WalkResult::interrupt() : WalkResult::advance();
    });
  if (walk.wasInterrupted())
    return invalidArgument(
        "a value or a block in its regions is used outside it");
  Block *block = rewriter.getInsertionBlock();
  if (block && (op->isAncestor(block->getParentOp()) ||
                rewriter.getInsertionPoint() == op->getIterator()))
    rewriter.setInsertionPointAfter(op);
  return nullptr;
}

GraftError graftRewriterReplaceOp(MlirRewriterBase rewriter, MlirOperation op,
                                  GraftValueList values) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(values.ptr);
  return edit(rewriter, unwrap(op), /*takesAway=*/true,
              [&](RewriterBase &self) {
                Error error =
                    checkResultReplacements(self, unwrap(op), *unwrap(values));
                if (!error)
                  error = prepareErasure(self, unwrap(op));
                if (!error)
                  self.replaceOp(unwrap(op), *unwrap(values));
                return error;
              });
}

GraftError graftRewriterReplaceOpUses(MlirRewriterBase rewriter,
                                      MlirOperation op, GraftValueList values) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(values.ptr);
  return edit(rewriter, unwrap(op), /*takesAway=*/true,
              [&](RewriterBase &self) {
                Error error =
                    checkResultReplacements(self, unwrap(op), *unwrap(values));
                if (!error)
                  self.replaceAllOpUsesWith(unwrap(op), *unwrap(values));
                return error;
              });
}

GraftError graftRewriterEraseOp(MlirRewriterBase rewriter, MlirOperation op) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  return edit(rewriter, unwrap(op), /*takesAway=*/true,
              [&](RewriterBase &self) {
                if (!unwrap(op)->use_empty() && !isConverting(self))
                  return invalidArgument(
                      "its results are still used, so it cannot be erased");
                Error error = prepareErasure(self, unwrap(op));
                if (!error)
                  self.eraseOp(unwrap(op));
                return error;
              });
}

GraftError graftRewriterReplaceAllUses(MlirRewriterBase rewriter,
                                       MlirValue from, MlirValue to) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(from.ptr);
  GRAFT_REQUIRE(to.ptr);
  return edit(rewriter, getOwner(unwrap(from)), /*takesAway=*/false,
              [&](RewriterBase &self) {
                Error error =
                    checkReplacements(self, unwrap(to), unwrap(from).getType());
                if (!error && from.ptr != to.ptr)
                  self.replaceAllUsesWith(unwrap(from), unwrap(to));
                return error;
              });
}

GraftError graftRewriterSetOperand(MlirRewriterBase rewriter, MlirOperation op,
                                   intptr_t index, MlirValue value) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(value.ptr);
  return edit(
      rewriter, unwrap(op), /*takesAway=*/false,
      [&](RewriterBase &self) -> Error {
        if (!isIndexInto(index, unwrap(op)->getNumOperands()) ||
            checkAnswer(unwrap(value), self.getContext()))
          return invalidArgument(
              "it has no operand #{0}, or the value belongs to another context",
              index);
        self.modifyOpInPlace(
            unwrap(op), [&] { unwrap(op)->setOperand(index, unwrap(value)); });
        return nullptr;
      });
}

static Error setOperands(RewriterBase &rewriter, Operation *op, StringRef name,
                         ArrayRef<Value> values) {
  intptr_t start = 0;
  intptr_t count = 0;
  if (Error error = adopt(graftOperationGetRange(wrap(op), GraftPartOperand,
                                                 wrap(name), &start, &count)))
    return error;
  if (checkAnswers(values, op->getContext()))
    return invalidArgument("a value is null, or belongs to another context");
  const DefinedOp &defined = *DefinedOp::lookup(op->getName());
  const OpDefinition &definition = defined.definition;
  unsigned index = definition.findPart(GraftPartOperand, name).value_or(0);
  Arity arity = definition.operands()[index].arity;
  if (values.size() != static_cast<size_t>(count) &&
      (arity == Arity::Single ||
       (arity == Arity::Optional && values.size() > 1) ||
       definition.hasTrait(GraftTraitSameVariadicOperandSize)))
    return invalidArgument("operand '{0}' cannot have {1} values", name,
                           values.size());
  rewriter.modifyOpInPlace(op, [&] {
    op->setOperands(start, count, values);
    if (definition.hasSegments(GraftPartOperand))
      defined.layout.getSegments(op->getPropertiesStorage(),
                                 GraftPartOperand)[index] =
          static_cast<int32_t>(values.size());
  });
  return nullptr;
}

GraftError graftRewriterSetOperands(MlirRewriterBase rewriter, MlirOperation op,
                                    MlirStringRef name, GraftValueList values) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(values.ptr);
  return edit(rewriter, unwrap(op), /*takesAway=*/false,
              [&](RewriterBase &self) {
                return setOperands(self, unwrap(op), toStringRef(name),
                                   *unwrap(values));
              });
}

GraftError graftRewriterSetAttribute(MlirRewriterBase rewriter,
                                     MlirOperation op, MlirStringRef name,
                                     MlirAttribute attribute) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  return edit(
      rewriter, unwrap(op), /*takesAway=*/false,
      [&](RewriterBase &self) -> Error {
        if (toStringRef(name).empty() ||
            (attribute.ptr &&
             checkAnswer(unwrap(attribute), self.getContext())))
          return invalidArgument(
              "the attribute has no name, or belongs to another context");
        self.modifyOpInPlace(unwrap(op), [&] {
          if (attribute.ptr)
            unwrap(op)->setAttr(unwrap(name), unwrap(attribute));
          else
            unwrap(op)->removeAttr(unwrap(name));
        });
        return nullptr;
      });
}

GraftError graftRewriterSetType(MlirRewriterBase rewriter, MlirValue value,
                                MlirType type) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(value.ptr);
  GRAFT_REQUIRE(type.ptr);
  Operation *owner = getOwner(unwrap(value));
  return edit(
      rewriter, owner, /*takesAway=*/false, [&](RewriterBase &self) -> Error {
        if (checkAnswer(unwrap(type), self.getContext()))
          return invalidArgument("the type belongs to another context");
        if (isConverting(self))
          return invalidArgument("a conversion cannot take back a change of "
                                 "type; replace the op, or convert the region");
        self.modifyOpInPlace(owner,
                             [&] { unwrap(value).setType(unwrap(type)); });
        return nullptr;
      });
}

/// Checks that the rewriter points somewhere, and not into `moved`.
static Error checkDestination(RewriterBase &rewriter,
                              function_ref<bool(Block *)> isMoved) {
  if (!rewriter.getInsertionBlock())
    return invalidArgument("the rewriter has no insertion point");
  for (Block *block = rewriter.getInsertionBlock(); block;
       block = block->getParentOp() ? block->getParentOp()->getBlock()
                                    : nullptr)
    if (isMoved(block))
      return invalidArgument("the rewriter points into what is to be moved");
  return nullptr;
}

GraftError graftRewriterMoveOp(MlirRewriterBase rewriter, MlirOperation op) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  return edit(
      rewriter, unwrap(op), /*takesAway=*/true, [&](RewriterBase &self) {
        Error error = checkDestination(self, [&](Block *block) {
          return block->getParentOp() == unwrap(op);
        });
        if (!error && self.getInsertionPoint() != unwrap(op)->getIterator())
          self.moveOpBefore(unwrap(op), self.getInsertionBlock(),
                            self.getInsertionPoint());
        return error;
      });
}

GraftError graftRewriterAppendBlock(MlirRewriterBase rewriter,
                                    MlirRegion region,
                                    GraftTypeList argumentTypes,
                                    MlirLocation location, MlirBlock *block) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(region.ptr);
  GRAFT_REQUIRE(argumentTypes.ptr);
  GRAFT_REQUIRE(location.ptr);
  return edit(rewriter, unwrap(region)->getParentOp(), /*takesAway=*/false,
              [&](RewriterBase &self) -> Error {
                const TypeList &types = *unwrap(argumentTypes);
                if (checkAnswers(types, self.getContext()) ||
                    unwrap(location).getContext() != self.getContext())
                  return invalidArgument("a type is null, or it or the "
                                         "location belongs to another context");
                Block *created = self.createBlock(
                    unwrap(region), unwrap(region)->end(), types,
                    SmallVector<Location>(types.size(), unwrap(location)));
                if (block)
                  *block = wrap(created);
                return nullptr;
              });
}

GraftError graftRewriterMoveRegion(MlirRewriterBase rewriter, MlirRegion from,
                                   MlirRegion to) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(from.ptr);
  GRAFT_REQUIRE(to.ptr);
  return edit(rewriter, unwrap(from)->getParentOp(), /*takesAway=*/false,
              [&](RewriterBase &) {
                return adopt(
                    edit(rewriter, unwrap(to)->getParentOp(),
                         /*takesAway=*/false, [&](RewriterBase &self) -> Error {
                           if (unwrap(from)->isAncestor(unwrap(to)))
                             return invalidArgument(
                                 "a region cannot be moved into itself");
                           self.inlineRegionBefore(*unwrap(from), *unwrap(to),
                                                   unwrap(to)->end());
                           return nullptr;
                         }));
              });
}

GraftError graftRewriterInlineBlock(MlirRewriterBase rewriter, MlirBlock block,
                                    GraftValueList arguments) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(block.ptr);
  GRAFT_REQUIRE(arguments.ptr);
  Block *source = unwrap(block);
  return edit(
      rewriter, source->getParentOp(), /*takesAway=*/false,
      [&](RewriterBase &self) -> Error {
        if (Error error = checkReplacements(self, *unwrap(arguments),
                                            source->getArgumentTypes()))
          return error;
        if (!source->use_empty() ||
            llvm::any_of(*unwrap(arguments), [&](Value value) {
              return value.getParentBlock() == source;
            }))
          return invalidArgument("the block has predecessors, or defines one "
                                 "of the values for its arguments");
        if (Error error = checkDestination(
                self, [&](Block *each) { return each == source; }))
          return error;
        self.inlineBlockBefore(source, self.getInsertionBlock(),
                               self.getInsertionPoint(), *unwrap(arguments));
        return nullptr;
      });
}
