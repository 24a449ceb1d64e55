// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef BENCH_CPP_H
#define BENCH_CPP_H

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/Interfaces/CallInterfaces.h"
#include "mlir/Pass/Pass.h"

#include "BenchDialect.h.inc"
#include "BenchInterfaces.h.inc"
#define GET_OP_CLASSES
#include "BenchOps.h.inc"

namespace bench {
void registerPasses();
} // namespace bench

#endif // BENCH_CPP_H
