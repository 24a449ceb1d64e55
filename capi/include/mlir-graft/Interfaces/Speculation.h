// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// ConditionallySpeculatable: whether an op may run where the program would not
/// have run it. Hoisting needs this and freedom from memory effects.

#ifndef MLIR_GRAFT_INTERFACES_SPECULATION_H
#define MLIR_GRAFT_INTERFACES_SPECULATION_H

#include "mlir-graft/Interface.h"
#include "mlir-graft/OpDefinition.h"

GRAFT_BEGIN_DECLS

typedef int32_t GraftSpeculatability;
enum {
  GraftNotSpeculatable = 0,
  GraftSpeculatable = 1,
  /// Speculatable if all the ops in its regions are.
  GraftRecursivelySpeculatable = 2,
};

typedef struct GraftSpeculationModel {
  GRAFT_MODEL_HEADER;
  /// Required. `*answer` starts as `GraftNotSpeculatable`.
  GraftError (*getSpeculatability)(void *userData, MlirOperation op,
                                   GraftSpeculatability *answer);
} GraftSpeculationModel;

GRAFT_API GraftInterface graftInterfaceGetSpeculation(void);

GRAFT_API void
graftOpDefinitionAddSpeculation(GraftOpDefinition op,
                                const GraftSpeculationModel *model);

/// One answer for every instance, with no callback: `AlwaysSpeculatable` or
/// `RecursivelySpeculatable`.
GRAFT_API void graftOpDefinitionSetSpeculatability(GraftOpDefinition op,
                                                   GraftSpeculatability answer);

/// The op's own answer. Fails with `GraftErrorUnsupported` if it has none.
GRAFT_API GraftError graftOperationGetSpeculatability(
    MlirOperation op, GraftSpeculatability *answer);

/// The answer that passes use, which takes in nested ops. False for an op
/// without the interface.
GRAFT_API GraftError graftOperationIsSpeculatable(MlirOperation op,
                                                  bool *speculatable);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_INTERFACES_SPECULATION_H
