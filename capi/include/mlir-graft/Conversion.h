// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Dialect conversion: lowering ops and their types. A type may become none,
/// one or several.

#ifndef MLIR_GRAFT_CONVERSION_H
#define MLIR_GRAFT_CONVERSION_H

#include "mlir-graft/Adaptor.h"
#include "mlir-graft/Rewriter.h"

GRAFT_BEGIN_DECLS

/// A target, a type converter and patterns. It belongs to no context, and keeps
/// its first mistake as a dialect does. Several threads may apply it at once,
/// while none changes it.
GRAFT_DEFINE_HANDLE(GraftConversion);

GRAFT_API GraftConversion graftConversionCreate(void);
GRAFT_API void graftConversionDestroy(GraftConversion conversion);

typedef int32_t GraftLegality;
enum {
  GraftIllegal = 0,
  GraftLegal = 1,
  /// Legal if none of its operands', results', regions' or successors' types
  /// needs converting.
  GraftLegalIfTypesAre = 2,
};

/// `name` is an op's full name, that of an interface or a trait of your own, a
/// dialect's name, or empty for all other ops. The first of those that fits an
/// op counts, and of its interfaces the one that was named first.
GRAFT_API void graftConversionSetLegality(GraftConversion conversion,
                                          MlirStringRef name,
                                          GraftLegality legality);

typedef struct GraftLegalityModel {
  GRAFT_MODEL_HEADER;
  /// Required. `*legal` starts as false.
  GraftError (*isLegal)(void *userData, MlirOperation op, bool *legal);
} GraftLegalityModel;

GRAFT_API void
graftConversionSetDynamicLegality(GraftConversion conversion,
                                  MlirStringRef name,
                                  const GraftLegalityModel *model);

/// At least one callback is needed. Each declines by leaving its answer null.
typedef struct GraftTypeConversionModel {
  GRAFT_MODEL_HEADER;
  GraftError (*convertType)(void *userData, MlirType type, MlirType *converted);
  /// Builds a value of `type` from `input`, where converted and unconverted ops
  /// meet. If all decline, a `builtin.unrealized_conversion_cast` stays there.
  GraftError (*materialize)(void *userData, MlirRewriterBase builder,
                            MlirLocation location, MlirValue input,
                            MlirType type, MlirValue *result);
} GraftTypeConversionModel;

/// Later models are asked first. A type that all decline stays as it is.
GRAFT_API void
graftConversionAddTypeConversion(GraftConversion conversion,
                                 const GraftTypeConversionModel *model);

/// The type converter, as a callback sees it. One on types may only convert
/// types with it.
GRAFT_DEFINE_HANDLE(GraftConverter);

/// A type conversion to any number of types. At least one callback is needed.
typedef struct GraftTypeExpansionModel {
  GRAFT_MODEL_HEADER;
  /// Appends the types that stand for `type`, if any, and sets `*applies`,
  /// which starts as false. `converter` converts the types that `type` is made
  /// of.
  GraftError (*expandType)(void *userData, MlirType type,
                           GraftConverter converter, GraftTypeList expanded,
                           bool *applies);
  /// Appends a value of each of `types`, built from `inputs`, where converted
  /// and unconverted ops meet: several from the one that they stand for, or
  /// that one from the several, or from none. It declines by appending nothing.
  GraftError (*materialize)(void *userData, MlirRewriterBase builder,
                            MlirLocation location, GraftValueList inputs,
                            GraftTypeList types, GraftValueList results);
} GraftTypeExpansionModel;

/// It takes its turn with the models of `graftConversionAddTypeConversion`.
GRAFT_API void
graftConversionAddTypeExpansion(GraftConversion conversion,
                                const GraftTypeExpansionModel *model);

/// Appends the types that stand for `type`.
GRAFT_API GraftError graftConverterExpandType(GraftConverter converter,
                                              MlirType type,
                                              GraftTypeList expanded);

/// Appends the values that stand for `operand`, which is an operand of the op
/// that the pattern is converting.
GRAFT_API GraftError graftConverterGetValues(GraftConverter converter,
                                             MlirValue operand,
                                             GraftValueList values);

/// Replaces each result of `op` by as many of `values` as `counts` has for it,
/// in order, and erases the op.
GRAFT_API GraftError graftConverterReplaceOp(GraftConverter converter,
                                             MlirOperation op,
                                             GraftValueList values,
                                             GraftIndexList counts);

/// Gives any block arguments of these types. Each old one is replaced by as
/// many of them as `counts` has for it, in order, and the rest are new. The
/// block is replaced as by `graftConverterConvertBlock`, and its op counts as
/// changed.
GRAFT_API GraftError graftConverterSetBlockSignature(GraftConverter converter,
                                                     MlirBlock block,
                                                     GraftTypeList types,
                                                     GraftIndexList counts,
                                                     MlirBlock *converted);

/// Fails for a type that becomes none or several.
GRAFT_API GraftError graftConverterConvertType(GraftConverter converter,
                                               MlirType type,
                                               MlirType *converted);

/// Converts the types of the region's entry arguments. The entry block is
/// replaced by a new one.
GRAFT_API GraftError graftConverterConvertRegion(GraftConverter converter,
                                                 MlirRegion region);

/// Converts the types of a block's arguments, as a pattern for a branch must
/// for its successors. If any changes, the block is replaced by a new one, to
/// which its predecessors then lead. `*converted` is that, or else `block`.
GRAFT_API GraftError graftConverterConvertBlock(GraftConverter converter,
                                                MlirBlock block,
                                                MlirBlock *converted);

typedef struct GraftConversionPatternModel {
  GRAFT_MODEL_HEADER;
  /// Required. `operands` has the op's operands at their converted types, but
  /// the old value for one that has become none or several; see
  /// `graftConverterGetValues`. The pattern has applied if it has replaced,
  /// erased or changed `op` through `rewriter`. Otherwise it has declined, and
  /// all that it did is undone.
  GraftError (*rewrite)(void *userData, MlirOperation op, GraftAdaptor operands,
                        MlirRewriterBase rewriter, GraftConverter converter);
} GraftConversionPatternModel;

/// `root` and `benefit` are as in Patterns.h.
GRAFT_API void
graftConversionAddPattern(GraftConversion conversion, MlirStringRef root,
                          intptr_t benefit,
                          const GraftConversionPatternModel *model);

/// Adds patterns that convert the types in functions, their ReturnLike
/// terminators, `func.call`, `scf` ops, and any op with BranchOpInterface
/// together with its successors. Those ops are then legal once their types are,
/// unless they are given a legality by their full names.
GRAFT_API void graftConversionAddStructuralPatterns(GraftConversion conversion);

/// Reports the first mistake in the conversion, if any.
GRAFT_API GraftError graftConversionVerify(GraftConversion conversion);

/// Converts `op` and what is nested in it. Ops without a legality may stay
/// after a partial conversion, and not after a full one. An op that cannot be
/// converted is a diagnostic and a `GraftErrorInvalidIR`, and the IR is as it
/// was. The patterns cannot replace or erase `op` itself.
///
/// Success means that `op` verifies. Patterns that leave it invalid, or erase
/// an op whose result stays in use, give the same error, but what they did
/// stays.
GRAFT_API GraftError graftConversionApplyPartial(GraftConversion conversion,
                                                 MlirOperation op);
GRAFT_API GraftError graftConversionApplyFull(GraftConversion conversion,
                                              MlirOperation op);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_CONVERSION_H
