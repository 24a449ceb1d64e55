// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Defining kinds of types and of attributes.
///
/// An instance of a kind is a list of parameters, each an attribute; a type is
/// wrapped in a type attribute. MLIR walks and replaces the parameters. A
/// symbol that one names counts as used if the instance is in an op's
/// attributes, but not if it is only the type of a value.
///
/// The default syntax is `!dialect.name<first, second>`. It spells a parameter
/// as briefly as its constraint allows: an enum as a keyword, a number of a
/// fixed type without that type, and an array element by element. For another
/// syntax, see Syntax.h.
///
/// An instance nests at most 4,096 types and attributes deep. Written out
/// without aliases, it has at most 16,777,216 of them.

#ifndef MLIR_GRAFT_KIND_H
#define MLIR_GRAFT_KIND_H

#include "mlir-graft/Dialect.h"

GRAFT_BEGIN_DECLS

/// A kind under definition. It lives as long as its dialect, which keeps its
/// mistakes.
GRAFT_DEFINE_HANDLE(GraftKindDefinition);

/// `name` leaves out the dialect's: "money" for `!calc.money`.
GRAFT_API GraftKindDefinition graftDialectAddType(GraftDialect dialect,
                                                  MlirStringRef name);
GRAFT_API GraftKindDefinition graftDialectAddAttribute(GraftDialect dialect,
                                                       MlirStringRef name);

GRAFT_API void graftKindDefinitionAddParameter(GraftKindDefinition kind,
                                               MlirStringRef name,
                                               GraftAttributeConstraint value);

/// `DefaultValuedParameter`. The default syntax does not print trailing
/// defaults, and needs the parameters that may be left out to come last.
GRAFT_API void graftKindDefinitionAddParameterWithDefault(
    GraftKindDefinition kind, MlirStringRef name,
    GraftAttributeConstraint value, MlirStringRef defaultText);

/// `OptionalParameter`: one that may be absent, and is then null.
GRAFT_API void
graftKindDefinitionAddOptionalParameter(GraftKindDefinition kind,
                                        MlirStringRef name,
                                        GraftAttributeConstraint value);

/// A parameter that is a type.
GRAFT_API void graftKindDefinitionAddTypeParameter(GraftKindDefinition kind,
                                                   MlirStringRef name,
                                                   GraftTypeConstraint type);

/// Makes an attribute a TypedAttr, whose type is this parameter. It is written
/// after the rest, as in `#calc.amount<3> : i32`.
GRAFT_API void graftKindDefinitionAddSelfType(GraftKindDefinition kind,
                                              MlirStringRef name,
                                              GraftTypeConstraint type);

/// What a type may be used as.
typedef int32_t GraftTypeRole;
enum {
  GraftTypeRoleMemRefElement = 0, ///< MemRefElementTypeInterface
  GraftTypeRoleVectorElement = 1, ///< VectorElementTypeInterface
};

GRAFT_API void graftKindDefinitionAddRole(GraftKindDefinition kind,
                                          GraftTypeRole role);

/// The parameters of an instance, which may not exist yet.
GRAFT_DEFINE_HANDLE(GraftParameters);

GRAFT_API MlirContext graftParametersGetContext(GraftParameters parameters);
GRAFT_API intptr_t graftParametersGetSize(GraftParameters parameters);
/// Null if there is no such parameter, or if it is absent.
GRAFT_API MlirAttribute graftParametersGetAt(GraftParameters parameters,
                                             intptr_t index);
GRAFT_API MlirAttribute graftParametersGet(GraftParameters parameters,
                                           MlirStringRef name);

typedef struct GraftKindVerifierModel {
  GRAFT_MODEL_HEADER;
  /// Required. It runs whenever an instance is parsed or asked for, once the
  /// parameters meet their constraints.
  GraftError (*verify)(void *userData, GraftParameters parameters,
                       GraftVerdict verdict);
} GraftKindVerifierModel;

GRAFT_API void
graftKindDefinitionAddVerifier(GraftKindDefinition kind,
                               const GraftKindVerifierModel *model);

/// Every type, or attribute, of the kind with this full name, as in
/// "calc.money" or "llvm.ptr". Its dialect must be the op's own, or one that
/// that depends on.
GRAFT_API GraftTypeConstraint graftTypeConstraintCreateKind(MlirStringRef name);
GRAFT_API GraftAttributeConstraint
graftAttributeConstraintCreateKind(MlirStringRef name);

/// Gives the instance of a kind that this library defined, by its full name.
/// Its dialect must be loaded. Parameters that do not verify are a
/// `GraftErrorInvalidIR` that says why, and no diagnostic. One that is optional
/// or has a default may be null. Parameters.h takes plain values instead.
GRAFT_API GraftError graftTypeGet(MlirContext context, MlirStringRef name,
                                  intptr_t count,
                                  const MlirAttribute *parameters,
                                  MlirType *type);
GRAFT_API GraftError graftAttributeGet(MlirContext context, MlirStringRef name,
                                       intptr_t count,
                                       const MlirAttribute *parameters,
                                       MlirAttribute *attribute);

/// The full name of the kind of any type or attribute, as in "builtin.integer".
/// Empty for a null one.
GRAFT_API MlirStringRef graftTypeGetKindName(MlirType type);
GRAFT_API MlirStringRef graftAttributeGetKindName(MlirAttribute attribute);

/// Null unless this library defined the kind. They live as long as the context.
GRAFT_API GraftParameters graftTypeGetParameters(MlirType type);
GRAFT_API GraftParameters graftAttributeGetParameters(MlirAttribute attribute);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_KIND_H
