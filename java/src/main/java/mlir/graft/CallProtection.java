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

  /** Names one more pass that looks through calls, as a pipeline spells it, for every context. */
  public static void protectInPass(String passArgument) {
    Errors.check(graftProtectCallsInPass(passArgument));
  }

  /** The former name of {@link #protectInPass}. */
  @Deprecated(since = "0.2")
  public static void protectIn(String passArgument) {
    protectInPass(passArgument);
  }

  /**
   * If native code has replaced the context's action handler, calls that need protection fail to
   * verify. With this promise to run each pass that looks through calls inside {@code
   * graft-protect-calls{pipeline=...}}, they verify again.
   */
  public static void protectManually(Context context) {
    Errors.check(graftContextProtectCallsManually(context.ownedHandle()));
  }
}
