// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Rewriter.h"
#include "Registration/OpView.h"
#include "Registration/Stock.h"
#include "Rewriting/CppAttributes.h"
#include "Rewriting/Edit.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Changes.h"
#include "Runtime/Flaws.h"
#include "Runtime/Reach.h"
#include "Runtime/Watch.h"
#include "Support/Lists.h"

using namespace graft;

static Error checkResultReplacements(RewriterBase &rewriter, Operation *op,
                                     ArrayRef<Value> values) {
  if (Error error = checkReplacements(rewriter, values, op->getResultTypes()))
    return error;
  if (llvm::any_of(values, [&](Value value) { return isDefinedIn(value, op); }))
    return invalidArgument("it cannot be replaced by a value that it defines");
  if (wouldFeedInConversion(rewriter, op, values))
    return invalidArgument(
        "it cannot be replaced by a value that depends on it");
  return nullptr;
}

static void noteReplacements(RewriterBase &rewriter, ValueRange from,
                             ValueRange to) {
  for (auto [old, replacement] : llvm::zip(from, to))
    noteReplacement(&rewriter, old, replacement);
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
  if (Error error = checkRemoval(*unwrap(rewriter), unwrap(op)))
    return release(std::move(error));
  return edit(
      rewriter, unwrap(op), /*takesAway=*/false, [&](RewriterBase &self) {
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

static Error replaceSomeUses(RewriterBase &rewriter, Value from, Value to,
                             ArrayRef<Operation *> users,
                             const IndexList &given) {
  SmallVector<int64_t> positions;
  if (given.getConstants(positions) || positions.size() != users.size())
    return invalidArgument("each user needs one constant position");
  if (Error error = checkReplacements(rewriter, to, from.getType()))
    return error;
  for (auto [user, position] : llvm::zip(users, positions)) {
    if (!user || !isIndexInto(position, user->getNumOperands()) ||
        user->getOperand(position) != from)
      return invalidArgument("operand #{0} of a user is not the value that is "
                             "to be replaced",
                             position);
    Error error = checkChange(rewriter, user);
    if (!error)
      error = checkOperands(rewriter, user, to);
    if (error)
      return error;
  }
  for (size_t index : llvm::seq(users.size())) {
    Operation *user = users[index];
    modify(rewriter, user, [&] { user->setOperand(positions[index], to); });
    tellWatches(user);
  }
  return nullptr;
}

GraftError graftRewriterReplaceSomeUses(MlirRewriterBase rewriter,
                                        MlirValue from, MlirValue to,
                                        GraftOperationList users,
                                        GraftIndexList positions) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(from.ptr);
  GRAFT_REQUIRE(to.ptr);
  GRAFT_REQUIRE(users.ptr);
  GRAFT_REQUIRE(positions.ptr);
  return release(replaceSomeUses(*unwrap(rewriter), unwrap(from), unwrap(to),
                                 *unwrap(users), *unwrap(positions)));
}

GraftError graftRewriterSetLocation(MlirRewriterBase rewriter, MlirOperation op,
                                    MlirLocation location) {
  GRAFT_REQUIRE(rewriter.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(location.ptr);
  Operation *subject = unwrap(op);
  return edit(
      rewriter, subject, /*takesAway=*/false, [&](RewriterBase &self) -> Error {
        if (unwrap(location).getContext() != self.getContext())
          return invalidArgument("the location belongs to another context");
        // A mark knows its op by the location.
        Doubts doubts = getDoubts(subject);
        modify(self, subject, [&] { subject->setLoc(unwrap(location)); });
        if (doubts)
          suspect(subject, doubts);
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
