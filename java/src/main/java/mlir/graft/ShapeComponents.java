// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Optional;
import mlir.graft.internal.*;

/**
 * What is known of the type of one shaped result.
 *
 * @param sizes empty if it is not ranked; a size may be {@link ShapedType#DYNAMIC}
 * @param elementType empty if unknown
 * @param encoding only for a ranked result
 */
public record ShapeComponents(
    Optional<List<Long>> sizes, Optional<Type> elementType, Optional<Attribute> encoding) {
  /**
   * Makes the components, with a copy of the sizes.
   *
   * @param sizes empty if it is not ranked; a size may be {@link ShapedType#DYNAMIC}
   * @param elementType empty if unknown
   * @param encoding only for a ranked result
   * @throws IllegalArgumentException if there is an encoding but no sizes
   */
  public ShapeComponents {
    sizes = sizes.map(List::copyOf);
    requireNonNull(elementType);
    if (encoding.isPresent() && sizes.isEmpty()) {
      throw new IllegalArgumentException("only a ranked shape has an encoding");
    }
  }

  /**
   * {@return a ranked shape, with an unknown element type and no encoding}
   *
   * @param sizes one for each dimension, which may be {@link ShapedType#DYNAMIC}
   */
  public static ShapeComponents ranked(List<Long> sizes) {
    return new ShapeComponents(Optional.of(sizes), Optional.empty(), Optional.empty());
  }

  /** {@return an unranked shape, with an unknown element type} */
  public static ShapeComponents unranked() {
    return new ShapeComponents(Optional.empty(), Optional.empty(), Optional.empty());
  }

  /**
   * {@return a copy with this element type}
   *
   * @param type the type of each element
   */
  public ShapeComponents withElementType(Type type) {
    return new ShapeComponents(sizes, Optional.of(type), encoding);
  }

  /**
   * {@return a copy with this encoding}
   *
   * @param attribute the encoding of the tensor
   * @throws IllegalArgumentException if the shape is not ranked
   */
  public ShapeComponents withEncoding(Attribute attribute) {
    return new ShapeComponents(sizes, elementType, Optional.of(attribute));
  }

  static ShapeComponents read(Scope scope, long list, long result) {
    long rank = graftShapeComponentsGetRank(list, result);
    return new ShapeComponents(
        rank < 0
            ? Optional.empty()
            : Optional.of(Lists.of(rank, i -> graftShapeComponentsGetDimension(list, result, i))),
        Type.optional(scope, graftShapeComponentsGetElementType(list, result)),
        Attribute.optional(scope, graftShapeComponentsGetEncoding(list, result)));
  }

  void appendTo(long list, long context) {
    long element = Uniqued.handleOrNull(context, elementType);
    if (sizes.isEmpty()) {
      graftShapeComponentsAppendUnranked(list, element);
      return;
    }
    long[] shape = sizes.get().stream().mapToLong(Long::longValue).toArray();
    graftShapeComponentsAppendRanked(
        list, shape.length, shape, element, Uniqued.handleOrNull(context, encoding));
  }
}
