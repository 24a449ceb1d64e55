// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// `mlir-opt` with dialects from TableGen.

#include "mlir-graft/Opt.h"

int main(int argc, const char *const *argv) {
  return graftOptMain(argc, argv, (MlirDialectRegistry){NULL});
}
