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
   * The arguments of one call after {@code userData}, by position from 0. They last until the call
   * returns.
   */
  public static final class Call {
    private final Scope scope;
    private final long[] words;

    private Call(Scope scope, long[] words) {
      this.scope = scope;
      this.words = words;
    }

    /**
     * {@return an argument that is an {@code intptr_t} or an {@code int64_t}}
     *
     * @param position counts from 0, after {@code userData}
     * @throws IndexOutOfBoundsException if there is no such argument
     * @throws IllegalStateException after the call
     */
    public long getLong(int position) {
      scope.check();
      return words[position];
    }

    /**
     * {@return an argument that is an {@code MlirOperation}}
     *
     * @param position counts from 0, after {@code userData}
     * @throws IndexOutOfBoundsException if there is no such argument
     * @throws IllegalStateException after the call, or if the handle is null
     */
    public Operation getOperation(int position) {
      return new Operation(scope, getLong(position));
    }

    /**
     * {@return an argument that is an {@code MlirValue}}
     *
     * @param position counts from 0, after {@code userData}
     * @throws IndexOutOfBoundsException if there is no such argument
     * @throws IllegalStateException after the call, or if the handle is null
     */
    public Value getValue(int position) {
      return new Value(scope, getLong(position));
    }

    /**
     * {@return an argument that is an {@code MlirType}}
     *
     * @param position counts from 0, after {@code userData}
     * @throws IndexOutOfBoundsException if there is no such argument
     * @throws IllegalStateException after the call, or if the handle is null
     */
    public Type getType(int position) {
      return new Type(scope, getLong(position));
    }

    /**
     * {@return an argument that is an {@code MlirAttribute}}
     *
     * @param position counts from 0, after {@code userData}
     * @throws IndexOutOfBoundsException if there is no such argument
     * @throws IllegalStateException after the call, or if the handle is null
     */
    public Attribute getAttribute(int position) {
      return new Attribute(scope, getLong(position));
    }

    /**
     * Answers through an {@code intptr_t *} or an {@code int64_t *}.
     *
     * @param position counts from 0, after {@code userData}
     * @param answer what to write where the argument points
     * @throws IndexOutOfBoundsException if there is no such argument
     * @throws IllegalStateException after the call
     */
    public void setLong(int position, long answer) {
      writeWord(getLong(position), answer);
    }

    /**
     * Answers through an {@code int32_t *}.
     *
     * @param position counts from 0, after {@code userData}
     * @param answer what to write where the argument points
     * @throws IndexOutOfBoundsException if there is no such argument
     * @throws IllegalStateException after the call
     */
    public void setInt(int position, int answer) {
      writeInt(getLong(position), answer);
    }

    /**
     * Answers through a {@code bool *}.
     *
     * @param position counts from 0, after {@code userData}
     * @param answer what to write where the argument points
     * @throws IndexOutOfBoundsException if there is no such argument
     * @throws IllegalStateException after the call
     */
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

  /**
   * {@return a table with no method yet}
   *
   * @param <S> what the interface is for
   * @param iface an interface whose table C lays out
   */
  public static <S> NativeTable<S> of(Interface<S> iface) {
    return new NativeTable<>(requireNonNull(iface), new GraftImplementationModel());
  }

  /**
   * Makes a table with one more method. What {@code body} throws becomes the method's error.
   *
   * @param method one of the interface's methods
   * @param arity how many arguments the method takes after {@code userData}
   * @param body reads the arguments, and answers through them
   * @return a new table; this one stays as it is
   * @throws IllegalArgumentException if the method is another interface's, or {@code arity} is not
   *     from 0 to 5. The definition's {@code build} throws it for a method beyond a table's first
   *     32.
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
