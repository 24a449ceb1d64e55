// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * TensorLikeType and BufferLikeType: types of your own that {@code one-shot-bufferize} turns one
 * into the other. An op's {@link Bufferizable} model treats them as tensors and buffers, and
 * allocates them with ops of its own. Where the pass has to leave a conversion between the two,
 * both must be a {@link ShapedType} of one shape and element, and the buffer that an op takes from
 * such a tensor cannot be a memref.
 *
 * <p>MLIR neither analyses nor copies such a tensor. So an op may write to its buffer only as the
 * one user of a buffer that is new in the op's block, or else the pass fails. So it does where an
 * op of {@code scf}, {@code cf} or {@code arith} passes one on.
 */
public final class TensorLike {
  /** TensorLikeType, for {@link Type#hasInterface} and {@link TypeConstraint#ofInterface}. */
  public static final Interface<Type> INTERFACE =
      new Interface<>(Subject.TYPE, graftInterfaceGetTensorLike());

  /** BufferLikeType, for {@link Type#hasInterface} and {@link TypeConstraint#ofInterface}. */
  public static final Interface<Type> BUFFER_LIKE_INTERFACE =
      new Interface<>(Subject.TYPE, graftInterfaceGetBufferLike());

  /** Makes a type a tensor, and the {@code bufferization} dialect a dependency. */
  public static final class Model extends TypeModel {
    private final GraftTensorLikeModel callbacks;

    private Model(GraftTensorLikeModel callbacks) {
      super(callbacks.addedBy(Native::graftKindDefinitionAddTensorLike));
      this.callbacks = callbacks;
    }

    /**
     * Says whether a tensor can be in a buffer that is not of its own buffer type. By default it
     * cannot.
     *
     * @param condition is given the type of the tensor, and then that of the buffer
     * @return a new model with that callback
     */
    public Model compatibleBufferIf(BiPredicate<Type, Type> condition) {
      requireNonNull(condition);
      return new Model(
          callbacks.isCompatibleBuffer(
              (scope, type, buffer, compatible) ->
                  writeBool(
                      compatible, condition.test(new Type(scope, type), new Type(scope, buffer)))));
    }
  }

  private TensorLike() {}

  /**
   * {@return the model that makes a type a tensor}
   *
   * @param bufferType gives a memref type or another buffer-like one, or nothing if the type cannot
   *     be bufferized
   */
  public static Model model(Function<Type, Optional<? extends Type>> bufferType) {
    requireNonNull(bufferType);
    return new Model(
        new GraftTensorLikeModel()
            .getBufferType(
                (scope, type, buffer) ->
                    Uniqued.answer(
                        buffer,
                        mlirTypeGetContext(type),
                        bufferType.apply(new Type(scope, type)))));
  }

  /** {@return the model that makes a type a buffer} */
  public static TypeModel bufferLike() {
    return new TypeModel(Native::graftKindDefinitionAddBufferLike);
  }

  /**
   * {@return the type of the buffer under the pass's default options, if there is one}
   *
   * @param type a tensor-like type
   * @throws MlirException {@code UNSUPPORTED} if the type is not tensor-like, which a builtin
   *     tensor is only once {@code bufferization} is loaded, or {@code CALLBACK_FAILED} if its
   *     model gives a wrong answer
   * @throws IllegalStateException if {@code type} has ended
   */
  public static Optional<Type> bufferType(Type type) {
    long raw = type.handle();
    return Type.optional(type.scope, type.scope.ask(out -> graftTypeGetBufferType(raw, out)));
  }
}
