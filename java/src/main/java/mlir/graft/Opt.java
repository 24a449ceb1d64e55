// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import mlir.graft.internal.*;

/** Your own {@code mlir-opt}. */
public final class Opt {

  private Opt() {}

  /**
   * Runs MLIR's opt driver with all stock dialects and passes and with {@code definitions}, and
   * returns the exit code. It is 1 if a callback failed, except under {@code --verify-diagnostics}.
   *
   * <p>It runs once in a process. Like {@code mlir-opt}, it ends the process itself after {@code
   * --help} and after a malformed command line.
   */
  public static int run(String toolName, String[] arguments, Definition... definitions) {
    return Tool.run(Native::graftOptMain, toolName, arguments, definitions);
  }
}
