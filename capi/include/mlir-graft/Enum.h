// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Enums and bit enums, as integers and as attributes of their own.
///
/// A keyword is any text, the empty one too. What is no identifier is printed
/// in quotes. A value is given and read as it was declared, whatever the width.

#ifndef MLIR_GRAFT_ENUM_H
#define MLIR_GRAFT_ENUM_H

#include "mlir-graft/Kind.h"

GRAFT_BEGIN_DECLS

/// An enum under definition. Whatever uses it takes a copy, and reports its
/// first mistake.
GRAFT_DEFINE_HANDLE(GraftEnum);

/// `IntEnum`: one of its cases. `width` is 1 to 64.
GRAFT_API GraftEnum graftEnumCreate(intptr_t width);

/// `BitEnum`: any set of its bits. `separator` is printed between them. It is
/// "|" or ",", with any spaces around it.
GRAFT_API GraftEnum graftEnumCreateBits(intptr_t width,
                                        MlirStringRef separator);

GRAFT_API void graftEnumDestroy(GraftEnum enumeration);

/// In a bit enum, `value` is 0, one bit, or a group of bits that are cases too.
GRAFT_API void graftEnumAddCase(GraftEnum enumeration, MlirStringRef keyword,
                                int64_t value);

/// `printBitEnumPrimaryGroups`: prints a group instead of its bits, and not
/// beside them. Of two groups that overlap, the later one is preferred.
GRAFT_API void graftEnumPreferGroups(GraftEnum enumeration);

/// `I32EnumAttr`, `I32BitEnumAttr` and their like: the enum as a signless
/// integer. As a constraint on a parameter, it is an `EnumParameter`.
GRAFT_API GraftAttributeConstraint
graftAttributeConstraintCreateFromEnum(GraftEnum enumeration);

/// `EnumAttr`: an attribute whose one parameter, `value`, is the enum. Unless
/// it is given a syntax, it has the format `$value`, as in `#gpu<dim x>`.
GRAFT_API GraftKindDefinition graftDialectAddEnumAttribute(
    GraftDialect dialect, MlirStringRef name, GraftEnum enumeration);

/// The integer attribute that stands for `value`. Fails if the enum lacks it.
GRAFT_API GraftError graftEnumGetAttribute(GraftEnum enumeration,
                                           MlirContext context, int64_t value,
                                           MlirAttribute *attribute);

/// Reads such an integer, or an attribute whose one parameter is this enum.
GRAFT_API GraftError graftEnumGetValue(GraftEnum enumeration,
                                       MlirAttribute attribute, int64_t *value);

/// The instance that holds `value` of the attribute `name`, as in
/// "arith.fastmath", whose one parameter is an enum. That attribute is stock or
/// one of ours, and its dialect must be loaded. Fails if the enum lacks
/// `value`.
GRAFT_API GraftError graftEnumAttributeGet(MlirContext context,
                                           MlirStringRef name, int64_t value,
                                           MlirAttribute *attribute);

/// Reads an attribute, stock or one of ours, whose one parameter is an enum.
GRAFT_API GraftError graftEnumAttributeGetValue(MlirAttribute attribute,
                                                int64_t *value);

/// Reads a declared attribute of an op, or its default, that is an enum in
/// either form. `*keywords` has the separator between bits, and lives as long
/// as the context. An absent attribute is a `GraftErrorNotFound`.
GRAFT_API GraftError graftOperationGetEnum(MlirOperation op, MlirStringRef name,
                                           int64_t *value,
                                           MlirStringRef *keywords);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_ENUM_H
