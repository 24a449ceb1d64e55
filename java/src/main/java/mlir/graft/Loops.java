// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.BiConsumer;
import mlir.graft.internal.*;

/**
 * LoopLikeOpInterface: which regions of an op repeat, with which induction variables and
 * loop-carried values.
 */
public final class Loops {
  /** LoopLikeOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetLoopLike());

  /**
   * A loop's induction variables. Each other list has an entry for each of them, or is empty if the
   * loop does not tell. The upper bounds are exclusive.
   *
   * @param variables the induction variables
   * @param lower the first value of each
   * @param upper the bound at which each stops
   * @param steps what is added to each in one iteration
   */
  public record Bounds(
      List<Value> variables, List<Index> lower, List<Index> upper, List<Index> steps) {}

  /** What a callback says about a loop. All of it is optional. Regions go by their numbers. */
  public static final class Description extends View {
    private Description(Scope scope, long raw) {
      super(scope, raw, false);
    }

    /**
     * Adds a region that repeats. If none is added, all of them do.
     *
     * @param region its number among the op's regions
     * @return this description
     * @throws IllegalStateException if the view has ended
     */
    public Description region(int region) {
      graftLoopAddRegion(handle(), region);
      return this;
    }

    /**
     * Adds an induction variable, with bounds and a step of its type.
     *
     * @param variable an entry argument of one of the op's regions
     * @param lower its first value
     * @param upper its exclusive bound
     * @param step what one iteration adds; one that is no constant must be positive
     * @return this description
     * @throws IllegalArgumentException if one of the values belongs to another module or callback
     * @throws IllegalStateException if this view or one of the values has ended
     */
    public Description inductionVariable(Value variable, Index lower, Index upper, Index step) {
      Lists.writeIndices(scope, graftLoopGetLowerBounds(handle()), List.of(lower));
      Lists.writeIndices(scope, graftLoopGetUpperBounds(raw), List.of(upper));
      Lists.writeIndices(scope, graftLoopGetSteps(raw), List.of(step));
      graftLoopAddInductionVariable(raw, variable.handleIn(scope));
      return this;
    }

    /**
     * Says which operands start the loop-carried values. By default none does.
     *
     * @param operands a run of the op's operands
     * @return this description
     * @throws IllegalStateException if the view has ended
     */
    public Description inits(Selection operands) {
      Selection.write(graftLoopGetInits(handle()), operands);
      return this;
    }

    /**
     * Says that the entry arguments of a region, from {@code start} on, receive the loop-carried
     * values.
     *
     * @param region its number among the op's regions
     * @param start the position of the first such argument
     * @return this description
     * @throws IllegalStateException if the view has ended
     */
    public Description iterationArguments(int region, int start) {
      graftLoopSetIterationArguments(handle(), region, start, Range.TO_THE_END);
      return this;
    }

    /**
     * Says which entry arguments of a region receive the loop-carried values.
     *
     * @param region its number among the op's regions
     * @param range the positions of those arguments
     * @return this description
     * @throws IllegalArgumentException if the range's count is negative
     * @throws IllegalStateException if the view has ended
     */
    public Description iterationArguments(int region, Range range) {
      graftLoopSetIterationArguments(handle(), region, range.start(), range.checkedCount());
      return this;
    }

    /**
     * Says that the operands of a region's terminator, from {@code start} on, give the next
     * loop-carried values.
     *
     * @param region its number among the op's regions
     * @param start the position of the first such operand
     * @return this description
     * @throws IllegalStateException if the view has ended
     */
    public Description yieldedValues(int region, int start) {
      graftLoopSetYieldedValues(handle(), region, start, Range.TO_THE_END);
      return this;
    }

    /**
     * Says which operands of a region's terminator give the next loop-carried values.
     *
     * @param region its number among the op's regions
     * @param range the positions of those operands
     * @return this description
     * @throws IllegalArgumentException if the range's count is negative
     * @throws IllegalStateException if the view has ended
     */
    public Description yieldedValues(int region, Range range) {
      graftLoopSetYieldedValues(handle(), region, range.start(), range.checkedCount());
      return this;
    }

    /**
     * Says which of the op's results are the last loop-carried values.
     *
     * @param range the positions of those results
     * @return this description
     * @throws IllegalArgumentException if the range's count is negative
     * @throws IllegalStateException if the view has ended
     */
    public Description results(Range range) {
      graftLoopSetResults(handle(), range.start(), range.checkedCount());
      return this;
    }
  }

  private Loops() {}

  /**
   * {@return a model that says only that all the op's regions repeat} This is enough for hoisting.
   */
  public static OpModel model() {
    return OpModel.of(op -> graftOpDefinitionAddLoopLike(op, 0));
  }

  /**
   * {@return a model that describes each loop}
   *
   * @param describe is given the op, and the description to fill in
   */
  public static OpModel model(BiConsumer<Operation, Description> describe) {
    requireNonNull(describe);
    return OpModel.of(
        Native::graftOpDefinitionAddLoopLike,
        new GraftLoopLikeModel()
            .describe(
                (scope, op, loop) ->
                    describe.accept(new Operation(scope, op), new Description(scope, loop))));
  }

  /**
   * {@return a loop's induction variables, with their bounds and steps}
   *
   * @param op the loop
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is malformed, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if the view of {@code op} has ended
   */
  public static Bounds bounds(Operation op) {
    try (Owned variables = Owned.valueList();
        Owned lower = Owned.indexList();
        Owned upper = Owned.indexList();
        Owned steps = Owned.indexList()) {
      op.call(
          raw ->
              graftOperationGetLoopBounds(
                  raw, variables.raw(), lower.raw(), upper.raw(), steps.raw()));
      return new Bounds(
          Lists.readValues(op.scope, variables.raw()),
          Lists.readIndices(op.scope, lower.raw()),
          Lists.readIndices(op.scope, upper.raw()),
          Lists.readIndices(op.scope, steps.raw()));
    }
  }
}
