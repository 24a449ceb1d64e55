// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.AttributeConstraint.INTEGER_ATTR;
import static mlir.graft.TypeConstraint.ANY_SIGNLESS_INTEGER;
import static mlir.graft.TypeConstraint.ANY_TENSOR;
import static mlir.graft.TypeConstraint.ANY_TYPE;

import java.util.List;
import mlir.graft.Adaptor;
import mlir.graft.Dialect;
import mlir.graft.InferType;
import mlir.graft.Type;
import mlir.graft.TypeRule;
import mlir.graft.Value;
import mlir.graft.Verdict;

/** The twins of the ops that test type inference, and ops with types that follow from several. */
final class InferenceOps {
  private static final TypeRule TUPLE =
      sources -> List.of(Type.tuple(sources.context(), sources.all()));

  private InferenceOps() {}

  static void define(Dialect.Builder twin) {
    twin.op(
        "test.op_with_infer_type_if",
        op ->
            op.operand("x", ANY_TENSOR)
                .operand("y", ANY_TENSOR)
                .result("result", ANY_TENSOR)
                .implement(InferType.model(InferenceOps::commonType)));
    twin.op(
        "test.format_infer_type_all_types",
        op ->
            op.variadicOperand("args", ANY_TYPE)
                .variadicResult("outs", ANY_TYPE)
                .format("`(` operands `)` attr-dict `:` type($args)")
                .implement(
                    InferType.model(
                        (adaptor, verdict) ->
                            adaptor.operands().stream().map(Value::type).toList())));
    twin.op(
        "second",
        op ->
            op.operand("first", ANY_SIGNLESS_INTEGER)
                .operand("pair", ANY_TYPE)
                .result("result", ANY_TYPE)
                .inferTypesFrom(
                    "pair is the tuple of first and result",
                    List.of("first", "result"),
                    "pair",
                    TUPLE)
                .format("attr-dict $first `,` $pair `:` type($first) `->` type($result)")
                .pure());
    twin.op(
        "pair",
        op ->
            op.operand("lhs", ANY_TYPE)
                .operand("rhs", ANY_TYPE)
                .result("result", ANY_TYPE)
                .inferTypesFrom(
                    "result is the tuple of lhs and rhs", List.of("lhs", "rhs"), "result", TUPLE)
                .format("$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs)")
                .pure());
    twin.op(
        "tagged",
        op ->
            op.attribute("tag", INTEGER_ATTR)
                .variadicOperand("values", ANY_TYPE)
                .result("result", ANY_TYPE)
                .inferTypesFrom(
                    "result is the tuple of tag and values",
                    List.of("tag", "values"),
                    "result",
                    TUPLE)
                .format("$tag `(` $values `)` attr-dict `:` type($values)")
                .pure());
  }

  private static List<Type> commonType(Adaptor op, Verdict verdict) {
    Type x = op.operand("x").type();
    Type y = op.operand("y").type();
    if (!x.equals(y)) {
      verdict.rejectAt(op.location(), "operand type mismatch " + x + " vs " + y);
    }
    return List.of(x);
  }
}
