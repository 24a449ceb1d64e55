// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.TypeConstraint.ANY_RANKED_TENSOR;

import java.util.List;
import java.util.stream.IntStream;
import mlir.graft.Builder;
import mlir.graft.Dialect;
import mlir.graft.InferShapedType;
import mlir.graft.OpModel;
import mlir.graft.Operation;
import mlir.graft.ReifyShapes;
import mlir.graft.ShapedType;
import mlir.graft.Size;
import mlir.graft.Type;
import mlir.graft.Value;

/** The twins of the ops that test shape reification, one for each level and each way to fail. */
final class ShapeOps {
  private static final ReifyShapes.Model NO_SHAPES =
      ReifyShapes.model().shapes((op, builder) -> List.of());
  private static final ReifyShapes.Model NO_SHAPE =
      NO_SHAPES.shape((op, builder, result) -> List.of());

  private ShapeOps() {}

  static void define(Dialect.Builder twin) {
    swapping(
        twin,
        "reify_shaped_type_using_reify_result_shapes",
        ReifyShapes.model()
            .shapes(
                (op, builder) ->
                    List.of(builder.sizes(source(op, 0)), builder.sizes(source(op, 1)))));
    swapping(
        twin,
        "reify_shaped_type_using_reify_shape_of_result",
        NO_SHAPES.shape((op, builder, result) -> builder.sizes(source(op, result))));
    swapping(
        twin,
        "reify_shaped_type_using_reify_dim_of_result",
        NO_SHAPE.dimension(
            (op, builder, result, dimension) -> builder.size(source(op, result), dimension)));
    swapping(
        twin,
        "op_with_result_shape_interface",
        InferShapedType.model()
            .shapeTensors(
                (op, builder, operands) ->
                    List.of(
                        shapeTensor(builder, operands.get(1)),
                        shapeTensor(builder, operands.get(0)))));

    unary(
        twin,
        "unreifiable_result_shapes",
        ReifyShapes.model().shapes((op, builder) -> List.of(rowsOnly(op, builder))));
    unary(
        twin,
        "unreifiable_result_shape",
        NO_SHAPES.shape((op, builder, result) -> rowsOnly(op, builder)));
    unary(
        twin,
        "unreifiable_dim_of_result_shape",
        NO_SHAPE.dimension(
            (op, builder, result, dimension) ->
                dimension == 0 ? builder.size(op.operand("x"), 0) : Size.UNKNOWN));
  }

  /** Each result has the shape of the other's operand. */
  private static void swapping(Dialect.Builder twin, String name, OpModel model) {
    twin.op(
        "test." + name,
        op ->
            op.operand("operand1", ANY_RANKED_TENSOR)
                .operand("operand2", ANY_RANKED_TENSOR)
                .result("result1", ANY_RANKED_TENSOR)
                .result("result2", ANY_RANKED_TENSOR)
                .implement(model));
  }

  private static void unary(Dialect.Builder twin, String name, OpModel model) {
    twin.op(
        "test." + name,
        op ->
            op.operand("x", ANY_RANKED_TENSOR.withRank(2))
                .result("result", ANY_RANKED_TENSOR.withRank(2))
                .implement(model));
  }

  private static Value source(Operation op, int result) {
    return op.operand(1 - result);
  }

  private static List<Size> rowsOnly(Operation op, Builder builder) {
    return List.of(builder.size(op.operand("x"), 0), Size.UNKNOWN);
  }

  private static Value shapeTensor(Builder builder, Value tensor) {
    int rank = tensor.type().asShaped().rank();
    return builder
        .op("tensor.from_elements")
        .operands(
            IntStream.range(0, rank).mapToObj(dimension -> builder.dim(tensor, dimension)).toList())
        .results(ShapedType.tensor(Type.index(builder.context()), rank))
        .build()
        .result();
  }
}
