// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The parts of an op: operands, results, attributes, regions, successors and
/// verifiers.
///
/// Declarations return nothing. The dialect or extension that owns the op
/// remembers the first mistake, and reports it when it is verified, registered,
/// loaded or applied. A name has letters, digits and `_`; that of an attribute
/// is any text without control characters. No two parts of an op share one.

#ifndef MLIR_GRAFT_OPDEFINITION_H
#define MLIR_GRAFT_OPDEFINITION_H

#include "mlir-graft/AttributeConstraint.h"
#include "mlir-graft/Diagnostics.h"

GRAFT_BEGIN_DECLS

/// An op under definition, from `graftDialectAddOp`, or an existing op that is
/// to get models, from `graftExtensionAddOp`. It lives as long as its owner.
GRAFT_DEFINE_HANDLE(GraftOpDefinition);

/// An op with several optional or variadic operands needs the trait
/// `AttrSizedOperandSegments` or `SameVariadicOperandSize`; likewise results.
GRAFT_API void graftOpDefinitionAddOperand(GraftOpDefinition op,
                                           MlirStringRef name,
                                           GraftTypeConstraint type);
GRAFT_API void graftOpDefinitionAddOptionalOperand(GraftOpDefinition op,
                                                   MlirStringRef name,
                                                   GraftTypeConstraint type);
GRAFT_API void graftOpDefinitionAddVariadicOperand(GraftOpDefinition op,
                                                   MlirStringRef name,
                                                   GraftTypeConstraint type);

/// `VariadicOfVariadic`: a variadic operand that is divided into groups. Their
/// sizes are the `array<i32>` attribute `sizes`, which this declares unless the
/// op does. Passes that add or remove operands leave it alone.
GRAFT_API void graftOpDefinitionAddVariadicOfVariadicOperand(
    GraftOpDefinition op, MlirStringRef name, GraftTypeConstraint type,
    MlirStringRef sizes);

GRAFT_API void graftOpDefinitionAddResult(GraftOpDefinition op,
                                          MlirStringRef name,
                                          GraftTypeConstraint type);
GRAFT_API void graftOpDefinitionAddOptionalResult(GraftOpDefinition op,
                                                  MlirStringRef name,
                                                  GraftTypeConstraint type);
GRAFT_API void graftOpDefinitionAddVariadicResult(GraftOpDefinition op,
                                                  MlirStringRef name,
                                                  GraftTypeConstraint type);

/// Declared attributes are inherent: they are stored as properties.
GRAFT_API void graftOpDefinitionAddAttribute(GraftOpDefinition op,
                                             MlirStringRef name,
                                             GraftAttributeConstraint value);
GRAFT_API void
graftOpDefinitionAddOptionalAttribute(GraftOpDefinition op, MlirStringRef name,
                                      GraftAttributeConstraint value);

/// `DefaultValuedAttr`: an op created without it gets the attribute that
/// `defaultText` spells, as in "0 : i64".
GRAFT_API void graftOpDefinitionAddAttributeWithDefault(
    GraftOpDefinition op, MlirStringRef name, GraftAttributeConstraint value,
    MlirStringRef defaultText);

/// `DefaultValuedOptionalAttr`: it may stay absent, and then reads as the
/// default through `graftOperationGetAttribute`.
GRAFT_API void graftOpDefinitionAddOptionalAttributeWithDefault(
    GraftOpDefinition op, MlirStringRef name, GraftAttributeConstraint value,
    MlirStringRef defaultText);

/// Only the last region may be variadic.
GRAFT_API void graftOpDefinitionAddRegion(GraftOpDefinition op,
                                          MlirStringRef name);
GRAFT_API void graftOpDefinitionAddVariadicRegion(GraftOpDefinition op,
                                                  MlirStringRef name);

/// `SizedRegion`, `MinSizedRegion` and `MaxSizedRegion`, for a region that has
/// been added. `INTPTR_MAX` stands for no maximum.
GRAFT_API void graftOpDefinitionSetRegionBlockCount(GraftOpDefinition op,
                                                    MlirStringRef region,
                                                    intptr_t minimum,
                                                    intptr_t maximum);

/// Only the last successor may be variadic. An op with successors needs the
/// trait `Terminator`.
GRAFT_API void graftOpDefinitionAddSuccessor(GraftOpDefinition op,
                                             MlirStringRef name);
GRAFT_API void graftOpDefinitionAddVariadicSuccessor(GraftOpDefinition op,
                                                     MlirStringRef name);

typedef struct GraftVerifierModel {
  GRAFT_MODEL_HEADER;
  /// Runs once the op's counts, constraints and traits hold, before the ops in
  /// its regions are verified. It must not look up symbols: see SymbolUser.h.
  GraftError (*verify)(void *userData, MlirOperation op, GraftVerdict verdict);
  /// Runs after the ops in its regions have been verified.
  GraftError (*verifyRegions)(void *userData, MlirOperation op,
                              GraftVerdict verdict);
} GraftVerifierModel;

/// Adds a verifier with at least one callback. Several run in order, until one
/// rejects.
GRAFT_API void graftOpDefinitionAddVerifier(GraftOpDefinition op,
                                            const GraftVerifierModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_OPDEFINITION_H
