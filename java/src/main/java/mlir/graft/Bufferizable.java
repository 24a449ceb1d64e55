// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/**
 * BufferizableOpInterface: how {@code one-shot-bufferize} turns an op on tensors into ops on
 * buffers. A model loads the {@code bufferization} and {@code memref} dialects.
 */
public final class Bufferizable {
  /** BufferizableOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetBufferizable());

  /** How a tensor shares the buffer of an operand. */
  public enum Alias {
    /** It always is that very buffer. */
    EQUIVALENT(true, true),
    /** It may be that very buffer. */
    MAYBE_EQUIVALENT(true, false),
    /** It always is a part or a view of it. */
    VIEW(false, true),
    /** It may be a part or a view of it. */
    MAYBE_VIEW(false, false);

    private final boolean equivalent;
    private final boolean definite;

    Alias(boolean equivalent, boolean definite) {
      this.equivalent = equivalent;
      this.definite = definite;
    }
  }

  /**
   * What an op will do to the buffer of one tensor operand. It starts as read. The init of a {@link
   * DestinationStyle} op also starts as written, and has its tied result as an equivalent alias
   * unless it is given another. A terminator's operand that is given no alias may be any tensor
   * that the parent op defines and does not allocate.
   */
  public static final class Use extends View {
    private Use(Scope scope, long raw) {
      super(scope, raw, false);
    }

    /**
     * Says whether the op reads the buffer.
     *
     * @param reads false if it does not need what the buffer holds
     * @return this use
     * @throws IllegalStateException if the view has ended
     */
    public Use reads(boolean reads) {
      graftBufferUseSetReads(handle(), reads);
      return this;
    }

    /**
     * Says whether the op writes the buffer.
     *
     * @param writes true if it may change what the buffer holds
     * @return this use
     * @throws IllegalStateException if the view has ended
     */
    public Use writes(boolean writes) {
      graftBufferUseSetWrites(handle(), writes);
      return this;
    }

    /**
     * Forbids giving the op a copy.
     *
     * @return this use
     * @throws IllegalStateException if the view has ended
     */
    public Use mustBeInPlace() {
      graftBufferUseSetMustBeInPlace(handle(), true);
      return this;
    }

    /**
     * Says that {@code value} may share the buffer. It is a tensor that the op defines, or for a
     * terminator also a result or a region argument of its parent. Any other fails the callback.
     *
     * @param value the tensor that may share it
     * @param alias how it does
     * @return this use
     * @throws IllegalArgumentException if {@code value} belongs to another module or callback
     * @throws IllegalStateException if this view or an argument has ended
     */
    public Use alias(Value value, Alias alias) {
      graftBufferUseAddAlias(handle(), value.handleIn(scope), alias.equivalent, alias.definite);
      return this;
    }
  }

  /** The types that a running bufferization will give to buffers. */
  public static sealed class BufferTypes extends View permits Buffers {
    private BufferTypes(Scope scope, long raw) {
      super(scope, raw, false);
    }

    /**
     * {@return the type that the buffer of a tensor will have}
     *
     * @param tensor any tensor of this bufferization
     * @throws MlirException {@code INVALID_ARGUMENT} if the value is no tensor or its buffer's type
     *     depends on itself, or {@code INVALID_IR} if MLIR finds no type for it
     * @throws IllegalArgumentException if {@code tensor} belongs to another module or callback
     * @throws IllegalStateException if this view or {@code tensor} has ended, or if the buffer's
     *     type is not shaped
     */
    public final ShapedType bufferType(Value tensor) {
      return bufferLikeType(tensor).asShaped();
    }

    /**
     * {@return the type of the buffer of any {@link TensorLike} value, which need not be shaped}
     *
     * @param tensor any tensor of this bufferization
     * @throws MlirException {@code INVALID_ARGUMENT} if the value is no tensor or its buffer's type
     *     depends on itself, or {@code INVALID_IR} if MLIR finds no type for it
     * @throws IllegalArgumentException if {@code tensor} belongs to another module or callback
     * @throws IllegalStateException if this view or an argument has ended
     */
    public final Type bufferLikeType(Value tensor) {
      long value = tensor.handleIn(scope);
      return new Type(scope, scope.ask(out -> graftBufferizerGetBufferType(raw, value, out)));
    }

    /**
     * The former name of {@link #bufferType}.
     *
     * @param tensor any tensor of this bufferization
     * @return the type that the buffer of a tensor will have
     * @throws MlirException {@code INVALID_ARGUMENT} if the value is no tensor or its buffer's type
     *     depends on itself, or {@code INVALID_IR} if MLIR finds no type for it
     * @throws IllegalArgumentException if {@code tensor} belongs to another module or callback
     * @throws IllegalStateException if this view or {@code tensor} has ended, or if the buffer's
     *     type is not shaped
     * @deprecated Use {@link #bufferType}.
     */
    @Deprecated(since = "0.2")
    public final ShapedType typeOf(Value tensor) {
      return bufferType(tensor);
    }
  }

  /** The buffers of a running bufferization. What it builds for them goes right before the op. */
  public static final class Buffers extends BufferTypes {
    private final Builder builder;

    private Buffers(long raw, Builder builder) {
      super(builder.scope, raw);
      this.builder = builder;
    }

    /**
     * {@return the buffer of a tensor operand}
     *
     * @param tensor an operand of the op
     * @throws MlirException {@code INVALID_ARGUMENT} if the value is no tensor or is a result of
     *     the op, or {@code INVALID_IR} if MLIR finds no buffer for it
     * @throws IllegalArgumentException if {@code tensor} belongs to another module or callback
     * @throws IllegalStateException if this view or an argument has ended
     */
    public Value buffer(Value tensor) {
      long value = tensor.handleIn(scope);
      return builder.value((unused, out) -> graftBufferizerGetBuffer(raw, value, out));
    }

    /**
     * The former name of {@link #buffer}.
     *
     * @param tensor an operand of the op
     * @return the buffer of a tensor operand
     * @throws MlirException {@code INVALID_ARGUMENT} if the value is no tensor or is a result of
     *     the op, or {@code INVALID_IR} if MLIR finds no buffer for it
     * @throws IllegalArgumentException if {@code tensor} belongs to another module or callback
     * @throws IllegalStateException if this view or an argument has ended
     * @deprecated Use {@link #buffer}.
     */
    @Deprecated(since = "0.2")
    public Value of(Value tensor) {
      return buffer(tensor);
    }

    /**
     * Builds a new buffer of the shape of {@code tensor}, which may be a result of the op. Its
     * dynamic sizes then come from {@link ReifyShapes}.
     *
     * @param tensor a ranked tensor
     * @return the buffer
     * @throws MlirException {@code INVALID_ARGUMENT} if the value is no ranked tensor, or is a
     *     result with dynamic sizes that the op does not reify; {@code INVALID_IR} if MLIR cannot
     *     allocate it
     * @throws IllegalArgumentException if {@code tensor} belongs to another module or callback
     * @throws IllegalStateException if this view or an argument has ended
     */
    public Value allocate(Value tensor) {
      return allocate(tensor, false);
    }

    /**
     * Builds a new buffer with the contents of {@code tensor}.
     *
     * @param tensor a ranked tensor that is no result of the op
     * @return the buffer
     * @throws MlirException {@code INVALID_ARGUMENT} if the value is no ranked tensor or is a
     *     result of the op, or {@code INVALID_IR} if MLIR cannot allocate it
     * @throws IllegalArgumentException if {@code tensor} belongs to another module or callback
     * @throws IllegalStateException if this view or an argument has ended
     */
    public Value allocateCopy(Value tensor) {
      return allocate(tensor, true);
    }

    /**
     * The former name of {@link #allocateCopy}.
     *
     * @param tensor a ranked tensor that is no result of the op
     * @return the buffer
     * @throws MlirException {@code INVALID_ARGUMENT} if the value is no ranked tensor or is a
     *     result of the op, or {@code INVALID_IR} if MLIR cannot allocate it
     * @throws IllegalArgumentException if {@code tensor} belongs to another module or callback
     * @throws IllegalStateException if this view or an argument has ended
     * @deprecated Use {@link #allocateCopy}.
     */
    @Deprecated(since = "0.2")
    public Value copy(Value tensor) {
      return allocateCopy(tensor);
    }

    private Value allocate(Value tensor, boolean copy) {
      long value = tensor.handleIn(scope);
      return builder.value((unused, out) -> graftBufferizerAllocate(raw, value, copy, out));
    }
  }

  /**
   * Builds the ops on buffers, and gives one value for each result: a buffer for a tensor. The
   * library then replaces the op.
   */
  @FunctionalInterface
  public interface Bufferization {
    /**
     * Builds the ops on buffers that stand for one op.
     *
     * @param op the op on tensors, which the library then replaces
     * @param buffers gives the buffers of its operands, and new ones
     * @param rewriter builds the new ops
     * @param verdict takes a rejection, which fails the pass
     * @return one value for each result: a buffer for a tensor
     */
    List<Value> bufferize(Operation op, Buffers buffers, Rewriter rewriter, Verdict verdict);
  }

  /** Describes the tensor operand at one position. */
  @FunctionalInterface
  public interface OperandDescription {
    /**
     * Says what the op does to the buffer of one tensor operand.
     *
     * @param op the op on tensors
     * @param operand the position among all its operands
     * @param use takes the answer
     */
    void describe(Operation op, int operand, Use use);
  }

  /** Gives the type of the buffer of a tensor that the op defines, or leaves that to MLIR. */
  @FunctionalInterface
  public interface BufferType {
    /**
     * Works out the type of one buffer. It can build nothing.
     *
     * @param op the op on tensors
     * @param value a tensor that the op defines
     * @param types gives the types of other tensors' buffers
     * @return the type, or empty for MLIR's default
     */
    Optional<? extends Type> of(Operation op, Value value, BufferTypes types);
  }

  /** Tells the pass how to bufferize an op, and what the op does to buffers. */
  public static final class Model extends OpModel {
    private final GraftBufferizableModel callbacks;
    private final Predicate<Value> allocates;
    private final @Nullable Predicate<Value> writable;

    private Model(
        GraftBufferizableModel callbacks,
        Predicate<Value> allocates,
        @Nullable Predicate<Value> writable) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddBufferizable));
      this.callbacks = callbacks;
      this.allocates = allocates;
      this.writable = writable;
    }

    /**
     * Says what the op does to the buffer of each tensor operand. Without this or a {@link
     * DestinationStyle}, an operand may be written and may be any tensor that the op defines,
     * unless the op allocates all of those.
     *
     * @param callback is asked about each of them
     * @return a new model with this callback
     */
    public Model describeOperand(OperandDescription callback) {
      requireNonNull(callback);
      return with(
          callbacks.describeOperand(
              (scope, op, operand, use) ->
                  callback.describe(new Operation(scope, op), (int) operand, new Use(scope, use))));
    }

    /**
     * Says whether a tensor's buffer is a new one. By default none is.
     *
     * @param condition is given a tensor that the op defines
     * @return a new model with this callback
     */
    public Model allocatesIf(Predicate<Value> condition) {
      return describing(requireNonNull(condition), writable);
    }

    /**
     * Says whether later ops may write to a tensor's buffer. By default they may only for a result
     * that is said to share an operand's buffer or, if the model has {@link #allocatesIf}, only for
     * a result that is allocated.
     *
     * @param condition is given a tensor that the op defines
     * @return a new model with this callback
     */
    public Model writableIf(Predicate<Value> condition) {
      return describing(allocates, requireNonNull(condition));
    }

    /**
     * Says what type a tensor's buffer has. By default it is that of an equivalent operand's
     * buffer, or else one made from the pass's options.
     *
     * @param callback is asked about the tensors that the op defines
     * @return a new model with this callback
     */
    public Model bufferType(BufferType callback) {
      requireNonNull(callback);
      return with(
          callbacks.getBufferType(
              (scope, op, value, bufferizer, type) -> {
                Optional<? extends Type> answer =
                    callback.of(
                        new Operation(scope, op),
                        new Value(scope, value),
                        new BufferTypes(scope, bufferizer));
                writeWord(
                    type, Uniqued.handleOrNull(mlirOperationGetContext(op), Answers.given(answer)));
              }));
    }

    /**
     * Says whether the op reads each element of its operands before it writes that one, and no
     * other. By default it does not.
     *
     * @param condition is given the op
     * @return a new model with this callback
     */
    public Model elementwiseIf(Predicate<Operation> condition) {
      return with(callbacks.isElementwise(Predicates.ofOp(condition)::call));
    }

    private Model with(GraftBufferizableModel more) {
      return new Model(more, allocates, writable);
    }

    private Model describing(Predicate<Value> isNew, @Nullable Predicate<Value> isWritable) {
      return new Model(
          callbacks.describeValue(
              (scope, op, raw, newOut, writableOut) -> {
                Value value = new Value(scope, raw);
                boolean allocated = isNew.test(value);
                writeBool(newOut, allocated);
                // C asks both questions at once, and so cannot tell that one was left open.
                writeBool(
                    writableOut,
                    isWritable != null
                        ? isWritable.test(value)
                        : allocated && value.definingOp().isPresent());
              }),
          isNew,
          isWritable);
    }
  }

  private Bufferizable() {}

  /**
   * {@return a model with the defaults for all but the rewriting itself}
   *
   * @param bufferization builds the ops on buffers
   */
  public static Model model(Bufferization bufferization) {
    requireNonNull(bufferization);
    GraftBufferizableModel callbacks =
        new GraftBufferizableModel()
            .bufferize(
                (scope, raw, bufferizer, lent, results, verdict) -> {
                  Operation op = new Operation(scope, raw);
                  Rewriter rewriter = Rewriter.lent(scope, lent);
                  Lists.writeValues(
                      scope,
                      results,
                      bufferization.bufferize(
                          op,
                          new Buffers(bufferizer, rewriter.before(op)),
                          rewriter,
                          Verdict.on(scope, verdict, raw)));
                });
    return new Model(callbacks, value -> false, null);
  }
}
