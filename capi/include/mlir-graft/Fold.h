// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Folding, constants, and turning a folded attribute back into an op.

#ifndef MLIR_GRAFT_FOLD_H
#define MLIR_GRAFT_FOLD_H

#include "mlir-graft/Builder.h"
#include "mlir-graft/Dialect.h"

GRAFT_BEGIN_DECLS

/// What a folder knows of its operands, and its answer. Left alone, it
/// declines.
GRAFT_DEFINE_HANDLE(GraftFold);

/// The constant value of an operand, by its declared name or by position, or
/// null. It may be known where no constant op defines the operand. A name that
/// the op does not declare fails the callback.
GRAFT_API MlirAttribute graftFoldGetConstant(GraftFold fold,
                                             MlirStringRef operand);
GRAFT_API MlirAttribute graftFoldGetConstantAt(GraftFold fold, intptr_t index);

/// Replaces the next result. A folder replaces all of them or none. A value of
/// another type fails the callback, as does a number of another type for a
/// result of a builtin type.
GRAFT_API void graftFoldAppendValue(GraftFold fold, MlirValue value);
GRAFT_API void graftFoldAppendConstant(GraftFold fold, MlirAttribute constant);

/// These fold in place, instead of replacing results. They take effect once the
/// callback has succeeded. A null attribute is removed. `sccp` cannot undo the
/// adding of an inherent attribute, so only the greedy driver takes such a
/// fold.
GRAFT_API void graftFoldSetOperand(GraftFold fold, intptr_t index,
                                   MlirValue value);
GRAFT_API void graftFoldSetAttribute(GraftFold fold, MlirStringRef name,
                                     MlirAttribute attribute);

typedef struct GraftFoldModel {
  GRAFT_MODEL_HEADER;
  /// Required. It must not change the IR itself. For a ConstantLike op it must
  /// give a constant.
  GraftError (*fold)(void *userData, MlirOperation op, GraftFold fold);
} GraftFoldModel;

GRAFT_API void graftOpDefinitionSetFolder(GraftOpDefinition op,
                                          const GraftFoldModel *model);

/// Makes the op ConstantLike, with the declared `attribute` as its value, and
/// no callback.
GRAFT_API void graftOpDefinitionSetConstantValue(GraftOpDefinition op,
                                                 MlirStringRef attribute);

typedef struct GraftMaterializerModel {
  GRAFT_MODEL_HEADER;
  /// Required. Builds one ConstantLike op that has `value` and `type`, and sets
  /// `*result` to its result. It declines by leaving that null.
  GraftError (*materialize)(void *userData, MlirRewriterBase builder,
                            MlirLocation location, MlirAttribute value,
                            MlirType type, MlirValue *result);
} GraftMaterializerModel;

/// Without a materializer, the dialect's ops do not fold to constants. What the
/// model declines becomes an `arith.constant` or a `ub.poison` if it can. With
/// a null `model`, that is all.
GRAFT_API void graftDialectSetMaterializer(GraftDialect dialect,
                                           const GraftMaterializerModel *model);

/// What `op` would fold to if its operands were `constants`, of which one that
/// is not known is null. It changes nothing. If the op folds, each result gets
/// an entry in both lists: a constant and a null value, or a null constant and
/// an older value. Otherwise nothing is appended.
GRAFT_API GraftError graftOperationEvaluate(MlirOperation op,
                                            GraftAttributeList constants,
                                            GraftAttributeList folded,
                                            GraftValueList forwarded);

/// Builds an op that has the value `constant` and the type of `like`, at its
/// location. It asks the dialect that defines `like`, then those of the type
/// and the constant, then `arith`, `complex` and `func` if they are loaded.
/// `*result` is null if all decline.
GRAFT_API GraftError graftBuildConstantLike(MlirRewriterBase builder,
                                            MlirValue like,
                                            MlirAttribute constant,
                                            MlirValue *result);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_FOLD_H
