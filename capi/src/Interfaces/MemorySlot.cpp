// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interfaces/MemorySlot.h"
#include "Definition/KindDefinition.h"
#include "Runtime/Poison.h"
#include "Runtime/TentativeBuilder.h"
#include "Support/Lists.h"

using namespace graft;

GRAFT_DEFINE_WRAPPERS(GraftMemorySlots, std::deque<SlotView>)

MlirValue graftMemorySlotGetPointer(GraftMemorySlot slot) {
  return wrap(slot.ptr ? unwrap(slot)->slot.ptr : Value());
}

MlirType graftMemorySlotGetType(GraftMemorySlot slot) {
  return wrap(slot.ptr ? unwrap(slot)->slot.elemType : Type());
}

MlirType graftMemorySlotGetElementType(GraftMemorySlot slot,
                                       MlirAttribute key) {
  return wrap(slot.ptr ? unwrap(slot)->getElementType(unwrap(key)) : Type());
}

void graftMemorySlotAddElement(GraftMemorySlot slot, MlirAttribute key,
                               MlirType type) {
  SlotView *self = unwrap(slot);
  if (!self || !self->slot.elemType)
    return;
  MLIRContext *context = self->slot.elemType.getContext();
  self->mistake.record(checkAnswer(unwrap(key), context));
  self->mistake.record(checkAnswer(unwrap(type), context));
  if (!self->mistake.error &&
      !self->added.try_emplace(unwrap(key), unwrap(type)).second)
    self->mistake.record(
        wrongAnswer("it gave two elements the key {0}", unwrap(key)));
}

GraftMemorySlot graftMemorySlotsAdd(GraftMemorySlots slots, MlirValue pointer,
                                    MlirType type) {
  return wrap(slots.ptr ? &unwrap(slots)->emplace_back(
                              MemorySlot{unwrap(pointer), unwrap(type)})
                        : nullptr);
}

static Error checkSlot(SlotView &view, Operation *op) {
  auto argument = dyn_cast_if_present<BlockArgument>(view.slot.ptr);
  if (!view.slot.ptr || (argument ? argument.getOwner()->getParentOp()
                                  : view.slot.ptr.getDefiningOp()) != op)
    return wrongAnswer("a slot's pointer is not defined by the op");
  return view.mistake.error ? std::move(view.mistake.error)
                            : checkAnswer(view.slot.elemType, op->getContext());
}

std::deque<SlotView> graft::askSlots(Operation *op, void *userData,
                                     GraftError (*getSlots)(void *,
                                                            MlirOperation,
                                                            GraftMemorySlots)) {
  std::deque<SlotView> slots;
  Error error = adopt(getSlots(userData, wrap(op), wrap(&slots)));
  for (SlotView &slot : slots)
    if (!error)
      error = checkSlot(slot, op);
  if (failed(check(op, "getSlots", std::move(error))))
    slots.clear();
  return slots;
}

namespace {
/// Remembers the ops that a callback builds and does not erase again.
struct BuildLog final : RewriterBase::ForwardingListener {
  using ForwardingListener::ForwardingListener;

  void notifyOperationInserted(Operation *op,
                               OpBuilder::InsertPoint previous) override {
    if (!previous.isSet())
      built.insert(op);
    ForwardingListener::notifyOperationInserted(op, previous);
  }

  void notifyOperationErased(Operation *op) override {
    built.remove(op);
    ForwardingListener::notifyOperationErased(op);
  }

  SetVector<Operation *> built;
};
} // namespace

Operation *graft::completeSlot(Operation *op, TypeID allocation, SlotView slot,
                               OpBuilder &builder, void *userData,
                               CompleteCallback complete) {
  BuildLog log(builder.getListener());
  CallbackRewriter rewriter((OpBuilder(op, &log)));
  rewriter.pin(op);
  bool erase = true;
  if (complete && failed(check(op, "complete",
                               adopt(complete(userData, wrap(op), wrap(&slot),
                                              rewriter.handle(), &erase)))))
    return nullptr;

  // A slot that is still used would be taken up again, without end.
  Operation *next = slot.slot.ptr.use_empty() ? op : nullptr;
  if (erase && op->use_empty() && op->getNumRegions() == 0) {
    op->erase();
    next = nullptr;
  }
  for (Operation *built : log.built)
    if (built->getName().hasInterface(allocation))
      next = built;
  return next;
}

Value graft::buildValue(
    Operation *op, StringRef callback, OpBuilder &builder, Type type,
    function_ref<GraftError(MlirRewriterBase, MlirValue *)> build) {
  {
    TentativeBuilder tentative(builder);
    tentative.pin(op);
    MlirValue value = {nullptr};
    Error error = adopt(build(tentative.handle(), &value));
    if (!error)
      error = tentative.verifyChangedOps();
    if (succeeded(check(
            op, callback,
            error ? std::move(error)
                  : checkValues(unwrap(value), type, op->getContext())))) {
      tentative.commit();
      return unwrap(value);
    }
  }
  return buildPoison(builder, op->getLoc(), type);
}

DeletionKind
graft::rewriteUser(Operation *op, StringRef callback, OpBuilder &builder,
                   ArrayRef<Value> doomed, bool erase,
                   function_ref<Error(MlirRewriterBase, bool *)> rewrite,
                   function_ref<bool(OpResult)> willGo) {
  CallbackRewriter rewriter(builder);
  rewriter.pin(op);
  Error error = rewrite(rewriter.handle(), &erase);
  if (!error)
    error = rewriter.screenChanges();
  for (OpResult result : op->getResults())
    if (!error && erase && !result.use_empty() && !willGo(result))
      error =
          wrongAnswer("it would have the op erased while result #{0} is used",
                      result.getResultNumber());
  if (!error && erase)
    return DeletionKind::Delete;
  for (OpOperand &operand : op->getOpOperands()) {
    if (!llvm::is_contained(doomed, operand.get()))
      continue;
    if (!error)
      error =
          wrongAnswer("the op stays, and its operand #{0} still uses the slot",
                      operand.getOperandNumber());
    OpBuilder before(op);
    operand.set(buildPoison(before, op->getLoc(), operand.get().getType()));
  }
  (void)check(op, callback, std::move(error));
  return DeletionKind::Keep;
}

namespace {
struct DestructurableModel
    : DestructurableTypeInterface::FallbackModel<DestructurableModel> {
  std::optional<DenseMap<Attribute, Type>>
  getSubelementIndexMap(Type type) const {
    CallbackSite site = getSite(type);
    SlotView slot(MemorySlot{nullptr, type});
    if (failed(GRAFT_CALL(site, model, getElements, wrap(&slot))) ||
        failed(check(site, "getElements", std::move(slot.mistake.error))) ||
        slot.added.empty())
      return std::nullopt;
    return std::move(slot.added);
  }

  Type getTypeAtIndex(Type type, Attribute key) const {
    auto elements = getSubelementIndexMap(type);
    return elements ? elements->lookup(key) : Type();
  }

  const GraftDestructurableTypeModel *model = nullptr;
};
} // namespace

void graftKindDefinitionAddDestructurableType(
    GraftKindDefinition kind, const GraftDestructurableTypeModel *model) {
  static constexpr Interface destructurable = {
      "DestructurableTypeInterface",
      DestructurableTypeInterface::getInterfaceID, nullptr, GraftSubjectType};
  addKindModel<DestructurableModel>(
      kind, destructurable, model,
      [](const KindDefinition &self, const auto &given) {
        return self.isType
                   ? requireCallback(given.getElements, "'getElements'")
                   : invalidDefinition("only a type can be destructured");
      });
}
