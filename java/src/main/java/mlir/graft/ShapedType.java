// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;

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

  public Type elementType() {
    return new Type(scope, mlirShapedTypeGetElementType(handle()));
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

  public List<Long> sizes() {
    return Lists.of(rank(), i -> mlirShapedTypeGetDimSize(raw, i));
  }

  /** The layout of a ranked memref. */
  public AffineMap layoutMap() {
    require(mlirTypeIsAMemRef(handle()), "a ranked memref");
    return new AffineMap(scope, mlirMemRefTypeGetAffineMap(raw));
  }
}
