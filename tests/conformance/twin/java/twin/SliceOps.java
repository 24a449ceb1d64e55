// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.TypeConstraint.ANY_RANKED_TENSOR;
import static mlir.graft.TypeConstraint.INDEX;

import java.util.List;
import java.util.Optional;
import mlir.graft.Builder;
import mlir.graft.DestinationStyle;
import mlir.graft.Dialect;
import mlir.graft.OffsetSizeAndStride;
import mlir.graft.OpBuilder;
import mlir.graft.OpDefinition;
import mlir.graft.Operation;
import mlir.graft.Subset;
import mlir.graft.Trait;
import mlir.graft.Value;

/** The twins that extract and insert slices of tensors. */
final class SliceOps {
  private static final List<String> LISTS = List.of("offsets", "sizes", "strides");

  private SliceOps() {}

  static void define(Dialect.Builder twin) {
    twin.op("tensor.extract_slice", op -> slice(op, "source").implement(Subset.extraction()));
    twin.op(
        "tensor.insert_slice",
        op ->
            slice(op, "source", "dest")
                .implement(DestinationStyle.destination("dest"))
                .implement(Subset.insertion().buildExtraction(SliceOps::extraction)));
  }

  /** The last of {@code tensors} is the one that is sliced. */
  private static OpDefinition slice(OpDefinition op, String... tensors) {
    List.of(tensors).forEach(name -> op.operand(name, ANY_RANKED_TENSOR));
    LISTS.forEach(name -> op.variadicOperand(name, INDEX));
    return op.result("result", ANY_RANKED_TENSOR)
        .traits(Trait.ATTR_SIZED_OPERAND_SEGMENTS)
        .pure()
        .implement(
            OffsetSizeAndStride.model(tensors.length)
                .rank(each -> each.operand(tensors.length - 1).type().asShaped().rank()));
  }

  private static Optional<Value> extraction(Operation insertion, Builder builder) {
    OpBuilder slice =
        builder.op("twin.tensor.extract_slice").operand("source", insertion.operand("dest"));
    for (String list : LISTS) {
      slice
          .operands(list, insertion.operands(list))
          .attribute("static_" + list, insertion.attribute("static_" + list));
    }
    return Optional.of(slice.results(insertion.operand("source").type()).build().result());
  }
}
