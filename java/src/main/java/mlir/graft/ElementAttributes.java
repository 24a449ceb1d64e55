// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import mlir.graft.internal.Lists;

/** Makes dense and sparse elements of other attributes. MLIR only asserts what this checks. */
final class ElementAttributes {
  private ElementAttributes() {}

  static ShapedType staticType(Type type) {
    if (!(type.isTensor() || type.isVector()) || !type.asShaped().hasStaticShape()) {
      throw new IllegalArgumentException(type.brief() + " is no static tensor or vector type");
    }
    return type.asShaped();
  }

  static long dense(Type type, List<Attribute> elements) {
    List<Attribute> copy = List.copyOf(elements);
    ShapedType shaped = staticType(type);
    long[] handles = Uniqued.handlesFor(type.contextHandle(), copy);
    long count = count(shaped);
    boolean isSplat = handles.length == 1 && count != 0;
    if (!isSplat && (handles.length != count || shaped.isScalable())) {
      throw new IllegalArgumentException(
          type.brief() + " cannot have " + handles.length + " elements");
    }
    Type element = shaped.elementType();
    for (Attribute each : copy) {
      if (!fits(each, element)) {
        throw new IllegalArgumentException(each.brief() + " is no element of " + type.brief());
      }
    }
    return mlirDenseElementsAttrGet(type.raw, handles.length, handles);
  }

  static long reshape(Attribute dense, Type type) {
    type.handleFor(dense.contextHandle());
    ShapedType from = dense.type().asShaped();
    ShapedType to = staticType(type);
    if (!from.elementType().equals(to.elementType())
        || count(from) != count(to)
        || (to.isScalable() && !dense.isSplat())) {
      throw new IllegalArgumentException(from.brief() + " cannot become " + to.brief());
    }
    Type element = to.elementType();
    if (element.isComplex() || isNumber(element)) {
      return mlirDenseElementsAttrReshapeGet(dense.raw, to.raw);
    }
    // MLIR would take the strings for numbers.
    return dense(
        to,
        Lists.of(
            dense.isSplat() ? Math.min(1, count(to)) : count(to),
            i -> elementAt(dense, from.sizes(), i)));
  }

  /** By its position in row-major order. */
  private static Attribute elementAt(Attribute dense, List<Long> sizes, long position) {
    long[] indices = new long[sizes.size()];
    long rest = position;
    for (int i = indices.length - 1; i >= 0; i--) {
      indices[i] = rest % sizes.get(i);
      rest /= sizes.get(i);
    }
    return dense.element(indices);
  }

  private static boolean isNumber(Type type) {
    return type.isInteger() || type.isIndex() || type.isFloat();
  }

  static long sparse(Type type, Attribute indices, Attribute values) {
    ShapedType shaped = staticType(type);
    List<Long> sizes = shaped.sizes();
    long context = type.contextHandle();
    if (sizes.isEmpty() || shaped.isScalable()) {
      throw new IllegalArgumentException(type.brief() + " cannot have sparse elements");
    }
    values.handleFor(context);
    if (!isDenseOf(values, shaped.elementType()) || values.type().asShaped().rank() != 1) {
      throw new IllegalArgumentException(
          values.brief() + " is no dense row of elements of " + type.brief());
    }
    long count = values.type().asShaped().size(0);
    indices.handleFor(context);
    if (!isDenseOf(indices, Type.integer(type.context(), Long.SIZE))
        || !isTable(indices.type().asShaped().sizes(), count, sizes.size())) {
      throw new IllegalArgumentException(
          "%s is no dense table of %d by %d i64".formatted(indices.brief(), count, sizes.size()));
    }
    long[] numbers = indices.asElements().toLongs();
    for (int i = 0; i < numbers.length; i++) {
      if (numbers[i] < 0 || numbers[i] >= sizes.get(i % sizes.size())) {
        throw new IllegalArgumentException(
            "the index " + numbers[i] + " lies outside " + type.brief());
      }
    }
    return mlirSparseElementsAttribute(type.raw, indices.raw, values.raw);
  }

  private static boolean isTable(List<Long> sizes, long rows, long columns) {
    return sizes.equals(List.of(rows, columns)) || (columns == 1 && sizes.equals(List.of(rows)));
  }

  private static boolean isDenseOf(Attribute attribute, Type element) {
    return attribute.isDenseElements() && attribute.type().asShaped().elementType().equals(element);
  }

  private static long count(ShapedType type) {
    try {
      return type.sizes().stream().reduce(1L, Math::multiplyExact);
    } catch (ArithmeticException e) {
      throw new IllegalArgumentException(type.brief() + " has too many elements", e);
    }
  }

  private static boolean fits(Attribute attribute, Type element) {
    if (element.isComplex()) {
      // MLIR miscounts the bits of parts that take less than a byte.
      Type part = element.asComplex();
      return part.width() >= Byte.SIZE
          && attribute.isList()
          && attribute.asList().size() == 2
          && attribute.asList().stream().allMatch(each -> fits(each, part));
    }
    if (isNumber(element)) {
      return (attribute.isInteger() || attribute.isFloat())
          && attribute.type().equals(element)
          && (element.isIndex() || element.width() > 0);
    }
    return attribute.isString();
  }
}
