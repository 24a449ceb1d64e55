// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interfaces/Effects.h"
#include "Support/Lists.h"

using namespace graft;

bool graft::isKnownEffect(GraftEffectKind kind) {
  return kind >= GraftEffectAllocate && kind <= GraftEffectWrite;
}

static MemoryEffects::Effect *toMlir(GraftEffectKind kind) {
  static MemoryEffects::Effect *const effects[] = {
      MemoryEffects::Allocate::get(), MemoryEffects::Free::get(),
      MemoryEffects::Read::get(), MemoryEffects::Write::get()};
  return effects[kind];
}

void graft::appendAllEffects(EffectInstances &instances) {
  for (GraftEffectKind kind = GraftEffectAllocate; isKnownEffect(kind); ++kind)
    instances.emplace_back(toMlir(kind), getDefaultResource());
}

Effect::Effect(const MemoryEffects::EffectInstance &instance)
    : kind(GraftEffectAllocate), resource(instance.getResource()),
      stage(instance.getStage()),
      isOnFullRegion(instance.getEffectOnFullRegion()) {
  while (kind != GraftEffectWrite &&
         toMlir(kind)->getEffectID() != instance.getEffect()->getEffectID())
    ++kind;
  if (instance.getValue())
    value = instance.getValue();
  else if (instance.getSymbolRef())
    symbol = instance.getSymbolRef();
}

OpOperand *OperandFinder::find(Value value) {
  constexpr unsigned maxScanned = 16;
  if (op->getNumOperands() <= maxScanned) {
    auto *use = llvm::find_if(op->getOpOperands(), [&](OpOperand &operand) {
      return operand.get() == value;
    });
    return use == op->getOpOperands().end() ? nullptr : use;
  }
  if (firstUses.empty())
    for (OpOperand &use : op->getOpOperands())
      firstUses.try_emplace(use.get(), &use);
  return firstUses.lookup(value);
}

Error Effect::appendTo(EffectInstances &instances, Operation *op) const {
  OperandFinder operands(op);
  return appendTo(instances, op, operands);
}

Error Effect::appendTo(EffectInstances &instances, Operation *op,
                       OperandFinder &operands) const {
  if (!isKnownEffect(kind))
    return wrongAnswer("unknown effect {0}", kind);
  if (!resource)
    return wrongAnswer("an effect's resource is null");
  auto append = [&](auto... target) -> Error {
    instances.emplace_back(toMlir(kind), target..., stage, isOnFullRegion,
                           resource);
    return nullptr;
  };
  if (operand)
    return isIndexInto(*operand, op->getNumOperands())
               ? append(&op->getOpOperand(*operand))
               : wrongAnswer("an effect is on operand #{0}, which the op lacks",
                             *operand);
  if (symbol) {
    if (Error error = checkAnswer(*symbol, op->getContext()))
      return error;
    auto reference = dyn_cast<SymbolRefAttr>(*symbol);
    return reference ? append(reference)
                     : wrongAnswer(
                           "an effect is on {0}, which is no symbol reference",
                           *symbol);
  }
  if (!value)
    return append();

  if (auto result = dyn_cast_if_present<OpResult>(*value);
      result && result.getOwner() == op)
    return append(result);
  if (auto argument = dyn_cast_if_present<BlockArgument>(*value);
      argument && argument.getOwner()->getParentOp() == op)
    return append(argument);
  if (OpOperand *use = operands.find(*value))
    return append(use);
  return wrongAnswer("an effect is on a value that is not the op's");
}

GraftEffectList graftEffectListCreate() { return wrap(new EffectList()); }

void graftEffectListDestroy(GraftEffectList list) { delete unwrap(list); }

GraftEffect graftEffectListAdd(GraftEffectList list, GraftEffectKind kind) {
  return wrap(list.ptr ? &unwrap(list)->emplace_back(kind) : nullptr);
}

intptr_t graftEffectListGetSize(GraftEffectList list) {
  return list.ptr ? static_cast<intptr_t>(unwrap(list)->size()) : 0;
}

GraftEffect graftEffectListGet(GraftEffectList list, intptr_t index) {
  return wrap(isIndexInto(index, graftEffectListGetSize(list))
                  ? &(*unwrap(list))[index]
                  : nullptr);
}

/// The effect with its target cleared, or null.
static Effect *retarget(GraftEffect handle) {
  Effect *effect = unwrap(handle);
  if (effect) {
    effect->value.reset();
    effect->operand.reset();
    effect->symbol.reset();
  }
  return effect;
}

void graftEffectSetValue(GraftEffect effect, MlirValue value) {
  if (Effect *self = retarget(effect))
    self->value = unwrap(value);
}

void graftEffectSetOperand(GraftEffect effect, intptr_t index) {
  if (Effect *self = retarget(effect))
    self->operand = index;
}

void graftEffectSetSymbol(GraftEffect effect, MlirAttribute symbolRef) {
  if (Effect *self = retarget(effect))
    self->symbol = unwrap(symbolRef);
}

void graftEffectSetResource(GraftEffect effect, GraftResource resource) {
  if (Effect *self = unwrap(effect))
    self->resource = unwrap(resource);
}

void graftEffectSetStage(GraftEffect effect, int32_t stage) {
  if (Effect *self = unwrap(effect))
    self->stage = stage;
}

void graftEffectSetOnFullRegion(GraftEffect effect, bool full) {
  if (Effect *self = unwrap(effect))
    self->isOnFullRegion = full;
}

GraftEffectKind graftEffectGetKind(GraftEffect effect) {
  return effect.ptr ? unwrap(effect)->kind : -1;
}

MlirValue graftEffectGetValue(GraftEffect effect) {
  return wrap(effect.ptr ? unwrap(effect)->value.value_or(Value()) : Value());
}

MlirAttribute graftEffectGetSymbol(GraftEffect effect) {
  return wrap(effect.ptr ? unwrap(effect)->symbol.value_or(Attribute())
                         : Attribute());
}

GraftResource graftEffectGetResource(GraftEffect effect) {
  return wrap(effect.ptr ? unwrap(effect)->resource : nullptr);
}

int32_t graftEffectGetStage(GraftEffect effect) {
  return effect.ptr ? unwrap(effect)->stage : 0;
}

bool graftEffectIsOnFullRegion(GraftEffect effect) {
  return effect.ptr && unwrap(effect)->isOnFullRegion;
}
