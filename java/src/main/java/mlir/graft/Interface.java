// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Names an interface or a trait: one of MLIR's, or one that a dialect declares in any language. It
 * is immutable, belongs to no context, and equals any other of the same name and subject.
 *
 * <p>A name is enough to ask what has the interface, to use it in a constraint, a pattern or a
 * conversion, and to declare and implement a trait. {@link UserInterface} adds methods in Java, and
 * {@link NativeMethod} reaches those in C.
 *
 * @param <S> what it is for: {@link Operation}, {@link Type}, {@link Attribute} or {@link Dialect}
 */
public sealed class Interface<S> permits OpInterface, UserInterface {
  final Subject<S> subject;
  final long raw;

  Interface(Subject<S> subject, long raw) {
    this.subject = subject;
    this.raw = raw;
  }

  /**
   * {@return the op interface or trait of this full name, which need not be declared yet}
   *
   * @param name as in {@code toy.ShapeInference}
   * @throws IllegalArgumentException unless the name has the form {@code dialect.Name}
   */
  public static Interface<Operation> forOps(String name) {
    return new Interface<>(Subject.OP, find(name));
  }

  /**
   * {@return the type interface or trait of this full name, which need not be declared yet}
   *
   * @param name as in {@code toy.ShapeInference}
   * @throws IllegalArgumentException unless the name has the form {@code dialect.Name}
   */
  public static Interface<Type> forTypes(String name) {
    return new Interface<>(Subject.TYPE, find(name));
  }

  /**
   * {@return the attribute interface or trait of this full name, which need not be declared yet}
   *
   * @param name as in {@code toy.ShapeInference}
   * @throws IllegalArgumentException unless the name has the form {@code dialect.Name}
   */
  public static Interface<Attribute> forAttributes(String name) {
    return new Interface<>(Subject.ATTRIBUTE, find(name));
  }

  /**
   * {@return the dialect interface or trait of this full name, which need not be declared yet}
   *
   * @param name as in {@code toy.ShapeInference}
   * @throws IllegalArgumentException unless the name has the form {@code dialect.Name}
   */
  public static Interface<Dialect> forDialects(String name) {
    return new Interface<>(Subject.DIALECT, find(name));
  }

  /**
   * {@return the full name, as in {@code toy.ShapeInference}, or MLIR's, as in {@code
   * ConditionallySpeculatable}}
   */
  public String name() {
    return graftInterfaceGetName(raw);
  }

  @Override
  @SuppressWarnings("exports")
  public final boolean equals(@Nullable Object other) {
    return other instanceof Interface<?> iface && raw == iface.raw && subject == iface.subject;
  }

  @Override
  public final int hashCode() {
    return Long.hashCode(raw);
  }

  @Override
  public String toString() {
    return name();
  }

  static long find(String name) {
    long raw = graftInterfaceGet(name);
    if (raw == 0) {
      throw new IllegalArgumentException("'" + name + "' is not of the form 'dialect.Name'");
    }
    return raw;
  }

  /** The name, for a function that would take that of one of MLIR's for a dialect's. */
  final String declaredName() {
    String name = name();
    if (name.indexOf('.') < 0) {
      throw new IllegalArgumentException(
          name + " is one of MLIR's interfaces, which no dialect declares");
    }
    return name;
  }

  /** A step that gives {@code implementation} to an op, a kind or a dialect under definition. */
  final LongConsumer implementedBy(Implementation implementation) {
    return definition ->
        implementation.passTo(model -> subject.implementer.implement(definition, raw, model));
  }
}
