// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import mlir.graft.MlirException;
import mlir.graft.Module;
import mlir.graft.Operation;
import mlir.graft.internal.*;

/**
 * A module that has been compiled for this machine. It outlives its context, and is for any number
 * of threads. Its code is freed when it is closed, or once neither it nor any of its functions can
 * be reached.
 *
 * <p>Calls are checked against their signatures, and a failed {@code cf.assert} is an exception.
 * Otherwise compiled code is native code: a wrong index or a division by zero can end the JVM.
 */
public final class Jit implements AutoCloseable {
  private final Code code;

  private Jit(Code code) {
    this.code = code;
  }

  /**
   * Lowers a copy of the module with the stock passes, and compiles that.
   *
   * @throws MlirException if it is not valid or cannot be lowered or translated, and {@code
   *     NOT_FOUND} if it uses a function that nothing defines
   */
  public static Jit compile(Module module) {
    return compile(module, JitOptions.builder().build());
  }

  /**
   * Lowers a copy of the module, and compiles that as {@code options} say.
   *
   * @throws MlirException for a mistake in the options, if the module is not valid or cannot be
   *     lowered or translated, and {@code NOT_FOUND} if it uses a function that nothing defines
   */
  public static Jit compile(Module module, JitOptions options) {
    Operation root = module.operation();
    long op = ACCESS.handle(root);
    ACCESS.scope(root).checkWritable();
    long[] jit = new long[1];
    try (Owned settings = options.toNative()) {
      ACCESS.scope(root).call(() -> graftJitCreate(op, settings.raw(), jit));
    } catch (RuntimeException | Error e) {
      // A listener may throw at a warning.
      if (jit[0] != 0) {
        graftJitDestroy(jit[0]);
      }
      throw e;
    }
    return new Jit(new Code(jit[0], options.hostFunctions));
  }

  /**
   * A public function. Its signature is the one that it had before it was lowered, if that has only
   * scalars and memrefs of them. Otherwise it is the lowered one.
   *
   * @throws MlirException {@code NOT_FOUND} if there is none of this name, and {@code UNSUPPORTED}
   *     if Java cannot call either signature
   * @throws IllegalStateException if this is closed
   */
  public JitFunction function(String name) {
    requireNonNull(name);
    int stripe = code.enter();
    try {
      return new JitFunction(code, name, code.function(name));
    } finally {
      code.leave(stripe);
    }
  }

  /**
   * Refuses further calls of its functions. Those that are under way finish, and the last one frees
   * the code. It does not wait, is for any thread, and does nothing the second time.
   */
  @Override
  public void close() {
    code.close();
  }
}
