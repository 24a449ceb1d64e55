// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import mlir.graft.internal.Native;

/** Your own {@code mlir-opt}. */
public final class Opt {
  private static final AtomicBoolean HAS_RUN = new AtomicBoolean();

  private Opt() {}

  /**
   * Runs MLIR's opt driver with all stock dialects and passes and with {@code definitions}, and
   * returns the exit code. It is 1 if a callback failed, except under {@code --verify-diagnostics}.
   *
   * <p>It runs once in a process. Like {@code mlir-opt}, it ends the process itself after {@code
   * --help} and after a malformed command line.
   */
  public static int run(String toolName, String[] arguments, Definition... definitions) {
    List<String> argv = new ArrayList<>(List.of(toolName));
    argv.addAll(List.of(arguments));
    try (Owned registry =
        new Owned(mlirDialectRegistryCreate(), Native::mlirDialectRegistryDestroy)) {
      Definition.registerAll(registry.raw(), definitions);
      if (HAS_RUN.getAndSet(true)) {
        throw new IllegalStateException("the opt driver runs only once in a process");
      }
      return graftOptMain(argv.size(), argv.toArray(new String[0]), registry.raw());
    }
  }
}
