// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Giving ops, types and attributes a syntax. An op has at most one of a
/// format, a hand-written syntax and the function syntax. Without any, it has
/// only the generic form.

#ifndef MLIR_GRAFT_SYNTAX_H
#define MLIR_GRAFT_SYNTAX_H

#include "mlir-graft/Kind.h"
#include "mlir-graft/Parser.h"
#include "mlir-graft/Printer.h"

GRAFT_BEGIN_DECLS

/// ODS's declarative assembly format, of at most 65536 bytes and 64 levels of
/// nesting. A mistake in it is reported with its column.
GRAFT_API void graftOpDefinitionSetFormat(GraftOpDefinition op,
                                          MlirStringRef format);

/// Hand-written syntax. Both callbacks are required.
typedef struct GraftSyntaxModel {
  GRAFT_MODEL_HEADER;
  GraftError (*parse)(void *userData, GraftParser parser);
  GraftError (*print)(void *userData, GraftPrinter printer);
} GraftSyntaxModel;

/// Defines `custom<name>(...)` for the op's format. An argument in quotes is a
/// slot that holds a string attribute.
GRAFT_API void graftOpDefinitionAddDirective(GraftOpDefinition op,
                                             MlirStringRef name,
                                             const GraftSyntaxModel *model);

/// All that follows the op's name. The types that `parse` leaves out are
/// inferred as for a format, and segment sizes are filled in.
GRAFT_API void graftOpDefinitionSetSyntax(GraftOpDefinition op,
                                          const GraftSyntaxModel *model);

/// The syntax of `func.func`, for a function with the builtin function type.
GRAFT_API void graftOpDefinitionSetFunctionSyntax(GraftOpDefinition op);

/// ODS's declarative format for a type or an attribute, with the limits of an
/// op's. It describes all that follows the kind's name, apart from a self type.
/// A parameter that is constrained by `ArrayOf` is an `ArrayRefParameter`, and
/// so is written without brackets.
GRAFT_API void graftKindDefinitionSetFormat(GraftKindDefinition kind,
                                            MlirStringRef format);

/// Defines `custom<name>(...)` for the kind's format.
GRAFT_API void graftKindDefinitionAddDirective(GraftKindDefinition kind,
                                               MlirStringRef name,
                                               const GraftSyntaxModel *model);

/// All that follows the kind's name, apart from a self type. Its brackets must
/// be balanced.
GRAFT_API void graftKindDefinitionSetSyntax(GraftKindDefinition kind,
                                            const GraftSyntaxModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_SYNTAX_H
