// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Builder.h"
#include "Rewriting/PendingOp.h"
#include "Support/Lists.h"
#include "Support/Names.h"

using namespace graft;

GRAFT_DEFINE_WRAPPERS(GraftOpState, PendingOp)

GraftOpState graftOpStateCreate(MlirStringRef opName, MlirLocation location) {
  return wrap(new PendingOp(toStringRef(opName), location));
}

void graftOpStateDestroy(GraftOpState state) { delete unwrap(state); }

MlirStringRef graftOpStateGetPartSignature(GraftOpState state) {
  const OpDefinition *declared = state.ptr ? unwrap(state)->declare() : nullptr;
  return wrap(declared ? StringRef(declared->signature) : StringRef(""));
}

void graftOpStateRequirePart(GraftOpState state, GraftPartKind kind,
                             MlirStringRef name) {
  PendingOp *op = unwrap(state);
  if (op && (kind < GraftPartOperand || kind > GraftPartSuccessor))
    op->mistake.record(invalidArgument("unknown kind of part {0}", kind));
  else if (op)
    op->require(kind, toStringRef(name));
}

void graftOpStateAddOperand(GraftOpState state, MlirValue value) {
  if (PendingOp *op = unwrap(state))
    op->add(GraftPartOperand, op->operands, unwrap(value), std::nullopt);
}

void graftOpStateAddOperandGroup(GraftOpState state, MlirStringRef name,
                                 GraftValueList values) {
  PendingOp *op = unwrap(state);
  if (!op)
    return;
  std::optional<unsigned> index =
      op->declare()
          ? op->declared->findPart(GraftPartOperand, toStringRef(name))
          : std::nullopt;
  if (op->declared && !index)
    return op->mistake.record(
        op->declared->explainMissing(GraftPartOperand, toStringRef(name)));
  if (!index || !op->declared->operands()[*index].hasGroups())
    return op->mistake.record(
        makeError(GraftErrorNotFound,
                  "it declares no variadic of variadics '{0}' to mlir-graft",
                  toStringRef(name)));
  if (!values.ptr)
    return op->mistake.record(invalidArgument("one of its groups is null"));
  op->groups.emplace_back(*index, unwrap(values)->size());
  for (Value value : *unwrap(values))
    op->addDeclared(GraftPartOperand, op->operands, value, *index);
}

void graftOpStateAddNamedOperand(GraftOpState state, MlirStringRef name,
                                 MlirValue value) {
  if (PendingOp *op = unwrap(state))
    op->add(GraftPartOperand, op->operands, unwrap(value), toStringRef(name));
}

void graftOpStateAddDeclaredOperand(GraftOpState state, intptr_t index,
                                    MlirValue value) {
  if (PendingOp *op = unwrap(state))
    op->addDeclared(GraftPartOperand, op->operands, unwrap(value), index);
}

void graftOpStateAddResult(GraftOpState state, MlirType type) {
  if (PendingOp *op = unwrap(state))
    op->add(GraftPartResult, op->results, unwrap(type), std::nullopt);
}

void graftOpStateAddNamedResult(GraftOpState state, MlirStringRef name,
                                MlirType type) {
  if (PendingOp *op = unwrap(state))
    op->add(GraftPartResult, op->results, unwrap(type), toStringRef(name));
}

void graftOpStateAddDeclaredResult(GraftOpState state, intptr_t index,
                                   MlirType type) {
  if (PendingOp *op = unwrap(state))
    op->addDeclared(GraftPartResult, op->results, unwrap(type), index);
}

void graftOpStateSkipInference(GraftOpState state) {
  if (PendingOp *op = unwrap(state))
    op->mayInfer = false;
}

void graftOpStateSetAttribute(GraftOpState state, MlirStringRef name,
                              MlirAttribute attribute) {
  PendingOp *op = unwrap(state);
  if (op && toStringRef(name).empty())
    op->mistake.record(invalidArgument("one of its attributes has no name"));
  if (!op || !op->accepts(unwrap(attribute), "attribute"))
    return;
  if (auto index = op->defined ? op->declared->findAttribute(unwrap(name))
                               : std::nullopt)
    op->state->attributes.set(op->defined->getAttributeNames()[*index],
                              unwrap(attribute));
  else
    op->state->attributes.set(unwrap(name), unwrap(attribute));
}

void graftOpStateSetDeclaredAttribute(GraftOpState state, intptr_t index,
                                      MlirAttribute attribute) {
  PendingOp *op = unwrap(state);
  if (!op || !op->accepts(unwrap(attribute), "attribute"))
    return;
  if (op->defined &&
      isIndexInto(index, op->defined->definition.attributes.size()))
    op->state->attributes.set(op->defined->getAttributeNames()[index],
                              unwrap(attribute));
  else if (op->declare() && isIndexInto(index, op->declared->attributes.size()))
    op->state->attributes.set(op->declared->attributes[index].name,
                              unwrap(attribute));
  else
    op->mistake.record(
        invalidArgument("it declares no attribute #{0} to mlir-graft", index));
}

void graftOpStateAddRegions(GraftOpState state, intptr_t count) {
  PendingOp *op = unwrap(state);
  if (op && (count < 0 || count > maxListLength))
    op->mistake.record(invalidArgument("it cannot have {0} regions", count));
  while (op && !op->mistake.error && count-- > 0)
    op->state->addRegion();
}

void graftOpStateAddSuccessor(GraftOpState state, MlirBlock block) {
  PendingOp *op = unwrap(state);
  if (op && !block.ptr)
    op->mistake.record(invalidArgument("one of its successors is null"));
  if (!op || op->mistake.error)
    return;
  Operation *holder = unwrap(block)->getParentOp();
  if (!holder || op->accepts(LocationAttr(holder->getLoc()), "successor"))
    op->state->addSuccessors(unwrap(block));
}

GraftError graftOpStateBuild(GraftOpState state, MlirRewriterBase builder,
                             MlirOperation *op) {
  GRAFT_REQUIRE(state.ptr);
  std::unique_ptr<PendingOp> pending(unwrap(state));
  RewriterBase *rewriter = unwrap(builder);
  Operation *built = nullptr;
  Error error = op || (rewriter && rewriter->getInsertionBlock())
                    ? pending->build(rewriter, built)
                    : invalidArgument("nothing would own it; pass 'op', or a "
                                      "builder with an insertion point");
  if (op)
    *op = wrap(built);
  if (!error)
    return graftSuccess();
  return release(Draft::inContext("cannot build '" + pending->getName() + "'",
                                  std::move(error)));
}
