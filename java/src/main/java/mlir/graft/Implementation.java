// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.function.LongConsumer;

/** Makes the C model of an implementation, anew for each native definition. */
interface Implementation {
  /** Takes all the defaults. */
  Implementation DEFAULTS = function -> function.accept(0);

  /** Gives the model to a function, which takes on the duty to destroy it. */
  void passTo(LongConsumer function);
}
