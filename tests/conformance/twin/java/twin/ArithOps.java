// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.AttributeConstraint.ARRAY_ATTR;
import static mlir.graft.AttributeConstraint.UNIT_ATTR;
import static mlir.graft.TypeConstraint.ANY_COMPLEX;
import static mlir.graft.TypeConstraint.BOOL_LIKE;
import static mlir.graft.TypeConstraint.SIGNLESS_INTEGER_OR_INDEX_LIKE;

import java.util.Optional;
import mlir.graft.AsmNames;
import mlir.graft.Attribute;
import mlir.graft.AttributeConstraint;
import mlir.graft.Builder;
import mlir.graft.Dialect;
import mlir.graft.Materializer;
import mlir.graft.OpDefinition;
import mlir.graft.Trait;
import mlir.graft.Type;
import mlir.graft.TypeConstraint;
import mlir.graft.Value;

/** The twins of {@code arith} ops and of {@code complex.constant}. */
final class ArithOps {
  static final String NO_OVERFLOW = "#arith.overflow<none>";
  private static final TypeConstraint INTEGER_LIKE = SIGNLESS_INTEGER_OR_INDEX_LIKE;

  private ArithOps() {}

  static void define(Dialect.Builder twin) {
    twin.op("arith.addi", ArithOps::addi)
        .op("arith.divsi", ArithOps::divsi)
        .op("arith.cmpi", ArithOps::cmpi)
        .op("arith.addui_extended", ArithOps::adduiExtended)
        .op("complex.constant", ArithOps::complexConstant)
        .implement(Materializer.model(ArithOps::materializeComplex));
  }

  private static void addi(OpDefinition op) {
    binary(op)
        .attribute(
            "overflowFlags",
            AttributeConstraint.sameKindAs(NO_OVERFLOW, "Integer overflow arith flags"),
            NO_OVERFLOW)
        .result("result", INTEGER_LIKE)
        .traits(Trait.COMMUTATIVE, Trait.SAME_OPERANDS_AND_RESULT_TYPE)
        .pure()
        .folder(ArithFolds::addi)
        .canonicalization(ArithFolds::combineConstants);
  }

  private static void divsi(OpDefinition op) {
    binary(op)
        .optionalAttribute("isExact", UNIT_ATTR)
        .result("result", INTEGER_LIKE)
        .traits(Trait.SAME_OPERANDS_AND_RESULT_TYPE)
        .format("$lhs `,` $rhs (`exact` $isExact^)? attr-dict `:` type($result)")
        .noMemoryEffect()
        .speculatableIf(div -> !div.operand("rhs").mayEqual(0) && !div.operand("rhs").mayEqual(-1))
        .folder(ArithFolds::divsi);
  }

  private static void cmpi(OpDefinition op) {
    binary(op)
        .attribute("predicate", AttributeConstraint.intEnum(64, Comparison.keywords()))
        .result("result", BOOL_LIKE)
        .traits(Trait.SAME_TYPE_OPERANDS)
        .typesMatchWith(
            "result type has i1 element type and same shape as operands",
            "lhs",
            "result",
            ArithOps::boolLike)
        .format("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)")
        .pure()
        .folder(ArithFolds::cmpi);
  }

  private static void adduiExtended(OpDefinition op) {
    binary(op)
        .result("sum", INTEGER_LIKE)
        .result("overflow", BOOL_LIKE)
        .traits(Trait.COMMUTATIVE)
        .allTypesMatch("lhs", "rhs", "sum")
        .format("$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)")
        .implement(AsmNames.result("sum", "sum"))
        .implement(AsmNames.result("overflow", "overflow"))
        .pure()
        .folder(ArithFolds::adduiExtended)
        .canonicalization(ArithFolds::dropUnusedOverflow);
  }

  private static void complexConstant(OpDefinition op) {
    op.attribute("value", ARRAY_ATTR)
        .result("complex", ANY_COMPLEX)
        .format("$value attr-dict `:` type($complex)")
        .implement(AsmNames.result("complex", "cst"))
        .pure()
        .constantValue("value");
  }

  private static OpDefinition binary(OpDefinition op) {
    return op.operand("lhs", INTEGER_LIKE).operand("rhs", INTEGER_LIKE);
  }

  private static Type boolLike(Type type) {
    Type bool = Type.integer(type.context(), 1);
    return type.isShaped() ? type.asShaped().withElementType(bool) : bool;
  }

  private static Optional<Value> materializeComplex(Builder builder, Attribute value, Type type) {
    if (!value.isList() || !type.isComplex()) {
      return Optional.empty();
    }
    return Optional.of(
        builder
            .op("twin.complex.constant")
            .attribute("value", value)
            .results(type)
            .build()
            .result());
  }
}
