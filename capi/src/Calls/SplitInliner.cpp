// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Calls/Split.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Failure.h"
#include "Runtime/Poison.h"
#include "Support/Lists.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace graft;

namespace {
/// The user's op, rebuilt for as long as its dialect is asked about it.
class StandIn {
public:
  explicit StandIn(const SplitCall &call) : op(call.rebuild(outcome)) {}

  Operation *get() const { return op.get(); }

  /// Null if the op is unusable, or if its dialect allows no inlining.
  DialectInlinerInterface *getInliner() const {
    return succeeded(outcome)
               ? dyn_cast<DialectInlinerInterface>(get()->getDialect())
               : nullptr;
  }

private:
  LogicalResult outcome = success();
  OwningOpRef<Operation *> op;
};

struct SplitInliner final : DialectInlinerInterface {
  using DialectInlinerInterface::DialectInlinerInterface;

  bool isLegalToInline(Operation *inner, Operation *callable,
                       bool cloned) const override {
    SplitCall call(cast<InnerCallOp>(inner));
    if (!call.layout.isInlinable || !call.residual)
      return false;
    StandIn standIn(call);
    DialectInlinerInterface *inliner = standIn.getInliner();
    return inliner && inliner->isLegalToInline(standIn.get(), callable, cloned);
  }

  bool isLegalToInline(Operation *op, Region *destination, bool cloned,
                       IRMapping &mapping) const override {
    // The inner call answers for the other parts, and any other op is only one.
    auto inner = dyn_cast<InnerCallOp>(op);
    if (!inner)
      return true;
    StandIn standIn((SplitCall(inner)));
    DialectInlinerInterface *inliner = standIn.getInliner();
    return inliner && inliner->isLegalToInline(standIn.get(), destination,
                                               cloned, mapping);
  }

  void processInlinedCallBlocks(
      Operation *inner, iterator_range<Region::iterator> blocks) const override;
};
} // namespace

void SplitInliner::processInlinedCallBlocks(
    Operation *inner, iterator_range<Region::iterator> blocks) const {
  // The inliner has split the call's block, and the rest follows the body.
  SplitCall call(cast<InnerCallOp>(inner), &blocks.end()->front());
  StandIn standIn(call);
  Operation *op = standIn.get();
  if (DialectInlinerInterface *inliner = standIn.getInliner())
    inliner->processInlinedCallBlocks(op, blocks);

  // The inliner goes on to replace the inner call's results by the body's.
  CallbackRewriter builder((OpBuilder(call.residual)));
  builder.pin(op);
  ValueList returned(inner->getResults());
  ValueList produced;
  const GraftCallModel *model =
      findCallKind(op->getName()).value_or(CallKind()).model;
  Error error = adopt(model->expand(model->userData, wrap(op), builder.handle(),
                                    wrap(&returned), wrap(&produced)));
  if (!error)
    error = builder.screenChanges();
  if (!error)
    error = checkValues(produced, call.getProduced().getTypes(), getContext());
  if (!error && (!op->use_empty() || llvm::any_of(produced, [&](Value value) {
        return value.getDefiningOp() == op;
      })))
    error = wrongAnswer("it used a result of the call that it replaces");

  builder.setInsertionPoint(call.residual);
  if (failed(check(op, "expand", std::move(error)))) {
    auto poison = [&](Type type) {
      return buildPoison(builder, op->getLoc(), type);
    };
    produced = llvm::map_to_vector<4>(call.getProduced().getTypes(), poison);
    builder.setInsertionPoint(op);
    op->replaceAllUsesWith(llvm::map_to_vector(op->getResultTypes(), poison));
  }
  call.residual->replaceAllUsesWith(produced);
  call.residual->erase();
}

void graft::addSplitInliner(Dialect &dialect) {
  dialect.addInterfaces<SplitInliner>();
}
