// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package bench;

import generated.BenchOps;
import mlir.graft.Builder;
import mlir.graft.Pass;
import mlir.graft.Value;
import mlir.graft.dialects.Arith;
import mlir.graft.dialects.Func;

/** The pass that builds a chain of ops before each return. */
final class Build {
  private static final int STEPS = 25;

  private Build() {}

  static Pass pass() {
    return Pass.builder("bench-build", "Builds before each return")
        .build(
            (root, rewriter, options, verdict) -> {
              for (Func.Return end : root.findAll(Func.Return.class)) {
                buildChain(rewriter.before(end), end.operands().get(0));
              }
            });
  }

  private static void buildChain(Builder builder, Value start) {
    Value value = start;
    for (int step = 1; step <= STEPS; step++) {
      Value constant = BenchOps.constant(builder, step).result();
      Value sum = BenchOps.add(builder, value, constant).result();
      Value quotient = BenchOps.div(builder, sum, constant).result();
      value = Arith.muli(builder, quotient, sum).result();
    }
  }
}
