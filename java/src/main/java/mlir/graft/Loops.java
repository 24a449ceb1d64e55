// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.BiConsumer;
import mlir.graft.internal.*;

/** LoopLikeOpInterface. */
public final class Loops {
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetLoopLike());

  /**
   * A loop's induction variables. Each other list has an entry for each of them, or is empty if the
   * loop does not tell. The upper bounds are exclusive.
   */
  public record Bounds(
      List<Value> variables, List<Index> lower, List<Index> upper, List<Index> steps) {}

  /** What a callback says about a loop. All of it is optional. Regions go by their numbers. */
  public static final class Description extends View {
    private Description(Scope scope, long raw) {
      super(scope, raw, false);
    }

    /** Adds a region that repeats. If none is added, all of them do. */
    public Description region(int region) {
      graftLoopAddRegion(handle(), region);
      return this;
    }

    /** Adds an entry argument of one of the op's regions, with bounds and a step of its type. */
    public Description inductionVariable(Value variable, Index lower, Index upper, Index step) {
      Lists.writeIndices(scope, graftLoopGetLowerBounds(handle()), List.of(lower));
      Lists.writeIndices(scope, graftLoopGetUpperBounds(raw), List.of(upper));
      Lists.writeIndices(scope, graftLoopGetSteps(raw), List.of(step));
      graftLoopAddInductionVariable(raw, variable.handleIn(scope));
      return this;
    }

    /** The operands that start the loop-carried values. */
    public Description inits(Selection operands) {
      Selection.write(graftLoopGetInits(handle()), operands);
      return this;
    }

    /** The entry arguments of a region, from {@code start} on, that receive those values. */
    public Description iterationArguments(int region, int start) {
      graftLoopSetIterationArguments(handle(), region, start, Range.TO_THE_END);
      return this;
    }

    public Description iterationArguments(int region, Range range) {
      graftLoopSetIterationArguments(handle(), region, range.start(), range.checkedCount());
      return this;
    }

    /**
     * The operands of a region's terminator, from {@code start} on, that give their next values.
     */
    public Description yieldedValues(int region, int start) {
      graftLoopSetYieldedValues(handle(), region, start, Range.TO_THE_END);
      return this;
    }

    public Description yieldedValues(int region, Range range) {
      graftLoopSetYieldedValues(handle(), region, range.start(), range.checkedCount());
      return this;
    }

    /** The op's results that are their last values. */
    public Description results(Range range) {
      graftLoopSetResults(handle(), range.start(), range.checkedCount());
      return this;
    }
  }

  private Loops() {}

  /** This is enough for hoisting. */
  public static OpModel model() {
    return OpModel.of(op -> graftOpDefinitionAddLoopLike(op, 0));
  }

  public static OpModel model(BiConsumer<Operation, Description> describe) {
    requireNonNull(describe);
    return OpModel.of(
        Native::graftOpDefinitionAddLoopLike,
        new GraftLoopLikeModel()
            .describe(
                (scope, op, loop) ->
                    describe.accept(new Operation(scope, op), new Description(scope, loop))));
  }

  /** Throws for an op that is no loop. */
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
