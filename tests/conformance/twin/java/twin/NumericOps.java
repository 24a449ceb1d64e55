// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.TypeConstraint.ANY_TENSOR;
import static mlir.graft.TypeConstraint.FLOAT_LIKE;

import mlir.graft.ArithFlags;
import mlir.graft.AttributeConstraint;
import mlir.graft.Dialect;
import mlir.graft.OpDefinition;
import mlir.graft.Trait;
import mlir.graft.VectorUnroll;

/** The flags and traits of ops on numbers. */
final class NumericOps {
  private NumericOps() {}

  static void define(Dialect.Builder twin) {
    twin.amendOp(
        "arith.addi",
        op -> op.implement(ArithFlags.overflowFlagsModel()).implement(VectorUnroll.model()));
    twin.op("arith.negf", NumericOps::onFloats);
    twin.op(
        "arith.truncf",
        op ->
            onFloats(op.optionalAttribute("fastmath", AttributeConstraint.ofKind("arith.fastmath")))
                .implement(ArithFlags.roundingModeModel()));
    twin.op(
        "test.broadcastable",
        op ->
            op.variadicOperand("inputs", ANY_TENSOR)
                .result("result", ANY_TENSOR)
                .traits(Trait.RESULTS_BROADCASTABLE_SHAPE));
    twin.op(
        "tosa.rfft2d",
        op ->
            op.operand("input", ANY_TENSOR)
                .result("real", ANY_TENSOR)
                .result("imaginary", ANY_TENSOR)
                .traits(Trait.RESULTS_ARE_FLOAT_LIKE));
  }

  private static OpDefinition onFloats(OpDefinition op) {
    return op.operand("input", FLOAT_LIKE)
        .result("result", FLOAT_LIKE)
        .pure()
        .implement(VectorUnroll.model())
        .implement(ArithFlags.fastMathModel());
  }
}
