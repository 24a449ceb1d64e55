// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Optional;
import mlir.graft.internal.*;

/**
 * BufferDeallocationOpInterface: which of an op's results its block has to free, in {@code
 * ownership-based-buffer-deallocation}. An ownership is an {@code i1} that says so at run time.
 *
 * <p>The model lets the pass take an op with unknown effects, and a terminator that neither returns
 * nor branches with buffers. The pass does not ask an op whose buffers it can follow by itself: a
 * region branch or its terminator, a call, or a branch with effects, one successor and no results.
 */
public final class BufferDeallocation {
  /** BufferDeallocationOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE =
      new OpInterface(graftInterfaceGetBufferDeallocation());

  /** A running deallocation, at one op. It lasts until the callback returns. */
  public static final class Deallocator extends View {
    private Deallocator(Scope scope, long raw) {
      super(scope, raw, false);
    }

    /**
     * {@return the ownership of a memref operand, or empty if no one value has it}
     *
     * @param buffer an operand of the op
     * @throws IllegalArgumentException if {@code buffer} belongs to another module or callback
     * @throws IllegalStateException if this view or an argument has ended
     */
    public Optional<Value> ownership(Value buffer) {
      return Value.optional(scope, graftDeallocatorGetOwnership(handle(), buffer.handleIn(scope)));
    }

    /**
     * Has the block free the memref {@code result} if {@code ownership} is true, unless it passes
     * that buffer on. Outside {@link Model#process}, or for any other value, it fails the pass.
     *
     * @param result a result of the op
     * @param ownership an {@code i1}
     * @throws IllegalArgumentException if a value belongs to another module or callback
     * @throws IllegalStateException if this view or an argument has ended
     */
    public void setOwnership(Value result, Value ownership) {
      graftDeallocatorSetOwnership(handle(), result.handleIn(scope), ownership.handleIn(scope));
    }
  }

  /** Sets the ownerships of an op's results. */
  @FunctionalInterface
  public interface Processing {
    /**
     * Builds the ownerships of the op's results, and gives them to {@code deallocator}.
     *
     * @param op the op that has the model
     * @param deallocator the running deallocation
     * @param builder points after the op, or before a terminator
     * @param verdict takes a rejection, which fails the pass
     */
    void process(Operation op, Deallocator deallocator, Builder builder, Verdict verdict);
  }

  /** Builds the ownership of a result that has none. */
  @FunctionalInterface
  public interface OwnershipMaterialization {
    /**
     * Builds the ownership of one result, where it is needed.
     *
     * @param op the op that has the model
     * @param result a result that got no ownership
     * @param deallocator the running deallocation
     * @param builder adds ops in the place of the copy that is spared
     * @return an {@code i1}, or empty to decline
     */
    Optional<Value> materialize(
        Operation op, Value result, Deallocator deallocator, Builder builder);
  }

  /** Tells the pass about an op. */
  public static final class Model extends OpModel {
    private final GraftBufferDeallocationModel callbacks;

    private Model(GraftBufferDeallocationModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddBufferDeallocation));
      this.callbacks = callbacks;
    }

    /**
     * Sets the ownerships of the op's results. A result that gets no ownership here is freed if the
     * op's effects allocate it on the heap. Otherwise it is not, and is copied wherever its
     * ownership is needed.
     *
     * @param callback may only add ops
     * @return a new model with this callback
     */
    public Model process(Processing callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.process(
              (scope, op, deallocator, builder, verdict) ->
                  callback.process(
                      new Operation(scope, op),
                      new Deallocator(scope, deallocator),
                      Builder.lent(scope, builder, op),
                      Verdict.on(scope, verdict, op))));
    }

    /**
     * Spares the copy of a result that got no ownership, by building one where it is needed.
     *
     * @param callback may only add ops
     * @return a new model with this callback
     */
    public Model materializeOwnership(OwnershipMaterialization callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.materializeOwnership(
              (scope, op, result, deallocator, builder, ownership) ->
                  Answers.write(
                      scope,
                      ownership,
                      callback.materialize(
                          new Operation(scope, op),
                          new Value(scope, result),
                          new Deallocator(scope, deallocator),
                          Builder.lent(scope, builder, op)))));
    }
  }

  private BufferDeallocation() {}

  /** {@return a model with the defaults} */
  public static Model model() {
    return new Model(new GraftBufferDeallocationModel());
  }
}
