// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import mlir.graft.internal.*;

/** Your own {@code mlir-opt}. */
public final class Opt {

  private Opt() {}

  /**
   * Runs MLIR's opt driver. It is for a program's {@code main}: it runs once in a process, and like
   * {@code mlir-opt} it ends the process itself after {@code --help}, {@code --version} and a
   * malformed command line.
   *
   * @param toolName stands first in the command line
   * @param arguments the rest of the command line
   * @param definitions what the tool knows beside all that is stock
   * @return the exit code, which is 1 if a callback failed, except under {@code
   *     --verify-diagnostics}
   * @throws MlirException if a definition is invalid, or its name is taken
   * @throws IllegalStateException if a tool has run in this process
   */
  public static int run(String toolName, String[] arguments, Definition... definitions) {
    return Tool.run(Native::graftOptMain, toolName, arguments, definitions);
  }
}
