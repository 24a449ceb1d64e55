// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_INTERFACES_EFFECTS_H
#define GRAFT_INTERFACES_EFFECTS_H

#include "Support/Error.h"
#include "mlir-graft/Interfaces/MemoryEffects.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

namespace graft {

using EffectInstances = SmallVectorImpl<MemoryEffects::EffectInstance>;

/// MLIR's own instance of the default resource.
SideEffects::Resource *getDefaultResource();

/// Finds the first operand of an op that has a value, in constant time.
class OperandFinder {
public:
  explicit OperandFinder(Operation *op) : op(op) {}
  OpOperand *find(Value value);

private:
  Operation *op;
  DenseMap<Value, OpOperand *> firstUses;
};

/// What a `GraftEffect` points to.
struct Effect {
  explicit Effect(GraftEffectKind kind) : kind(kind) {}
  explicit Effect(const MemoryEffects::EffectInstance &instance);

  /// Adds this as an effect of `op`, or says why it cannot be one.
  Error appendTo(EffectInstances &instances, Operation *op) const;
  Error appendTo(EffectInstances &instances, Operation *op,
                 OperandFinder &operands) const;

  GraftEffectKind kind;
  /// At most one of these three is set. A null handle counts as set.
  std::optional<Value> value;
  std::optional<intptr_t> operand;
  std::optional<Attribute> symbol;
  SideEffects::Resource *resource = getDefaultResource();
  int32_t stage = 0;
  bool isOnFullRegion = false;
};

using EffectList = SmallVector<Effect, 4>;

bool isKnownEffect(GraftEffectKind kind);

/// The cautious answer: every effect, on anything.
void appendAllEffects(EffectInstances &instances);

} // namespace graft

GRAFT_DEFINE_WRAPPERS(GraftResource, mlir::SideEffects::Resource)
GRAFT_DEFINE_WRAPPERS(GraftEffect, graft::Effect)
GRAFT_DEFINE_WRAPPERS(GraftEffectList, graft::EffectList)

#endif // GRAFT_INTERFACES_EFFECTS_H
