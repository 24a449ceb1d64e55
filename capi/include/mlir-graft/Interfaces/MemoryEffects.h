// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// MemoryEffectOpInterface and RecursiveMemoryEffects. An op that declares
/// nothing here has unknown effects. Declared effects, a model and recursive
/// effects add up, and together are all that the op itself does. Declared
/// effects without a model imply recursive ones.

#ifndef MLIR_GRAFT_INTERFACES_MEMORYEFFECTS_H
#define MLIR_GRAFT_INTERFACES_MEMORYEFFECTS_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

typedef int32_t GraftEffectKind;
enum {
  GraftEffectAllocate = 0,
  GraftEffectFree = 1,
  GraftEffectRead = 2,
  GraftEffectWrite = 3,
};

/// What an effect acts on. It lives as long as the process.
GRAFT_DEFINE_HANDLE(GraftResource);

GRAFT_API GraftResource graftResourceGetDefault(void);
GRAFT_API GraftResource graftResourceGetAutomaticAllocationScope(void);

/// The custom resource of this name, the same for every caller. Null for an
/// empty name. This takes a lock: keep the result.
GRAFT_API GraftResource graftResourceGet(MlirStringRef name);
GRAFT_API MlirStringRef graftResourceGetName(GraftResource resource);

/// The sink of an effects callback, and the answer of a query.
GRAFT_DEFINE_HANDLE(GraftEffectList);

/// One effect of a list. It lives until the list next grows.
GRAFT_DEFINE_HANDLE(GraftEffect);

GRAFT_API GraftEffectList graftEffectListCreate(void);
GRAFT_API void graftEffectListDestroy(GraftEffectList list);

/// Adds an effect on no value in particular, on the default resource, at stage
/// 0. The setters below refine it.
GRAFT_API GraftEffect graftEffectListAdd(GraftEffectList list,
                                         GraftEffectKind kind);

/// `value` is an operand or a result of the op, or an argument of a block in
/// one of its regions. Anything else fails the callback.
GRAFT_API void graftEffectSetValue(GraftEffect effect, MlirValue value);
/// Names an operand by position, which matters if a value is passed twice.
GRAFT_API void graftEffectSetOperand(GraftEffect effect, intptr_t index);
GRAFT_API void graftEffectSetSymbol(GraftEffect effect,
                                    MlirAttribute symbolRef);
GRAFT_API void graftEffectSetResource(GraftEffect effect,
                                      GraftResource resource);
/// An op's effects happen in the order of their stages.
GRAFT_API void graftEffectSetStage(GraftEffect effect, int32_t stage);
/// Says that the effect covers the whole of its value.
GRAFT_API void graftEffectSetOnFullRegion(GraftEffect effect, bool full);

GRAFT_API intptr_t graftEffectListGetSize(GraftEffectList list);
/// Null if `index` is out of range.
GRAFT_API GraftEffect graftEffectListGet(GraftEffectList list, intptr_t index);

/// -1 for a null effect.
GRAFT_API GraftEffectKind graftEffectGetKind(GraftEffect effect);
/// Null if the effect is not on a value; likewise for the symbol.
GRAFT_API MlirValue graftEffectGetValue(GraftEffect effect);
GRAFT_API MlirAttribute graftEffectGetSymbol(GraftEffect effect);
GRAFT_API GraftResource graftEffectGetResource(GraftEffect effect);
GRAFT_API int32_t graftEffectGetStage(GraftEffect effect);
GRAFT_API bool graftEffectIsOnFullRegion(GraftEffect effect);

typedef struct GraftMemoryEffectsModel {
  GRAFT_MODEL_HEADER;
  /// Required. Adding nothing says that this op has no effect.
  GraftError (*getEffects)(void *userData, MlirOperation op,
                           GraftEffectList effects);
} GraftMemoryEffectsModel;

GRAFT_API GraftInterface graftInterfaceGetMemoryEffects(void);

GRAFT_API void
graftOpDefinitionAddMemoryEffects(GraftOpDefinition op,
                                  const GraftMemoryEffectsModel *model);

/// Declares an effect that every instance has, with no callback. `target`
/// names an operand, a result or a symbol attribute, or is empty; an extension
/// can only leave it empty. A null `resource` is the default one.
GRAFT_API void graftOpDefinitionAddEffect(GraftOpDefinition op,
                                          GraftEffectKind kind,
                                          MlirStringRef target,
                                          GraftResource resource);

/// `NoMemoryEffect`.
GRAFT_API void graftOpDefinitionAddNoMemoryEffect(GraftOpDefinition op);

/// `RecursiveMemoryEffects`: the op has the effects of the ops in its regions.
GRAFT_API void graftOpDefinitionAddRecursiveMemoryEffects(GraftOpDefinition op);

/// `Pure`: no memory effect, and always speculatable.
GRAFT_API void graftOpDefinitionAddPure(GraftOpDefinition op);

/// Fills `effects` with the op's own. Fails with `GraftErrorUnsupported` if it
/// does not have the interface.
GRAFT_API GraftError graftOperationGetEffects(MlirOperation op,
                                              GraftEffectList effects);

/// Fills `effects` with the op's, and with those of nested ops where it has
/// recursive effects. Sets `*known` to false, and leaves the list empty, if
/// some are unknown.
GRAFT_API GraftError graftOperationGetEffectsRecursively(
    MlirOperation op, GraftEffectList effects, bool *known);

/// The answers that passes use, for any op.
GRAFT_API GraftError graftOperationIsMemoryEffectFree(MlirOperation op,
                                                      bool *isFree);
GRAFT_API GraftError graftOperationWouldBeTriviallyDead(MlirOperation op,
                                                        bool *dead);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_MEMORYEFFECTS_H
