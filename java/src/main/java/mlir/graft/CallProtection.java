// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import mlir.graft.internal.*;

/**
 * Keeps passes correct on {@link Calls} with consumed operands, produced results or unequal types.
 *
 * <p>Around each stock pass that looks through calls, the library splits such a call into a plain
 * call and a remainder, and fuses them again afterwards. That needs no set-up. This class is for
 * native code that is loaded beside the library.
 */
public final class CallProtection {
  private CallProtection() {}

  /**
   * Names one more pass that looks through calls, as a pipeline spells it, for every context.
   *
   * @param passArgument as in {@code sccp}
   * @throws MlirException {@code INVALID_ARGUMENT} if that cannot be the argument of a pass
   */
  public static void protectInPass(String passArgument) {
    Errors.check(graftProtectCallsInPass(passArgument));
  }

  /**
   * The former name of {@link #protectInPass}.
   *
   * @param passArgument as in {@code sccp}
   * @throws MlirException {@code INVALID_ARGUMENT} if that cannot be the argument of a pass
   * @deprecated Use {@link #protectInPass}.
   */
  @Deprecated(since = "0.2")
  public static void protectIn(String passArgument) {
    protectInPass(passArgument);
  }

  /**
   * Promises to run each pass that looks through calls inside {@code
   * graft-protect-calls{pipeline=...}}. If native code has replaced the context's action handler,
   * calls that need protection fail to verify. With this promise, they verify again.
   *
   * @param context the one whose handler has been replaced
   * @throws IllegalStateException if the context is closed, is not held by this thread, or is only
   *     lent to a callback
   */
  public static void protectManually(Context context) {
    Errors.check(graftContextProtectCallsManually(context.ownedHandle()));
  }
}
