// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Arrays;
import java.util.function.Supplier;
import mlir.graft.internal.*;
import mlir.graft.reflect.InterfaceDescription;

/**
 * A method of an interface whose table C lays out. It is immutable, and belongs to no context.
 *
 * <p><b>Calls are unchecked.</b> The library knows the method's name and place, and not its
 * parameters. Arguments of another number or sort than the C header's can end the JVM.
 *
 * <pre>{@code
 * // GraftError (*getCycles)(void *userData, MlirOperation op, intptr_t *cycles);
 * NativeMethod getCycles = NativeMethod.find(context, Interface.forOps("cost.Costed"), "getCycles");
 * NativeMethod.Out cycles = new NativeMethod.Out();
 * getCycles.on(op).callUnchecked(op, cycles);
 * }</pre>
 */
public final class NativeMethod {
  private static final int MAX_ARGUMENTS = Native.maxMethodWords_get();

  /** Stands for a pointer to one word, through which a method answers. */
  public static final class Out {
    private long word;

    /** Makes a word that starts as 0, false or a null handle. */
    public Out() {}

    /**
     * Makes a word that starts with a value.
     *
     * @param initial what the method finds there
     */
    public Out(long initial) {
      word = initial;
    }

    /** {@return what an {@code intptr_t *} or an {@code int64_t *} points to} */
    public long asLong() {
      return word;
    }

    /** {@return what an {@code int32_t *} points to} */
    public int asInt() {
      return (int) word;
    }

    /** {@return what a {@code bool *} points to} */
    public boolean asBool() {
      return (byte) word != 0;
    }
  }

  /** The method of one implementation. It lasts as long as what it was asked of. */
  public static final class Bound {
    private final Scope scope;
    private final long context;
    private final long table;
    private final long function;

    private Bound(Scope scope, long context, long table, long function) {
      this.scope = scope;
      this.context = context;
      this.table = table;
      this.function = function;
    }

    /**
     * Calls the method with its {@code userData}, and then at most eight arguments: each a {@link
     * Long}, an {@link Integer}, a {@link Boolean}, an {@link Out}, an {@link Operation}, a {@link
     * Value}, a {@link Block}, a {@link Region}, a {@link Type}, an {@link Attribute} or a {@link
     * Location}. Nothing checks that they are what the method takes. It must not erase IR.
     *
     * @param arguments those of the C function after {@code userData}, in order
     * @throws MlirException if the method returns an error
     * @throws IllegalArgumentException for too many arguments, or one of another class, context or
     *     callback
     * @throws IllegalStateException if a view has ended, or the context or callback that this was
     *     bound in
     */
    public void callUnchecked(Object... arguments) {
      scope.check();
      if (arguments.length > MAX_ARGUMENTS) {
        throw new IllegalArgumentException(
            "a method takes at most " + MAX_ARGUMENTS + " arguments");
      }
      long[] words = Arrays.stream(arguments).mapToLong(this::wordOf).toArray();
      int pointers = pointersAmong(arguments);
      scope.call(() -> Native.callMethod(table, function, words.length, words, pointers));
      for (int i = 0; i < words.length; i++) {
        if (arguments[i] instanceof Out out) {
          out.word = words[i];
        }
      }
    }

    private static int pointersAmong(Object[] arguments) {
      int bits = 0;
      for (int i = 0; i < arguments.length; i++) {
        bits |= arguments[i] instanceof Out ? 1 << i : 0;
      }
      return bits;
    }

    private long wordOf(Object argument) {
      requireNonNull(argument);
      if (argument instanceof Long || argument instanceof Integer) {
        return ((Number) argument).longValue();
      }
      if (argument instanceof Boolean flag) {
        return flag ? 1 : 0;
      }
      if (argument instanceof Out out) {
        return out.word;
      }
      if (argument instanceof Type
          || argument instanceof Attribute
          || argument instanceof Location) {
        return ((Uniqued) argument).handleFor(context);
      }
      if (argument instanceof Operation
          || argument instanceof Value
          || argument instanceof Block
          || argument instanceof Region) {
        View view = (View) argument;
        if (view.scope.owner != scope.owner) {
          throw new IllegalArgumentException("an argument belongs to another context or callback");
        }
        return view.handle();
      }
      throw new IllegalArgumentException(
          "a " + argument.getClass().getName() + " is no machine word");
    }
  }

  final Interface<?> iface;
  final int index;
  private final String name;

  private NativeMethod(Interface<?> iface, String name, int index) {
    this.iface = iface;
    this.name = name;
    this.index = index;
  }

  /**
   * Finds a method in the description of the dialect that declares {@code iface}. That is slow, so
   * keep the result.
   *
   * @param context a context that knows the declaring dialect
   * @param iface an interface whose table C lays out
   * @param name the method's name in it, as in {@code getCycles}
   * @return the method, which serves any context
   * @throws MlirException {@code NOT_FOUND} if there is no such dialect, interface or method, as
   *     for an interface of Java or Rust objects
   * @throws IllegalArgumentException for one of MLIR's interfaces
   * @throws IllegalStateException if {@code context} is closed, or this thread does not hold it
   */
  public static NativeMethod find(Context context, Interface<?> iface, String name) {
    String full = iface.declaredName();
    int index =
        context
            .describeDialect(full.substring(0, full.indexOf('.')))
            .findInterface(full)
            .orElseThrow(
                () ->
                    new MlirException(
                        MlirException.Code.NOT_FOUND, "its dialect declares no '" + full + "'"))
            .methods()
            .stream()
            .map(InterfaceDescription.Method::name)
            .toList()
            .indexOf(requireNonNull(name));
    if (index < 0) {
      throw new MlirException(
          MlirException.Code.NOT_FOUND, "'" + full + "' has no C method '" + name + "'");
    }
    return new NativeMethod(iface, name, index);
  }

  /** {@return the method's name in its interface, as in {@code getCycles}} */
  public String name() {
    return name;
  }

  /**
   * {@return the method as {@code op} implements it}
   *
   * @param op an op with the interface
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface
   * @throws IllegalStateException if {@code op} has ended
   */
  public Bound on(Operation op) {
    return bind(
        op.scope, op.contextHandle(), graftOperationGetImplementation(op.raw, iface.raw), op::name);
  }

  /**
   * {@return the method as {@code type} implements it}
   *
   * @param type a type with the interface
   * @throws MlirException {@code UNSUPPORTED} if the type lacks the interface
   * @throws IllegalStateException if {@code type} has ended
   */
  public Bound on(Type type) {
    return bind(
        type.scope,
        type.contextHandle(),
        graftTypeGetImplementation(type.raw, iface.raw),
        type::kindName);
  }

  /**
   * {@return the method as {@code attribute} implements it}
   *
   * @param attribute an attribute with the interface
   * @throws MlirException {@code UNSUPPORTED} if the attribute lacks the interface
   * @throws IllegalStateException if {@code attribute} has ended
   */
  public Bound on(Attribute attribute) {
    return bind(
        attribute.scope,
        attribute.contextHandle(),
        graftAttributeGetImplementation(attribute.raw, iface.raw),
        attribute::kindName);
  }

  /**
   * {@return the method as a dialect implements it}
   *
   * @param context a context that has loaded the dialect
   * @param dialect its name, as in {@code arith}
   * @throws MlirException {@code UNSUPPORTED} if the dialect is not loaded, or lacks the interface
   * @throws IllegalStateException if {@code context} is closed, or this thread does not hold it
   */
  public Bound on(Context context, String dialect) {
    return bind(
        context.scope,
        context.handle(),
        graftContextGetDialectImplementation(context.raw, dialect, iface.raw),
        () -> dialect);
  }

  @Override
  public String toString() {
    return iface + "." + name;
  }

  private Bound bind(Scope scope, long context, long table, Supplier<String> implementer) {
    long function = table == 0 ? 0 : Native.findMethod(table, index);
    if (function == 0) {
      throw new MlirException(
          MlirException.Code.UNSUPPORTED, "'" + implementer.get() + "' does not implement " + this);
    }
    return new Bound(scope, context, table, function);
  }
}
