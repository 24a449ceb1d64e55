// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body in Java of a function that a compiled module only declares. It runs on the thread that
 * has called the compiled code, so on several at once if they do.
 *
 * <p>If it throws, the compiled code is abandoned, without freeing what that has allocated, and the
 * call throws the same object. On a thread that the compiled code has started there is no such
 * call, and the process ends.
 */
@FunctionalInterface
public interface HostFunction {
  /**
   * Runs the function.
   *
   * @param arguments the box of each scalar, and a {@link MemRef} for each memref, which lasts
   *     until this returns
   * @return null for no result, the box of one, or a list of several; each must be of exactly the
   *     declared type, such as a {@code Long} for {@code i64} or {@code index}
   */
  @SuppressWarnings("exports")
  @Nullable Object call(List<Object> arguments);
}
