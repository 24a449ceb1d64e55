// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

import java.util.List;
import mlir.graft.Builder;
import mlir.graft.Type;
import mlir.graft.Value;
import mlir.graft.dialects.Arith;

/**
 * A lowered nullable, as a pattern computes with it. A decimal travels as two words, but here it is
 * one {@code i128}. LLVM removes the splitting and joining between two patterns.
 */
record Scalar(Value value, Value isNull) {
  /** From the parts that stand for a nullable: its words, and then its flag. */
  static Scalar join(Builder builder, List<Value> parts) {
    Value value = parts.get(0);
    if (parts.size() == 3) {
      Type wide = Type.integer(builder.context(), 128);
      Value low = Arith.extui(builder, wide, value).result();
      Value high = Arith.extui(builder, wide, parts.get(1)).result();
      value =
          Arith.ori(builder, low, Arith.shli(builder, high, builder.constant(wide, 64)).result())
              .result();
    }
    return new Scalar(value, parts.get(parts.size() - 1));
  }

  /** The parts that stand for it. */
  List<Value> split(Builder builder) {
    if (value.type().width() <= 64) {
      return List.of(value, isNull);
    }
    Type word = Type.integer(builder.context(), 64);
    Value high = Arith.shrui(builder, value, builder.constant(value.type(), 64)).result();
    return List.of(
        Arith.trunci(builder, word, value).result(),
        Arith.trunci(builder, word, high).result(),
        isNull);
  }
}
