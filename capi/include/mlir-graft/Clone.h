// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// Copying IR, in one module or between the modules of one context.
///
/// A copy uses what the mapping has in place of each value and block that the
/// original uses from outside itself. What is not mapped stays as it is, and
/// must then be in the module that the copy goes to. Symbols keep their names:
/// see SymbolTable.h. A refused copy changes neither the IR nor the mapping.

#ifndef MLIR_GRAFT_CLONE_H
#define MLIR_GRAFT_CLONE_H

#include "mlir-graft/Rewriter.h"

GRAFT_BEGIN_DECLS

/// What stands for each value, block and op in a copy. It does not hear of
/// erasures: nothing that it maps to may be used once it is gone.
GRAFT_DEFINE_HANDLE(GraftMapping);

GRAFT_API GraftMapping graftMappingCreate(void);
GRAFT_API void graftMappingDestroy(GraftMapping mapping);

/// The types may differ. Both belong to one context.
GRAFT_API GraftError graftMappingSetValue(GraftMapping mapping, MlirValue from,
                                          MlirValue to);
GRAFT_API GraftError graftMappingSetBlock(GraftMapping mapping, MlirBlock from,
                                          MlirBlock to);

/// Null if `from` is not mapped.
GRAFT_API MlirValue graftMappingGetValue(GraftMapping mapping, MlirValue from);
/// Null if `from` is not mapped.
GRAFT_API MlirBlock graftMappingGetBlock(GraftMapping mapping, MlirBlock from);
/// Null if `from` has not been copied.
GRAFT_API MlirOperation graftMappingGetOperation(GraftMapping mapping,
                                                 MlirOperation from);

/// Copies `op` and all in it to where the rewriter points, and maps each op,
/// block and value to its copy. `mapping` may be null. The mapping must not
/// have an argument of a block in `op`.
GRAFT_API GraftError graftRewriterClone(MlirRewriterBase rewriter,
                                        MlirOperation op, GraftMapping mapping,
                                        MlirOperation *copy);

/// Appends copies of the blocks of `from` to `to`, which is not in `from`. An
/// argument of the first block that is mapped is left out of its copy.
/// `mapping` may be null.
GRAFT_API GraftError graftRewriterCloneRegion(MlirRewriterBase rewriter,
                                              MlirRegion from, MlirRegion to,
                                              GraftMapping mapping);

/// Moves `op` from another module: `rewriter` copies it, and `source` erases
/// it, or neither does anything. Its results must be unused. `mapping` may be
/// null.
GRAFT_API GraftError graftRewriterTakeOp(MlirRewriterBase rewriter,
                                         MlirRewriterBase source,
                                         MlirOperation op, GraftMapping mapping,
                                         MlirOperation *moved);

/// Copies a whole module. The caller owns `*copy`.
GRAFT_API GraftError graftModuleClone(MlirModule original, MlirModule *copy);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_CLONE_H
