// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.util.function.Consumer;

/** Receives what a native function prints. */
public final class Printed {
  private Printed() {}

  public static String text(Consumer<byte[][]> print) {
    byte[][] out = new byte[1][];
    print.accept(out);
    return Strings.decode(out[0]);
  }
}
