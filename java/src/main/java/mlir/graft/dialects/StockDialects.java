// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.dialects;

import java.util.List;

/** What this package has. {@link mlir.graft.codegen.Generator} makes classes for the others. */
public final class StockDialects {
  /** The names of the dialects that have a class here. */
  public static final List<String> NAMES =
      List.of(
          "arith", "builtin", "cf", "func", "index", "llvm", "math", "memref", "scf", "tensor",
          "ub", "vector");

  private StockDialects() {}
}
