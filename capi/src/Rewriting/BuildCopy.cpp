// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Definition/Draft.h"
#include "Rewriting/Edit.h"
#include "Runtime/Nesting.h"
#include "Runtime/Reach.h"
#include "Support/Lists.h"
#include "mlir-graft/Builder.h"
#include "mlir/IR/IRMapping.h"

using namespace graft;

/// Operands and successors are compared by address, since one from elsewhere
/// may have been freed.
static Error checkSelfContained(Operation *root, ArrayRef<Value> standIns,
                                MLIRContext *context) {
  DenseSet<Value> values(standIns.begin(), standIns.end());
  DenseSet<Block *> blocks;
  bool isForeign = false;
  auto define = [&](Value value) {
    values.insert(value);
    isForeign |=
        value.getContext() != context || value.getLoc().getContext() != context;
  };
  forEachOp(root, [&](Operation *op) {
    isForeign |= op->getContext() != context;
    for (NamedAttribute attribute : op->getAttrDictionary())
      isForeign |= attribute.getName().getContext() != context ||
                   attribute.getValue().getContext() != context;
    llvm::for_each(op->getResults(), define);
    for (Region &region : op->getRegions())
      for (Block &block : region) {
        blocks.insert(&block);
        llvm::for_each(block.getArguments(), define);
      }
  });
  if (isForeign)
    return invalidArgument("it, or a part of it, belongs to another context");

  Error error;
  forEachOp(root, [&](Operation *op) {
    for (OpOperand &operand : op->getOpOperands())
      if (!error && !values.contains(operand.get()))
        error = invalidArgument("operand #{0} of '{1}' is neither defined in "
                                "it nor one of the stand-ins",
                                operand.getOperandNumber(), op->getName());
    for (Block *successor : op->getSuccessors())
      if (!error && !blocks.contains(successor))
        error = invalidArgument("'{0}' branches to a block outside it",
                                op->getName());
  });
  return error;
}

static Error checkCopy(RewriterBase &builder, Operation *op,
                       ArrayRef<Value> standIns, ArrayRef<Value> values) {
  if (!builder.getInsertionBlock())
    return invalidArgument("the builder points nowhere");
  if (op->getBlock())
    return invalidArgument("it is in a block already");
  if (standIns.size() != values.size() ||
      checkAnswers(values, builder.getContext()))
    return invalidArgument(
        "each stand-in needs a value of the builder's context");
  Error error = checkSelfContained(op, standIns, builder.getContext());
  if (!error)
    error = checkPlace(builder);
  if (!error)
    error = checkPassReach(values);
  return error ? std::move(error) : checkNesting(op);
}

GraftError graftBuildCopy(MlirRewriterBase builder, MlirOperation op,
                          GraftValueList standIns, GraftValueList values,
                          MlirOperation *copy) {
  GRAFT_REQUIRE(builder.ptr);
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(standIns.ptr);
  GRAFT_REQUIRE(values.ptr);
  GRAFT_REQUIRE(copy);
  RewriterBase *rewriter = unwrap(builder);
  Operation *original = unwrap(op);
  if (Error error =
          checkCopy(*rewriter, original, *unwrap(standIns), *unwrap(values)))
    return release(Draft::inContext(
        "cannot insert '" + original->getName().getStringRef() + "'",
        std::move(error)));
  IRMapping mapping;
  mapping.map(*unwrap(standIns), *unwrap(values));
  Operation *built = rewriter->clone(*original, mapping);
  noteCopy(*rewriter, built);
  *copy = wrap(built);
  return graftSuccess();
}
