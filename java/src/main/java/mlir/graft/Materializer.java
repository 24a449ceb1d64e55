// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Optional;
import mlir.graft.internal.*;

/**
 * Turns a folded constant back into an op. Without one, a dialect's ops do not fold to constants.
 */
public final class Materializer {
  /** Builds one ConstantLike op that has {@code value} and {@code type}, or declines. */
  @FunctionalInterface
  public interface Callback {
    /**
     * Builds one ConstantLike op, or declines.
     *
     * @param builder builds where the constant is needed
     * @param value the constant that the op must have
     * @param type the type that its result must have
     * @return the op's result, or empty to decline
     */
    Optional<Value> materialize(Builder builder, Attribute value, Type type);
  }

  private Materializer() {}

  /**
   * {@return a materializer that builds an {@code arith.constant} or a {@code ub.poison}, if it
   * can}
   */
  public static DialectModel stock() {
    return DialectModel.of(dialect -> graftDialectSetMaterializer(dialect, 0));
  }

  /**
   * Makes a materializer of a callback. What that declines is left to {@link #stock}.
   *
   * @param callback builds the dialect's own constants
   * @return the model, to give to a dialect
   */
  public static DialectModel model(Callback callback) {
    requireNonNull(callback);
    GraftMaterializerModel callbacks =
        new GraftMaterializerModel()
            .materialize(
                (scope, builder, location, value, type, result) ->
                    Answers.write(
                        scope,
                        result,
                        callback.materialize(
                            Builder.lentAt(scope, builder, location),
                            new Attribute(scope, value),
                            new Type(scope, type))));
    return DialectModel.of(callbacks.addedBy(Native::graftDialectSetMaterializer));
  }
}
