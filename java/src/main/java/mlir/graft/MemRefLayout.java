// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.UnaryOperator;
import mlir.graft.internal.*;

/**
 * MemRefLayoutAttrInterface: an attribute that is the layout of a memref, as in {@code
 * memref<4x4xf32, #tile.transposed>}. Its strides follow from its map.
 */
public final class MemRefLayout {
  /**
   * MemRefLayoutAttrInterface, for {@link Attribute#hasInterface} and {@link
   * AttributeConstraint#ofInterface}.
   */
  public static final Interface<Attribute> INTERFACE =
      new Interface<>(Subject.ATTRIBUTE, graftInterfaceGetMemRefLayout());

  /** Checks a memref type that has the layout. */
  @FunctionalInterface
  public interface Check {
    /**
     * Checks a memref type, once the layout's map fits its rank.
     *
     * @param layout the type's layout
     * @param sizes the type's shape, in which a size may be {@link ShapedType#DYNAMIC}
     * @param verdict takes the rejection, if the layout does not suit the shape
     */
    void verify(Attribute layout, List<Long> sizes, Verdict verdict);
  }

  /** Makes an attribute a layout. */
  public static final class Model extends AttributeModel {
    private final GraftMemRefLayoutModel callbacks;

    private Model(GraftMemRefLayoutModel callbacks) {
      super(callbacks.addedBy(Native::graftKindDefinitionAddMemRefLayout));
      this.callbacks = callbacks;
    }

    /**
     * Sets the check of each memref type that has the layout. Without this, the layout suits every
     * memref of its map's rank.
     *
     * @param check may reject a shape
     * @return a new model, with this callback
     */
    public Model verifier(Check check) {
      requireNonNull(check);
      return new Model(
          callbacks.verify(
              (scope, layout, sizes, verdict) ->
                  check.verify(
                      new Attribute(scope, layout),
                      Lists.readConstants(sizes),
                      new Verdict(scope, verdict, mlirAttributeGetContext(layout)))));
    }
  }

  private MemRefLayout() {}

  /**
   * {@return the model of an attribute that is a layout}
   *
   * @param affineMap gives a layout's affine map attribute, from a memref's indices to positions in
   *     memory
   */
  public static Model model(UnaryOperator<Attribute> affineMap) {
    requireNonNull(affineMap);
    return new Model(
        new GraftMemRefLayoutModel()
            .getAffineMap(
                (scope, layout, map) ->
                    writeWord(
                        map,
                        Answers.given(affineMap.apply(new Attribute(scope, layout)))
                            .handleFor(mlirAttributeGetContext(layout)))));
  }

  /**
   * {@return the affine map attribute of any layout}
   *
   * @param layout a stock layout, or one of your own
   * @throws MlirException {@code UNSUPPORTED} if the attribute is no layout, or {@code
   *     CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if {@code layout} has ended
   */
  public static Attribute layoutMap(Attribute layout) {
    long raw = layout.handle();
    return new Attribute(
        layout.scope, layout.scope.ask(out -> graftAttributeGetLayoutMap(raw, out)));
  }
}
