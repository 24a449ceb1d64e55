// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import static java.util.Objects.requireNonNull;

import mlir.graft.Attribute;

/**
 * What an op can be built without. A generated subclass has a method for each such part; of two
 * calls for one part, the later counts. Each throws {@link IllegalStateException} once the op has
 * been built.
 *
 * @param <S> the subclass
 */
public abstract class OpOptions<S extends OpOptions<S>> {
  /** The op that is about to be built. */
  protected final OpDraft<?> draft;

  /**
   * Starts the options of one op.
   *
   * @param draft what they set the parts of
   */
  protected OpOptions(OpDraft<?> draft) {
    this.draft = requireNonNull(draft);
  }

  /**
   * Sets an attribute by its name, as a discardable one must be.
   *
   * @param name as in {@code calc.note}
   * @param value an attribute of the builder's context
   * @return these options
   * @throws IllegalStateException if the op has been built
   */
  @SuppressWarnings("unchecked") // S is the subclass.
  public final S attribute(String name, Attribute value) {
    draft.attribute(name, value);
    return (S) this;
  }
}
