// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package bits;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.LongAdder;
import mlir.graft.*;

/** An {@code mlir-opt} with the dialect of {@code Bits.td}, and a pass that uses its interface. */
public final class BitsOpt {
  private static final Pass COUNT_CYCLES =
      Pass.builder("count-cycles", "Gives each function the sum of its ops' cycles")
          .anchor("func.func")
          .build((function, rewriter, options, verdict) -> countCycles(function, rewriter));

  private BitsOpt() {}

  public static void main(String[] arguments) {
    if (arguments.length == 0) {
      System.err.println("usage: bits-opt-java Bits.td [FLAG]... [FILE]");
      System.exit(1);
    }
    try {
      Dialect bits = Bits.read(Path.of(arguments[0]));
      String[] flags = Arrays.copyOfRange(arguments, 1, arguments.length);
      System.exit(Opt.run("bits-opt", flags, bits, COUNT_CYCLES));
    } catch (MlirException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  private static void countCycles(Operation function, Rewriter rewriter) {
    LongAdder total = new LongAdder();
    function.walk(
        op ->
            op.implementation(Bits.Costed.INTERFACE)
                .ifPresent(costed -> total.add(costed.cycles(op))));
    Type i64 = Type.integer(function.context(), 64);
    rewriter.setAttribute(function, "cycles", Attribute.ofInteger(i64, total.sum()));
  }
}
