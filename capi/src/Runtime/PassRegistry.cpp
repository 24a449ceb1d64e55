// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/PassRegistry.h"
#include "mlir/InitAllPasses.h"
#include "mlir/Pass/PassRegistry.h"

#include <mutex>

void graft::registerStockPasses() {
  static std::once_flag once;
  std::call_once(once, [] {
    // Only the complete registration has this pipeline.
    if (!mlir::PassPipelineInfo::lookup("sparsifier"))
      mlir::registerAllPasses();
  });
}
