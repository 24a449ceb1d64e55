// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import mlir.graft.Attribute;
import mlir.graft.Context;
import mlir.graft.MlirException;
import mlir.graft.Parameters;
import mlir.graft.Type;
import mlir.graft.internal.Errors;

/**
 * What a generated class knows of its kind of type or attribute.
 *
 * @param <S> {@link Type} or {@link Attribute}
 * @param <T> the generated class
 */
public final class KindClass<S, T> {
  private interface Maker<S> {
    S make(Context context, String kind, Object[] parameters);
  }

  private record Sort<S>(
      Function<S, String> kindName, Function<S, Parameters> parameters, Maker<S> maker) {}

  private static final Sort<Type> TYPES = new Sort<>(Type::kindName, Type::parameters, Type::of);
  private static final Sort<Attribute> ATTRIBUTES =
      new Sort<>(Attribute::kindName, Attribute::parameters, Attribute::of);
  private static final Registry<KindClass<?, ?>> REGISTRY = new Registry<>();

  private final Sort<S> sort;
  private final Class<T> type;
  private final String name;
  private final List<String> parameters;
  private final Function<S, T> constructor;

  private KindClass(
      Sort<S> sort,
      Class<T> type,
      String name,
      List<String> parameters,
      Function<S, T> constructor) {
    this.sort = sort;
    this.type = type;
    this.name = requireNonNull(name);
    this.parameters = List.copyOf(parameters);
    this.constructor = requireNonNull(constructor);
  }

  /**
   * Registers the generated class of a type, which calls this once as it is initialised.
   *
   * @param <T> the generated class
   * @param type that class
   * @param name the full name of the kind
   * @param parameters the names of its parameters, in order
   * @param constructor makes a view
   * @return what the class reads and makes its types with
   * @throws IllegalArgumentException if the class is registered already
   */
  public static <T extends TypedType> KindClass<Type, T> registerType(
      Class<T> type, String name, List<String> parameters, Function<Type, T> constructor) {
    return new KindClass<>(TYPES, type, name, parameters, constructor).registered();
  }

  /**
   * Registers the generated class of an attribute, which calls this once as it is initialised.
   *
   * @param <T> the generated class
   * @param type that class
   * @param name the full name of the kind
   * @param parameters the names of its parameters, in order
   * @param constructor makes a view
   * @return what the class reads and makes its attributes with
   * @throws IllegalArgumentException if the class is registered already
   */
  public static <T extends TypedAttribute> KindClass<Attribute, T> registerAttribute(
      Class<T> type, String name, List<String> parameters, Function<Attribute, T> constructor) {
    return new KindClass<>(ATTRIBUTES, type, name, parameters, constructor).registered();
  }

  /**
   * {@return what the generated class of a type has registered}
   *
   * @param <T> the generated class
   * @param type that class
   * @throws IllegalArgumentException if it is not a generated class
   */
  @SuppressWarnings("unchecked") // registerType ties the two.
  public static <T extends TypedType> KindClass<Type, T> ofType(Class<T> type) {
    return (KindClass<Type, T>) REGISTRY.find(type);
  }

  /**
   * {@return what the generated class of an attribute has registered}
   *
   * @param <T> the generated class
   * @param type that class
   * @throws IllegalArgumentException if it is not a generated class
   */
  @SuppressWarnings("unchecked") // registerAttribute ties the two.
  public static <T extends TypedAttribute> KindClass<Attribute, T> ofAttribute(Class<T> type) {
    return (KindClass<Attribute, T>) REGISTRY.find(type);
  }

  /**
   * Views a type or an attribute as this class, if it is of this kind.
   *
   * @param subject one of any kind
   * @return the view, or empty if its kind has another name
   * @throws MlirException {@code INVALID_ARGUMENT} if its kind has this name, and other parameters
   * @throws IllegalStateException if {@code subject} has ended, or its kind has this name and was
   *     not defined through this library
   */
  public Optional<T> tryCast(S subject) {
    if (!sort.kindName().apply(subject).equals(name)) {
      return Optional.empty();
    }
    if (!fits(sort.parameters().apply(subject))) {
      throw Errors.of(
          MlirException.Code.INVALID_ARGUMENT,
          "this context's '"
              + name
              + "' is not the kind that "
              + type.getCanonicalName()
              + " was generated from; generate it again");
    }
    return Optional.of(constructor.apply(subject));
  }

  /**
   * Views a type or an attribute as this class.
   *
   * @param subject one of this kind
   * @return the view
   * @throws MlirException {@code INVALID_ARGUMENT} if its kind has this name, and other parameters
   * @throws IllegalStateException if {@code subject} has ended or is of another kind
   */
  public T cast(S subject) {
    return tryCast(subject)
        .orElseThrow(
            () -> new IllegalStateException(ACCESS.brief(subject) + " is not a '" + name + "'"));
  }

  /**
   * {@return the instance that has these parameters}
   *
   * @param context one that has loaded the dialect
   * @param values one for each parameter, in order; an empty one is left out
   * @throws MlirException if the context lacks the kind or declares other parameters, and {@code
   *     INVALID_IR} if these do not verify
   * @throws IllegalArgumentException if a value belongs to another context
   * @throws IllegalStateException if {@code context} or a value has ended
   */
  public T get(Context context, List<Optional<Attribute>> values) {
    return cast(sort.maker().make(context, name, values.toArray()));
  }

  /**
   * Makes a value for {@link #get}.
   *
   * @param <V> the class of the Java value
   * @param context where the attribute is made
   * @param codec makes it
   * @param value empty to leave the parameter out
   * @return the attribute, or empty if {@code value} is empty or is a unit's false
   * @throws MlirException if a number does not fit its type, or the context cannot make the
   *     attribute of an enum
   * @throws IllegalArgumentException if a list or a dictionary holds something of another context,
   *     or a key is empty
   * @throws IllegalStateException if {@code context} or a view in {@code value} has ended
   */
  public static <V> Optional<Attribute> value(
      Context context, Codec<V> codec, Optional<? extends V> value) {
    return value.map(present -> codec.write(context, present));
  }

  /**
   * {@return the value of a parameter, or empty if it is absent}
   *
   * @param <V> the class of the value
   * @param subject a type or an attribute of this kind
   * @param index which declaration, from 0
   * @param codec reads it
   * @throws IndexOutOfBoundsException if none is declared at {@code index}
   * @throws MlirException {@code INVALID_IR} if the codec cannot read it
   * @throws IllegalStateException if {@code subject} has ended, or its kind was not defined through
   *     this library
   */
  public <V> Optional<V> findParameter(S subject, int index, Codec<V> codec) {
    Optional<Attribute> found = sort.parameters().apply(subject).find(index);
    Optional<V> value = found.map(codec::read);
    if (found.isPresent() && value.isEmpty()) {
      throw invalid(index, "cannot be " + ACCESS.brief(found.get()));
    }
    return value;
  }

  /**
   * {@return the value of a parameter that is required, or has a default}
   *
   * @param <V> the class of the value
   * @param subject a type or an attribute of this kind
   * @param index which declaration, from 0
   * @param codec reads it
   * @throws IndexOutOfBoundsException if none is declared at {@code index}
   * @throws MlirException {@code INVALID_IR} if it is missing, or the codec cannot read it
   * @throws IllegalStateException if {@code subject} has ended, or its kind was not defined through
   *     this library
   */
  public <V> V parameter(S subject, int index, Codec<V> codec) {
    return findParameter(subject, index, codec).orElseThrow(() -> invalid(index, "is missing"));
  }

  private KindClass<S, T> registered() {
    REGISTRY.add(type, this);
    return this;
  }

  /** Whether each parameter is where this class looks for it. */
  private boolean fits(Parameters actual) {
    try {
      return actual.size() == parameters.size()
          && IntStream.range(0, parameters.size())
              .allMatch(i -> actual.find(i).equals(actual.find(parameters.get(i))));
    } catch (NoSuchElementException e) {
      return false;
    }
  }

  private MlirException invalid(int index, String complaint) {
    return Errors.of(
        MlirException.Code.INVALID_IR,
        "the parameter '" + parameters.get(index) + "' of this '" + name + "' " + complaint);
  }
}
