// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.TypeConstraint.ANY_RANKED_OR_UNRANKED_MEMREF;
import static mlir.graft.TypeConstraint.INDEX;

import mlir.graft.Attribute;
import mlir.graft.Builder;
import mlir.graft.Dialect;
import mlir.graft.Operation;
import mlir.graft.RuntimeVerifiable;
import mlir.graft.ShapedDim;
import mlir.graft.Type;
import mlir.graft.Value;

/** The twin of {@code memref.dim}, with its checks at run time. */
final class DimensionOp {
  private static final int SIGNED_LESS = 2;
  private static final int SIGNED_GREATER_OR_EQUAL = 5;

  private DimensionOp() {}

  static void define(Dialect.Builder twin) {
    twin.dependsOn("memref")
        .op(
            "memref.dim",
            op ->
                op.operand("source", ANY_RANKED_OR_UNRANKED_MEMREF)
                    .operand("index", INDEX)
                    .result("result", INDEX)
                    .noMemoryEffect()
                    .implement(ShapedDim.model())
                    .implement(RuntimeVerifiable.model(DimensionOp::check)));
  }

  private static void check(Operation dim, Builder builder, RuntimeVerifiable.Checks checks) {
    Value index = dim.operand("index");
    Value rank = builder.op("memref.rank").operands(dim.operand("source")).build().result();
    Value above =
        compare(builder, SIGNED_GREATER_OR_EQUAL, index, builder.constant(index.type(), 0));
    Value below = compare(builder, SIGNED_LESS, index, rank);
    checks.add(
        builder.op("arith.andi").operands(above, below).build().result(), "index is out of bounds");
  }

  private static Value compare(Builder builder, int predicate, Value left, Value right) {
    return builder
        .op("arith.cmpi")
        .attribute("predicate", Attribute.ofInteger(Type.integer(builder.context(), 64), predicate))
        .operands(left, right)
        .build()
        .result();
  }
}
