// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.AttributeConstraint.ANY_ATTR;
import static mlir.graft.AttributeConstraint.DENSE_I64_ARRAY_ATTR;
import static mlir.graft.AttributeConstraint.STR_ATTR;
import static mlir.graft.TypeConstraint.ANY_TYPE;

import java.util.List;
import java.util.Optional;
import mlir.graft.Attribute;
import mlir.graft.Bufferizable;
import mlir.graft.Dialect;
import mlir.graft.MemRefLayout;
import mlir.graft.OpDefinition;
import mlir.graft.Operation;
import mlir.graft.Parameters;
import mlir.graft.PtrLike;
import mlir.graft.Rewriter;
import mlir.graft.ShapedType;
import mlir.graft.TensorEncoding;
import mlir.graft.TensorLike;
import mlir.graft.Type;
import mlir.graft.TypeConstraint;
import mlir.graft.TypeDefinition;
import mlir.graft.Value;
import mlir.graft.Verdict;

/** Types and attributes with stock interfaces, and an op that bufferizes them. */
final class Kinds {
  private static final String TENSOR = "twin.test.test_tensor";
  private static final String BUFFER = "twin.test.test_memref";

  private Kinds() {}

  static void define(Dialect.Builder twin) {
    twin.type(
        "test.test_tensor",
        type ->
            shaped(type).shape("shape", "element").implement(TensorLike.model(Kinds::bufferType)));
    twin.type(
        "test.test_memref",
        type ->
            shaped(type)
                .implement(ShapedType.model(Kinds::shape))
                .implement(TensorLike.bufferLike()));
    twin.op("test.dummy_memref_op", op -> unary(op, BUFFER));
    twin.op(
        "test.dummy_tensor_op",
        op ->
            unary(op, TENSOR)
                .implement(
                    Bufferizable.model(Kinds::bufferize)
                        .describeOperand((each, operand, use) -> {})));
    twin.type(
        "ptr.ptr",
        type ->
            type.parameter("space", ANY_ATTR)
                .implement(
                    PtrLike.model(
                            pointer ->
                                new PtrLike.Pointer(
                                    pointer.parameters().find("space"), Optional.empty(), false))
                        .cloneWith(
                            (pointer, space, element) ->
                                space
                                    .filter(unused -> element.isEmpty())
                                    .map(
                                        to ->
                                            Type.of(pointer.context(), pointer.kindName(), to)))));
    twin.attribute(
        "test.memref_layout",
        layout ->
            layout
                .parameter("label", STR_ATTR)
                .implement(
                    MemRefLayout.model(
                        each -> each.context().parseAttribute("affine_map<(d0) -> (d0)>"))));
    twin.attribute(
        "sparse_tensor.encoding",
        encoding ->
            encoding
                .format("`<` `{` `map` `=` `(` `d0` `)` `->` `(` `d0` `:` `compressed` `)` `}` `>`")
                .implement(TensorEncoding.model(Kinds::verifyEncoding)));
  }

  private static TypeDefinition shaped(TypeDefinition type) {
    return type.parameter("shape", DENSE_I64_ARRAY_ATTR).typeParameter("element", ANY_TYPE);
  }

  private static OpDefinition unary(OpDefinition op, String kind) {
    return op.operand("input", TypeConstraint.ofKind(kind))
        .result("output", TypeConstraint.ofKind(kind));
  }

  private static ShapedType.Shape shape(Type buffer) {
    Parameters own = buffer.parameters();
    return ShapedType.Shape.ranked(own.getType("element"), own.getList("shape", Long.class));
  }

  private static Optional<Type> bufferType(Type tensor) {
    Parameters own = tensor.parameters();
    return Optional.of(Type.of(tensor.context(), BUFFER, own.get("shape"), own.get("element")));
  }

  private static List<Value> bufferize(
      Operation op, Bufferizable.Buffers buffers, Rewriter rewriter, Verdict verdict) {
    return rewriter
        .before(op)
        .op("twin.test.dummy_memref_op")
        .operands(buffers.buffer(op.operand("input")))
        .results(TensorLike.bufferType(op.result().type()).orElseThrow())
        .build()
        .results();
  }

  private static void verifyEncoding(
      Attribute encoding, List<Long> sizes, Type element, Verdict verdict) {
    if (sizes.size() != 1) {
      verdict.reject("the encoding is for tensors of rank 1");
    }
  }
}
