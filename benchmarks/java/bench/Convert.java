// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package bench;

import generated.BenchOps;
import mlir.graft.Conversion;
import mlir.graft.Pass;
import mlir.graft.dialects.Arith;

/** The pass that lowers the benchmark's scalar ops to {@code arith}. */
final class Convert {
  private Convert() {}

  static Pass pass() {
    Conversion lowering =
        Conversion.builder()
            .illegal(BenchOps.Constant.NAME, BenchOps.Add.NAME, BenchOps.Div.NAME)
            .legal(Arith.NAME)
            .pattern(
                BenchOps.Constant.class,
                (op, operands, rewriter, types) ->
                    rewriter.replace(
                        op, Arith.constant(rewriter.before(op), op.operation().attribute("value"))))
            .pattern(
                BenchOps.Add.class,
                (op, operands, rewriter, types) ->
                    rewriter.replace(
                        op, Arith.addi(rewriter.before(op), operands.lhs(), operands.rhs())))
            .pattern(
                BenchOps.Div.class,
                (op, operands, rewriter, types) ->
                    rewriter.replace(
                        op, Arith.divui(rewriter.before(op), operands.lhs(), operands.rhs())))
            .build();
    return Pass.builder("bench-convert", "Lowers bench to arith")
        .dependsOn(Arith.NAME)
        .build((root, rewriter, options, verdict) -> lowering.applyPartial(root, rewriter));
  }
}
