// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import mlir.graft.internal.*;

/** Your own {@code mlir-lsp-server}. */
public final class LanguageServer {
  private LanguageServer() {}

  /**
   * Serves standard input and output. It runs once in a process, and not beside {@link Opt}.
   *
   * @param toolName stands first in the command line
   * @param arguments the rest of the command line
   * @param definitions what the tool knows beside all that is stock
   * @return the exit code
   * @throws MlirException if a definition is invalid, or its name is taken
   * @throws IllegalStateException if a tool has run in this process
   */
  public static int run(String toolName, String[] arguments, Definition... definitions) {
    return Tool.run(Native::graftLanguageServerMain, toolName, arguments, definitions);
  }
}
