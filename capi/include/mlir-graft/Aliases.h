// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Aliases for types and attributes, as in `!point = ...`, and the names of
/// values by their types. MLIR makes names valid and unique.
///
/// A recursive type has its name as its alias, and a large instance has its
/// kind's, unless it is given another. So printing does not repeat what is
/// shared.

#ifndef MLIR_GRAFT_ALIASES_H
#define MLIR_GRAFT_ALIASES_H

#include "mlir-graft/Kind.h"

GRAFT_BEGIN_DECLS

/// The sink of a callback that names one thing. Left alone, it gives no name.
GRAFT_DEFINE_HANDLE(GraftName);

GRAFT_API void graftNameSet(GraftName name, MlirStringRef text);

/// Gives every instance this alias, unless a model names it.
GRAFT_API void graftKindDefinitionSetAlias(GraftKindDefinition kind,
                                           MlirStringRef alias);

/// Prints the values of a type as `%name`, unless a model or their op names
/// them. MLIR does not name an op's results so if one has a builtin type.
GRAFT_API void graftKindDefinitionSetValueName(GraftKindDefinition kind,
                                               MlirStringRef name);

/// OpAsmTypeInterface and OpAsmAttrInterface. At least one callback is needed.
typedef struct GraftKindNamesModel {
  GRAFT_MODEL_HEADER;
  GraftError (*getAlias)(void *userData, GraftParameters parameters,
                         GraftName name);
  /// Only for types.
  GraftError (*getValueName)(void *userData, GraftParameters parameters,
                             GraftName name);
} GraftKindNamesModel;

GRAFT_API void graftKindDefinitionAddNames(GraftKindDefinition kind,
                                           const GraftKindNamesModel *model);

/// OpAsmDialectInterface: aliases for the types and attributes of any dialect,
/// builtin ones too, while this one is loaded. It is asked about each one that
/// is printed and has no alias of its own. At least one callback is needed.
typedef struct GraftAliasesModel {
  GRAFT_MODEL_HEADER;
  GraftError (*getTypeAlias)(void *userData, MlirType type, GraftName name);
  GraftError (*getAttributeAlias)(void *userData, MlirAttribute attribute,
                                  GraftName name);
} GraftAliasesModel;

GRAFT_API void graftDialectAddAliases(GraftDialect dialect,
                                      const GraftAliasesModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_ALIASES_H
