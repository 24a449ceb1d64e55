// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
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
    /**
     * Copies the sizes.
     *
     * @param element the type of its elements
     * @param sizes absent if the type is unranked
     */
    public Shape {
      requireNonNull(element);
      sizes = sizes.map(List::copyOf);
    }

    /**
     * {@return a shape with a size for each dimension}
     *
     * @param element the type of its elements
     * @param sizes each not negative or {@link #DYNAMIC}
     */
    public static Shape ranked(Type element, List<Long> sizes) {
      return new Shape(element, Optional.of(sizes));
    }

    /**
     * {@return a shape whose rank is unknown}
     *
     * @param element the type of its elements
     */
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
     * {@return a model that can also make types of other shapes} Without that, a pass that needs it
     * fails.
     *
     * @param callback gives the type that is like its first argument, but has this element and
     *     these sizes, if there is one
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

  /**
   * {@return a model that makes a type shaped}
   *
   * @param describe reads a type's shape off its parameters
   */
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

  /**
   * {@return a ranked tensor type}
   *
   * @param element the type of the elements
   * @param sizes each not negative or {@link #DYNAMIC}
   * @throws MlirException if there is no such type
   * @throws IllegalStateException if {@code element} has ended
   */
  public static ShapedType tensor(Type element, long... sizes) {
    return rankedTensor(element, sizes.clone(), 0);
  }

  /**
   * {@return a tensor type of unknown rank, as in {@code tensor<*xf32>}}
   *
   * @param element the type of the elements
   * @throws MlirException if a tensor cannot hold those
   * @throws IllegalStateException if {@code element} has ended
   */
  public static ShapedType unrankedTensor(Type element) {
    return make(element, "tensor", at -> mlirUnrankedTensorTypeGetChecked(at, element.raw));
  }

  /**
   * {@return a ranked memref type with the identity layout, in the default memory space}
   *
   * @param element the type of the elements
   * @param sizes each not negative or {@link #DYNAMIC}
   * @throws MlirException if there is no such type
   * @throws IllegalStateException if {@code element} has ended
   */
  public static ShapedType memRef(Type element, long... sizes) {
    long[] shape = sizes.clone();
    return make(
        element,
        "memref",
        at -> mlirMemRefTypeContiguousGetChecked(at, element.raw, shape.length, shape, 0));
  }

  /**
   * {@return a memref type of unknown rank in the default memory space, as in {@code
   * memref<*xf32>}}
   *
   * @param element the type of the elements
   * @throws MlirException if a memref cannot hold those
   * @throws IllegalStateException if {@code element} has ended
   */
  public static ShapedType unrankedMemRef(Type element) {
    return make(element, "memref", at -> mlirUnrankedMemRefTypeGetChecked(at, element.raw, 0));
  }

  /**
   * {@return a vector type of fixed sizes, as in {@code vector<4xf32>}}
   *
   * @param element the type of the elements
   * @param sizes each 1 or more
   * @throws MlirException if there is no such type
   * @throws IllegalStateException if {@code element} has ended
   */
  public static ShapedType vector(Type element, long... sizes) {
    long[] shape = sizes.clone();
    return make(
        element, "vector", at -> mlirVectorTypeGetChecked(at, shape.length, shape, element.raw));
  }

  private static ShapedType rankedTensor(Type element, long[] shape, long encoding) {
    return make(
        element,
        "tensor",
        at -> mlirRankedTensorTypeGetChecked(at, shape.length, shape, element.raw, encoding));
  }

  /** Runs a C function that takes a location for its diagnostic, and gives null if it refuses. */
  private static ShapedType make(Type element, String kind, LongUnaryOperator checked) {
    Context context = element.context();
    return new ShapedType(
        element.scope,
        context.make(
            "there is no such " + kind + " type",
            () -> checked.applyAsLong(mlirLocationUnknownGet(context.raw))));
  }

  /**
   * {@return the element type and the sizes at once}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Shape shape() {
    long type = handle();
    long[] element = new long[1];
    try (Owned sizes = Owned.indexList()) {
      long isRanked = scope.ask(out -> graftTypeGetShape(type, element, sizes.raw(), out));
      return Shape.read(scope, element[0], sizes.raw(), isRanked);
    }
  }

  /**
   * {@return the type of the elements}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Type elementType() {
    return mayCallBack() ? shape().element() : new Type(scope, mlirShapedTypeGetElementType(raw));
  }

  /**
   * {@return this type with other elements} Its encoding, layout, memory space and scalable
   * dimensions stay.
   *
   * @param element the type of the new elements
   * @throws MlirException if there is no such type
   * @throws IllegalArgumentException if the element belongs to another context
   * @throws IllegalStateException if a view has ended
   */
  public ShapedType withElementType(Type element) {
    long type = element.handleFor(contextHandle());
    return new ShapedType(
        scope, scope.ask(out -> graftShapedTypeGetWithElementType(raw, type, out)));
  }

  /**
   * {@return whether the number of dimensions is known}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean hasRank() {
    return mayCallBack() ? shape().sizes().isPresent() : mlirShapedTypeHasRank(raw);
  }

  /**
   * {@return the number of dimensions}
   *
   * @throws IllegalStateException if the type has no rank, or if the view has ended
   */
  public int rank() {
    if (mayCallBack()) {
      return sizes().size();
    }
    require(mlirShapedTypeHasRank(raw), "ranked");
    return (int) mlirShapedTypeGetRank(raw);
  }

  /**
   * {@return a size, or {@link #DYNAMIC}}
   *
   * @param dimension from 0
   * @throws IndexOutOfBoundsException if there is no such dimension
   * @throws IllegalStateException if the type has no rank, or if the view has ended
   */
  public long size(int dimension) {
    return mayCallBack()
        ? sizes().get(dimension)
        : mlirShapedTypeGetDimSize(raw, Lists.index(dimension, rank()));
  }

  /**
   * {@return whether a size is {@link #DYNAMIC}}
   *
   * @param dimension from 0
   * @throws IndexOutOfBoundsException if there is no such dimension
   * @throws IllegalStateException if the type has no rank, or if the view has ended
   */
  public boolean isDynamic(int dimension) {
    return size(dimension) == DYNAMIC;
  }

  /**
   * {@return whether the rank and all the sizes are known}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean hasStaticShape() {
    return mayCallBack()
        ? shape().sizes().filter(sizes -> !sizes.contains(DYNAMIC)).isPresent()
        : mlirShapedTypeHasStaticShape(raw);
  }

  /**
   * {@return the size of each dimension, or {@link #DYNAMIC} for it}
   *
   * @throws IllegalStateException if the type has no rank, or if the view has ended
   */
  public List<Long> sizes() {
    if (mayCallBack()) {
      Optional<List<Long>> sizes = shape().sizes();
      require(sizes.isPresent(), "ranked");
      return sizes.orElseThrow();
    }
    return Lists.of(rank(), i -> mlirShapedTypeGetDimSize(raw, i));
  }

  /**
   * {@return the memref type like this one that any strided buffer can be cast to}
   *
   * @throws IllegalStateException if this is no memref, or if the view has ended
   */
  public ShapedType withDynamicLayout() {
    require(isMemRef(), "a memref");
    return new ShapedType(scope, graftMemRefTypeGetWithDynamicLayout(raw));
  }

  /**
   * {@return the layout of a ranked memref as a map}
   *
   * @throws IllegalStateException if this is no ranked memref, or if the view has ended
   */
  public AffineMap layoutMap() {
    require(mlirTypeIsAMemRef(handle()), "a ranked memref");
    return new AffineMap(scope, scope.get(() -> mlirMemRefTypeGetAffineMap(raw)));
  }

  /**
   * {@return the layout attribute of a ranked memref} By default it is the identity map.
   *
   * @throws IllegalStateException if this is no ranked memref, or if the view has ended
   */
  public Attribute layout() {
    require(mlirTypeIsAMemRef(handle()), "a ranked memref");
    return new Attribute(scope, mlirMemRefTypeGetLayout(raw));
  }

  /**
   * {@return this ranked memref type with another layout}
   *
   * @param layout an affine map, a strided layout or another {@link MemRefLayout}
   * @throws IllegalArgumentException if the attribute is no layout, or belongs to another context
   * @throws MlirException if the layout does not suit the sizes
   * @throws IllegalStateException if this is no ranked memref, or if a view has ended
   */
  public ShapedType withLayout(Attribute layout) {
    require(mlirTypeIsAMemRef(handle()), "a ranked memref");
    long handle = layout.handleFor(contextHandle());
    if (!layout.hasInterface(MemRefLayout.INTERFACE)) {
      throw new IllegalArgumentException(layout.brief() + " is no layout");
    }
    return rankedMemRef(handle, mlirMemRefTypeGetMemorySpace(raw));
  }

  /**
   * {@return the strides and the offset of a ranked memref, if its layout has such}
   *
   * @throws IllegalStateException if this is no ranked memref, or if the view has ended
   */
  public Optional<StridedLayout> findStridedLayout() {
    require(mlirTypeIsAMemRef(handle()), "a ranked memref");
    long[] strides = new long[rank()];
    long[] offset = new long[1];
    return scope.test(() -> mlirMemRefTypeGetStridesAndOffset(raw, strides, offset))
        ? Optional.of(new StridedLayout(Arrays.stream(strides).boxed().toList(), offset[0]))
        : Optional.empty();
  }

  /**
   * {@return the memory space of a memref, unless it is the default one}
   *
   * @throws IllegalStateException if this is no memref, or if the view has ended
   */
  public Optional<Attribute> memorySpace() {
    require(isMemRef(), "a memref");
    return Attribute.optional(
        scope,
        hasRank() ? mlirMemRefTypeGetMemorySpace(raw) : mlirUnrankedMemrefGetMemorySpace(raw));
  }

  /**
   * {@return this memref type in another memory space}
   *
   * @param space an integer, a string, a dictionary or an attribute of another dialect than the
   *     builtin one; the integer 0 is the default
   * @throws IllegalArgumentException if the attribute belongs to another context
   * @throws MlirException if the attribute is no memory space
   * @throws IllegalStateException if this is no memref, or if a view has ended
   */
  public ShapedType withMemorySpace(Attribute space) {
    return inMemorySpace(space.handleFor(contextHandle()));
  }

  /**
   * {@return this memref type in the default memory space}
   *
   * @throws IllegalStateException if this is no memref, or if the view has ended
   */
  public ShapedType withoutMemorySpace() {
    return inMemorySpace(0);
  }

  /**
   * {@return the encoding of a ranked tensor, if it has one}
   *
   * @throws IllegalStateException if this is no ranked tensor, or if the view has ended
   */
  public Optional<Attribute> encoding() {
    require(mlirTypeIsARankedTensor(handle()), "a ranked tensor");
    return Attribute.optional(scope, mlirRankedTensorTypeGetEncoding(raw));
  }

  /**
   * {@return this ranked tensor type with another encoding}
   *
   * @param encoding any attribute
   * @throws IllegalArgumentException if the attribute belongs to another context
   * @throws MlirException if it is a {@link TensorEncoding} that rejects the type
   * @throws IllegalStateException if this is no ranked tensor, or if a view has ended
   */
  public ShapedType withEncoding(Attribute encoding) {
    return encoded(encoding.handleFor(contextHandle()));
  }

  /**
   * {@return this ranked tensor type with no encoding}
   *
   * @throws IllegalStateException if this is no ranked tensor, or if the view has ended
   */
  public ShapedType withoutEncoding() {
    return encoded(0);
  }

  /**
   * {@return whether this is a vector with a scalable dimension, as {@code vector<2x[4]xf32>} is}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isScalable() {
    return isVector() && mlirVectorTypeIsScalable(raw);
  }

  /**
   * {@return whether this is a vector in which one dimension is scalable}
   *
   * @param dimension from 0
   * @throws IndexOutOfBoundsException if there is no such dimension
   * @throws IllegalStateException if the type has no rank, or if the view has ended
   */
  public boolean isScalable(int dimension) {
    long checked = Lists.index(dimension, rank());
    return isVector() && mlirVectorTypeIsDimScalable(raw, checked);
  }

  /**
   * {@return this vector type with just these dimensions scalable}
   *
   * @param dimensions each from 0; none for a vector of fixed sizes
   * @throws IndexOutOfBoundsException if there is no such dimension
   * @throws IllegalStateException if this is no vector, or if the view has ended
   */
  public ShapedType withScalable(int... dimensions) {
    require(isVector(), "a vector");
    long[] shape = sizeArray();
    long[] scalable = new long[shape.length];
    for (int dimension : dimensions) {
      scalable[Objects.checkIndex(dimension, shape.length)] = 1;
    }
    Type element = elementType();
    return make(
        element,
        "vector",
        at -> mlirVectorTypeGetScalableChecked(at, shape.length, shape, scalable, element.raw));
  }

  private ShapedType encoded(long encoding) {
    require(mlirTypeIsARankedTensor(handle()), "a ranked tensor");
    return rankedTensor(elementType(), sizeArray(), encoding);
  }

  private ShapedType inMemorySpace(long space) {
    require(isMemRef(), "a memref");
    if (hasRank()) {
      return rankedMemRef(mlirMemRefTypeGetLayout(raw), space);
    }
    Type element = elementType();
    return make(element, "memref", at -> mlirUnrankedMemRefTypeGetChecked(at, element.raw, space));
  }

  private ShapedType rankedMemRef(long layout, long space) {
    Type element = elementType();
    long[] shape = sizeArray();
    return make(
        element,
        "memref",
        at -> mlirMemRefTypeGetChecked(at, element.raw, shape.length, shape, layout, space));
  }

  private long[] sizeArray() {
    return sizes().stream().mapToLong(Long::longValue).toArray();
  }

  /** MLIR's own functions are faster, but cannot return the failure of a callback. */
  private boolean mayCallBack() {
    return graftTypeGetParameters(handle()) != 0;
  }
}
