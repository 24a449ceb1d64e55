// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// AlignmentAttrOpInterface: the op's optional i64 attribute `alignment`, a
/// power of two, is the alignment in bytes of the memory that it uses.

#ifndef MLIR_GRAFT_INTERFACES_ALIGNMENT_H
#define MLIR_GRAFT_INTERFACES_ALIGNMENT_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

GRAFT_API GraftInterface graftInterfaceGetAlignment(void);

/// Declares the attribute too, unless the op does.
GRAFT_API void graftOpDefinitionAddAlignment(GraftOpDefinition op);

/// 0 if the op has none. Fails with `GraftErrorUnsupported` for an op without
/// the interface.
GRAFT_API GraftError graftOperationGetAlignment(MlirOperation op,
                                                int64_t *bytes);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_ALIGNMENT_H
