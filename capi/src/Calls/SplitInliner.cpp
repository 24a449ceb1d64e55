// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Calls/Split.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Failure.h"
#include "Runtime/Poison.h"
#include "Support/Lists.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace graft;

namespace {
/// An argument or a result whose type is not the callee's.
struct Mismatch {
  /// Is to be converted, before `place`, into what `standIn` stands for.
  Value value;
  Value standIn;
  Operation *place;
};
} // namespace

static SmallVector<Mismatch> findUnequalArguments(SplitCall call) {
  SmallVector<Mismatch> found;
  for (Value argument : call.inner.getArgOperands())
    if (auto opaque = argument.getDefiningOp<OpaqueCastOp>())
      found.push_back({opaque->getOperand(0), argument, call.inner});
  return found;
}

static SmallVector<Mismatch> findUnequalResults(const SplitCall &call) {
  size_t count = call.layout.unequalResults.size();
  SmallVector<Mismatch> found;
  for (auto [value, standIn] :
       llvm::zip(call.residual->getOperands().take_back(count),
                 call.residual->getResults().take_back(count)))
    found.push_back({value, standIn, call.residual});
  return found;
}

/// Null if the dialect declines.
static Operation *convert(const Mismatch &mismatch,
                          const DialectInlinerInterface &inliner) {
  OpBuilder builder(mismatch.place);
  return inliner.materializeCallConversion(builder, mismatch.value,
                                           mismatch.standIn.getType(),
                                           mismatch.place->getLoc());
}

static bool canConvert(const SplitCall &call,
                       const DialectInlinerInterface &inliner) {
  return llvm::all_of(llvm::concat<const Mismatch>(findUnequalArguments(call),
                                                   findUnequalResults(call)),
                      [&](const Mismatch &mismatch) {
                        return static_cast<bool>(OwningOpRef<Operation *>(
                            convert(mismatch, inliner)));
                      });
}

/// By now the inliner cannot be stopped.
static Value convertOrPoison(const Mismatch &mismatch, Operation *call,
                             const DialectInlinerInterface *inliner) {
  if (Operation *op = inliner ? convert(mismatch, *inliner) : nullptr)
    return op->getResult(0);
  (void)reportFailure(call, "materializeCallConversion",
                      wrongAnswer("it declined what it had agreed to"));
  OpBuilder builder(mismatch.place);
  return buildPoison(builder, call->getLoc(), mismatch.standIn.getType());
}

/// Passes each argument of the inlined `blocks` through the dialect's own
/// conversion. Another call may share the opaque one.
static void convertArguments(const SplitCall &call, Operation *op,
                             const DialectInlinerInterface *inliner,
                             iterator_range<Region::iterator> blocks) {
  DenseSet<Block *> inlined(llvm::from_range, llvm::make_pointer_range(blocks));
  Region *region = blocks.begin()->getParent();
  for (Mismatch mismatch : findUnequalArguments(call))
    mismatch.standIn.replaceUsesWithIf(
        convertOrPoison(mismatch, op, inliner), [&](OpOperand &use) {
          return inlined.contains(
              region->findAncestorBlockInRegion(*use.getOwner()->getBlock()));
        });
}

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
    return inliner &&
           inliner->isLegalToInline(standIn.get(), callable, cloned) &&
           canConvert(call, *inliner);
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
  DialectInlinerInterface *inliner = standIn.getInliner();
  convertArguments(call, op, inliner, blocks);
  if (inliner)
    inliner->processInlinedCallBlocks(op, blocks);

  // The inliner goes on to replace the inner call's results by the body's.
  ValueList returned(inner->getResults());
  ValueList converted;
  for (auto [index, mismatch] :
       llvm::zip(call.layout.unequalResults, findUnequalResults(call)))
    returned[index] =
        converted.emplace_back(convertOrPoison(mismatch, op, inliner));

  CallbackRewriter builder((OpBuilder(call.residual)));
  builder.pin(op);
  ValueList produced;
  const GraftCallModel *model =
      findCallKind(op->getName()).value_or(CallKind()).model;
  Error error =
      model->expand
          ? adopt(model->expand(model->userData, wrap(op), builder.handle(),
                                wrap(&returned), wrap(&produced)))
          : nullptr;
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
  produced.append(converted);
  call.residual->replaceAllUsesWith(produced);
  call.residual->erase();
}

void graft::addSplitInliner(Dialect &dialect) {
  dialect.addInterfaces<SplitInliner>();
}
