// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interfaces/Cautious.h"
#include "Interfaces/Effects.h"
#include "Registration/Interface.h"
#include "Registration/OpView.h"
#include "mlir-graft/Interfaces/Speculation.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "llvm/Support/JSON.h"

using namespace graft;

namespace {
constexpr Interface memoryEffects = {"MemoryEffectOpInterface",
                                     MemoryEffectOpInterface::getInterfaceID};

/// An effect that every instance of an op has.
struct DeclaredEffect {
  /// Finds `target` among the parts of `op`.
  Error resolve(const OpDefinition &op);
  void appendTo(EffectInstances &instances, Operation *op) const;

  Effect effect;
  std::string target;
  enum class On : uint8_t { Nothing, Operand, Result, Symbol } on = On::Nothing;
  unsigned index = 0;
};

struct EffectsAspect
    : ModelAspect<EffectsAspect, GraftMemoryEffectsModel, memoryEffects> {
  Error imply(OpDefinition &op) override;
  Error checkAttachable(RegisteredOperationName op) const override;
  void install(Installer &installer) const override;
  void describe(llvm::json::Object &op) const override;

  std::vector<DeclaredEffect> declared;
  bool hasNoEffect = false;
  bool isRecursive = false;
  /// Set where the trait cannot be added, and the model stands in for it.
  bool collectsNested = false;
};

struct EffectsModel : MemoryEffectOpInterface::FallbackModel<EffectsModel> {
  void getEffects(Operation *op, EffectInstances &instances) const;

  /// Null for an op that declares no effects of its own.
  const EffectsAspect *aspect = nullptr;
  bool hidesFromInliner = false;
};
} // namespace

Error DeclaredEffect::resolve(const OpDefinition &op) {
  if (target.empty())
    return nullptr;
  if (op.isAttachment)
    return invalidDefinition(
        "an attached effect cannot name '{0}'; use a model", target);
  auto found = [&](On kind, std::optional<unsigned> position) {
    on = kind;
    index = position.value_or(0);
    return position.has_value();
  };
  if (found(On::Operand, op.findPart(GraftPartOperand, target)) ||
      found(On::Result, op.findPart(GraftPartResult, target)) ||
      (found(On::Symbol, op.findAttribute(target)) &&
       llvm::is_contained(
           {GraftAttributeSymbolRef, GraftAttributeFlatSymbolRef},
           op.attributes[index].constraint.getKind())))
    return nullptr;
  return invalidDefinition(
      "an effect is on '{0}', which is no operand, result or "
      "symbol reference of the op{1}",
      target, op.suggest({GraftPartOperand, GraftPartResult}, target));
}

void DeclaredEffect::appendTo(EffectInstances &instances, Operation *op) const {
  if (on == On::Nothing) {
    effect.appendTo(instances, op);
    return;
  }
  const DefinedOp &defined = *DefinedOp::lookup(op->getName());
  Effect instance = effect;
  if (on == On::Symbol) {
    instance.symbol =
        defined.layout.getAttributes(op->getPropertiesStorage())[index];
    if (*instance.symbol && instance.appendTo(instances, op))
      appendAllEffects(instances);
    return;
  }
  std::optional<Span> span =
      locatePart(defined, op,
                 on == On::Operand ? GraftPartOperand : GraftPartResult, index);
  if (!span)
    return appendAllEffects(instances);
  for (size_t position : llvm::seq(span->start, span->end())) {
    if (on == On::Operand)
      instance.operand = position;
    else
      instance.value = op->getResult(position);
    instance.appendTo(instances, op);
  }
}

Error EffectsAspect::imply(OpDefinition &op) {
  if (hasNoEffect && (model || !declared.empty()))
    return invalidDefinition(
        "it has both memory effects and NoMemoryEffect, which Pure includes");
  for (DeclaredEffect &effect : declared)
    if (Error error = effect.resolve(op))
      return error;
  collectsNested = isRecursive && op.isAttachment;
  // A list of effects is about the op's own parts, and silent on its regions.
  isRecursive |= !declared.empty() && !model && !op.regions().empty();
  if (isRecursive)
    op.impliedTraits.push_back(
        TypeID::get<OpTrait::HasRecursiveMemoryEffects>());
  return nullptr;
}

Error EffectsAspect::checkAttachable(RegisteredOperationName op) const {
  if (isRecursive && op.hasTrait<OpTrait::HasRecursiveMemoryEffects>())
    return makeError(GraftErrorAlreadyExists,
                     "it already has RecursiveMemoryEffects");
  return nullptr;
}

void EffectsAspect::install(Installer &installer) const {
  if (model || hasNoEffect || collectsNested || !declared.empty())
    installer.attach<EffectsModel>().aspect = this;
}

void EffectsAspect::describe(llvm::json::Object &op) const {
  if (hasNoEffect)
    op.getArray("traits")->push_back("NoMemoryEffect");
  if (isRecursive)
    op.getArray("traits")->push_back("RecursiveMemoryEffects");
  static_assert(GraftEffectAllocate == 0 && GraftEffectFree == 1 &&
                GraftEffectRead == 2 && GraftEffectWrite == 3);
  static constexpr StringLiteral kinds[] = {"Allocate", "Free", "Read",
                                            "Write"};
  for (const DeclaredEffect &each : declared)
    op.getArray("effects")->push_back(llvm::json::Object{
        {"kind", kinds[each.effect.kind]},
        {"target", each.target},
        {"resource", each.effect.resource->getName().str()}});
}

static LogicalResult askModel(const GraftMemoryEffectsModel *model,
                              Operation *op, EffectInstances &instances) {
  EffectList effects;
  if (failed(GRAFT_CALL(op, model, getEffects, wrap(op), wrap(&effects))))
    return failure();
  OperandFinder operands(op);
  for (const Effect &effect : effects)
    if (failed(
            check(op, "getEffects", effect.appendTo(instances, op, operands))))
      return failure();
  return success();
}

static LogicalResult collectNested(Operation *op, EffectInstances &instances) {
  for (Region &region : op->getRegions()) {
    for (Operation &nested : region.getOps()) {
      auto effects = getEffectsRecursively(&nested);
      if (!effects)
        return failure();
      llvm::append_range(instances, *effects);
    }
  }
  return success();
}

void EffectsModel::getEffects(Operation *op, EffectInstances &instances) const {
  if (LLVM_UNLIKELY(hidesFromInliner) && isInPass("inline", op->getContext()))
    return appendAllEffects(instances);
  for (const DeclaredEffect &effect : aspect->declared)
    effect.appendTo(instances, op);
  if ((aspect->model && failed(askModel(aspect->model.get(), op, instances))) ||
      (aspect->collectsNested && failed(collectNested(op, instances))))
    appendAllEffects(instances);
}

void graft::addCautiousEffects(Installer &installer) {
  OperationName name = installer.name;
  if (!isWithheld<CallableOpInterface>(name))
    return;
  static EffectsModel unknown = [] {
    EffectsModel model;
    model.hidesFromInliner = true;
    return model;
  }();
  if (auto *own = name.getInterface<MemoryEffectOpInterface>())
    static_cast<EffectsModel *>(own)->hidesFromInliner = true;
  else
    installer.defined->fallbacks.push_back(
        {MemoryEffectOpInterface::getInterfaceID(),
         static_cast<MemoryEffectOpInterface::Concept *>(&unknown), "inline"});
}

GraftInterface graftInterfaceGetMemoryEffects() {
  return memoryEffects.toHandle();
}

void graftOpDefinitionAddMemoryEffects(GraftOpDefinition op,
                                       const GraftMemoryEffectsModel *model) {
  EffectsAspect::add(op, model, [](const auto &given) {
    return requireCallback(given.getEffects, "'getEffects'");
  });
}

void graftOpDefinitionAddEffect(GraftOpDefinition op, GraftEffectKind kind,
                                MlirStringRef target, GraftResource resource) {
  declareModel(op, [&](OpDefinition &definition) -> Error {
    if (!isKnownEffect(kind))
      return invalidDefinition("unknown effect {0}", kind);
    Effect effect(kind);
    if (resource.ptr)
      effect.resource = unwrap(resource);
    definition.aspects.getOrAdd<EffectsAspect>().declared.push_back(
        {effect, toStringRef(target).str()});
    return nullptr;
  });
}

static void setFlag(GraftOpDefinition op, bool EffectsAspect::*flag) {
  declareModel(op, [&](OpDefinition &definition) -> Error {
    definition.aspects.getOrAdd<EffectsAspect>().*flag = true;
    return nullptr;
  });
}

void graftOpDefinitionAddNoMemoryEffect(GraftOpDefinition op) {
  setFlag(op, &EffectsAspect::hasNoEffect);
}

void graftOpDefinitionAddRecursiveMemoryEffects(GraftOpDefinition op) {
  setFlag(op, &EffectsAspect::isRecursive);
}

void graftOpDefinitionAddPure(GraftOpDefinition op) {
  graftOpDefinitionAddNoMemoryEffect(op);
  graftOpDefinitionSetSpeculatability(op, GraftSpeculatable);
}

static void copyInto(GraftEffectList list,
                     ArrayRef<MemoryEffects::EffectInstance> instances) {
  for (const MemoryEffects::EffectInstance &instance : instances)
    unwrap(list)->emplace_back(instance);
}

GraftError graftOperationGetEffects(MlirOperation op, GraftEffectList effects) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(effects.ptr);
  unwrap(effects)->clear();
  return query<MemoryEffectOpInterface>(
      op, memoryEffects, Reliance::Nested, [&](auto iface) {
        SmallVector<MemoryEffects::EffectInstance> instances;
        iface.getEffects(instances);
        copyInto(effects, instances);
      });
}

GraftError graftOperationGetEffectsRecursively(MlirOperation op,
                                               GraftEffectList effects,
                                               bool *known) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(effects.ptr);
  GRAFT_REQUIRE(known);
  unwrap(effects)->clear();
  *known = false;
  if (Error error = trust(unwrap(op), Reliance::Nested))
    return release(std::move(error));
  FailureScope scope(unwrap(op)->getContext());
  auto instances = getEffectsRecursively(unwrap(op));
  *known = instances && !scope.hasFailed();
  if (instances && *known)
    copyInto(effects, *instances);
  return scope.take();
}

GraftError graftOperationIsMemoryEffectFree(MlirOperation op, bool *isFree) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(isFree);
  return queryFlag(op, isFree, isMemoryEffectFree);
}

GraftError graftOperationWouldBeTriviallyDead(MlirOperation op, bool *dead) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(dead);
  return queryFlag(op, dead, wouldOpBeTriviallyDead);
}
