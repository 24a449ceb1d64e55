// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import java.util.Arrays;
import java.util.Locale;
import mlir.graft.Attribute;
import mlir.graft.Context;
import mlir.graft.Operation;
import mlir.graft.Type;

/** The predicates of {@code arith.cmpi}, in the order of their values. */
enum Comparison {
  EQ,
  NE,
  SLT,
  SLE,
  SGT,
  SGE,
  ULT,
  ULE,
  UGT,
  UGE;

  static String[] keywords() {
    return Arrays.stream(values())
        .map(each -> each.name().toLowerCase(Locale.ROOT))
        .toArray(String[]::new);
  }

  static Comparison of(Operation cmpi) {
    return values()[(int) cmpi.attribute("predicate").asLong()];
  }

  /** Extending the sign, as constants are read, keeps the unsigned order too. */
  boolean holds(long lhs, long rhs) {
    return switch (this) {
      case EQ -> lhs == rhs;
      case NE -> lhs != rhs;
      case SLT -> lhs < rhs;
      case SLE -> lhs <= rhs;
      case ULT -> Long.compareUnsigned(lhs, rhs) < 0;
      case ULE -> Long.compareUnsigned(lhs, rhs) <= 0;
      case SGT, SGE, UGT, UGE -> mirrored().holds(/* lhs= */ rhs, /* rhs= */ lhs);
    };
  }

  /** The same test with its operands swapped. */
  Comparison mirrored() {
    return switch (this) {
      case EQ, NE -> this;
      case SLT -> SGT;
      case SLE -> SGE;
      case SGT -> SLT;
      case SGE -> SLE;
      case ULT -> UGT;
      case ULE -> UGE;
      case UGT -> ULT;
      case UGE -> ULE;
    };
  }

  @SuppressWarnings("EnumOrdinal") // The order is that of MLIR's enum.
  Attribute toAttribute(Context context) {
    return Attribute.ofInteger(Type.integer(context, 64), ordinal());
  }
}
