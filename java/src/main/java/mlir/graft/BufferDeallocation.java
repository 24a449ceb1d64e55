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

    /** The ownership of a memref operand. It is empty if no one value has it. */
    public Optional<Value> ownership(Value buffer) {
      return Value.optional(scope, graftDeallocatorGetOwnership(handle(), buffer.handleIn(scope)));
    }

    /**
     * Has the block free the memref {@code result} if {@code ownership} is true, unless it passes
     * that buffer on. Outside {@link Model#process}, or for any other value, it fails the pass.
     */
    public void setOwnership(Value result, Value ownership) {
      graftDeallocatorSetOwnership(handle(), result.handleIn(scope), ownership.handleIn(scope));
    }
  }

  /** Sets the ownerships of an op's results. */
  @FunctionalInterface
  public interface Processing {
    /** {@code builder} points after the op, or before a terminator. Rejecting fails the pass. */
    void process(Operation op, Deallocator deallocator, Builder builder, Verdict verdict);
  }

  /** Builds the ownership of a result that has none. */
  @FunctionalInterface
  public interface OwnershipMaterialization {
    /** Gives an {@code i1}, or declines. */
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
     * A result that gets no ownership here is freed if the op's effects allocate it on the heap.
     * Otherwise it is not, and is copied wherever its ownership is needed.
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

    /** Spares the copy of a result that got no ownership, by building one where it is needed. */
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

  /** A model with the defaults. */
  public static Model model() {
    return new Model(new GraftBufferDeallocationModel());
  }
}
