// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Relations between the types of an op's operands, results and typed
/// attributes.
///
/// One rule verifies the op, lets its syntax leave the target's type out, and
/// infers a result's type when the op is built. Rules may chain, and may run
/// both ways. A rule runs only once its sources meet their constraints.

#ifndef MLIR_GRAFT_TYPERULES_H
#define MLIR_GRAFT_TYPERULES_H

#include "mlir-graft/Lists.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

/// `AllTypesMatch`, of two or more declared names. Any of them gives the
/// others.
GRAFT_API void graftOpDefinitionAddAllTypesMatch(GraftOpDefinition op,
                                                 intptr_t count,
                                                 const MlirStringRef *names);

/// The types of a rule's sources. The lists are borrowed, and only to be read.
GRAFT_DEFINE_HANDLE(GraftTypeSources);

GRAFT_API MlirContext graftTypeSourcesGetContext(GraftTypeSources sources);

/// The types of the source at `index`: one, unless it is optional or variadic.
/// Null if `index` is out of range.
GRAFT_API GraftTypeList graftTypeSourcesGet(GraftTypeSources sources,
                                            intptr_t index);

/// The types of all the sources, one after another.
GRAFT_API GraftTypeList graftTypeSourcesGetAll(GraftTypeSources sources);

typedef struct GraftTypeRuleModel {
  GRAFT_MODEL_HEADER;
  /// Required. Appends a type for each value of the target. If the sources
  /// allow none, it appends nothing, and the op is invalid. It is not asked
  /// about an optional target that is absent.
  GraftError (*infer)(void *userData, GraftTypeSources sources,
                      GraftTypeList target);
  /// Asked only about unequal types. `*matches` starts as false.
  GraftError (*matches)(void *userData, MlirType inferred, MlirType actual,
                        bool *matches);
} GraftTypeRuleModel;

/// The type of `target`, an operand or a result, follows from those of `count`
/// sources. `summary` completes "failed to verify that ...".
GRAFT_API void
graftOpDefinitionAddInferTypesFrom(GraftOpDefinition op, MlirStringRef summary,
                                   intptr_t count, const MlirStringRef *sources,
                                   MlirStringRef target,
                                   const GraftTypeRuleModel *model);

/// `TypesMatchWith`: the same with one source.
GRAFT_API void
graftOpDefinitionAddTypesMatchWith(GraftOpDefinition op, MlirStringRef summary,
                                   MlirStringRef source, MlirStringRef target,
                                   const GraftTypeRuleModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_TYPERULES_H
