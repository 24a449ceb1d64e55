// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// OpAsmOpInterface: the names under which values and blocks are printed, and
/// the dialect whose prefix may be left out in an op's regions.

#ifndef MLIR_GRAFT_INTERFACES_ASMNAMES_H
#define MLIR_GRAFT_INTERFACES_ASMNAMES_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

/// The sink of a naming callback. MLIR makes names valid and unique.
GRAFT_DEFINE_HANDLE(GraftNames);

/// Naming what the callback was not asked about, or twice, fails it.
GRAFT_API void graftNamesSetValue(GraftNames names, MlirValue value,
                                  MlirStringRef name);
GRAFT_API void graftNamesSetBlock(GraftNames names, MlirBlock block,
                                  MlirStringRef name);

/// At least one callback is needed.
typedef struct GraftAsmNamesModel {
  GRAFT_MODEL_HEADER;
  GraftError (*nameResults)(void *userData, MlirOperation op, GraftNames names);
  /// Names the arguments of the blocks of one of the op's regions.
  GraftError (*nameBlockArguments)(void *userData, MlirOperation op,
                                   MlirRegion region, GraftNames names);
  /// Names the blocks of all its regions.
  GraftError (*nameBlocks)(void *userData, MlirOperation op, GraftNames names);
} GraftAsmNamesModel;

GRAFT_API GraftInterface graftInterfaceGetAsmNames(void);

GRAFT_API void graftOpDefinitionAddAsmNames(GraftOpDefinition op,
                                            const GraftAsmNamesModel *model);

/// Prints the declared `result` as `%name`, unless a model names it.
GRAFT_API void graftOpDefinitionSetResultName(GraftOpDefinition op,
                                              MlirStringRef result,
                                              MlirStringRef name);

/// Prints each result under its declared name, unless it is given another. ODS
/// does so for every op that declares several.
GRAFT_API void graftOpDefinitionUseDeclaredResultNames(GraftOpDefinition op);

GRAFT_API void graftOpDefinitionSetDefaultDialect(GraftOpDefinition op,
                                                  MlirStringRef dialect);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_ASMNAMES_H
