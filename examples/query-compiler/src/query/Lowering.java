// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

import generated.Sql;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mlir.graft.Attribute;
import mlir.graft.Builder;
import mlir.graft.Conversion;
import mlir.graft.Pass;
import mlir.graft.Rewriter;
import mlir.graft.ShapedType;
import mlir.graft.Type;
import mlir.graft.TypeConverter;
import mlir.graft.Value;
import mlir.graft.dialects.Arith;
import mlir.graft.dialects.Memref;

/**
 * Lowers {@code sql} to {@code arith} and {@code memref}. Each type becomes several, and they nest:
 * a column of nullable decimals is two buffers of words and one of flags.
 */
final class Lowering {
  private static final Conversion CONVERSION =
      Conversion.builder()
          .illegal(Sql.NAME)
          .legal(Arith.NAME, Memref.NAME)
          .expandType(Sql.DecimalType.class, Lowering::expandDecimal)
          .expandType(Sql.NullableType.class, Lowering::expandNullable)
          .expandType(Sql.ColumnType.class, Lowering::expandColumn)
          // For functions, calls, loops and branches.
          .structuralPatterns()
          .pattern(Sql.Load.class, Lowering::load)
          .pattern(Sql.Store.class, Lowering::store)
          .pattern(Sql.Constant.class, Lowering::constant)
          .pattern(Sql.Null.class, Lowering::nullValue)
          .pattern(Sql.Wrap.class, Lowering::wrap)
          .pattern(Sql.Unwrap.class, Lowering::unwrap)
          .pattern(Sql.IsNull.class, Lowering::isNull)
          .pattern(Sql.Coalesce.class, Lowering::coalesce)
          .pattern(Sql.Rescale.class, Lowering::rescale)
          .pattern(Sql.Arithmetic.class, Lowering::arithmetic)
          .pattern(Sql.Compare.class, Lowering::compare)
          .pattern(Sql.Not.class, Lowering::not)
          .pattern(Sql.And.class, Lowering::and)
          .build();

  static final String NAME = "sql-lower";

  static final Pass PASS =
      Pass.builder(NAME, "Lowers nullables, decimals and columns to integers and buffers")
          .dependsOn(Arith.NAME, Memref.NAME)
          .build((root, rewriter, options, verdict) -> CONVERSION.applyPartial(root, rewriter));

  private Lowering() {}

  private static List<Type> expandDecimal(Sql.DecimalType decimal, TypeConverter types) {
    Type word = Type.integer(types.context(), 64);
    return List.of(word, word);
  }

  private static List<Type> expandNullable(Sql.NullableType nullable, TypeConverter types) {
    return append(types.expandType(nullable.element()), Type.integer(types.context(), 1));
  }

  private static List<Type> expandColumn(Sql.ColumnType column, TypeConverter types) {
    return types.expandType(column.element()).stream()
        .<Type>map(part -> ShapedType.memRef(part, ShapedType.DYNAMIC))
        .toList();
  }

  private static void load(
      Sql.Load op, Sql.Load.Adaptor operands, Rewriter rewriter, TypeConverter types) {
    Builder b = rewriter.before(op);
    types.replaceOp(
        op,
        List.of(
            types.values(op.column()).stream()
                .map(buffer -> Memref.load(b, buffer, operands.row()).result())
                .toList()));
  }

  private static void store(
      Sql.Store op, Sql.Store.Adaptor operands, Rewriter rewriter, TypeConverter types) {
    List<Value> parts = types.values(op.value());
    List<Value> buffers = types.values(op.column());
    for (int i = 0; i < parts.size(); i++) {
      Memref.store(rewriter.before(op), parts.get(i), buffers.get(i), operands.row());
    }
    rewriter.erase(op);
  }

  private static void constant(
      Sql.Constant op, Sql.Constant.Adaptor operands, Rewriter rewriter, TypeConverter types) {
    Builder b = rewriter.before(op);
    List<Type> words = types.expandType(op.result().type());
    Value low = b.constant(words.get(0), op.digits());
    if (words.size() == 1) {
      types.replaceOp(op, low);
    } else {
      types.replaceOp(op, low, b.constant(words.get(1), op.digits() < 0 ? -1 : 0));
    }
  }

  private static void nullValue(
      Sql.Null op, Sql.Null.Adaptor operands, Rewriter rewriter, TypeConverter types) {
    Builder b = rewriter.before(op);
    List<Value> zeros =
        types.expandType(op.result().type()).stream().map(part -> b.constant(part, 0)).toList();
    types.replaceOp(op, List.of(append(words(zeros), truth(b, true))));
  }

  private static void wrap(
      Sql.Wrap op, Sql.Wrap.Adaptor operands, Rewriter rewriter, TypeConverter types) {
    types.replaceOp(
        op, List.of(append(types.values(op.input()), truth(rewriter.before(op), false))));
  }

  private static void unwrap(
      Sql.Unwrap op, Sql.Unwrap.Adaptor operands, Rewriter rewriter, TypeConverter types) {
    types.replaceOp(op, List.of(words(types.values(op.input()))));
  }

  private static void isNull(
      Sql.IsNull op, Sql.IsNull.Adaptor operands, Rewriter rewriter, TypeConverter types) {
    types.replaceOp(op, flag(types.values(op.input())));
  }

  private static void coalesce(
      Sql.Coalesce op, Sql.Coalesce.Adaptor operands, Rewriter rewriter, TypeConverter types) {
    Builder b = rewriter.before(op);
    List<Value> input = types.values(op.input());
    List<Value> fallback = types.values(op.fallback());
    types.replaceOp(
        op,
        List.of(
            IntStream.range(0, input.size())
                .mapToObj(i -> Arith.select(b, flag(input), fallback.get(i), input.get(i)).result())
                .toList()));
  }

  private static void rescale(
      Sql.Rescale op, Sql.Rescale.Adaptor operands, Rewriter rewriter, TypeConverter types) {
    Builder b = rewriter.before(op);
    Scalar input = Scalar.join(b, types.values(op.input()));
    Type wide = Type.integer(b.context(), 128);
    Value value =
        input.value().type().equals(wide)
            ? input.value()
            : Arith.extsi(b, wide, input.value()).result();
    int digits = SqlDialect.typeOf(op.result()).scale() - SqlDialect.typeOf(op.input()).scale();
    Value factor = b.constant(Attribute.ofBigIntegerWrapping(wide, BigInteger.TEN.pow(digits)));
    types.replaceOp(
        op, List.of(new Scalar(Arith.muli(b, value, factor).result(), input.isNull()).split(b)));
  }

  private static void arithmetic(
      Sql.Arithmetic op, Sql.Arithmetic.Adaptor operands, Rewriter rewriter, TypeConverter types) {
    Builder b = rewriter.before(op);
    Scalar lhs = Scalar.join(b, types.values(op.lhs()));
    Scalar rhs = Scalar.join(b, types.values(op.rhs()));
    Value value =
        switch (op.operator()) {
          case ADD -> Arith.addi(b, lhs.value(), rhs.value()).result();
          case SUBTRACT -> Arith.subi(b, lhs.value(), rhs.value()).result();
          case MULTIPLY -> Arith.muli(b, lhs.value(), rhs.value()).result();
          case LEAST -> Arith.minsi(b, lhs.value(), rhs.value()).result();
          case GREATEST -> Arith.maxsi(b, lhs.value(), rhs.value()).result();
        };
    types.replaceOp(op, List.of(new Scalar(value, or(b, lhs.isNull(), rhs.isNull())).split(b)));
  }

  private static void compare(
      Sql.Compare op, Sql.Compare.Adaptor operands, Rewriter rewriter, TypeConverter types) {
    Builder b = rewriter.before(op);
    Scalar lhs = Scalar.join(b, types.values(op.lhs()));
    Scalar rhs = Scalar.join(b, types.values(op.rhs()));
    Arith.CmpIPredicate predicate =
        switch (op.relation()) {
          case EQUAL -> Arith.CmpIPredicate.EQ;
          case LESS -> Arith.CmpIPredicate.SLT;
        };
    types.replaceOp(
        op,
        Arith.cmpi(b, predicate, lhs.value(), rhs.value()).result(),
        or(b, lhs.isNull(), rhs.isNull()));
  }

  private static void not(
      Sql.Not op, Sql.Not.Adaptor operands, Rewriter rewriter, TypeConverter types) {
    Builder b = rewriter.before(op);
    Scalar input = Scalar.join(b, types.values(op.input()));
    types.replaceOp(op, Arith.xori(b, input.value(), truth(b, true)).result(), input.isNull());
  }

  private static void and(
      Sql.And op, Sql.And.Adaptor operands, Rewriter rewriter, TypeConverter types) {
    Builder b = rewriter.before(op);
    Scalar lhs = Scalar.join(b, types.values(op.lhs()));
    Scalar rhs = Scalar.join(b, types.values(op.rhs()));
    Value neitherFalse =
        Arith.andi(b, or(b, lhs.value(), lhs.isNull()), or(b, rhs.value(), rhs.isNull())).result();
    types.replaceOp(
        op, neitherFalse, Arith.andi(b, neitherFalse, or(b, lhs.isNull(), rhs.isNull())).result());
  }

  private static Value or(Builder b, Value lhs, Value rhs) {
    return Arith.ori(b, lhs, rhs).result();
  }

  private static Value truth(Builder b, boolean value) {
    return b.constant(Attribute.ofBool(b.context(), value));
  }

  private static List<Value> words(List<Value> nullable) {
    return nullable.subList(0, nullable.size() - 1);
  }

  private static Value flag(List<Value> nullable) {
    return nullable.get(nullable.size() - 1);
  }

  private static <T> List<T> append(List<T> list, T last) {
    return Stream.concat(list.stream(), Stream.of(last)).toList();
  }
}
