// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/** Says of each op in a file what MLIR's passes may do with it. */
module inspector {
  requires mlir.graft;
}
