// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package bench;

import generated.BenchOps;
import java.util.List;
import mlir.graft.Operation;
import mlir.graft.Pass;

/** Two passes that read the operands and the result of each {@code bench.add}, many times over. */
final class Access {
  /** {@code ACCESS_REPEATS} in {@code benchmarks/run}. */
  private static final int REPEATS = 256;

  private Access() {}

  static Pass byPosition() {
    return Pass.builder("bench-access-position", "Reads parts by position")
        .build(
            (root, rewriter, options, verdict) -> readByPosition(root.findAll(BenchOps.Add.NAME)));
  }

  static Pass typed() {
    return Pass.builder("bench-access-typed", "Reads parts through typed views")
        .build((root, rewriter, options, verdict) -> readTyped(root.findAll(BenchOps.Add.class)));
  }

  // Each read is a native call, which the compiler cannot drop.

  private static void readByPosition(List<Operation> adds) {
    for (Operation add : adds) {
      for (int i = 0; i < REPEATS; i++) {
        add.operand(0);
        add.operand(1);
        add.result(0);
      }
    }
  }

  private static void readTyped(List<BenchOps.Add> adds) {
    for (BenchOps.Add add : adds) {
      for (int i = 0; i < REPEATS; i++) {
        add.lhs();
        add.rhs();
        add.result();
      }
    }
  }
}
