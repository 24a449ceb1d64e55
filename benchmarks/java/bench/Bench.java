// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package bench;

import static mlir.graft.AttributeConstraint.FLAT_SYMBOL_REF_ATTR;
import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.TypeConstraint.ANY_RANKED_TENSOR;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.I64;

import java.util.Optional;
import java.util.OptionalLong;
import mlir.graft.Attribute;
import mlir.graft.Builder;
import mlir.graft.Calls;
import mlir.graft.Dialect;
import mlir.graft.Fold;
import mlir.graft.Index;
import mlir.graft.Inliner;
import mlir.graft.Materializer;
import mlir.graft.OpDefinition;
import mlir.graft.Operation;
import mlir.graft.Opt;
import mlir.graft.ReifyShapes;
import mlir.graft.Rewriter;
import mlir.graft.Trait;
import mlir.graft.Type;
import mlir.graft.Value;

/** The benchmark dialect in Java, as an opt tool. {@code benchmarks/cpp/Bench.td} is its model. */
public final class Bench {
  private Bench() {}

  public static void main(String[] arguments) {
    Dialect bench =
        Dialect.builder("bench")
            .dependsOn("arith", "tensor")
            .implement(Inliner.model())
            .implement(Materializer.model(Bench::materialize))
            .op(
                "constant",
                op ->
                    op.attribute("value", I64_ATTR)
                        .result("result", I64)
                        .pure()
                        .constantValue("value")
                        .format("$value attr-dict"))
            .op(
                "add",
                op ->
                    binary(op)
                        .pure()
                        .traits(Trait.COMMUTATIVE)
                        .folder(Bench::foldAdd)
                        .canonicalization(Bench::joinConstants))
            .op(
                "div",
                op ->
                    binary(op)
                        .noMemoryEffect()
                        .speculatableIf(div -> !div.operand("rhs").mayEqual(0))
                        .folder(Bench::foldDiv))
            .op("scale", Bench::scale)
            .op("call", Bench::call)
            .build();
    System.exit(
        Opt.run(
            "bench-opt-java",
            arguments,
            bench,
            Access.byPosition(),
            Access.typed(),
            Build.pass(),
            Convert.pass(),
            KnownZeros.pass()));
  }

  private static OpDefinition binary(OpDefinition op) {
    return op.operand("lhs", I64)
        .operand("rhs", I64)
        .result("result", I64)
        .format("$lhs `,` $rhs attr-dict");
  }

  private static void scale(OpDefinition op) {
    op.operand("input", ANY_RANKED_TENSOR)
        .attribute("factor", I64_ATTR)
        .result("result", ANY_RANKED_TENSOR)
        .pure()
        .allTypesMatch("input", "result")
        .format("$input `,` $factor attr-dict `:` type($input)")
        .implement(
            ReifyShapes.model()
                .dimension(
                    (scale, builder, result, dimension) ->
                        Index.of(builder.dim(scale.operand("input"), dimension))));
  }

  private static void call(OpDefinition op) {
    op.attribute("callee", FLAT_SYMBOL_REF_ATTR)
        .variadicOperand("arguments", ANY_TYPE)
        .variadicResult("values", ANY_TYPE)
        .format("$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $values)")
        .implement(Calls.model());
  }

  private static Optional<Value> materialize(Builder builder, Attribute value, Type type) {
    if (!type.isInteger() || type.width() != Long.SIZE || value.findLong().isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(constant(builder, value, type));
  }

  private static Value constant(Builder builder, Attribute value, Type type) {
    return builder.op("bench.constant").attribute("value", value).results(type).build().result();
  }

  private static void foldAdd(Operation op, Fold fold) {
    OptionalLong rhs = fold.constantInt("rhs");
    if (rhs.isEmpty()) {
      return;
    }
    if (rhs.getAsLong() == 0) {
      fold.result(op.operand("lhs"));
      return;
    }
    OptionalLong lhs = fold.constantInt("lhs");
    if (lhs.isPresent()) {
      fold.result(Attribute.ofInteger(op.result().type(), lhs.getAsLong() + rhs.getAsLong()));
    }
  }

  /** Changes {@code (x + a) + b} in place to {@code x + (a + b)}. */
  private static void joinConstants(Operation op, Rewriter rewriter) {
    Operation inner = op.operand("lhs").definingOp().orElse(null);
    if (inner == null || !inner.is("bench.add")) {
      return;
    }
    OptionalLong second = op.operand("rhs").constantInt();
    OptionalLong first = second.isPresent() ? inner.operand("rhs").constantInt() : second;
    if (first.isPresent()) {
      Type type = op.result().type();
      Value sum =
          constant(
              rewriter.before(op),
              Attribute.ofInteger(type, first.getAsLong() + second.getAsLong()),
              type);
      rewriter.setOperand(op, 0, inner.operand("lhs"));
      rewriter.setOperand(op, 1, sum);
    }
  }

  private static void foldDiv(Operation op, Fold fold) {
    if (fold.constantInt("rhs").orElse(0) == 1) {
      fold.result(op.operand("lhs"));
    }
  }
}
