// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.AttributeConstraint.STR_ATTR;
import static mlir.graft.AttributeConstraint.UNIT_ATTR;
import static mlir.graft.TypeConstraint.ANY_RANKED_TENSOR;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import mlir.graft.Builder;
import mlir.graft.Dialect;
import mlir.graft.Extension;
import mlir.graft.Index;
import mlir.graft.MemoryEffects;
import mlir.graft.OpDefinition;
import mlir.graft.Operation;
import mlir.graft.ReifyShapes;
import mlir.graft.Size;
import mlir.graft.Trait;
import mlir.graft.TypeConstraint;

/** Models that no C++ op has: partial answers, failures, and one attached to a stock op. */
final class ModelOps {
  private static final TypeConstraint NOT_SCALAR = ANY_RANKED_TENSOR.withRank(1, Integer.MAX_VALUE);

  private ModelOps() {}

  static void define(Dialect.Builder twin) {
    twin.op(
        "partial_shape",
        op ->
            op.operand("input", NOT_SCALAR)
                .optionalAttribute("give_up", UNIT_ATTR)
                .result("result", NOT_SCALAR)
                .pure()
                .implement(ReifyShapes.model().shapes(ModelOps::reifyFirstDimension)));
    twin.op("faulty", ModelOps::defineFaulty);
  }

  static Extension extension() {
    return Extension.builder()
        .dependsOn("arith", "tensor")
        .op(
            "tensor.bitcast",
            op -> op.implement(ReifyShapes.model().dimension(ModelOps::dimOfOperand)))
        .build();
  }

  private static void defineFaulty(OpDefinition faulty) {
    faulty
        .operand("input", ANY_RANKED_TENSOR)
        .attribute("fails", STR_ATTR)
        .result("result", ANY_RANKED_TENSOR)
        .traits(Trait.SAME_OPERANDS_AND_RESULT_TYPE)
        .verifier((op, verdict) -> failIn("verify", op))
        .speculatableIf(
            op -> {
              failIn("speculation", op);
              return true;
            })
        .implement(
            MemoryEffects.model(
                op -> {
                  failIn("effects", op);
                  return List.of();
                }))
        .implement(
            ReifyShapes.model()
                .dimension(
                    (op, builder, result, dimension) -> {
                      failIn("reify", op);
                      return dimOfOperand(op, builder, result, dimension);
                    }));
  }

  private static void failIn(String callback, Operation op) {
    if (op.attribute("fails").asString().equals(callback)) {
      throw new IllegalStateException("broken on purpose");
    }
  }

  private static Size dimOfOperand(Operation op, Builder builder, int result, int dimension) {
    return Index.of(builder.dim(op.operand(result), dimension));
  }

  private static List<List<Size>> reifyFirstDimension(Operation op, Builder builder) {
    List<Size> shape =
        new ArrayList<>(Collections.nCopies(op.result().type().asShaped().rank(), Size.UNKNOWN));
    shape.set(0, Index.of(builder.dim(op.operand("input"), 0)));
    return op.hasAttribute("give_up") ? List.of() : List.of(shape);
  }
}
