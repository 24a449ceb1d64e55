// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import mlir.graft.Compatibility;
import mlir.graft.Operation;
import org.jspecify.annotations.Nullable;

/**
 * One C model, field by field in the order of its struct. A field is a lambda of a fresh scope and
 * of the C callback's arguments after {@code userData}.
 */
public final class Callbacks {
  /** A C function that adds a model to a definition. */
  public interface Adder {
    void add(long definition, long model);
  }

  public interface Of1 {
    void call(Scope scope, long a);
  }

  public interface Of2 {
    void call(Scope scope, long a, long b);
  }

  public interface Of3 {
    void call(Scope scope, long a, long b, long c);
  }

  public interface Of4 {
    void call(Scope scope, long a, long b, long c, long d);
  }

  public interface Of5 {
    void call(Scope scope, long a, long b, long c, long d, long e);
  }

  public interface Of6 {
    void call(Scope scope, long a, long b, long c, long d, long e, long f);
  }

  private static final String RETURNED = "this was kept past the callback that it was given to";

  private final @Nullable Object[] fields;
  private final long[] arities;

  /** A model of this many fields, all null. */
  public Callbacks(int count) {
    this(new Object[count], new long[count]);
    Arrays.fill(arities, 1);
  }

  private Callbacks(@Nullable Object[] fields, long[] arities) {
    this.fields = fields;
    this.arities = arities;
  }

  public Callbacks with(int field, Of1 callback) {
    return with(field, 1, callback);
  }

  public Callbacks with(int field, Of2 callback) {
    return with(field, 2, callback);
  }

  public Callbacks with(int field, Of3 callback) {
    return with(field, 3, callback);
  }

  public Callbacks with(int field, Of4 callback) {
    return with(field, 4, callback);
  }

  public Callbacks with(int field, Of5 callback) {
    return with(field, 5, callback);
  }

  public Callbacks with(int field, Of6 callback) {
    return with(field, 6, callback);
  }

  private Callbacks with(int field, int arity, Object callback) {
    Callbacks copy = new Callbacks(fields.clone(), arities.clone());
    copy.fields[field] = callback;
    copy.arities[field] = arity;
    return copy;
  }

  /** For a field that takes an op and a {@code bool *}. */
  public Callbacks withPredicate(int field, Predicate<Operation> condition) {
    requireNonNull(condition);
    return with(
        field,
        (scope, op, answer) ->
            Native.writeBool(answer, condition.test(ACCESS.operation(scope, op))));
  }

  /** For a field that takes an op, two types and a {@code bool *}. */
  public Callbacks withCompatibility(int field, Compatibility callback) {
    requireNonNull(callback);
    return with(
        field,
        (scope, op, first, second, answer) ->
            Native.writeBool(
                answer,
                callback.areCompatible(
                    ACCESS.operation(scope, op),
                    ACCESS.type(scope, first),
                    ACCESS.type(scope, second))));
  }

  /** A step that adds this model to a definition. */
  public LongConsumer addedBy(Adder adder) {
    return definition -> passTo(model -> adder.add(definition, model));
  }

  /** Gives a new C struct to a function, which takes on the duty to destroy the model. */
  public void passTo(LongConsumer function) {
    apply(
        model -> {
          function.accept(model);
          return 0;
        });
  }

  /** The same for a function that returns a word. */
  public long apply(LongUnaryOperator function) {
    long model = Native.createModel(fields, arities);
    try {
      return function.applyAsLong(model);
    } finally {
      Native.freeModel(model);
    }
  }

  // Callbacks.cpp calls the rest, and catches what they throw.

  static void call(Object target, long a) {
    Scope scope = Scope.ofCallback();
    try {
      ((Of1) target).call(scope, a);
    } finally {
      scope.close(RETURNED);
    }
  }

  static void call(Object target, long a, long b) {
    Scope scope = Scope.ofCallback();
    try {
      ((Of2) target).call(scope, a, b);
    } finally {
      scope.close(RETURNED);
    }
  }

  static void call(Object target, long a, long b, long c) {
    Scope scope = Scope.ofCallback();
    try {
      ((Of3) target).call(scope, a, b, c);
    } finally {
      scope.close(RETURNED);
    }
  }

  static void call(Object target, long a, long b, long c, long d) {
    Scope scope = Scope.ofCallback();
    try {
      ((Of4) target).call(scope, a, b, c, d);
    } finally {
      scope.close(RETURNED);
    }
  }

  static void call(Object target, long a, long b, long c, long d, long e) {
    Scope scope = Scope.ofCallback();
    try {
      ((Of5) target).call(scope, a, b, c, d, e);
    } finally {
      scope.close(RETURNED);
    }
  }

  static void call(Object target, long a, long b, long c, long d, long e, long f) {
    Scope scope = Scope.ofCallback();
    try {
      ((Of6) target).call(scope, a, b, c, d, e, f);
    } finally {
      scope.close(RETURNED);
    }
  }

  static byte[] describe(Throwable thrown) {
    return Strings.encode(thrown.toString());
  }
}
