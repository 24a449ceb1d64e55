// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// BufferViewFlowOpInterface: which of an op's operands each value that it
/// defines may be, or may point into. Buffer passes free, merge and move
/// allocations by it.
///
/// An op that this library defined and that says nothing may alias: any result
/// or region argument may be any operand, unless one of them is a number or a
/// vector. What an op does say here is the whole truth about its operands, and
/// declared aliases and a model add up. The library always adds what flows
/// through the op's regions and successors.

#ifndef MLIR_GRAFT_INTERFACES_BUFFERVIEWFLOW_H
#define MLIR_GRAFT_INTERFACES_BUFFERVIEWFLOW_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/Lists.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

/// The sink of a callback that lists aliases.
GRAFT_DEFINE_HANDLE(GraftAliases);

/// Says that `value`, a result of the op or an entry argument of one of its
/// regions, may be `source`, an operand of the op, or a view of it. Other
/// values fail the callback.
GRAFT_API void graftAliasesAdd(GraftAliases aliases, MlirValue value,
                               MlirValue source);

/// Every callback is optional.
typedef struct GraftBufferViewFlowModel {
  GRAFT_MODEL_HEADER;
  /// Adding nothing says that no value of the op aliases an operand.
  GraftError (*getAliases)(void *userData, MlirOperation op,
                           GraftAliases aliases);
  /// Whether a buffer that the op defines may also be none of its sources: a
  /// new one, or a global. `*mayBeTerminal` starts as true.
  GraftError (*mayBeTerminalBuffer)(void *userData, MlirOperation op,
                                    MlirValue value, bool *mayBeTerminal);
} GraftBufferViewFlowModel;

/// True only of an op that says something about its aliases.
GRAFT_API GraftInterface graftInterfaceGetBufferViewFlow(void);

/// A null `model` says that no value of the op aliases an operand.
GRAFT_API void
graftOpDefinitionAddBufferViewFlow(GraftOpDefinition op,
                                   const GraftBufferViewFlowModel *model);

/// Declares, with no callback, that each value of the result `result` may be
/// any value of the operand `operand`.
GRAFT_API void graftOpDefinitionAddMayAlias(GraftOpDefinition op,
                                            MlirStringRef result,
                                            MlirStringRef operand);

/// Fills `sources` with the values that `value`, a result or a region argument
/// of `op`, may directly be, as buffer passes see it. Fails with
/// `GraftErrorUnsupported` for a C++ op without the interface.
GRAFT_API GraftError graftOperationGetAliasSources(MlirOperation op,
                                                   MlirValue value,
                                                   GraftValueList sources);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_BUFFERVIEWFLOW_H
