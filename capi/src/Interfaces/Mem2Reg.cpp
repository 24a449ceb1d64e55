// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/Mem2Reg.h"
#include "Interfaces/MemorySlot.h"
#include "Runtime/CallbackRewriter.h"
#include "Runtime/Poison.h"

using namespace graft;

namespace {
using Uses = SmallPtrSetImpl<OpOperand *>;
using AskRemovable = decltype(GraftPromotableUserModel::canRemoveUses);

/// What a `GraftPromotion` points to.
struct Promotion {
  Promotion(Operation *op, const MemorySlot *given, const Uses *uses,
            Value reaching = nullptr)
      : op(op), reaching(reaching) {
    if (given)
      slot.emplace(*given);
    for (OpOperand &operand : op->getOpOperands())
      if (uses && uses->contains(&operand))
        blocking.push_back(operand.getOperandNumber());
  }

  SmallVector<Value> getBlockingValues() const {
    return llvm::map_to_vector(
        blocking, [&](intptr_t index) { return op->getOperand(index); });
  }

  /// Runs `canRemoveUses`. Without it, all the op's results are blocked.
  bool canRemove(void *userData, AskRemovable callback);

  /// Asks whether uses can go, and adds those that block the promotion in turn.
  bool canRemove(void *userData, AskRemovable callback,
                 SmallVectorImpl<OpOperand *> &more) {
    if (!canRemove(userData, callback))
      return false;
    for (Value result : blockedResults)
      llvm::append_range(more, llvm::make_pointer_range(result.getUses()));
    return true;
  }

  /// Whether the pass is removing the uses of a result too.
  bool willGo(void *userData, AskRemovable callback, OpResult result) {
    return canRemove(userData, callback) && blockedResults.contains(result);
  }

  Operation *op;
  std::optional<SlotView> slot;
  SmallVector<intptr_t, 2> blocking;
  Value reaching;
  llvm::SmallSetVector<Value, 2> blockedResults;
  FirstError mistake;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftPromotion, Promotion)

bool Promotion::canRemove(void *userData, AskRemovable callback) {
  if (!callback) {
    blockedResults.insert_range(op->getResults());
    return true;
  }
  bool removable = false;
  return succeeded(check(
             op, "canRemoveUses",
             adopt(callback(userData, wrap(op), wrap(this), &removable)))) &&
         succeeded(check(op, "canRemoveUses", std::move(mistake.error))) &&
         removable;
}

namespace {
constexpr Interface allocation = {
    "PromotableAllocationOpInterface",
    PromotableAllocationOpInterface::getInterfaceID};
constexpr Interface memoryOp = {"PromotableMemOpInterface",
                                PromotableMemOpInterface::getInterfaceID};
constexpr Interface user = {"PromotableOpInterface",
                            PromotableOpInterface::getInterfaceID};

struct AllocationModel
    : PromotableAllocationOpInterface::FallbackModel<AllocationModel> {
  SmallVector<MemorySlot> getPromotableSlots(Operation *op) const {
    return llvm::map_to_vector(askSlots(op, model->userData, model->getSlots),
                               std::mem_fn(&SlotView::slot));
  }

  Value getDefaultValue(Operation *op, const MemorySlot &slot,
                        OpBuilder &builder) const {
    if (!model->buildDefaultValue)
      return buildPoison(builder, op->getLoc(), slot.elemType);
    SlotView view(slot);
    return buildValue(op, "buildDefaultValue", builder, slot.elemType,
                      [&](MlirRewriterBase rewriter, MlirValue *value) {
                        return model->buildDefaultValue(model->userData,
                                                        wrap(op), wrap(&view),
                                                        rewriter, value);
                      });
  }

  void handleBlockArgument(Operation *op, const MemorySlot &slot,
                           BlockArgument argument, OpBuilder &builder) const {
    SlotView view(slot);
    CallbackRewriter rewriter(builder);
    rewriter.pin(op);
    if (model->handleBlockArgument)
      (void)GRAFT_CALL(op, model, handleBlockArgument, wrap(op), wrap(&view),
                       wrap(argument), rewriter.handle());
  }

  std::optional<PromotableAllocationOpInterface>
  handlePromotionComplete(Operation *op, const MemorySlot &slot,
                          Value defaultValue, OpBuilder &builder) const {
    Operation *source = defaultValue ? defaultValue.getDefiningOp() : nullptr;
    if (source && !isa<PromotableAllocationOpInterface>(source) &&
        isOpTriviallyDead(source))
      source->erase();
    if (Operation *next =
            completeSlot(op, allocation.getId(), SlotView(slot), builder,
                         model->userData, model->complete))
      return cast<PromotableAllocationOpInterface>(next);
    return std::nullopt;
  }

  const GraftPromotableAllocationModel *model = nullptr;
};

struct AccessModel : PromotableMemOpInterface::FallbackModel<AccessModel> {
  struct Access {
    bool loads = false;
    bool stores = false;
  };

  /// Empty after a failure, and if the model lacks what the access needs.
  std::optional<Access> getAccess(Operation *op, const MemorySlot &slot) const {
    SlotView view(slot);
    Access access;
    if (failed(GRAFT_CALL(op, model, getAccess, wrap(op), wrap(&view),
                          &access.loads, &access.stores)))
      return std::nullopt;
    if (!access.stores || model->getStored)
      return access;
    (void)reportFailure(
        op, "getAccess",
        wrongAnswer("the op stores, so its model needs 'getStored'"));
    return std::nullopt;
  }

  bool loadsFrom(Operation *op, const MemorySlot &slot) const {
    return getAccess(op, slot).value_or(Access()).loads;
  }
  bool storesTo(Operation *op, const MemorySlot &slot) const {
    return getAccess(op, slot).value_or(Access()).stores;
  }

  Value getStored(Operation *op, const MemorySlot &slot, OpBuilder &builder,
                  Value reaching, const DataLayout &) const {
    Promotion promotion(op, &slot, nullptr, reaching);
    return buildValue(op, "getStored", builder, slot.elemType,
                      [&](MlirRewriterBase rewriter, MlirValue *value) {
                        return model->getStored(model->userData, wrap(op),
                                                wrap(&promotion), rewriter,
                                                value);
                      });
  }

  bool canUsesBeRemoved(Operation *op, const MemorySlot &slot, const Uses &uses,
                        SmallVectorImpl<OpOperand *> &more,
                        const DataLayout &) const {
    return getAccess(op, slot) &&
           Promotion(op, &slot, &uses)
               .canRemove(model->userData, model->canRemoveUses, more);
  }

  DeletionKind removeBlockingUses(Operation *op, const MemorySlot &slot,
                                  const Uses &uses, OpBuilder &builder,
                                  Value reaching, const DataLayout &) const {
    Promotion promotion(op, &slot, &uses, reaching);
    auto remove = [&](MlirRewriterBase rewriter, bool *erase) -> Error {
      if (model->removeUses)
        return adopt(model->removeUses(model->userData, wrap(op),
                                       wrap(&promotion), rewriter, erase));
      if (op->getNumResults() == 1 && reaching && loadsFrom(op, slot))
        return adopt(graftRewriterReplaceAllUses(
            rewriter, wrap(op->getResult(0)), wrap(reaching)));
      return nullptr;
    };
    return rewriteUser(op, "removeUses", builder, promotion.getBlockingValues(),
                       /*erase=*/true, remove, [&](OpResult result) {
                         return promotion.willGo(model->userData,
                                                 model->canRemoveUses, result);
                       });
  }

  const GraftPromotableAccessModel *model = nullptr;
};

struct UserModel
    : PromotableOpInterface::ExternalModel<UserModel, PromotableOpInterface> {
  bool canUsesBeRemoved(Operation *op, const Uses &uses,
                        SmallVectorImpl<OpOperand *> &more,
                        const DataLayout &) const {
    return Promotion(op, nullptr, &uses)
        .canRemove(model->userData, model->canRemoveUses, more);
  }

  DeletionKind removeBlockingUses(Operation *op, const Uses &uses,
                                  OpBuilder &builder) const {
    Promotion promotion(op, nullptr, &uses);
    auto remove = [&](MlirRewriterBase rewriter, bool *erase) {
      return model->removeUses
                 ? adopt(model->removeUses(model->userData, wrap(op),
                                           wrap(&promotion), rewriter, erase))
                 : nullptr;
    };
    return rewriteUser(op, "removeUses", builder, promotion.getBlockingValues(),
                       /*erase=*/true, remove, [&](OpResult result) {
                         return promotion.willGo(model->userData,
                                                 model->canRemoveUses, result);
                       });
  }

  const GraftPromotableUserModel *model = nullptr;
};

using AllocationAspect =
    PlainAspect<AllocationModel, GraftPromotableAllocationModel, allocation,
                loadPoison>;
using AccessAspect =
    PlainAspect<AccessModel, GraftPromotableAccessModel, memoryOp, loadPoison>;
using UserAspect =
    PlainAspect<UserModel, GraftPromotableUserModel, user, loadPoison>;
} // namespace

GraftMemorySlot graftPromotionGetSlot(GraftPromotion promotion) {
  Promotion *self = unwrap(promotion);
  return wrap(self && self->slot ? &*self->slot : nullptr);
}

intptr_t graftPromotionGetNumBlockingUses(GraftPromotion promotion) {
  return promotion.ptr
             ? static_cast<intptr_t>(unwrap(promotion)->blocking.size())
             : 0;
}

intptr_t graftPromotionGetBlockingUse(GraftPromotion promotion,
                                      intptr_t index) {
  return isIndexInto(index, graftPromotionGetNumBlockingUses(promotion))
             ? unwrap(promotion)->blocking[index]
             : -1;
}

MlirValue graftPromotionGetReachingDefinition(GraftPromotion promotion) {
  return wrap(promotion.ptr ? unwrap(promotion)->reaching : Value());
}

void graftPromotionBlockResult(GraftPromotion promotion, MlirValue result) {
  Promotion *self = unwrap(promotion);
  if (self && result.ptr && unwrap(result).getDefiningOp() == self->op)
    self->blockedResults.insert(unwrap(result));
  else if (self)
    self->mistake.record(
        wrongAnswer("it blocked a value that is no result of the op"));
}

GraftInterface graftInterfaceGetPromotableAllocation() {
  return allocation.toHandle();
}

GraftInterface graftInterfaceGetPromotableAccess() {
  return memoryOp.toHandle();
}

GraftInterface graftInterfaceGetPromotableUser() { return user.toHandle(); }

void graftOpDefinitionAddPromotableAllocation(
    GraftOpDefinition op, const GraftPromotableAllocationModel *model) {
  AllocationAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.getSlots, "'getSlots'");
  });
}

void graftOpDefinitionAddPromotableAccess(
    GraftOpDefinition op, const GraftPromotableAccessModel *model) {
  AccessAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.getAccess && given.canRemoveUses,
                           "'getAccess' and 'canRemoveUses'");
  });
}

void graftOpDefinitionAddPromotableUser(GraftOpDefinition op,
                                        const GraftPromotableUserModel *model) {
  UserAspect::add(op, model);
}
