// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// SymbolUserOpInterface, and looking up symbols.

#ifndef MLIR_GRAFT_INTERFACES_SYMBOLUSER_H
#define MLIR_GRAFT_INTERFACES_SYMBOLUSER_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

/// A cache of symbol tables, which makes repeated look-ups cheap.
GRAFT_DEFINE_HANDLE(GraftSymbolTables);

/// The op that `symbolRef` names in the symbol table nearest to `from`, or
/// null. With null `tables` it searches without a cache.
GRAFT_API MlirOperation graftSymbolTablesLookup(GraftSymbolTables tables,
                                                MlirOperation from,
                                                MlirAttribute symbolRef);

typedef struct GraftSymbolUserModel {
  GRAFT_MODEL_HEADER;
  /// Required. It runs when the enclosing symbol table is verified: the one
  /// time at which a look-up cannot race with passes on other functions.
  GraftError (*verifySymbolUses)(void *userData, MlirOperation op,
                                 GraftSymbolTables tables,
                                 GraftVerdict verdict);
} GraftSymbolUserModel;

GRAFT_API GraftInterface graftInterfaceGetSymbolUser(void);

/// On a call, it runs before the check of the callee's signature.
GRAFT_API void
graftOpDefinitionAddSymbolUser(GraftOpDefinition op,
                               const GraftSymbolUserModel *model);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_SYMBOLUSER_H
