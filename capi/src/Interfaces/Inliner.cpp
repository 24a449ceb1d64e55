// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/Inliner.h"
#include "Interfaces/Inliner.h"
#include "Registration/DefinedDialect.h"
#include "Registration/DefinedOp.h"
#include "Runtime/Failure.h"
#include "Runtime/Poison.h"
#include "Runtime/TentativeBuilder.h"
#include "Support/Lists.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Transforms/InliningUtils.h"
#include "llvm/Support/JSON.h"

using namespace graft;

/// Asks a callback about legality, if the model has it. A failure is a no.
#define GRAFT_IS_LEGAL(op, callback, ...)                                      \
  [&] {                                                                        \
    bool legal = true;                                                         \
    return !model->callback ||                                                 \
           (succeeded(GRAFT_CALL(op, model, callback, __VA_ARGS__, &legal)) && \
            legal);                                                            \
  }()

/// Whether the definition of its op lets a region have several blocks.
static bool allowsBlocks(Region *region) {
  const OpDefinition &op =
      DefinedOp::lookup(region->getParentOp()->getName())->definition;
  const Part &part = op.getPart(*region);
  return !op.hasTrait(GraftTraitSingleBlock) &&
         !op.hasTrait(GraftTraitNoTerminator) && !part.isGraph &&
         part.maxBlocks == INTPTR_MAX;
}

static bool allowsParent(Operation *op, Operation *parent) {
  ArrayRef<std::string> names =
      DefinedOp::lookup(op->getName())->definition.parents;
  return names.empty() ||
         llvm::is_contained(names, parent->getName().getStringRef());
}

/// A plain terminator may as well be a trap or an exit, but a pure one can do
/// nothing except return.
static bool returnsByItself(Operation *terminator) {
  return terminator->hasTrait<OpTrait::ReturnLike>() ||
         (terminator->getNumSuccessors() == 0 && isPure(terminator));
}

namespace {
/// What becomes of an op at the top of an inlined body.
enum class Fate : uint8_t { Stays, Returns, Unknown };

struct InlinerModel final : DialectInlinerInterface {
  InlinerModel(Dialect *dialect, const GraftInlinerModel *model)
      : DialectInlinerInterface(dialect), model(model) {}

  bool isLegalToInline(Operation *call, Operation *callable,
                       bool cloned) const override {
    // The call's own regions would go with it.
    return call->getNumRegions() == 0 &&
           GRAFT_IS_LEGAL(call, isCallLegal, wrap(call), wrap(callable),
                          cloned);
  }

  bool isLegalToInline(Region *destination, Region *source, bool cloned,
                       IRMapping &) const override {
    Operation *owner = destination->getParentOp();
    bool isUsedToBlocks = isa<CallableOpInterface>(owner) ||
                          !destination->hasOneBlock() || model->isRegionLegal;
    if (!source->hasOneBlock() &&
        !(isUsedToBlocks && allowsBlocks(destination)))
      return false;
    return GRAFT_IS_LEGAL(owner, isRegionLegal, wrap(owner), wrap(destination),
                          wrap(source), cloned);
  }

  bool isLegalToInline(Operation *op, Region *destination, bool cloned,
                       IRMapping &) const override {
    return GRAFT_IS_LEGAL(op, isOpLegal, wrap(op), wrap(destination), cloned) &&
           canLeaveCallee(op, destination);
  }

  bool canLeaveCallee(Operation *op, Region *destination) const;
  Fate getFate(Operation *op, TypeRange results) const;

  void handleTerminator(Operation *terminator,
                        ValueRange results) const override;
  void handleTerminator(Operation *terminator,
                        Block *continuation) const override;
  Operation *materializeCallConversion(OpBuilder &builder, Value input,
                                       Type type,
                                       Location location) const override;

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

  void describe(llvm::json::Object &dialect) const override {
    dialect.getArray("implements")->push_back("DialectInlinerInterface");
  }

  Model<GraftInlinerModel> model;
};
} // namespace

Fate InlinerModel::getFate(Operation *op, TypeRange results) const {
  if (!op->hasTrait<OpTrait::IsTerminator>() || op->getNumSuccessors() != 0)
    return Fate::Stays;
  bool isAlone = op->getParentRegion()->hasOneBlock();
  bool hasValues = llvm::equal(op->getOperandTypes(), results) ||
                   (isAlone ? model->getReturnedValues != nullptr
                            : model->branchToContinuation != nullptr);
  // A ReturnLike op with the wrong values is reported when it is replaced.
  if (returnsByItself(op) &&
      (hasValues || (isAlone && op->hasTrait<OpTrait::ReturnLike>())))
    return Fate::Returns;

  // The callbacks are tried, and what they build is taken back.
  Block continuation;
  for (Type type : results)
    continuation.addArgument(type, op->getLoc());
  OpBuilder builder(op);
  TentativeBuilder tentative(builder);
  tentative.pin(op);
  if (model->branchToContinuation) {
    if (failed(GRAFT_CALL(op, model, branchToContinuation, wrap(op),
                          tentative.handle(), wrap(&continuation))))
      return Fate::Unknown;
    if (tentative.getBuilt().empty())
      return Fate::Stays;
    return hasValues ? Fate::Returns : Fate::Unknown;
  }
  ValueList returned;
  return isAlone && model->getReturnedValues &&
                 succeeded(GRAFT_CALL(op, model, getReturnedValues, wrap(op),
                                      tentative.handle(), wrap(&returned))) &&
                 !returned.empty()
             ? Fate::Returns
             : Fate::Unknown;
}

bool InlinerModel::canLeaveCallee(Operation *op, Region *destination) const {
  auto callee = dyn_cast_if_present<CallableOpInterface>(op->getParentOp());
  if (!callee || callee.getCallableRegion() != op->getParentRegion())
    return true;
  Fate fate = getFate(op, callee.getResultTypes());
  if (fate != Fate::Stays)
    return fate == Fate::Returns;
  // The inliner erases the terminator of a lone block, whatever it is.
  return allowsParent(op, destination->getParentOp()) &&
         !(op->hasTrait<OpTrait::IsTerminator>() &&
           op->getParentRegion()->hasOneBlock());
}

void InlinerModel::handleTerminator(Operation *terminator,
                                    ValueRange results) const {
  CallbackRewriter builder((OpBuilder(terminator)));
  builder.pin(terminator);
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
  tentative.pin(terminator);
  if (model->branchToContinuation) {
    if (failed(GRAFT_CALL(terminator, model, branchToContinuation,
                          wrap(terminator), tentative.handle(),
                          wrap(continuation))) ||
        failed(check(terminator, "branchToContinuation",
                     tentative.screenChanges())))
      return;
  } else if (returnsByItself(terminator)) {
    cf::BranchOp::create(tentative, terminator->getLoc(), continuation,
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

Operation *InlinerModel::materializeCallConversion(OpBuilder &builder,
                                                   Value input, Type type,
                                                   Location location) const {
  CallbackSite site(location, getDialect()->getNamespace(), "dialect");
  TentativeBuilder tentative(builder);
  MlirValue converted = {nullptr};
  if (!model->materializeCallConversion ||
      failed(GRAFT_CALL(site, model, materializeCallConversion,
                        tentative.handle(), wrap(location), wrap(input),
                        wrap(type), &converted)) ||
      !converted.ptr)
    return nullptr;
  Error error = checkValues(unwrap(converted), type, getContext());
  Operation *op = error ? nullptr : unwrap(converted).getDefiningOp();
  // MLIR takes a conversion back by replacing it with its operand.
  if (!error && !(llvm::equal(tentative.getBuilt(), ArrayRef(op)) &&
                  op->getNumResults() == 1 &&
                  llvm::equal(op->getOperands(), ArrayRef(input))))
    error = wrongAnswer("it must build one op, with the value as its only "
                        "operand and with one result");
  if (failed(check(site, "materializeCallConversion", std::move(error))) ||
      failed(tentative.checkBuilt(site, "materializeCallConversion")))
    return nullptr;
  tentative.commit();
  return op;
}

bool graft::convertsCallTypes(Dialect *dialect) {
  const DefinedDialect *defined =
      DefinedDialect::lookup(dialect->getContext(), dialect->getNamespace());
  const auto *aspect =
      defined ? defined->definition->aspects.find<InlinerAspect>() : nullptr;
  return aspect && aspect->model->materializeCallConversion;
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
