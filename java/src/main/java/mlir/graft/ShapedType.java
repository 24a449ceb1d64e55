// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * A tensor, memref or vector type, or a type of your own with MLIR's ShapedType interface. That
 * comes from {@link TypeDefinition#shape} or from {@link #model}, and the type then meets the
 * constraints and traits on shapes. The methods here throw what a model's callback throws.
 */
public final class ShapedType extends Type {
  /** The size of a dimension that is written {@code ?}. */
  public static final long DYNAMIC = mlirShapedTypeGetDynamicSize();

  /** MLIR's ShapedType, for {@link Type#hasInterface} and {@link TypeConstraint#ofInterface}. */
  public static final Interface<Type> INTERFACE =
      new Interface<>(Subject.TYPE, graftInterfaceGetShapedType());

  /**
   * What makes a type shaped.
   *
   * @param element the type of its elements
   * @param sizes each not negative or {@link #DYNAMIC}, and absent if the type is unranked
   */
  public record Shape(Type element, Optional<List<Long>> sizes) {
    /** Copies the sizes. */
    public Shape {
      requireNonNull(element);
      sizes = sizes.map(List::copyOf);
    }

    /** One with a size for each dimension. */
    public static Shape ranked(Type element, List<Long> sizes) {
      return new Shape(element, Optional.of(sizes));
    }

    /** One whose rank is unknown. */
    public static Shape unranked(Type element) {
      return new Shape(element, Optional.empty());
    }

    private static Shape read(Scope scope, long element, long sizes, long isRanked) {
      Type type = new Type(scope, element);
      return isRanked != 0 ? ranked(type, Lists.readConstants(sizes)) : unranked(type);
    }
  }

  /** Makes a type shaped. */
  public static final class Model extends TypeModel {
    private final GraftShapedTypeModel callbacks;

    private Model(GraftShapedTypeModel callbacks) {
      super(callbacks.addedBy(Native::graftKindDefinitionAddShapedType));
      this.callbacks = callbacks;
    }

    /**
     * Gives the type that is like the first argument, but has this element and these sizes. Without
     * one, a pass that needs it fails.
     */
    public Model cloneWith(BiFunction<Type, Shape, Optional<? extends Type>> callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.clone(
              (scope, type, element, sizes, isRanked, clone) ->
                  Uniqued.answer(
                      clone,
                      mlirTypeGetContext(type),
                      callback.apply(
                          new Type(scope, type), Shape.read(scope, element, sizes, isRanked)))));
    }
  }

  ShapedType(Scope scope, long raw) {
    super(scope, raw);
  }

  /** A model whose callback reads a type's shape off its parameters. */
  public static Model model(Function<Type, Shape> describe) {
    requireNonNull(describe);
    return new Model(
        new GraftShapedTypeModel()
            .describe(
                (scope, type, element, sizes, isRanked) -> {
                  Shape shape = Answers.given(describe.apply(new Type(scope, type)));
                  writeWord(element, shape.element().handleFor(mlirTypeGetContext(type)));
                  writeBool(isRanked, shape.sizes().isPresent());
                  Lists.writeConstants(sizes, shape.sizes().orElse(List.of()));
                }));
  }

  /** A ranked tensor. */
  public static ShapedType tensor(Type element, long... sizes) {
    Context context = element.context();
    long[] shape = sizes.clone();
    return new ShapedType(
        element.scope,
        context.make(
            "there is no such tensor type",
            () ->
                mlirRankedTensorTypeGetChecked(
                    mlirLocationUnknownGet(context.raw), shape.length, shape, element.raw, 0)));
  }

  /** A ranked memref with the identity layout, in the default memory space. */
  public static ShapedType memRef(Type element, long... sizes) {
    Context context = element.context();
    long[] shape = sizes.clone();
    return new ShapedType(
        element.scope,
        context.make(
            "there is no such memref type",
            () ->
                mlirMemRefTypeContiguousGetChecked(
                    mlirLocationUnknownGet(context.raw), element.raw, shape.length, shape, 0)));
  }

  /** The element type and the sizes at once. */
  public Shape shape() {
    long type = handle();
    long[] element = new long[1];
    try (Owned sizes = Owned.indexList()) {
      long isRanked = scope.ask(out -> graftTypeGetShape(type, element, sizes.raw(), out));
      return Shape.read(scope, element[0], sizes.raw(), isRanked);
    }
  }

  public Type elementType() {
    return mayCallBack() ? shape().element() : new Type(scope, mlirShapedTypeGetElementType(raw));
  }

  /**
   * This type with other elements.
   *
   * @throws MlirException if there is no such type
   */
  public ShapedType withElementType(Type element) {
    long type = element.handleFor(contextHandle());
    return new ShapedType(
        scope, scope.ask(out -> graftShapedTypeGetWithElementType(raw, type, out)));
  }

  public boolean hasRank() {
    return mayCallBack() ? shape().sizes().isPresent() : mlirShapedTypeHasRank(raw);
  }

  /** Throws if it has none, as do the methods about dimensions. */
  public int rank() {
    if (mayCallBack()) {
      return sizes().size();
    }
    require(mlirShapedTypeHasRank(raw), "ranked");
    return (int) mlirShapedTypeGetRank(raw);
  }

  /** A size, or {@link #DYNAMIC}. */
  public long size(int dimension) {
    return mayCallBack()
        ? sizes().get(dimension)
        : mlirShapedTypeGetDimSize(raw, Lists.index(dimension, rank()));
  }

  public boolean isDynamic(int dimension) {
    return size(dimension) == DYNAMIC;
  }

  public boolean hasStaticShape() {
    return mayCallBack()
        ? shape().sizes().filter(sizes -> !sizes.contains(DYNAMIC)).isPresent()
        : mlirShapedTypeHasStaticShape(raw);
  }

  public List<Long> sizes() {
    if (mayCallBack()) {
      Optional<List<Long>> sizes = shape().sizes();
      require(sizes.isPresent(), "ranked");
      return sizes.orElseThrow();
    }
    return Lists.of(rank(), i -> mlirShapedTypeGetDimSize(raw, i));
  }

  /** The memref type like this one that any strided buffer can be cast to. */
  public ShapedType withDynamicLayout() {
    require(isMemRef(), "a memref");
    return new ShapedType(scope, graftMemRefTypeGetWithDynamicLayout(raw));
  }

  /** The layout of a ranked memref. */
  public AffineMap layoutMap() {
    require(mlirTypeIsAMemRef(handle()), "a ranked memref");
    return new AffineMap(scope, scope.get(() -> mlirMemRefTypeGetAffineMap(raw)));
  }

  /** MLIR's own functions are faster, but cannot return the failure of a callback. */
  private boolean mayCallBack() {
    return graftTypeGetParameters(handle()) != 0;
  }
}
