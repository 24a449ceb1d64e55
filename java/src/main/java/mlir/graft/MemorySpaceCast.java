// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.Predicate;
import mlir.graft.internal.*;

/**
 * MemorySpaceCastOpInterface and MemorySpaceCastConsumerOpInterface, by which {@code
 * bubble-down-memory-space-casts} has ops use a pointer in its own memory space.
 *
 * <p>A cast turns its first operand into its one result. Their types are {@link PtrLike}, and of
 * one kind. It is only passed over if it is pure, and changes nothing but the memory space.
 */
public final class MemorySpaceCast {
  /** MemorySpaceCastOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetMemorySpaceCast());

  /** MemorySpaceCastConsumerOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface CONSUMER_INTERFACE =
      new OpInterface(graftInterfaceGetMemorySpaceCastConsumer());

  /**
   * What a cast casts.
   *
   * @param value its operand
   * @param isPromotable whether a consumer may use that in the place of its result
   */
  public record Source(Value value, boolean isPromotable) {}

  /** Asked about an operand that is the result of a cast. */
  @FunctionalInterface
  public interface Acceptance {
    /**
     * {@return whether the op can take the cast's own {@code source} there, with no other change}
     *
     * @param op the consumer
     * @param operand the position of the operand that a cast defines
     * @param source that cast's own operand
     */
    boolean accepts(Operation op, int operand, Value source);
  }

  /** Builds an op anew, on the source of the cast that defines one of its operands. */
  @FunctionalInterface
  public interface Rebuilding {
    /**
     * Builds the op anew on {@code source}, or declines.
     *
     * @param op the consumer
     * @param operand the position of the operand that a cast defines
     * @param source that cast's own operand
     * @param builder adds the new ops
     * @return a value for each of the op's results, or an empty list to decline
     */
    List<Value> rebuild(Operation op, int operand, Value source, Builder builder);
  }

  /** Makes an op a cast between memory spaces. */
  public static final class Model extends OpModel {
    private final GraftMemorySpaceCastModel callbacks;

    private Model(GraftMemorySpaceCastModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddMemorySpaceCast));
      this.callbacks = callbacks;
    }

    /**
     * Says when a consumer may use the op's operand in the place of its result. By default never.
     *
     * @param condition is asked about the cast
     * @return a new model, with this callback
     */
    public Model sourcePromotableIf(Predicate<Operation> condition) {
      return new Model(callbacks.isSourcePromotable(Predicates.ofOp(condition)::call));
    }

    /**
     * Says when a copy of the op with other types would be valid. One is made for a consumer's
     * result. By default none is valid.
     *
     * @param condition is given the op, the type to cast from, and the type to cast to
     * @return a new model, with this callback
     */
    public Model validCastIf(Compatibility condition) {
      return new Model(callbacks.isValidCast(Predicates.ofTypes(condition)::call));
    }
  }

  /** Lets an op pass over casts. It needs at least one callback. */
  public static final class ConsumerModel extends OpModel {
    private final GraftMemorySpaceCastConsumerModel callbacks;

    private ConsumerModel(GraftMemorySpaceCastConsumerModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddMemorySpaceCastConsumer));
      this.callbacks = callbacks;
    }

    /**
     * Says where the library may just replace the operand.
     *
     * @param callback is asked about each operand that is the result of a cast
     * @return a new model, with this callback
     */
    public ConsumerModel acceptsSourceIf(Acceptance callback) {
      requireNonNull(callback);
      return new ConsumerModel(
          callbacks.acceptsSource(
              (scope, op, operand, source, accepts) ->
                  writeBool(
                      accepts,
                      callback.accepts(
                          new Operation(scope, op), (int) operand, new Value(scope, source)))));
    }

    /**
     * Sets what builds the op anew, for a source that is not accepted as it is. The library casts
     * back the new results that are in the memory space of the source, and replaces the op.
     *
     * @param callback builds the new op, or declines
     * @return a new model, with this callback
     */
    public ConsumerModel rebuild(Rebuilding callback) {
      requireNonNull(callback);
      return new ConsumerModel(
          callbacks.rebuild(
              (scope, op, operand, source, builder, results) ->
                  Lists.writeValues(
                      scope,
                      results,
                      callback.rebuild(
                          new Operation(scope, op),
                          (int) operand,
                          new Value(scope, source),
                          Builder.lent(scope, builder, op)))));
    }
  }

  private MemorySpaceCast() {}

  /** {@return the model of a cast that is never passed over} */
  public static Model model() {
    return new Model(new GraftMemorySpaceCastModel());
  }

  /** {@return the model of a consumer, with no callback yet} */
  public static ConsumerModel consumerModel() {
    return new ConsumerModel(new GraftMemorySpaceCastConsumerModel());
  }

  /**
   * {@return what the op casts}
   *
   * @param op a cast between memory spaces
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     the op does not verify, or {@code CALLBACK_FAILED} if a model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static Source source(Operation op) {
    long[] isPromotable = new long[1];
    long source = op.ask((raw, out) -> graftOperationGetMemorySpaceCast(raw, out, isPromotable));
    return new Source(new Value(op.scope, source), isPromotable[0] != 0);
  }

  /**
   * {@return whether a copy of the op with these types would be valid} It is false unless both are
   * {@link PtrLike}.
   *
   * @param op a cast between memory spaces
   * @param source the type to cast from
   * @param target the type to cast to
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     the op does not verify, or {@code CALLBACK_FAILED} if a model gives a wrong answer
   * @throws IllegalArgumentException if a type belongs to another context
   * @throws IllegalStateException if {@code op} or a type has ended
   */
  public static boolean isValidCast(Operation op, Type source, Type target) {
    long from = source.handleFor(op.contextHandle());
    long to = target.handleFor(op.contextHandle());
    return op.ask((raw, out) -> graftOperationIsValidMemorySpaceCast(raw, from, to, out)) != 0;
  }
}
