// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Rewriter.h"
#include "Registration/OpView.h"
#include "Registration/Stock.h"
#include "Rewriting/CppAttributes.h"
#include "Rewriting/Edit.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Changes.h"
#include "Runtime/Flaws.h"
#include "Runtime/Nesting.h"
#include "Runtime/Reach.h"
#include "Support/Lists.h"

using namespace graft;

static Error checkOperands(RewriterBase &rewriter, Operation *op,
                           ValueRange operands) {
  // Elsewhere a cycle may be mended before anything runs on it.
  if (isConverting(rewriter) && wouldFeedItself(op, operands))
    return invalidArgument("an operand would depend on its own result");
  return checkPassReach(operands);
}

static void modify(RewriterBase &rewriter, Operation *op,
                   function_ref<void()> change) {
  noteEdges(&rewriter, op);
  rewriter.modifyOpInPlace(op, change);
  noteOp(&rewriter, op);
}

static Error checkResultReplacements(RewriterBase &rewriter, Operation *op,
                                     ArrayRef<Value> values) {
  if (Error error = checkReplacements(rewriter, values, op->getResultTypes()))
    return error;
  if (llvm::any_of(values, [&](Value value) { return isDefinedIn(value, op); }))
    return invalidArgument("it cannot be replaced by a value that it defines");
  if (isConverting(rewriter) && wouldFeedItself(op, values))
    return invalidArgument(
        "it cannot be replaced by a value that depends on it");
  return nullptr;
}

static void noteReplacements(RewriterBase &rewriter, ValueRange from,
                             ValueRange to) {
  for (auto [old, replacement] : llvm::zip(from, to))
    noteReplacement(&rewriter, old, replacement);
}

/// Erasing an op frees what is nested in it, which IR elsewhere may still use.
static Error prepareErasure(RewriterBase &rewriter, Operation *op) {
  auto escapes = [&](auto &&users) {
    return llvm::any_of(users,
                        [&](Operation *user) { return !op->isAncestor(user); });
  };
  if (Error error = op->getNumRegions() != 0 ? checkNesting(op) : nullptr)
    return error;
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
  if (block &&
      ((block->getParentOp() && op->isAncestor(block->getParentOp())) ||
       rewriter.getInsertionPoint() == op->getIterator()))
    rewriter.setInsertionPointAfter(op);
  if (isConverting(rewriter))
    return nullptr;
  noteEdges(&rewriter, op);
  notePlace(&rewriter, op);
  if (!CallbackRewriter::from(&rewriter)) {
    acquitAllIn(op);
    dropInnerUses(op);
  }
  return nullptr;
}

GraftError graftRewriterReplaceOp(MlirRewriterBase rewriter, MlirOperation op,
                                  GraftValueList values) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(values.ptr);
  return edit(
      rewriter, unwrap(op), /*takesAway=*/true, [&](RewriterBase &self) {
        Error error =
            checkResultReplacements(self, unwrap(op), *unwrap(values));
        if (!error)
          error = prepareErasure(self, unwrap(op));
        if (error)
          return error;
        noteReplacements(self, unwrap(op)->getResults(), *unwrap(values));
        self.replaceOp(unwrap(op), *unwrap(values));
        return error;
      });
}

GraftError graftRewriterReplaceOpUses(MlirRewriterBase rewriter,
                                      MlirOperation op, GraftValueList values) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(values.ptr);
  return edit(
      rewriter, unwrap(op), /*takesAway=*/true, [&](RewriterBase &self) {
        Error error =
            checkResultReplacements(self, unwrap(op), *unwrap(values));
        if (error)
          return error;
        noteReplacements(self, unwrap(op)->getResults(), *unwrap(values));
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
                if (error)
                  return error;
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
                if (error || from.ptr == to.ptr)
                  return error;
                noteReplacement(&self, unwrap(from), unwrap(to));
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
        if (Error error = checkOperands(self, unwrap(op), unwrap(value)))
          return error;
        modify(self, unwrap(op),
               [&] { unwrap(op)->setOperand(index, unwrap(value)); });
        return nullptr;
      });
}

/// For an op whose operands have been located by their segment sizes.
static void setSegmentSize(Operation *op, unsigned index, int32_t size) {
  if (const DefinedOp *defined = DefinedOp::lookup(op->getName())) {
    defined->layout.getSegments(op->getPropertiesStorage(),
                                GraftPartOperand)[index] = size;
    return;
  }
  StringRef name = getSegmentsName(GraftPartOperand);
  auto sizes =
      llvm::to_vector(op->getAttrOfType<DenseI32ArrayAttr>(name).asArrayRef());
  sizes[index] = size;
  op->setAttr(name, DenseI32ArrayAttr::get(op->getContext(), sizes));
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
  const OpDefinition &definition = *findDeclaration(op->getName());
  unsigned index = definition.findPart(GraftPartOperand, name).value_or(0);
  Arity arity = definition.operands()[index].arity;
  if (values.size() != static_cast<size_t>(count) &&
      (arity == Arity::Single ||
       (arity == Arity::Optional && values.size() > 1) ||
       definition.hasTrait(GraftTraitSameVariadicOperandSize)))
    return invalidArgument("operand '{0}' cannot have {1} values", name,
                           values.size());
  if (Error error = checkOperands(rewriter, op, values))
    return error;
  modify(rewriter, op, [&] {
    op->setOperands(start, count, values);
    if (definition.hasSegments(GraftPartOperand))
      setSegmentSize(op, index, static_cast<int32_t>(values.size()));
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
        return setAttribute(unwrap(op), self.getStringAttr(unwrap(name)),
                            unwrap(attribute),
                            [&](function_ref<void()> change) {
                              modify(self, unwrap(op), change);
                            });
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
        self.modifyOpInPlace(owner, [&] {
          if (CallbackRewriter *own = CallbackRewriter::from(&self))
            own->setType(unwrap(value), unwrap(type));
          else
            unwrap(value).setType(unwrap(type));
        });
        noteType(&self, unwrap(value));
        return nullptr;
      });
}
