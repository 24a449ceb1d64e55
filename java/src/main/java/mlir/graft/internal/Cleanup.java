// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.lang.ref.Cleaner;

/** The module's one thread that frees what has become unreachable. */
public final class Cleanup {
  public static final Cleaner CLEANER = Cleaner.create();

  private Cleanup() {}
}
