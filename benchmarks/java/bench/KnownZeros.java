// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package bench;

import mlir.graft.Attribute;
import mlir.graft.Operation;
import mlir.graft.Pass;
import mlir.graft.Rewriter;
import mlir.graft.Type;
import mlir.graft.analysis.Analyses;
import mlir.graft.analysis.DataFlow;
import mlir.graft.analysis.Lattice;
import mlir.graft.analysis.Transfer;

/** A data-flow analysis of how many low bits of each value are known to be zero. */
final class KnownZeros {
  private static final Lattice<Integer> ZEROS = Lattice.of(0, Math::min);

  private KnownZeros() {}

  static Pass pass() {
    return Pass.builder("bench-dataflow", "Sums the known low zeros of all sums")
        .build((root, rewriter, options, verdict) -> run(root, rewriter));
  }

  private static void run(Operation root, Rewriter rewriter) {
    DataFlow.Sparse<Integer> zeros =
        DataFlow.sparseForward(Analyses.of(root), ZEROS, KnownZeros::transfer);
    long sum = 0;
    for (Operation add : root.findAll("bench.add")) {
      sum += zeros.fact(add.result()).orElse(0);
    }
    Type i64 = Type.integer(root.context(), Long.SIZE);
    rewriter.setAttribute(root, "bench.zeros", Attribute.ofInteger(i64, sum));
  }

  private static void transfer(Operation op, Transfer<Integer> transfer) {
    if (op.is("bench.add")) {
      transfer.setOutput(0, Math.min(transfer.input(0), transfer.input(1)));
    } else if (op.is("bench.constant")) {
      transfer.setOutput(0, Long.numberOfTrailingZeros(op.attribute("value").asLong()));
    }
  }
}
