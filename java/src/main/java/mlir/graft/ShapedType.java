// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import mlir.graft.internal.*;

/** A tensor, memref or vector type. */
public final class ShapedType extends Type {
  /** The size of a dimension that is written {@code ?}. */
  public static final long DYNAMIC = mlirShapedTypeGetDynamicSize();

  ShapedType(Scope scope, long raw) {
    super(scope, raw);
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

  public Type elementType() {
    return new Type(scope, mlirShapedTypeGetElementType(handle()));
  }

  /**
   * This tensor, memref or vector type with other elements.
   *
   * @throws MlirException if there is no such type
   */
  public ShapedType withElementType(Type element) {
    long type = element.handleFor(contextHandle());
    return new ShapedType(
        scope, scope.ask(out -> graftShapedTypeGetWithElementType(raw, type, out)));
  }

  public boolean hasRank() {
    return mlirShapedTypeHasRank(handle());
  }

  /** Throws if it has none, as do the methods about dimensions. */
  public int rank() {
    require(hasRank(), "ranked");
    return (int) mlirShapedTypeGetRank(raw);
  }

  /** A size, or {@link #DYNAMIC}. */
  public long size(int dimension) {
    return mlirShapedTypeGetDimSize(raw, Lists.index(dimension, rank()));
  }

  public boolean isDynamic(int dimension) {
    return size(dimension) == DYNAMIC;
  }

  public boolean hasStaticShape() {
    return mlirShapedTypeHasStaticShape(handle());
  }

  public List<Long> sizes() {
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
    return new AffineMap(scope, mlirMemRefTypeGetAffineMap(raw));
  }
}
