// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/** Defines MLIR ops, attaches interface models to them, and queries those. */
module mlir.graft {
  // Not transitive, or a user's module would need that jar to compile. Hence the suppressed
  // "exports" wherever the API has @Nullable.
  requires static org.jspecify;

  exports mlir.graft;
  exports mlir.graft.analysis;
  exports mlir.graft.codegen;
  exports mlir.graft.dialects;
  exports mlir.graft.exec;
  exports mlir.graft.reflect;
  exports mlir.graft.typed;
}
