// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.function.ToIntFunction;
import mlir.graft.internal.*;

/**
 * OffsetSizeAndStrideOpInterface: an offset, a size and a stride for each dimension, as in {@code
 * tensor.extract_slice}.
 *
 * <p>The i64 dense arrays {@code static_offsets}, {@code static_sizes} and {@code static_strides}
 * hold the constants, and {@link ShapedType#DYNAMIC} in the place of each value. The values are
 * three variadic {@code index} operands in a row, so the op has {@link
 * Trait#ATTR_SIZED_OPERAND_SEGMENTS}.
 */
public final class OffsetSizeAndStride {
  /** OffsetSizeAndStrideOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE =
      new OpInterface(graftInterfaceGetOffsetSizeAndStride());

  /** Gives an op the interface, and declares the three attributes unless the op does. */
  public static final class Model extends OpModel {
    private final int start;

    private Model(int start, GraftOffsetSizeAndStrideModel callbacks) {
      super(
          callbacks.addedBy(
              (op, model) -> graftOpDefinitionAddOffsetSizeAndStride(op, start, model)));
      this.start = start;
    }

    /**
     * Says how many dimensions the op must describe. By default, the length of {@code
     * static_sizes}.
     *
     * @param callback gives that number for an op
     * @return a new model, with this callback
     */
    public Model rank(ToIntFunction<Operation> callback) {
      requireNonNull(callback);
      return new Model(
          start,
          new GraftOffsetSizeAndStrideModel()
              .getRank(
                  (scope, op, rank) ->
                      writeWord(rank, callback.applyAsInt(new Operation(scope, op)))));
    }
  }

  private OffsetSizeAndStride() {}

  /**
   * {@return the model of an op that has offsets, sizes and strides}
   *
   * @param start how many operands come before the offsets, of which none is optional or variadic
   */
  public static Model model(int start) {
    return new Model(start, new GraftOffsetSizeAndStrideModel());
  }

  /**
   * {@return the op's offsets, sizes and strides}
   *
   * @param op an op with the interface
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     the op does not verify, or {@code CALLBACK_FAILED} if a model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static Tile of(Operation op) {
    return Tile.ask(op, Native::graftOperationGetOffsetsSizesAndStrides);
  }
}
