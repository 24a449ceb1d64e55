// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import mlir.graft.LanguageServer;

/** A language server with the {@link Twin} dialect. */
public final class TwinLsp {
  private TwinLsp() {}

  public static void main(String[] arguments) {
    System.exit(LanguageServer.run("twin-lsp-java", arguments, Twin.definitions()));
  }
}
