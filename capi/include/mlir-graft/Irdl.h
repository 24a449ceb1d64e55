// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Reading definitions from IRDL. They become first-class: their attributes are
/// inherent, and traits, a format and models can be added to them.

#ifndef MLIR_GRAFT_IRDL_H
#define MLIR_GRAFT_IRDL_H

#include "mlir-graft/Kind.h"

GRAFT_BEGIN_DECLS

/// Adds the ops, types and attributes of the `irdl.dialect` that has this
/// dialect's name. Other dialects that they name become dependencies. Fails,
/// adding nothing, if the file is unreadable or invalid, has no such dialect,
/// or uses `irdl.c_pred`.
GRAFT_API GraftError graftDialectImportIrdlFile(GraftDialect dialect,
                                                MlirStringRef path);

/// Imports IRDL text, as `graftDialectImportIrdlFile` does a file.
GRAFT_API GraftError graftDialectImportIrdl(GraftDialect dialect,
                                            MlirStringRef source);

/// These give what has been added or imported under `name`, which leaves out
/// the dialect's. An unknown name gives null, and is a mistake in the dialect.
GRAFT_API GraftOpDefinition graftDialectGetOp(GraftDialect dialect,
                                              MlirStringRef name);
GRAFT_API GraftKindDefinition graftDialectGetType(GraftDialect dialect,
                                                  MlirStringRef name);
GRAFT_API GraftKindDefinition graftDialectGetAttribute(GraftDialect dialect,
                                                       MlirStringRef name);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_IRDL_H
