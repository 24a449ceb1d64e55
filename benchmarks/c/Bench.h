// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BENCH_H
#define BENCH_H

#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-graft/Graft.h"

#define STR GRAFT_STR
#define MODEL(Type, ...) (&(Type){.structSize = sizeof(Type), __VA_ARGS__})

/// The interface `bench.Costed`.
typedef GraftError GetCycles(void *data, MlirOperation op, intptr_t *cycles);

typedef struct CostedModel {
  GRAFT_MODEL_HEADER;
  GetCycles *getCycles;
} CostedModel;

/// Builds an op, and gives its first result.
GraftError buildValue(GraftOpState state, MlirRewriterBase builder,
                      MlirValue *value);

GraftPass createBuildPass(void);
GraftPass createCostPass(void);
GraftPass createConversionPass(void);
GraftPass createDataFlowPass(void);

#endif // BENCH_H
