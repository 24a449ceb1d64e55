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
   * @param module stays as it is, and may be closed afterwards
   * @return the compiled module, which the caller closes
   * @throws MlirException {@code INVALID_IR} if it is not valid or cannot be lowered or translated,
   *     {@code INVALID_ARGUMENT} if its data layout is not this machine's, or {@code NOT_FOUND} if
   *     it uses a function that nothing defines
   * @throws IllegalStateException if the module is closed, or while MLIR is at work in its context
   */
  public static Jit compile(Module module) {
    return compile(module, JitOptions.builder().build());
  }

  /**
   * Lowers a copy of the module, and compiles that as {@code options} say.
   *
   * @param module stays as it is, and may be closed afterwards
   * @param options the lowering, the level, the libraries and the host functions
   * @return the compiled module, which the caller closes
   * @throws MlirException {@code INVALID_IR} if the module is not valid or cannot be lowered or
   *     translated; {@code NOT_FOUND} if it uses a function that nothing defines; {@code
   *     INVALID_ARGUMENT} for a wrong level, an empty path, or a data layout that is not this
   *     machine's; {@code INPUT_OUTPUT} if a library cannot be loaded; {@code ALREADY_EXISTS} if a
   *     host function is given twice, or the module defines it; {@code UNSUPPORTED} if one is
   *     declared with types that it cannot take or return
   * @throws IllegalStateException if the module is closed, or while MLIR is at work in its context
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
   * Finds a public function. Its signature is the one that it had before it was lowered, if that
   * has only scalars and memrefs of them. Otherwise it is the lowered one.
   *
   * @param name its name in the module, without {@code @}
   * @return the function, which can be called until this is closed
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
