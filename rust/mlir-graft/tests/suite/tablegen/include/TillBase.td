// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

include "mlir/IR/OpBase.td"

def Till : Dialect {
  let name = "till";
}
