// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

import generated.Sql;
import java.nio.file.Path;
import mlir.graft.Context;
import mlir.graft.Dialect;
import mlir.graft.TableGen;
import mlir.graft.Type;
import mlir.graft.Value;
import mlir.graft.Verdict;

/** The dialect of {@code Sql.td}, with its verifiers, and its types for those of the language. */
final class SqlDialect {
  private SqlDialect() {}

  static Dialect read(Path file) {
    return Dialect.builder(Sql.NAME)
        .importTableGen(TableGen.read(file))
        .fillOp(
            "sql.rescale:verifier", op -> op.verifier(Sql.Rescale.class, SqlDialect::verifyRescale))
        .fillOp(
            "sql.arithmetic:verifier",
            op -> op.verifier(Sql.Arithmetic.class, SqlDialect::verifyArithmetic))
        .refuseOpenHoles()
        .build();
  }

  static Type plain(Context context, SqlType type) {
    return switch (type.kind()) {
      case BOOLEAN -> Type.integer(context, 1);
      case INTEGER -> Type.integer(context, 64);
      case DECIMAL -> Sql.DecimalType.of(context, type.scale()).asType();
    };
  }

  static Type nullable(Context context, SqlType type) {
    return Sql.NullableType.of(context, plain(context, type)).asType();
  }

  static Type column(Context context, Field field) {
    Type element =
        field.nullable() ? nullable(context, field.type()) : plain(context, field.type());
    return Sql.ColumnType.of(context, element).asType();
  }

  /** The language's type for what a nullable holds. */
  static SqlType typeOf(Value nullable) {
    Type element = nullable.type().as(Sql.NullableType.class).element();
    return element
        .tryAs(Sql.DecimalType.class)
        .map(decimal -> SqlType.decimal(decimal.scale()))
        .orElseGet(() -> element.width() == 1 ? SqlType.BOOLEAN : SqlType.INTEGER);
  }

  private static void verifyRescale(Sql.Rescale op, Verdict verdict) {
    SqlType from = typeOf(op.input());
    SqlType to = typeOf(op.result());
    if (from.equals(SqlType.BOOLEAN)
        || to.kind() != SqlType.Kind.DECIMAL
        || to.scale() < from.scale()) {
      verdict.reject("must turn a number into a decimal, and lose no digits");
    }
  }

  private static void verifyArithmetic(Sql.Arithmetic op, Verdict verdict) {
    SqlType lhs = typeOf(op.lhs());
    SqlType rhs = typeOf(op.rhs());
    SqlType result = typeOf(op.result());
    if (lhs.kind() != result.kind()
        || rhs.kind() != result.kind()
        || result.equals(SqlType.BOOLEAN)) {
      verdict.reject("needs only integers or only decimals");
    } else if (op.operator() == Sql.Operator.MULTIPLY
        ? result.scale() != lhs.scale() + rhs.scale()
        : !result.equals(lhs) || !result.equals(rhs)) {
      verdict.reject("has scales that do not fit its operator");
    }
  }
}
