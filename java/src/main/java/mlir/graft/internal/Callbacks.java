// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One C model. It is immutable. The build generates a subclass for each struct, of the same name,
 * with a method for each field. That takes a lambda of a fresh scope and of the C callback's
 * arguments after {@code userData}.
 */
public class Callbacks {
  /** A C function that adds a model to a definition. */
  public interface Adder {
    void add(long definition, long model);
  }

  /** A callback of any arity. */
  public interface OfWords {
    void call(Scope scope, long... words);
  }

  private final @Nullable Object[] fields;
  private final long[] arities;

  Callbacks(int count) {
    fields = new Object[count];
    arities = new long[count];
  }

  Callbacks(Callbacks base, int field, int arity, Object callback) {
    fields = Arrays.copyOf(base.fields, Math.max(base.fields.length, field + 1));
    arities = Arrays.copyOf(base.arities, fields.length);
    fields[field] = callback;
    arities[field] = arity;
  }

  /** What {@code attachDiagnosticHandler} takes, which is in no header. */
  public static Callbacks ofDiagnosticHandler(Upcalls.Of1 handler) {
    return new Callbacks(new Callbacks(1), 0, 1, handler);
  }

  /** A copy with a field set that is in no header of ours. */
  public final Callbacks withWords(int field, int arity, OfWords callback) {
    Object upcall =
        switch (arity) {
          case 0 -> (Upcalls.Of0) callback::call;
          case 1 -> (Upcalls.Of1) callback::call;
          case 2 -> (Upcalls.Of2) callback::call;
          case 3 -> (Upcalls.Of3) callback::call;
          case 4 -> (Upcalls.Of4) callback::call;
          case 5 -> (Upcalls.Of5) callback::call;
          default -> throw new IllegalArgumentException("a method in Java takes 0 to 5 arguments");
        };
    return new Callbacks(this, field, arity, upcall);
  }

  /** A step that adds this model to a definition. */
  public final LongConsumer addedBy(Adder adder) {
    return definition -> passTo(model -> adder.add(definition, model));
  }

  /** Gives a new C struct to a function, which takes on the duty to destroy the model. */
  public final void passTo(LongConsumer function) {
    exchange(
        model -> {
          function.accept(model);
          return 0;
        });
  }

  /** {@link #passTo} for a function that returns a word. */
  public final long exchange(LongUnaryOperator function) {
    return exchange(function, Shared.keeps(this));
  }

  /** {@link #exchange} for a caller that holds this object for as long as C may call it. */
  public final long exchangeWeakly(LongUnaryOperator function) {
    try {
      return exchange(function, true);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  private long exchange(LongUnaryOperator function, boolean isWeak) {
    long model = Native.createModel(fields, arities, isWeak);
    try {
      return function.applyAsLong(model);
    } finally {
      Native.freeModel(model);
    }
  }

  /** Callbacks.cpp calls it with what a callback threw. */
  static byte[] describe(Throwable thrown) {
    return Strings.encode(thrown.toString());
  }
}
