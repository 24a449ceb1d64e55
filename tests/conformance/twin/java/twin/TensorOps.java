// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.TypeConstraint.ANY_RANKED_TENSOR;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.I1;
import static mlir.graft.TypeConstraint.INDEX;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.LongStream;
import mlir.graft.Bufferizable;
import mlir.graft.Builder;
import mlir.graft.DestinationStyle;
import mlir.graft.Dialect;
import mlir.graft.Operation;
import mlir.graft.Rewriter;
import mlir.graft.ShapedType;
import mlir.graft.Type;
import mlir.graft.TypeConstraint;
import mlir.graft.Value;
import mlir.graft.Verdict;

/** The twins that bufferize. */
final class TensorOps {
  private TensorOps() {}

  static void define(Dialect.Builder twin) {
    twin.op(
        "tensor.extract",
        op ->
            op.operand("tensor", ANY_RANKED_TENSOR)
                .variadicOperand("indices", INDEX)
                .result("result", ANY_TYPE)
                .pure()
                .implement(Bufferizable.model(TensorOps::extract)));
    twin.op(
        "tensor.insert",
        op ->
            op.operand("scalar", ANY_TYPE)
                .operand("dest", ANY_RANKED_TENSOR)
                .variadicOperand("indices", INDEX)
                .result("result", ANY_RANKED_TENSOR)
                .allTypesMatch("dest", "result")
                .pure()
                .implement(DestinationStyle.destination("dest"))
                .implement(Bufferizable.model(TensorOps::insert)));
    twin.op(
        "tensor.from_elements",
        op ->
            op.variadicOperand("elements", ANY_TYPE)
                .result("result", TypeConstraint.staticShapeTensorOf(ANY_TYPE))
                .pure()
                .implement(
                    Bufferizable.model(TensorOps::fromElements).allocatesIf(result -> true)));
    twin.op(
        "arith.select",
        op ->
            op.operand("cond", I1)
                .operand("a", ANY_TYPE)
                .operand("b", ANY_TYPE)
                .result("result", ANY_TYPE)
                .allTypesMatch("a", "b", "result")
                .pure()
                .implement(
                    Bufferizable.model(TensorOps::select)
                        .describeOperand(
                            (select, operand, use) ->
                                use.reads(false)
                                    .alias(select.result(), Bufferizable.Alias.MAYBE_EQUIVALENT))
                        .bufferType(
                            (select, result, types) ->
                                Optional.of(
                                    commonType(
                                        types.bufferType(select.operand("a")),
                                        types.bufferType(select.operand("b")))))));
  }

  private static List<Value> extract(
      Operation op, Bufferizable.Buffers buffers, Rewriter rewriter, Verdict verdict) {
    return MemRefOps.stockAccess(rewriter.before(op), "memref.load")
        .operands(buffers.buffer(op.operand("tensor")))
        .operands(op.operands("indices"))
        .build()
        .results();
  }

  private static List<Value> insert(
      Operation op, Bufferizable.Buffers buffers, Rewriter rewriter, Verdict verdict) {
    Value buffer = buffers.buffer(op.operand("dest"));
    MemRefOps.store(rewriter.before(op), op.operand("scalar"), buffer, op.operands("indices"));
    return List.of(buffer);
  }

  private static List<Value> fromElements(
      Operation op, Bufferizable.Buffers buffers, Rewriter rewriter, Verdict verdict) {
    Value buffer = buffers.allocate(op.result());
    Builder builder = rewriter.before(op);
    ShapedType type = op.result().type().asShaped();
    if (type.rank() == 0) {
      builder.op("memref.store").operands(op.operand(0), buffer).build();
    } else if (op.operandCount() > 0) {
      List<Value> constants =
          LongStream.range(0, Collections.max(type.sizes()))
              .mapToObj(i -> builder.constant(Type.index(op.context()), i))
              .toList();
      int next = 0;
      for (List<Long> position : MemRefOps.positions(type)) {
        MemRefOps.store(
            builder,
            op.operand(next++),
            buffer,
            position.stream().map(i -> constants.get(i.intValue())).toList());
      }
    }
    return List.of(buffer);
  }

  private static List<Value> select(
      Operation op, Bufferizable.Buffers buffers, Rewriter rewriter, Verdict verdict) {
    Builder builder = rewriter.before(op);
    List<Value> arms = List.of(buffers.buffer(op.operand("a")), buffers.buffer(op.operand("b")));
    if (!arms.get(0).type().equals(arms.get(1).type())) {
      Type common = buffers.bufferType(op.result());
      arms =
          arms.stream()
              .map(
                  arm ->
                      arm.type().equals(common)
                          ? arm
                          : builder
                              .op("memref.cast")
                              .operands(arm)
                              .results(common)
                              .build()
                              .result())
              .toList();
    }
    return builder.op(op.name()).operands(op.operand("cond")).operands(arms).build().results();
  }

  private static ShapedType commonType(ShapedType a, ShapedType b) {
    return a.equals(b) ? a : a.withDynamicLayout();
  }
}
