// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

import generated.Sql;
import java.math.BigDecimal;
import java.util.List;
import mlir.graft.Builder;
import mlir.graft.Type;
import mlir.graft.Value;

/**
 * Builds the ops of expressions over one row. Every value that it takes or gives is a nullable:
 * which of them can be NULL is for {@link NullChecks} to find out.
 */
record ExpressionTranslator(Builder builder, List<Value> row) {
  Value translate(Expression expression) {
    SqlType type = expression.type();
    if (expression instanceof Expression.Reference e) {
      if (e.index() >= row.size() || !row.get(e.index()).type().equals(nullable(type))) {
        throw new IllegalArgumentException(e + " is no column of its step's input");
      }
      return row.get(e.index());
    } else if (expression instanceof Expression.Literal e) {
      return literal(e.value(), type);
    } else if (expression instanceof Expression.Arithmetic e) {
      // The factors of a product keep their scales.
      boolean product = e.operator() == Sql.Operator.MULTIPLY;
      Value lhs = as(product ? new SqlType(type.kind(), e.lhs().type().scale()) : type, e.lhs());
      Value rhs = as(product ? new SqlType(type.kind(), e.rhs().type().scale()) : type, e.rhs());
      return Sql.arithmetic(builder, nullable(type), e.operator(), lhs, rhs).result();
    } else if (expression instanceof Expression.Compare e) {
      SqlType common = e.lhs().type().common(e.rhs().type());
      return Sql.compare(
              builder, nullable(type), e.relation(), as(common, e.lhs()), as(common, e.rhs()))
          .result();
    } else if (expression instanceof Expression.Coalesce e) {
      return Sql.coalesce(builder, as(type, e.input()), as(type, e.fallback())).result();
    } else if (expression instanceof Expression.IsNull e) {
      return wrap(Sql.isNull(builder, translate(e.input())).result());
    } else if (expression instanceof Expression.Not e) {
      return not(translate(e.input()));
    } else if (expression instanceof Expression.And e) {
      return Sql.and(builder, translate(e.lhs()), translate(e.rhs())).result();
    }
    // De Morgan's law holds with NULL too.
    Expression.Or e = (Expression.Or) expression;
    return not(Sql.and(builder, not(translate(e.lhs())), not(translate(e.rhs()))).result());
  }

  Value literal(Object value, SqlType type) {
    if (value == null) {
      return Sql.null_(builder, nullable(type)).result();
    }
    long digits =
        type.equals(SqlType.BOOLEAN)
            ? ((Boolean) value ? 1 : 0)
            : ((BigDecimal) value).movePointRight(type.scale()).longValueExact();
    return wrap(Sql.constant(builder, SqlDialect.plain(builder.context(), type), digits).result());
  }

  Value wrap(Value plain) {
    return Sql.wrap(builder, Sql.NullableType.of(builder.context(), plain.type()).asType(), plain)
        .result();
  }

  private Value as(SqlType type, Expression expression) {
    Value value = translate(expression);
    return expression.type().equals(type)
        ? value
        : Sql.rescale(builder, nullable(type), value).result();
  }

  private Value not(Value truth) {
    return Sql.not(builder, truth).result();
  }

  private Type nullable(SqlType type) {
    return SqlDialect.nullable(builder.context(), type);
  }
}
