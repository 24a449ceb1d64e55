// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.Arrays;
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

  /** This tensor or vector type with other elements. */
  public ShapedType withElementType(Type element) {
    require(isTensor() || isVector(), "a tensor or a vector");
    long type = element.handleFor(contextHandle());
    long location = mlirLocationUnknownGet(contextHandle());
    long[] shape = hasRank() ? sizes().stream().mapToLong(Long::longValue).toArray() : new long[0];
    return new ShapedType(
        scope,
        context()
            .make(
                "there is no such type",
                () -> {
                  if (mlirTypeIsAVector(raw)) {
                    long[] scalable = new long[shape.length];
                    Arrays.setAll(scalable, i -> mlirVectorTypeIsDimScalable(raw, i) ? 1 : 0);
                    return mlirVectorTypeGetScalableChecked(
                        location, shape.length, shape, scalable, type);
                  }
                  return mlirShapedTypeHasRank(raw)
                      ? mlirRankedTensorTypeGetChecked(
                          location, shape.length, shape, type, mlirRankedTensorTypeGetEncoding(raw))
                      : mlirUnrankedTensorTypeGetChecked(location, type);
                }));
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
