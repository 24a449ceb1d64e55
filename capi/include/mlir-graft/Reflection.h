// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Documenting a dialect, and reading back all that it declares.
///
/// A description is a tree of JSON values, which docs/reflection.md specifies.
/// It can be walked here, written as JSON, and turned into a Markdown
/// reference.

#ifndef MLIR_GRAFT_REFLECTION_H
#define MLIR_GRAFT_REFLECTION_H

#include "mlir-graft/Enum.h"
#include "mlir-graft/UserInterface.h"

GRAFT_BEGIN_DECLS

// A summary is one line of plain text, and a description is Markdown. Either
// may be empty.

GRAFT_API void graftDialectSetDocumentation(GraftDialect dialect,
                                            MlirStringRef summary,
                                            MlirStringRef description);
GRAFT_API void graftOpDefinitionSetDocumentation(GraftOpDefinition op,
                                                 MlirStringRef summary,
                                                 MlirStringRef description);
GRAFT_API void graftKindDefinitionSetDocumentation(GraftKindDefinition kind,
                                                   MlirStringRef summary,
                                                   MlirStringRef description);
GRAFT_API void
graftInterfaceDefinitionSetDocumentation(GraftInterfaceDefinition iface,
                                         MlirStringRef summary,
                                         MlirStringRef description);
GRAFT_API void graftEnumSetDocumentation(GraftEnum enumeration,
                                         MlirStringRef summary,
                                         MlirStringRef description);

/// The name under which an enum is listed, as in "RoundingMode". Without one,
/// it takes that of the first thing that uses it.
GRAFT_API void graftEnumSetName(GraftEnum enumeration, MlirStringRef name);

/// It belongs to no context or definition, and never changes.
GRAFT_DEFINE_HANDLE(GraftDescription);

/// Fails if the definition is invalid.
GRAFT_API GraftError graftDialectDescribe(GraftDialect dialect,
                                          GraftDescription *description);

/// Describes a stock dialect of the context's, or one that was defined through
/// this library, as by a plugin. It loads the dialect if need be. What has been
/// attached to it is no part of that.
GRAFT_API GraftError graftContextDescribeDialect(MlirContext context,
                                                 MlirStringRef name,
                                                 GraftDescription *description);

/// The dialects of the MLIR that the library was built for, in the order of the
/// alphabet. The name is empty if `index` is out of range.
GRAFT_API intptr_t graftGetNumStockDialects(void);
GRAFT_API MlirStringRef graftGetStockDialectName(intptr_t index);

/// Describes one of those, as its `.td` files do, without a context.
GRAFT_API GraftError graftDescribeStockDialect(MlirStringRef name,
                                               GraftDescription *description);

/// Reads what `graftDescriptionWriteJson` has written, in this release or an
/// earlier one.
GRAFT_API GraftError graftDescriptionParse(MlirStringRef json,
                                           GraftDescription *description);

GRAFT_API void graftDescriptionDestroy(GraftDescription description);

GRAFT_API void graftDescriptionWriteJson(GraftDescription description,
                                         MlirStringCallback callback,
                                         void *userData);

/// A reference like that of `mlir-tblgen --gen-dialect-doc`.
GRAFT_API void graftDescriptionWriteMarkdown(GraftDescription description,
                                             MlirStringCallback callback,
                                             void *userData);

/// The open holes of a dialect from TableGen, as text, by the op or kind that
/// has them.
GRAFT_API void graftDescriptionWriteHoles(GraftDescription description,
                                          MlirStringCallback callback,
                                          void *userData);

/// A value in a description. It lives as long as that, as do its strings. Each
/// function gives null, 0 or nothing for a null entry or one of another sort.
GRAFT_DEFINE_HANDLE(GraftEntry);

GRAFT_API GraftEntry graftDescriptionGetRoot(GraftDescription description);

/// A member of an object. Null if it has none of that name.
GRAFT_API GraftEntry graftEntryGet(GraftEntry entry, MlirStringRef key);
/// The length of an array, and one of its elements.
GRAFT_API intptr_t graftEntryGetSize(GraftEntry entry);
GRAFT_API GraftEntry graftEntryGetAt(GraftEntry entry, intptr_t index);
GRAFT_API MlirStringRef graftEntryGetString(GraftEntry entry);
GRAFT_API int64_t graftEntryGetInt(GraftEntry entry);
GRAFT_API bool graftEntryGetBool(GraftEntry entry);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_REFLECTION_H
