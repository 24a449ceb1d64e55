// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/Inliner.h"
#include "Definition/DefinedDialect.h"
#include "Support/Failure.h"
#include "Support/Lists.h"
#include "Support/Poison.h"
#include "Support/TentativeBuilder.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Transforms/InliningUtils.h"

using namespace graft;

/// Asks a callback about legality, if the model has it. A failure is a no.
#define GRAFT_IS_LEGAL(op, callback, ...)                                      \
  [&] {                                                                        \
    bool legal = true;                                                         \
    return !model->callback ||                                                 \
           (succeeded(GRAFT_CALL(op, model, callback, __VA_ARGS__, &legal)) && \
            legal);                                                            \
  }()

namespace {
struct InlinerModel final : DialectInlinerInterface {
  InlinerModel(Dialect *dialect, const GraftInlinerModel *model)
      : DialectInlinerInterface(dialect), model(model) {}

  bool isLegalToInline(Operation *call, Operation *callable,
                       bool cloned) const override {
    return GRAFT_IS_LEGAL(call, isCallLegal, wrap(call), wrap(callable),
                          cloned);
  }

  bool isLegalToInline(Region *destination, Region *source, bool cloned,
                       IRMapping &) const override {
    Operation *owner = destination->getParentOp();
    return GRAFT_IS_LEGAL(owner, isRegionLegal, wrap(owner), wrap(destination),
                          wrap(source), cloned);
  }

  bool isLegalToInline(Operation *op, Region *destination, bool cloned,
                       IRMapping &) const override {
    return GRAFT_IS_LEGAL(op, isOpLegal, wrap(op), wrap(destination), cloned);
  }

  void handleTerminator(Operation *terminator,
                        ValueRange results) const override;
  void handleTerminator(Operation *terminator,
                        Block *continuation) const override;

  const GraftInlinerModel *model;
};

struct InlinerAspect : Clonable<InlinerAspect, DialectAspect> {
  void install(DefinedDialect &dialect) const override {
    dialect.addInterface(std::make_unique<InlinerModel>(&dialect, model.get()));
  }

  Error bind(DefinedDialect &dialect) const override {
    loadPoison(dialect.getContext());
    if (!model->branchToContinuation)
      dialect.getContext()->loadDialect<cf::ControlFlowDialect>();
    return nullptr;
  }

  Model<GraftInlinerModel> model;
};
} // namespace

void InlinerModel::handleTerminator(Operation *terminator,
                                    ValueRange results) const {
  CallbackRewriter builder((OpBuilder(terminator)));
  ValueList returned;
  Error error;
  if (model->getReturnedValues)
    error = adopt(model->getReturnedValues(model->userData, wrap(terminator),
                                           builder.handle(), wrap(&returned)));
  else
    llvm::append_range(returned, terminator->getOperands());
  if (!error)
    error = checkValues(returned, results.getTypes(), terminator->getContext());

  // The inliner erases the call whatever happens, so its uses must move.
  bool isAnswered =
      succeeded(check(terminator, "getReturnedValues", std::move(error)));
  builder.setInsertionPoint(terminator);
  for (auto [index, result] : llvm::enumerate(results))
    result.replaceAllUsesWith(
        isAnswered
            ? returned[index]
            : buildPoison(builder, terminator->getLoc(), result.getType()));
}

void InlinerModel::handleTerminator(Operation *terminator,
                                    Block *continuation) const {
  OpBuilder builder(terminator);
  TentativeBuilder tentative(builder);
  if (model->branchToContinuation) {
    if (failed(GRAFT_CALL(terminator, model, branchToContinuation,
                          wrap(terminator), tentative.handle(),
                          wrap(continuation))))
      return;
  } else if (terminator->hasTrait<OpTrait::ReturnLike>()) {
    cf::BranchOp::create(tentative.get(), terminator->getLoc(), continuation,
                         terminator->getOperands());
  }
  if (tentative.getBuilt().empty())
    return;
  Operation *last = terminator->getPrevNode();
  if (!last || !last->mightHaveTrait<OpTrait::IsTerminator>()) {
    (void)reportFailure(terminator, "branchToContinuation",
                        wrongAnswer("what it built ends in no terminator"));
    return;
  }
  tentative.commit();
  terminator->erase();
}

void graftDialectAddInliner(GraftDialect dialect,
                            const GraftInlinerModel *model) {
  Model<GraftInlinerModel> adopted;
  Error refusal = adoptModel(model, adopted);
  declare(dialect, [&](DialectDefinition &definition) -> Error {
    if (refusal)
      return std::move(refusal);
    if (std::exchange(definition.aspects.getOrAdd<InlinerAspect>().model,
                      adopted))
      return makeError(GraftErrorAlreadyExists,
                       "it has been given an inliner already");
    return nullptr;
  });
}
