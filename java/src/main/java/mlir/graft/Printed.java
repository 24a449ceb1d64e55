// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.function.Consumer;
import mlir.graft.internal.Strings;

/** Receives what a native function prints. */
final class Printed {
  private Printed() {}

  static String text(Consumer<byte[][]> print) {
    byte[][] out = new byte[1][];
    print.accept(out);
    return Strings.decode(out[0]);
  }
}
