// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import mlir.graft.internal.*;

/** Your own {@code mlir-lsp-server}. */
public final class LanguageServer {
  private LanguageServer() {}

  /**
   * Serves standard input and output, with all stock dialects and with {@code definitions}, and
   * returns the exit code. It runs once in a process, and not beside {@link Opt}.
   */
  public static int run(String toolName, String[] arguments, Definition... definitions) {
    return Tool.run(Native::graftLanguageServerMain, toolName, arguments, definitions);
  }
}
