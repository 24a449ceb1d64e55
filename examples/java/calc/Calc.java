// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package calc;

import static mlir.graft.AttributeConstraint.FLAT_SYMBOL_REF_ATTR;
import static mlir.graft.AttributeConstraint.STR_ATTR;
import static mlir.graft.TypeConstraint.ANY_RANKED_TENSOR;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.I32;

import mlir.graft.Builder;
import mlir.graft.Calls;
import mlir.graft.Dialect;
import mlir.graft.Index;
import mlir.graft.OpDefinition;
import mlir.graft.Operation;
import mlir.graft.ReifyShapes;
import mlir.graft.Size;
import mlir.graft.TypeConstraint;

/** The {@code calc} dialect. */
final class Calc {
  private static final TypeConstraint MATRIX = ANY_RANKED_TENSOR.withRank(2);

  static final Dialect DIALECT =
      Dialect.builder("calc")
          .dependsOn("arith", "tensor")
          // !calc.status<"io"> says whether a call failed, and with which family of errors.
          .type("status", type -> type.parameter("family", STR_ATTR))
          .op("div", Calc::div)
          .op("transpose", Calc::transpose)
          .op("try_call", Calc::tryCall)
          .build();

  private Calc() {}

  /** An unsigned division traps only on zero. */
  private static void div(OpDefinition op) {
    op.operand("lhs", I32)
        .operand("rhs", I32)
        .result("quotient", I32)
        .format("$lhs `,` $rhs attr-dict")
        .noMemoryEffect()
        .speculatableIf(div -> !div.operand("rhs").mayEqual(0));
  }

  private static void transpose(OpDefinition op) {
    op.operand("input", MATRIX)
        .result("output", MATRIX)
        .format("$input attr-dict `:` type($input) `to` type($output)")
        .pure()
        .implement(ReifyShapes.model().dimension(Calc::flipSize));
  }

  /** Each size of the result is the other size of the input. */
  private static Size flipSize(Operation transpose, Builder builder, int result, int dimension) {
    return Index.of(builder.dim(transpose.operand("input"), 1 - dimension));
  }

  /** The status is the op's own, and the callee gives the rest. */
  private static void tryCall(OpDefinition op) {
    op.attribute("callee", FLAT_SYMBOL_REF_ATTR)
        .variadicOperand("arguments", ANY_TYPE)
        .result("status", TypeConstraint.ofKind("calc.status"))
        .variadicResult("values", ANY_TYPE)
        .format("$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, results)")
        .implement(Calls.model().forwardedResults(call -> call.resultRange("values")));
  }
}
