// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/MemorySpaceCast.h"
#include "Compat/LaterInterfaces.h"
#include "Registration/Interface.h"
#include "Runtime/TentativeBuilder.h"
#include "Support/Lists.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace graft;

using Pointer = TypedValue<PtrLikeTypeInterface>;

/// Whether a consumer of the result can take the operand with no other change.
static bool changesOnlySpace(Pointer source, Pointer target) {
  return source.getType()
             .clonePtrWith(target.getType().getMemorySpace(), std::nullopt)
             .value_or(nullptr) == target.getType();
}

namespace {
constexpr Interface spaceCast = {"MemorySpaceCastOpInterface",
                                 MemorySpaceCastOpInterface::getInterfaceID};
constexpr Interface consumer = {
    "MemorySpaceCastConsumerOpInterface",
    MemorySpaceCastConsumerOpInterface::getInterfaceID};

struct CastModel : MemorySpaceCastOpInterface::FallbackModel<CastModel> {
  Pointer getSourcePtr(Operation *op) const {
    return op->getNumOperands() == 0 ? nullptr
                                     : dyn_cast<Pointer>(op->getOperand(0));
  }

  Pointer getTargetPtr(Operation *op) const {
    return op->getNumResults() != 1
               ? nullptr
               : dyn_cast<Pointer>(Value(op->getResult(0)));
  }

  bool isValidMemorySpaceCast(Operation *op, PtrLikeTypeInterface target,
                              PtrLikeTypeInterface source) const {
    bool valid = false;
    return model->isValidCast &&
           succeeded(GRAFT_CALL(op, model, isValidCast, wrap(op),
                                wrap(Type(source)), wrap(Type(target)),
                                &valid)) &&
           valid;
  }

  MemorySpaceCastOpInterface cloneMemorySpaceCastOp(Operation *op,
                                                    OpBuilder &builder,
                                                    PtrLikeTypeInterface target,
                                                    Pointer source) const {
    Operation *copy = op->clone();
    copy->setOperand(0, source);
    copy->getResult(0).setType(target);
    return cast<MemorySpaceCastOpInterface>(builder.insert(copy));
  }

  bool isSourcePromotable(Operation *op) const {
    bool promotable = false;
    Pointer source = getSourcePtr(op);
    Pointer target = getTargetPtr(op);
    return source && target && model->isSourcePromotable &&
           succeeded(GRAFT_CALL(op, model, isSourcePromotable, wrap(op),
                                &promotable)) &&
           promotable &&
           (DeclaredAnswers::areWanted() ||
            (isPure(op) && changesOnlySpace(source, target)));
  }

  const GraftMemorySpaceCastModel *model = nullptr;
};

struct CastAspect
    : ModelAspect<CastAspect, GraftMemorySpaceCastModel, spaceCast> {
  void install(Installer &installer) const override {
    installer.attach<CastModel>().model = model.get();
    installer.checks.beforeRegions.emplace_back(
        withoutFailures(detail::verifyMemorySpaceCastOpInterface));
  }
};

struct ConsumerModel
    : MemorySpaceCastConsumerOpInterface::FallbackModel<ConsumerModel> {
  /// Without values, the op has been changed in place.
  using Outcome = FailureOr<std::optional<SmallVector<Value>>>;

  Outcome bubbleDownCasts(Operation *op, OpBuilder &builder) const;
  Outcome rebuild(OpOperand &operand, MemorySpaceCastOpInterface cast,
                  OpBuilder &builder) const;

  const GraftMemorySpaceCastConsumerModel *model = nullptr;
};

using ConsumerAspect =
    PlainAspect<ConsumerModel, GraftMemorySpaceCastConsumerModel, consumer>;
} // namespace

ConsumerModel::Outcome ConsumerModel::rebuild(OpOperand &operand,
                                              MemorySpaceCastOpInterface cast,
                                              OpBuilder &builder) const {
  Operation *op = operand.getOwner();
  TentativeBuilder tentative(builder);
  tentative.pin(op);
  ValueList results;
  if (!model->rebuild ||
      failed(GRAFT_CALL(op, model, rebuild, wrap(op),
                        operand.getOperandNumber(),
                        wrap(Value(cast.getSourcePtr())), tentative.handle(),
                        wrap(&results))) ||
      results.empty() ||
      failed(check(op, "rebuild", checkAnswers(results, op->getContext()))) ||
      failed(tentative.checkBuilt(op, "rebuild")))
    return failure();
  if (llvm::any_of(results,
                   [op](Value value) { return isDefinedIn(value, op); }))
    return reportFailure(
        op, "rebuild",
        wrongAnswer("it replaced the op by a value that the op defines"));
  for (auto [result, type] : llvm::zip(results, op->getResultTypes())) {
    auto source = dyn_cast<Pointer>(result);
    auto target = dyn_cast<PtrLikeTypeInterface>(type);
    if (!source || !target || source.getType() == target)
      continue;
    if (!cast.isValidMemorySpaceCast(target, source.getType()))
      return failure();
    result =
        cast.cloneMemorySpaceCastOp(tentative, target, source).getTargetPtr();
  }
  if (failed(
          check(op, "rebuild",
                checkValues(results, op->getResultTypes(), op->getContext()))))
    return failure();
  tentative.commit();
  return std::optional(llvm::to_vector_of<Value>(results));
}

ConsumerModel::Outcome
ConsumerModel::bubbleDownCasts(Operation *op, OpBuilder &builder) const {
  for (OpOperand &operand : op->getOpOperands()) {
    auto cast = MemorySpaceCastOpInterface::getIfPromotableCast(operand.get());
    if (!cast)
      continue;
    Value source = cast.getSourcePtr();
    bool accepts = false;
    if (model->acceptsSource &&
        failed(GRAFT_CALL(op, model, acceptsSource, wrap(op),
                          operand.getOperandNumber(), wrap(source), &accepts)))
      return failure();
    if (accepts) {
      operand.set(source);
      return std::optional<SmallVector<Value>>();
    }
    if (Outcome outcome = rebuild(operand, cast, builder); succeeded(outcome))
      return outcome;
  }
  return failure();
}

GraftInterface graftInterfaceGetMemorySpaceCast() {
  return spaceCast.toHandle();
}

GraftInterface graftInterfaceGetMemorySpaceCastConsumer() {
  return consumer.toHandle();
}

void graftOpDefinitionAddMemorySpaceCast(
    GraftOpDefinition op, const GraftMemorySpaceCastModel *model) {
  CastAspect::add(op, model);
}

void graftOpDefinitionAddMemorySpaceCastConsumer(
    GraftOpDefinition op, const GraftMemorySpaceCastConsumerModel *model) {
  ConsumerAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.acceptsSource || given.rebuild,
                           "'acceptsSource' or 'rebuild'");
  });
}

GraftError graftOperationGetMemorySpaceCast(MlirOperation op, MlirValue *source,
                                            bool *isPromotable) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(source);
  GRAFT_REQUIRE(isPromotable);
  *source = {nullptr};
  *isPromotable = false;
  DeclaredAnswers declared;
  return query<MemorySpaceCastOpInterface>(op, spaceCast, [&](auto iface) {
    *source = wrap(Value(iface.getSourcePtr()));
    *isPromotable = iface.isSourcePromotable();
  });
}

GraftError graftOperationIsValidMemorySpaceCast(MlirOperation op,
                                                MlirType source,
                                                MlirType target, bool *valid) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(source.ptr);
  GRAFT_REQUIRE(target.ptr);
  GRAFT_REQUIRE(valid);
  *valid = false;
  if (checkAnswers(std::array{unwrap(source), unwrap(target)},
                   unwrap(op)->getContext()))
    return release(invalidArgument("a type belongs to another context"));
  auto from = dyn_cast<PtrLikeTypeInterface>(unwrap(source));
  auto to = dyn_cast<PtrLikeTypeInterface>(unwrap(target));
  return query<MemorySpaceCastOpInterface>(op, spaceCast, [&](auto iface) {
    *valid = from && to && iface.isValidMemorySpaceCast(to, from);
  });
}
