// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The symbols of one op, with lookups in constant time.
///
/// A table follows the changes that are made through this library, and is
/// refused as Analyses.h describes. It is for one thread at a time.

#ifndef MLIR_GRAFT_SYMBOLTABLE_H
#define MLIR_GRAFT_SYMBOLTABLE_H

#include "mlir-graft/Rewriter.h"

GRAFT_BEGIN_DECLS

GRAFT_DEFINE_HANDLE(GraftSymbolTable);

/// Fails with `GraftErrorUnsupported` unless `op` has the trait SymbolTable.
/// The caller owns `*table`, and may destroy it before or after `op`.
GRAFT_API GraftError graftSymbolTableCreate(MlirOperation op,
                                            GraftSymbolTable *table);
GRAFT_API void graftSymbolTableDestroy(GraftSymbolTable table);

/// Says that the IR has been changed through another API than this library's.
GRAFT_API void graftSymbolTableInvalidate(GraftSymbolTable table);

/// `*symbol` is null if there is none of that name.
GRAFT_API GraftError graftSymbolTableLookup(GraftSymbolTable table,
                                            MlirStringRef name,
                                            MlirOperation *symbol);

/// Follows a reference such as `@a::@b`. `*symbol` is null if it leads nowhere.
GRAFT_API GraftError graftSymbolTableResolve(GraftSymbolTable table,
                                             MlirAttribute symbolRef,
                                             MlirOperation *symbol);

/// Appends the ops whose attributes name `symbol`, which is in the table, or a
/// symbol nested in it. Those around the table count, unless `symbol` is
/// private. The first call after a change reads all of the table. It fails with
/// `GraftErrorUnsupported` if an unregistered op with a region may hide uses.
GRAFT_API GraftError graftSymbolTableGetUsers(GraftSymbolTable table,
                                              MlirOperation symbol,
                                              GraftOperationList users);

/// `wanted` if no symbol has that name, and otherwise a free one such as
/// `wanted_0`. It lives as long as the context.
GRAFT_API GraftError graftSymbolTableGetUniqueName(GraftSymbolTable table,
                                                   MlirStringRef wanted,
                                                   MlirStringRef *unique);

/// Moves `symbol` to the end of the table, unless it is in it already. If
/// another has its name it gets a unique one, which `*given` is; no use is
/// changed, as those name the other. The name lives as long as the context.
GRAFT_API GraftError graftSymbolTableInsert(GraftSymbolTable table,
                                            MlirRewriterBase rewriter,
                                            MlirOperation symbol,
                                            MlirStringRef *given);

/// Renames `symbol`, and its uses in the attributes of its users. Uses in the
/// types of values stay. If another symbol has its old name too, as
/// after a copy, all uses stay with that one. A name that is taken is a
/// `GraftErrorAlreadyExists`.
GRAFT_API GraftError graftSymbolTableRename(GraftSymbolTable table,
                                            MlirRewriterBase rewriter,
                                            MlirOperation symbol,
                                            MlirStringRef name);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_SYMBOLTABLE_H
