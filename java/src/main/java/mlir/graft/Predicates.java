// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.function.Predicate;
import mlir.graft.internal.*;

/** Callbacks that several models have. */
final class Predicates {
  private Predicates() {}

  static GraftTypePredicateModel ofType(Predicate<Type> predicate) {
    requireNonNull(predicate);
    return new GraftTypePredicateModel()
        .matches(
            (scope, type, matches) -> writeBool(matches, predicate.test(new Type(scope, type))));
  }

  static GraftAttributePredicateModel ofAttribute(Predicate<Attribute> predicate) {
    requireNonNull(predicate);
    return new GraftAttributePredicateModel()
        .matches(
            (scope, attribute, matches) ->
                writeBool(matches, predicate.test(new Attribute(scope, attribute))));
  }

  /** For a field that takes an op and a {@code bool *}. */
  static Upcalls.Of2 ofOp(Predicate<Operation> condition) {
    requireNonNull(condition);
    return (scope, op, answer) -> writeBool(answer, condition.test(new Operation(scope, op)));
  }

  /** For a field that takes an op, two types and a {@code bool *}. */
  static Upcalls.Of4 ofTypes(Compatibility callback) {
    requireNonNull(callback);
    return (scope, op, first, second, answer) ->
        writeBool(
            answer,
            callback.areCompatible(
                new Operation(scope, op), new Type(scope, first), new Type(scope, second)));
  }
}
