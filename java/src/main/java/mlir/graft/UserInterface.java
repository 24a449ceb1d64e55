// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import mlir.graft.internal.*;

/**
 * An interface of your own, whose methods are those of a Java interface.
 *
 * <pre>{@code
 * interface Costed {
 *   UserInterface<Operation, Costed> INTERFACE = UserInterface.forOps("cost.Costed", Costed.class);
 *
 *   long cycles(Operation op);
 * }
 *
 * Dialect.builder("cost")
 *     .declareInterface(Costed.INTERFACE)
 *     .op("wait", op -> op.implement(Costed.INTERFACE, wait -> 3));
 *
 * op.implementation(Costed.INTERFACE).map(costed -> costed.cycles(op));
 * }</pre>
 *
 * <p>One object serves all the instances of an op or a kind, in all contexts and on all threads. So
 * its methods take the instance, and must be thread-safe. It is let go when the last context that
 * has its definition closes. Other languages see what has the interface and run its verifiers, but
 * cannot call its methods.
 *
 * @param <S> what it is for: {@link Operation}, {@link Type}, {@link Attribute} or {@link Dialect}
 * @param <T> the Java interface
 */
public final class UserInterface<S, T> extends Interface<S> {
  private final Class<T> type;

  private UserInterface(Subject<S> subject, String name, Class<T> type) {
    super(subject, find(name));
    this.type = requireNonNull(type);
  }

  /**
   * {@return the op interface of this full name, whose implementations are instances of {@code
   * type}}
   *
   * @param <T> the Java interface
   * @param name the full name, as in {@code cost.Costed}
   * @param type the class of the Java interface
   * @throws IllegalArgumentException unless the name has the form {@code dialect.Name}
   */
  public static <T> UserInterface<Operation, T> forOps(String name, Class<T> type) {
    return new UserInterface<>(Subject.OP, name, type);
  }

  /**
   * {@return the type interface of this full name, whose implementations are instances of {@code
   * type}}
   *
   * @param <T> the Java interface
   * @param name the full name, as in {@code cost.Costed}
   * @param type the class of the Java interface
   * @throws IllegalArgumentException unless the name has the form {@code dialect.Name}
   */
  public static <T> UserInterface<Type, T> forTypes(String name, Class<T> type) {
    return new UserInterface<>(Subject.TYPE, name, type);
  }

  /**
   * {@return the attribute interface of this full name, whose implementations are instances of
   * {@code type}}
   *
   * @param <T> the Java interface
   * @param name the full name, as in {@code cost.Costed}
   * @param type the class of the Java interface
   * @throws IllegalArgumentException unless the name has the form {@code dialect.Name}
   */
  public static <T> UserInterface<Attribute, T> forAttributes(String name, Class<T> type) {
    return new UserInterface<>(Subject.ATTRIBUTE, name, type);
  }

  /**
   * {@return the dialect interface of this full name, whose implementations are instances of {@code
   * type}}
   *
   * @param <T> the Java interface
   * @param name the full name, as in {@code cost.Costed}
   * @param type the class of the Java interface
   * @throws IllegalArgumentException unless the name has the form {@code dialect.Name}
   */
  public static <T> UserInterface<Dialect, T> forDialects(String name, Class<T> type) {
    return new UserInterface<>(Subject.DIALECT, name, type);
  }

  /** {@return the Java interface} */
  public Class<T> type() {
    return type;
  }

  Implementation holding(T object) {
    T checked = type.cast(requireNonNull(object));
    return function -> {
      try (Owned model =
          new Owned(Native.createObjectModel(checked, Shared.keeps(checked)), Native::freeModel)) {
        function.accept(model.raw());
      }
    };
  }

  /** The object in a C model, which may be null. */
  Optional<T> objectIn(long model) {
    if (model == 0) {
      return Optional.empty();
    }
    Object object = Native.findObject(model);
    if (!type.isInstance(object)) {
      throw new MlirException(
          MlirException.Code.UNSUPPORTED,
          "this implementation of '"
              + name()
              + "' is "
              + (object == null
                  ? "no Java object: it is another language's, a table, or only the defaults"
                  : "no " + type.getName() + ", but a " + object.getClass().getName()));
    }
    return Optional.of(type.cast(object));
  }
}
