// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Optional;
import mlir.graft.internal.*;
import mlir.graft.typed.KindClass;
import mlir.graft.typed.TypedType;

/**
 * A type. {@link Context#parseType} parses any; an {@code as} method throws for one of another
 * kind.
 */
public sealed class Type extends Uniqued permits ShapedType, FunctionType {
  private static final int MAX_WIDTH = (1 << 24) - 1;

  Type(Scope scope, long raw) {
    super(scope, raw);
  }

  static Optional<Type> optional(Scope scope, long raw) {
    return raw == 0 ? Optional.empty() : Optional.of(new Type(scope, raw));
  }

  /**
   * The instance of a kind that was defined through this library, by its full name, as in {@code
   * calc.money}. Throws if the parameters do not verify.
   */
  public static Type of(Context context, String kind, Attribute... parameters) {
    return new Type(context.scope, context.instantiate(Native::graftTypeGet, kind, parameters));
  }

  /**
   * The instance of a kind that was defined through this library, from the Java values that {@link
   * Parameters} lists. The last ones may be left out if they are optional or have defaults. A
   * recursive type is only named by one parameter, and gets its body from any more.
   *
   * @throws MlirException if the parameters do not verify
   */
  public static Type of(Context context, String kind, Object... parameters) {
    try (Owned list = ParameterList.of(context.handle(), parameters)) {
      return new Type(
          context.scope,
          context.scope.ask(out -> graftTypeGetWith(context.raw, kind, list.raw(), out)));
    }
  }

  /** The signless integer of this many bits. */
  public static Type integer(Context context, int width) {
    if (width < 0 || width > MAX_WIDTH) {
      throw new IllegalArgumentException("no integer type has " + width + " bits");
    }
    return new Type(context.scope, mlirIntegerTypeGet(context.handle(), width));
  }

  public static Type index(Context context) {
    return new Type(context.scope, mlirIndexTypeGet(context.handle()));
  }

  public static Type tuple(Context context, List<Type> elements) {
    long[] handles = handlesFor(context.raw, elements);
    return new Type(context.scope, mlirTupleTypeGet(context.handle(), handles.length, handles));
  }

  public final Context context() {
    return Context.of(scope, contextHandle());
  }

  /** The full name of the kind, as in {@code builtin.integer}. */
  public final String kindName() {
    return graftTypeGetKindName(handle());
  }

  /**
   * This type as a generated class.
   *
   * @throws IllegalStateException if it is of another kind
   * @throws MlirException if its kind has that name, and other parameters
   */
  public final <T extends TypedType> T as(Class<T> view) {
    return KindClass.ofType(view).cast(this);
  }

  /**
   * This type as a generated class, unless it is of another kind.
   *
   * @throws MlirException if its kind has that name, and other parameters
   */
  public final <T extends TypedType> Optional<T> tryAs(Class<T> view) {
    return KindClass.ofType(view).tryCast(this);
  }

  /** The former name of {@link #kindName}. */
  @Deprecated(since = "0.2")
  public final String kind() {
    return kindName();
  }

  /**
   * Throws unless the kind was defined through this library. Those of a recursive type do not show
   * a body that is set later.
   */
  public final Parameters parameters() {
    return parameters(graftTypeGetParameters(handle()));
  }

  /**
   * Gives a {@linkplain Dialect.Builder#recursiveType recursive type} the parameters after its
   * name, as the Java values that {@link Parameters} lists. Setting the same body again does
   * nothing.
   *
   * @throws MlirException if it has another body, if this one does not verify, or if the kind is
   *     not recursive
   */
  public final void setBody(Object... body) {
    try (Owned list = ParameterList.of(contextHandle(), body)) {
      long type = handle();
      scope.call(() -> graftTypeSetBody(type, list.raw()));
    }
  }

  /** Whether this is of a recursive kind, and has been given its body. */
  public final boolean hasBody() {
    return graftTypeHasBody(handle());
  }

  /** Whether the type has an interface or a trait, in whatever language it is implemented. */
  public final boolean hasInterface(Interface<Type> iface) {
    return graftTypeHasInterface(handle(), iface.raw);
  }

  /**
   * The object that implements an interface of your own for this type, if it has the interface.
   *
   * @throws MlirException {@code UNSUPPORTED} if the implementation is no instance of the Java
   *     interface, as when it is another language's
   */
  public final <T> Optional<T> implementation(UserInterface<Type, T> iface) {
    return iface.objectIn(graftTypeGetImplementation(handle(), iface.raw));
  }

  /** Of any signedness, and not {@code index}. */
  public final boolean isInteger() {
    return mlirTypeIsAInteger(handle());
  }

  public final boolean isIndex() {
    return mlirTypeIsAIndex(handle());
  }

  public final boolean isFloat() {
    return mlirTypeIsAFloat(handle());
  }

  public final boolean isShaped() {
    return mlirTypeIsAShaped(handle());
  }

  public final boolean isTensor() {
    return mlirTypeIsATensor(handle());
  }

  public final boolean isVector() {
    return mlirTypeIsAVector(handle());
  }

  /** Ranked or not. */
  public final boolean isMemRef() {
    return mlirTypeIsAMemRef(handle()) || mlirTypeIsAUnrankedMemRef(raw);
  }

  public final boolean isFunction() {
    return mlirTypeIsAFunction(handle());
  }

  public final boolean isComplex() {
    return mlirTypeIsAComplex(handle());
  }

  public final boolean isTuple() {
    return mlirTypeIsATuple(handle());
  }

  /** The elements of a tuple. */
  public final List<Type> asTuple() {
    require(isTuple(), "a tuple");
    return Lists.of(
        mlirTupleTypeGetNumTypes(raw), i -> new Type(scope, mlirTupleTypeGetType(raw, i)));
  }

  /** The bits of an integer or a float. */
  public final int width() {
    if (isInteger()) {
      return mlirIntegerTypeGetWidth(raw);
    }
    require(isFloat(), "an integer or a float");
    return mlirFloatTypeGetWidth(raw);
  }

  public final ShapedType asShaped() {
    require(isShaped(), "a shaped type");
    return new ShapedType(scope, raw);
  }

  public final FunctionType asFunction() {
    require(isFunction(), "a function type");
    return new FunctionType(scope, raw);
  }

  @Override
  public final String toString() {
    return text(out -> graftTypePrint(raw, out));
  }

  @Override
  final String brief() {
    return text(out -> graftTypePrintBriefly(raw, out));
  }

  @Override
  final long contextHandle() {
    return mlirTypeGetContext(handle());
  }

  @Override
  final Class<?> family() {
    return Type.class;
  }
}
