// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.AttributeConstraint.UNIT_ATTR;
import static mlir.graft.TypeConstraint.BOOL_LIKE;
import static mlir.graft.TypeConstraint.SIGNLESS_INTEGER_OR_INDEX_LIKE;

import mlir.graft.AttributeConstraint;
import mlir.graft.Dialect;
import mlir.graft.OpDefinition;
import mlir.graft.Operation;
import mlir.graft.Trait;
import mlir.graft.TypeConstraint;
import mlir.graft.Value;

/** The twins of {@code arith} ops. */
final class ArithOps {
  private static final TypeConstraint INTEGER_LIKE = SIGNLESS_INTEGER_OR_INDEX_LIKE;
  private static final String NO_OVERFLOW = "#arith.overflow<none>";

  private ArithOps() {}

  static void define(Dialect.Builder twin) {
    twin.op(
        "arith.addi",
        op ->
            binary(op)
                .attribute(
                    "overflowFlags",
                    AttributeConstraint.sameKindAs(NO_OVERFLOW, "Integer overflow arith flags"),
                    NO_OVERFLOW)
                .result("result", INTEGER_LIKE)
                .traits(Trait.COMMUTATIVE, Trait.SAME_OPERANDS_AND_RESULT_TYPE)
                .pure());
    twin.op(
        "arith.divsi",
        op ->
            binary(op)
                .optionalAttribute("isExact", UNIT_ATTR)
                .result("result", INTEGER_LIKE)
                .traits(Trait.SAME_OPERANDS_AND_RESULT_TYPE)
                .noMemoryEffect()
                .speculatableIf(ArithOps::cannotTrap));
    twin.op(
        "arith.cmpi",
        op ->
            binary(op)
                .attribute(
                    "predicate",
                    AttributeConstraint.intEnum(
                        64, "eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"))
                .result("result", BOOL_LIKE)
                .traits(Trait.SAME_TYPE_OPERANDS)
                .pure());
  }

  private static OpDefinition binary(OpDefinition op) {
    return op.operand("lhs", INTEGER_LIKE).operand("rhs", INTEGER_LIKE);
  }

  private static boolean cannotTrap(Operation division) {
    Value divisor = division.operand("rhs");
    return !divisor.mayEqual(0) && !divisor.mayEqual(-1);
  }
}
