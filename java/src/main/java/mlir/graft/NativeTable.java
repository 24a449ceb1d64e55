// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.function.Consumer;
import mlir.graft.internal.*;

/**
 * An implementation in Java of an interface whose table C lays out, which every language can call.
 * It is immutable. A method that it leaves out takes the interface's default.
 *
 * <p><b>It is unchecked</b>, as a {@link NativeMethod} is: to read or set an argument as what it is
 * not can end the JVM.
 *
 * <pre>{@code
 * op.implement(NativeTable.of(costed).uncheckedMethod(getCycles, 2, call -> call.setLong(1, 3)));
 * }</pre>
 *
 * @param <S> what the interface is for
 */
public final class NativeTable<S> {
  /**
   * The arguments of one call after {@code userData}, by position from 0. Each method throws {@link
   * IndexOutOfBoundsException} beyond the last, and {@link IllegalStateException} after the call.
   */
  public static final class Call {
    private final Scope scope;
    private final long[] words;

    private Call(Scope scope, long[] words) {
      this.scope = scope;
      this.words = words;
    }

    /** Reads an {@code intptr_t} or an {@code int64_t}. */
    public long getLong(int position) {
      scope.check();
      return words[position];
    }

    /** Reads an {@code MlirOperation}. */
    public Operation getOperation(int position) {
      return new Operation(scope, getLong(position));
    }

    /** Reads an {@code MlirValue}. */
    public Value getValue(int position) {
      return new Value(scope, getLong(position));
    }

    /** Reads an {@code MlirType}. */
    public Type getType(int position) {
      return new Type(scope, getLong(position));
    }

    /** Reads an {@code MlirAttribute}. */
    public Attribute getAttribute(int position) {
      return new Attribute(scope, getLong(position));
    }

    /** Answers through an {@code intptr_t *} or an {@code int64_t *}. */
    public void setLong(int position, long answer) {
      writeWord(getLong(position), answer);
    }

    /** Answers through an {@code int32_t *}. */
    public void setInt(int position, int answer) {
      writeInt(getLong(position), answer);
    }

    /** Answers through a {@code bool *}. */
    public void setBool(int position, boolean answer) {
      writeBool(getLong(position), answer);
    }
  }

  final Interface<S> iface;
  private final Callbacks methods;

  private NativeTable(Interface<S> iface, Callbacks methods) {
    this.iface = iface;
    this.methods = methods;
  }

  /** A table with no method yet. */
  public static <S> NativeTable<S> of(Interface<S> iface) {
    return new NativeTable<>(requireNonNull(iface), new GraftImplementationModel());
  }

  /**
   * This table with one more method. What {@code body} throws becomes the method's error.
   *
   * @param arity how many arguments the method takes after {@code userData}
   * @throws IllegalArgumentException if the method is another interface's, or takes more than five
   *     arguments. The definition's {@code build} throws it for one beyond a table's first 32.
   */
  public NativeTable<S> uncheckedMethod(NativeMethod method, int arity, Consumer<Call> body) {
    requireNonNull(body);
    if (!method.iface.equals(iface)) {
      throw new IllegalArgumentException(method + " is no method of '" + iface + "'");
    }
    return new NativeTable<>(
        iface,
        methods.withWords(
            method.index, arity, (scope, words) -> body.accept(new Call(scope, words))));
  }

  Implementation implementation() {
    return methods::passTo;
  }
}
