// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.MlirException.Code.INVALID_ARGUMENT;

import mlir.graft.Context;
import org.junit.jupiter.api.function.Executable;

/** What the tests of compiled code need. */
final class Compiled {
  private Compiled() {}

  /** The context is closed by the time that this returns. */
  static Jit compile(String source, JitOptions.Builder options) {
    try (Context context = Context.with()) {
      return Jit.compile(context.parseModule(source), options.build());
    }
  }

  static Jit compile(String source) {
    return compile(source, JitOptions.builder());
  }

  static void assertMisfit(String message, Executable call) {
    assertRefused(INVALID_ARGUMENT, message, call);
  }
}
