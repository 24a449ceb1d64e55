// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import java.util.Arrays;
import java.util.List;
import mlir.graft.Dialect;
import mlir.graft.IntRange;
import mlir.graft.IntRanges;
import mlir.graft.Operation;
import mlir.graft.Value;
import mlir.graft.ValueBounds;

/** The ranges and bounds of {@code arith} twins. */
final class RangeModels {
  private RangeModels() {}

  static void define(Dialect.Builder twin) {
    twin.amendOp(
        "arith.addi",
        op ->
            op.implement(IntRanges.model(RangeModels::sum))
                .implement(ValueBounds.model().index(RangeModels::boundSum)));
    twin.amendOp("arith.select", op -> op.implement(IntRanges.modelFromKnown(RangeModels::select)));
  }

  private static void sum(Operation op, IntRanges.Table ranges) {
    String flags = op.attribute("overflowFlags").toString();
    IntRange.NoWrap[] promises =
        Arrays.stream(IntRange.NoWrap.values())
            .filter(promise -> flags.contains(promise == IntRange.NoWrap.SIGNED ? "nsw" : "nuw"))
            .toArray(IntRange.NoWrap[]::new);
    ranges.set(
        op.result(),
        ranges
            .get(op.operand("lhs"))
            .combine(IntRange.Operator.ADD, ranges.get(op.operand("rhs")), promises));
  }

  private static void boundSum(Operation op, Value sum, ValueBounds.Constraints constraints) {
    constraints.add(
        ValueBounds.Relation.EQUAL,
        constraints.of(op.operand("lhs")).plus(constraints.of(op.operand("rhs"))));
  }

  private static void select(Operation op, IntRanges.Table ranges) {
    List<String> arms =
        ranges
            .find(op.operand("cond"))
            .flatMap(IntRange::constant)
            .map(condition -> List.of(condition.signum() != 0 ? "a" : "b"))
            .orElse(List.of("a", "b"));
    arms.stream()
        .flatMap(arm -> ranges.find(op.operand(arm)).stream())
        .reduce((first, second) -> first.combine(IntRange.Operator.UNION, second))
        .ifPresent(range -> ranges.set(op.result(), range));
  }
}
