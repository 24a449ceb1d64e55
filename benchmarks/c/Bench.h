// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BENCH_H
#define BENCH_H

#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"
#include "mlir-graft/Graft.h"

#define STR GRAFT_STR
#define MODEL(Type, ...) (&(Type){.structSize = sizeof(Type), __VA_ARGS__})

/// Builds an op, and gives its first result.
GraftError buildValue(GraftOpState state, MlirRewriterBase builder,
                      MlirValue *value);

/// The passes `bench-convert` and `bench-dataflow`.
GraftPass createConversionPass(void);
GraftPass createDataFlowPass(void);

#endif // BENCH_H
