// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "mlir-graft/Interfaces/Sroa.h"
#include "Interfaces/MemorySlot.h"
#include "Runtime/Poison.h"
#include "Runtime/TentativeBuilder.h"
#include "Support/Lists.h"

using namespace graft;

namespace {
using Subslots = DenseMap<Attribute, MemorySlot>;

/// What a `GraftDestructuring` points to.
struct Destructuring {
  /// Runs a callback that answers yes or no, and hands on what it requires.
  bool ask(StringRef name, void *userData,
           decltype(GraftSafeAccessModel::isSafe) callback,
           SmallVectorImpl<MemorySlot> &mustBeSafe);

  Operation *op;
  SlotView slot;
  const Subslots *subslots = nullptr;
  SmallVector<Attribute, 1> usedKeys;
  SmallVector<MemorySlot, 1> required;
  FirstError mistake;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftDestructuring, Destructuring)

bool Destructuring::ask(StringRef name, void *userData,
                        decltype(GraftSafeAccessModel::isSafe) callback,
                        SmallVectorImpl<MemorySlot> &mustBeSafe) {
  bool answer = false;
  if (failed(check(op, name,
                   adopt(callback(userData, wrap(op), wrap(this), &answer)))) ||
      failed(check(op, name, std::move(mistake.error))) || !answer)
    return false;
  llvm::append_range(mustBeSafe, required);
  return true;
}

namespace {
constexpr Interface allocation = {
    "DestructurableAllocationOpInterface",
    DestructurableAllocationOpInterface::getInterfaceID};
constexpr Interface accessor = {
    "DestructurableAccessorOpInterface",
    DestructurableAccessorOpInterface::getInterfaceID};
constexpr Interface safeAccess = {
    "SafeMemorySlotAccessOpInterface",
    SafeMemorySlotAccessOpInterface::getInterfaceID};

struct AllocationModel
    : DestructurableAllocationOpInterface::FallbackModel<AllocationModel> {
  SmallVector<DestructurableMemorySlot>
  getDestructurableSlots(Operation *op) const {
    SmallVector<DestructurableMemorySlot> slots;
    for (SlotView &view : askSlots(op, model->userData, model->getSlots)) {
      if (auto type = dyn_cast<DestructurableTypeInterface>(view.slot.elemType);
          type && view.added.empty())
        view.added =
            type.getSubelementIndexMap().value_or(DenseMap<Attribute, Type>());
      if (!view.added.empty())
        slots.push_back({view.slot, std::move(view.added)});
    }
    return slots;
  }

  Subslots destructure(
      Operation *op, const DestructurableMemorySlot &slot,
      const SmallPtrSetImpl<Attribute> &usedKeys, OpBuilder &builder,
      SmallVectorImpl<DestructurableAllocationOpInterface> &allocators) const {
    if (isa<OpResult>(slot.ptr))
      builder.setInsertionPointAfter(op);
    SlotView view(slot);
    Subslots subslots;
    for (Attribute key : usedKeys) {
      TentativeBuilder tentative(builder);
      tentative.pin(op);
      MlirValue answer = {nullptr};
      bool isBuilt =
          succeeded(GRAFT_CALL(op, model, buildElement, wrap(op), wrap(&view),
                               wrap(key), tentative.handle(), &answer)) &&
          succeeded(tentative.checkBuilt(op, "buildElement")) &&
          succeeded(check(op, "buildElement",
                          checkElement(unwrap(answer), tentative.getBuilt())));
      if (isBuilt)
        tentative.commit();
      Value pointer =
          isBuilt ? unwrap(answer)
                  : buildPoison(builder, op->getLoc(), slot.ptr.getType());
      subslots[key] = {pointer, view.getElementType(key)};
      if (auto allocator =
              pointer.getDefiningOp<DestructurableAllocationOpInterface>())
        allocators.push_back(allocator);
    }
    return subslots;
  }

  static Error checkElement(Value pointer, ArrayRef<Operation *> built) {
    return pointer && llvm::is_contained(built, pointer.getDefiningOp())
               ? nullptr
               : wrongAnswer("its pointer is no result of an op that it built");
  }

  std::optional<DestructurableAllocationOpInterface>
  handleDestructuringComplete(Operation *op,
                              const DestructurableMemorySlot &slot,
                              OpBuilder &builder) const {
    if (Operation *next =
            completeSlot(op, allocation.getId(), SlotView(slot), builder,
                         model->userData, model->complete))
      return cast<DestructurableAllocationOpInterface>(next);
    return std::nullopt;
  }

  const GraftDestructurableAllocationModel *model = nullptr;
};

struct AccessorModel
    : DestructurableAccessorOpInterface::FallbackModel<AccessorModel> {
  bool canRewire(Operation *op, const DestructurableMemorySlot &slot,
                 SmallPtrSetImpl<Attribute> &usedKeys,
                 SmallVectorImpl<MemorySlot> &mustBeSafe,
                 const DataLayout &) const {
    Destructuring destructuring = {op, SlotView(slot)};
    bool isRewirable = destructuring.ask("canRewire", model->userData,
                                         model->canRewire, mustBeSafe);
    if (isRewirable)
      usedKeys.insert_range(destructuring.usedKeys);
    return isRewirable;
  }

  DeletionKind rewire(Operation *op, const DestructurableMemorySlot &slot,
                      Subslots &subslots, OpBuilder &builder,
                      const DataLayout &) const {
    Destructuring destructuring = {op, SlotView(slot), &subslots};
    auto run = [&](MlirRewriterBase rewriter, bool *erase) {
      return adopt(model->rewire(model->userData, wrap(op),
                                 wrap(&destructuring), rewriter, erase));
    };
    return rewriteUser(op, "rewire", builder, slot.ptr, /*erase=*/false, run,
                       [](OpResult) { return false; });
  }

  const GraftDestructurableAccessorModel *model = nullptr;
};

struct SafeAccessModel
    : SafeMemorySlotAccessOpInterface::FallbackModel<SafeAccessModel> {
  LogicalResult ensureOnlySafeAccesses(Operation *op, const MemorySlot &slot,
                                       SmallVectorImpl<MemorySlot> &mustBeSafe,
                                       const DataLayout &) const {
    return success(Destructuring{op, SlotView(slot)}.ask(
        "isSafe", model->userData, model->isSafe, mustBeSafe));
  }

  const GraftSafeAccessModel *model = nullptr;
};

using AllocationAspect =
    PlainAspect<AllocationModel, GraftDestructurableAllocationModel, allocation,
                loadPoison>;
using AccessorAspect =
    PlainAspect<AccessorModel, GraftDestructurableAccessorModel, accessor,
                loadPoison>;
using SafeAccessAspect =
    PlainAspect<SafeAccessModel, GraftSafeAccessModel, safeAccess>;
} // namespace

GraftMemorySlot graftDestructuringGetSlot(GraftDestructuring destructuring) {
  return wrap(destructuring.ptr ? &unwrap(destructuring)->slot : nullptr);
}

void graftDestructuringUseElement(GraftDestructuring destructuring,
                                  MlirAttribute key) {
  Destructuring *self = unwrap(destructuring);
  if (self && self->slot.getElementType(unwrap(key)))
    self->usedKeys.push_back(unwrap(key));
  else if (self)
    self->mistake.record(wrongAnswer("it uses an element that the slot lacks"));
}

void graftDestructuringRequireSafeUse(GraftDestructuring destructuring,
                                      MlirValue pointer, MlirType type) {
  Destructuring *self = unwrap(destructuring);
  if (self && pointer.ptr && unwrap(pointer).getDefiningOp() == self->op &&
      !checkAnswer(unwrap(type), self->op->getContext()))
    self->required.push_back({unwrap(pointer), unwrap(type)});
  else if (self)
    self->mistake.record(
        wrongAnswer("a safe use needs a result of the op, and a type"));
}

MlirValue graftDestructuringGetElementPointer(GraftDestructuring destructuring,
                                              MlirAttribute key) {
  const Destructuring *self = unwrap(destructuring);
  return wrap(self && self->subslots && key.ptr
                  ? self->subslots->lookup(unwrap(key)).ptr
                  : Value());
}

GraftInterface graftInterfaceGetDestructurableAllocation() {
  return allocation.toHandle();
}

GraftInterface graftInterfaceGetDestructurableAccessor() {
  return accessor.toHandle();
}

GraftInterface graftInterfaceGetSafeAccess() { return safeAccess.toHandle(); }

void graftOpDefinitionAddDestructurableAllocation(
    GraftOpDefinition op, const GraftDestructurableAllocationModel *model) {
  AllocationAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.getSlots && given.buildElement,
                           "'getSlots' and 'buildElement'");
  });
}

void graftOpDefinitionAddDestructurableAccessor(
    GraftOpDefinition op, const GraftDestructurableAccessorModel *model) {
  AccessorAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.canRewire && given.rewire,
                           "'canRewire' and 'rewire'");
  });
}

void graftOpDefinitionAddSafeAccess(GraftOpDefinition op,
                                    const GraftSafeAccessModel *model) {
  SafeAccessAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.isSafe, "'isSafe'");
  });
}
