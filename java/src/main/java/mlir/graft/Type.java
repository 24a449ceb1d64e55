// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import mlir.graft.internal.*;
import mlir.graft.typed.KindClass;
import mlir.graft.typed.TypedType;

/**
 * A type. {@link Context#parseType} parses any; an {@code as} method throws for one of another
 * kind.
 */
public sealed class Type extends Uniqued permits ShapedType, FunctionType {
  private static final int MAX_WIDTH = (1 << 24) - 1;
  private static final Pattern DIALECT = Pattern.compile("[a-zA-Z_][a-zA-Z_0-9$]*");

  /**
   * A type of a dialect that the context does not know.
   *
   * @param dialect as {@code other} in {@code !other.thing<4>}
   * @param data as {@code thing<4>} there
   */
  public record Opaque(String dialect, String data) {}

  Type(Scope scope, long raw) {
    super(scope, raw);
  }

  static Optional<Type> optional(Scope scope, long raw) {
    return raw == 0 ? Optional.empty() : Optional.of(new Type(scope, raw));
  }

  /**
   * {@return the instance of a kind that was defined through this library}
   *
   * @param context has loaded the kind's dialect
   * @param kind the full name, as in {@code calc.money}
   * @param parameters in the order of their declaration
   * @throws MlirException if there is no such kind, and {@code INVALID_IR} if the parameters do not
   *     verify
   * @throws IllegalArgumentException if a parameter belongs to another context
   * @throws IllegalStateException if the context is closed, or a view has ended
   */
  public static Type of(Context context, String kind, Attribute... parameters) {
    return new Type(context.scope, context.instantiate(Native::graftTypeGet, kind, parameters));
  }

  /**
   * {@return the instance of a kind that was defined through this library, from Java values} A
   * recursive type is only named by one parameter, and gets its body from any more.
   *
   * @param context has loaded the kind's dialect
   * @param kind the full name, as in {@code calc.money}
   * @param parameters values that {@link Parameters} lists. The last ones may be left out if they
   *     are optional or have defaults.
   * @throws MlirException if there is no such kind, or if the parameters do not verify
   * @throws IllegalArgumentException if a value can be no parameter, or belongs to another context
   * @throws IllegalStateException if the context is closed, or a view has ended
   */
  public static Type of(Context context, String kind, Object... parameters) {
    try (Owned list = ParameterList.of(context.handle(), parameters)) {
      return new Type(
          context.scope,
          context.scope.ask(out -> graftTypeGetWith(context.raw, kind, list.raw(), out)));
    }
  }

  /**
   * {@return a signless integer type, as in {@code i32}}
   *
   * @param context owns it
   * @param width in bits, from 0 to 16,777,215
   * @throws IllegalArgumentException if the width is out of range
   * @throws IllegalStateException if the context is closed
   */
  public static Type integer(Context context, int width) {
    return new Type(context.scope, mlirIntegerTypeGet(context.handle(), checkWidth(width)));
  }

  /**
   * {@return a signed integer type, as in {@code si32}}
   *
   * @param context owns it
   * @param width in bits, from 0 to 16,777,215
   * @throws IllegalArgumentException if the width is out of range
   * @throws IllegalStateException if the context is closed
   */
  public static Type signedInteger(Context context, int width) {
    return new Type(context.scope, mlirIntegerTypeSignedGet(context.handle(), checkWidth(width)));
  }

  /**
   * {@return an unsigned integer type, as in {@code ui32}}
   *
   * @param context owns it
   * @param width in bits, from 0 to 16,777,215
   * @throws IllegalArgumentException if the width is out of range
   * @throws IllegalStateException if the context is closed
   */
  public static Type unsignedInteger(Context context, int width) {
    return new Type(context.scope, mlirIntegerTypeUnsignedGet(context.handle(), checkWidth(width)));
  }

  private static int checkWidth(int width) {
    if (width < 0 || width > MAX_WIDTH) {
      throw new IllegalArgumentException("no integer type has " + width + " bits");
    }
    return width;
  }

  /**
   * {@return a builtin float type}
   *
   * @param context owns it
   * @param kind which one
   * @throws IllegalStateException if the context is closed
   */
  public static Type floating(Context context, FloatKind kind) {
    long handle = context.handle();
    return new Type(
        context.scope,
        switch (kind) {
          case F4E2M1FN -> mlirFloat4E2M1FNTypeGet(handle);
          case F6E2M3FN -> mlirFloat6E2M3FNTypeGet(handle);
          case F6E3M2FN -> mlirFloat6E3M2FNTypeGet(handle);
          case F8E3M4 -> mlirFloat8E3M4TypeGet(handle);
          case F8E4M3 -> mlirFloat8E4M3TypeGet(handle);
          case F8E4M3FN -> mlirFloat8E4M3FNTypeGet(handle);
          case F8E4M3FNUZ -> mlirFloat8E4M3FNUZTypeGet(handle);
          case F8E4M3B11FNUZ -> mlirFloat8E4M3B11FNUZTypeGet(handle);
          case F8E5M2 -> mlirFloat8E5M2TypeGet(handle);
          case F8E5M2FNUZ -> mlirFloat8E5M2FNUZTypeGet(handle);
          case F8E8M0FNU -> mlirFloat8E8M0FNUTypeGet(handle);
          case BF16 -> mlirBF16TypeGet(handle);
          case F16 -> mlirF16TypeGet(handle);
          case TF32 -> mlirTF32TypeGet(handle);
          case F32 -> mlirF32TypeGet(handle);
          case F64 -> mlirF64TypeGet(handle);
          // MLIR's C API lacks these.
          case F80, F128 -> context.parseType(kind.keyword).raw;
        });
  }

  /**
   * {@return a complex type, as in {@code complex<f32>}}
   *
   * @param part the type of the real and the imaginary part
   * @throws IllegalArgumentException if the part is no integer or float type
   * @throws IllegalStateException if {@code part} has ended
   */
  public static Type complex(Type part) {
    if (!part.isInteger() && !part.isFloat()) {
      throw new IllegalArgumentException(part.brief() + " is not an integer or a float type");
    }
    return new Type(part.scope, mlirComplexTypeGet(part.raw));
  }

  /**
   * {@return the type {@code none}}
   *
   * @param context owns it
   * @throws IllegalStateException if the context is closed
   */
  public static Type none(Context context) {
    return new Type(context.scope, mlirNoneTypeGet(context.handle()));
  }

  /**
   * {@return a type of a dialect that the context does not know, as in {@code !other.thing<4>}}
   *
   * @param context owns it
   * @param dialect as in {@code other}
   * @param data as in {@code thing<4>}; it is printed as it is
   * @throws IllegalArgumentException if no dialect can have that name, or the context allows no
   *     unregistered dialects
   * @throws IllegalStateException if the context is closed
   */
  public static Type opaque(Context context, String dialect, String data) {
    checkOpaque(context.handle(), dialect);
    return new Type(context.scope, mlirOpaqueTypeGet(context.raw, dialect, data));
  }

  static void checkOpaque(long context, String dialect) {
    if (!DIALECT.matcher(dialect).matches()) {
      throw new IllegalArgumentException(
          "no dialect can be named '" + Messages.brief(dialect) + "'");
    }
    if (!mlirContextGetAllowUnregisteredDialects(context)) {
      throw new IllegalArgumentException("the context does not allow unregistered dialects");
    }
  }

  /**
   * {@return the type {@code index}}
   *
   * @param context owns it
   * @throws IllegalStateException if the context is closed
   */
  public static Type index(Context context) {
    return new Type(context.scope, mlirIndexTypeGet(context.handle()));
  }

  /**
   * {@return a tuple type}
   *
   * @param context owns it
   * @param elements may be empty
   * @throws IllegalArgumentException if one belongs to another context
   * @throws IllegalStateException if the context is closed, or a view has ended
   */
  public static Type tuple(Context context, List<Type> elements) {
    long[] handles = handlesFor(context.raw, elements);
    return new Type(context.scope, mlirTupleTypeGet(context.handle(), handles.length, handles));
  }

  /**
   * {@return the context that owns this type}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final Context context() {
    return Context.of(scope, contextHandle());
  }

  /**
   * {@return the full name of the kind, as in {@code builtin.integer}}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final String kindName() {
    return graftTypeGetKindName(handle());
  }

  /**
   * {@return this type as a generated class}
   *
   * @param <T> the generated class
   * @param view its class object
   * @throws MlirException if its kind has that name, and other parameters
   * @throws IllegalStateException if it is of another kind, or if the view has ended
   */
  public final <T extends TypedType> T as(Class<T> view) {
    return KindClass.ofType(view).cast(this);
  }

  /**
   * {@return this type as a generated class, unless it is of another kind}
   *
   * @param <T> the generated class
   * @param view its class object
   * @throws MlirException if its kind has that name, and other parameters
   * @throws IllegalStateException if the view has ended
   */
  public final <T extends TypedType> Optional<T> tryAs(Class<T> view) {
    return KindClass.ofType(view).tryCast(this);
  }

  /**
   * {@return the full name of the kind}
   *
   * @deprecated Use {@link #kindName}.
   */
  @Deprecated(since = "0.2")
  public final String kind() {
    return kindName();
  }

  /**
   * {@return the parameters of a kind that was defined through this library} Those of a recursive
   * type do not show a body that is set later.
   *
   * @throws IllegalStateException if the kind is another's, or if the view has ended
   */
  public final Parameters parameters() {
    return parameters(graftTypeGetParameters(handle()));
  }

  /**
   * Gives a {@linkplain Dialect.Builder#recursiveType recursive type} the parameters after its
   * name. Setting the same body again does nothing.
   *
   * @param body values that {@link Parameters} lists
   * @throws MlirException if it has another body, if this one does not verify, or if the kind is
   *     not recursive
   * @throws IllegalArgumentException if a value can be no parameter, or belongs to another context
   * @throws IllegalStateException if a view has ended
   */
  public final void setBody(Object... body) {
    try (Owned list = ParameterList.of(contextHandle(), body)) {
      long type = handle();
      scope.call(() -> graftTypeSetBody(type, list.raw()));
    }
  }

  /**
   * {@return whether this is of a recursive kind, and has been given its body}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean hasBody() {
    return graftTypeHasBody(handle());
  }

  /**
   * {@return whether the type has an interface or a trait, in whatever language it is implemented}
   *
   * @param iface the interface or the trait
   * @throws IllegalStateException if a view has ended
   */
  public final boolean hasInterface(Interface<Type> iface) {
    return graftTypeHasInterface(handle(), iface.raw);
  }

  /**
   * {@return the object that implements an interface of your own for this type, if it has the
   * interface}
   *
   * @param <T> the Java interface
   * @param iface your interface
   * @throws MlirException {@code UNSUPPORTED} if the implementation is no instance of the Java
   *     interface, as when it is another language's
   * @throws IllegalStateException if the view has ended
   */
  public final <T> Optional<T> implementation(UserInterface<Type, T> iface) {
    return iface.objectIn(graftTypeGetImplementation(handle(), iface.raw));
  }

  /**
   * {@return whether this is an integer type of any signedness, which {@code index} is not}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean isInteger() {
    return mlirTypeIsAInteger(handle());
  }

  /**
   * {@return whether this is an integer type without a sign, as {@code i32} is}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean isSignlessInteger() {
    return isInteger() && mlirIntegerTypeIsSignless(raw);
  }

  /**
   * {@return whether this is a signed integer type, as {@code si32} is}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean isSignedInteger() {
    return isInteger() && mlirIntegerTypeIsSigned(raw);
  }

  /**
   * {@return whether this is an unsigned integer type, as {@code ui32} is}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean isUnsignedInteger() {
    return isInteger() && mlirIntegerTypeIsUnsigned(raw);
  }

  /**
   * {@return whether this is {@code index}}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean isIndex() {
    return mlirTypeIsAIndex(handle());
  }

  /**
   * {@return whether this is a float type of any width}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean isFloat() {
    return mlirTypeIsAFloat(handle());
  }

  /**
   * {@return which builtin float type this is, if it is one}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final Optional<FloatKind> findFloatKind() {
    String name = kindName();
    return Arrays.stream(FloatKind.values())
        .filter(kind -> name.equals("builtin." + kind.keyword))
        .findAny();
  }

  /**
   * {@return whether this is the type {@code none}}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean isNone() {
    return mlirTypeIsANone(handle());
  }

  /**
   * {@return whether this is of a dialect that the context does not know}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean isOpaque() {
    return mlirTypeIsAOpaque(handle());
  }

  /**
   * {@return the dialect and the text of an opaque type}
   *
   * @throws IllegalStateException if this is of another kind, or if the view has ended
   */
  public final Opaque asOpaque() {
    require(isOpaque(), "an opaque type");
    return new Opaque(mlirOpaqueTypeGetDialectNamespace(raw), mlirOpaqueTypeGetData(raw));
  }

  /**
   * {@return whether this is a {@link ShapedType}}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean isShaped() {
    return mlirTypeIsAShaped(handle());
  }

  /**
   * {@return whether this is a tensor type, ranked or not}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean isTensor() {
    return mlirTypeIsATensor(handle());
  }

  /**
   * {@return whether this is a vector type}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean isVector() {
    return mlirTypeIsAVector(handle());
  }

  /**
   * {@return whether this is a memref type, ranked or not}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean isMemRef() {
    return mlirTypeIsAMemRef(handle()) || mlirTypeIsAUnrankedMemRef(raw);
  }

  /**
   * {@return whether this is a {@link FunctionType}}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean isFunction() {
    return mlirTypeIsAFunction(handle());
  }

  /**
   * {@return whether this is a complex type}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean isComplex() {
    return mlirTypeIsAComplex(handle());
  }

  /**
   * {@return the type of both parts of a complex number}
   *
   * @throws IllegalStateException if this is no complex type, or if the view has ended
   */
  public final Type asComplex() {
    require(isComplex(), "a complex type");
    return new Type(scope, mlirComplexTypeGetElementType(raw));
  }

  /**
   * {@return whether this is a tuple type}
   *
   * @throws IllegalStateException if the view has ended
   */
  public final boolean isTuple() {
    return mlirTypeIsATuple(handle());
  }

  /**
   * {@return the elements of a tuple}
   *
   * @throws IllegalStateException if this is no tuple, or if the view has ended
   */
  public final List<Type> asTuple() {
    require(isTuple(), "a tuple");
    return Lists.of(
        mlirTupleTypeGetNumTypes(raw), i -> new Type(scope, mlirTupleTypeGetType(raw, i)));
  }

  /**
   * {@return the bits of an integer or a float}
   *
   * @throws IllegalStateException if this is neither, or if the view has ended
   */
  public final int width() {
    if (isInteger()) {
      return mlirIntegerTypeGetWidth(raw);
    }
    require(isFloat(), "an integer or a float");
    return mlirFloatTypeGetWidth(raw);
  }

  /**
   * {@return this type with the methods of a shaped one}
   *
   * @throws IllegalStateException if it is not shaped, or if the view has ended
   */
  public final ShapedType asShaped() {
    require(isShaped(), "a shaped type");
    return new ShapedType(scope, raw);
  }

  /**
   * {@return this type with the methods of a function type}
   *
   * @throws IllegalStateException if it is none, or if the view has ended
   */
  public final FunctionType asFunction() {
    require(isFunction(), "a function type");
    return new FunctionType(scope, raw);
  }

  /** {@return the whole type in MLIR's syntax} */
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
