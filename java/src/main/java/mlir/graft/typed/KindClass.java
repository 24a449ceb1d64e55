// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import static java.util.Objects.requireNonNull;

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

  /** Called once by the generated class of a type, as it is initialised. */
  public static <T extends TypedType> KindClass<Type, T> registerType(
      Class<T> type, String name, List<String> parameters, Function<Type, T> constructor) {
    return new KindClass<>(TYPES, type, name, parameters, constructor).registered();
  }

  /** Called once by the generated class of an attribute, as it is initialised. */
  public static <T extends TypedAttribute> KindClass<Attribute, T> registerAttribute(
      Class<T> type, String name, List<String> parameters, Function<Attribute, T> constructor) {
    return new KindClass<>(ATTRIBUTES, type, name, parameters, constructor).registered();
  }

  /** What the generated class of a type has registered. */
  @SuppressWarnings("unchecked") // registerType ties the two.
  public static <T extends TypedType> KindClass<Type, T> ofType(Class<T> type) {
    return (KindClass<Type, T>) REGISTRY.find(type);
  }

  /** What the generated class of an attribute has registered. */
  @SuppressWarnings("unchecked") // registerAttribute ties the two.
  public static <T extends TypedAttribute> KindClass<Attribute, T> ofAttribute(Class<T> type) {
    return (KindClass<Attribute, T>) REGISTRY.find(type);
  }

  /** As {@link Type#tryAs}. */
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

  /** As {@link Type#as}. */
  public T cast(S subject) {
    return tryCast(subject)
        .orElseThrow(() -> new IllegalStateException(subject + " is not a '" + name + "'"));
  }

  /** The instance that has these parameters, of which the empty ones are left out. */
  public T get(Context context, List<Optional<Attribute>> values) {
    return cast(sort.maker().make(context, name, values.toArray()));
  }

  /** A value for {@link #get}. */
  public static <V> Optional<Attribute> value(
      Context context, Codec<V> codec, Optional<? extends V> value) {
    return value.map(present -> codec.write(context, present));
  }

  /** The parameter that is declared at {@code index}, which may be absent. */
  public <V> Optional<V> findParameter(S subject, int index, Codec<V> codec) {
    Optional<Attribute> found = sort.parameters().apply(subject).find(index);
    Optional<V> value = found.map(codec::read);
    if (found.isPresent() && value.isEmpty()) {
      throw invalid(index, "cannot be " + found.get());
    }
    return value;
  }

  /** The parameter that is declared at {@code index}, which is required or has a default. */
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
