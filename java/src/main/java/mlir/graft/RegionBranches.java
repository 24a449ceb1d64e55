// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import mlir.graft.internal.*;

/**
 * RegionBranchOpInterface and RegionBranchTerminatorOpInterface: how control and values flow
 * between an op and its regions. Regions go by their numbers, and {@link Edge#PARENT} stands for
 * the op. The op must have no other use for an operand that it passes on.
 */
public final class RegionBranches {
  /** RegionBranchOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetRegionBranch());

  /** RegionBranchTerminatorOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface TERMINATOR = new OpInterface(graftInterfaceGetRegionTerminator());

  /**
   * How often a region runs when its op runs once.
   *
   * @param minimum the fewest runs, which is not negative
   * @param maximum the most runs, or empty for no limit
   */
  public record Invocations(int minimum, OptionalInt maximum) {
    /**
     * {@return inclusive bounds on both sides}
     *
     * @param minimum the fewest runs, which is not negative
     * @param maximum the most runs, which is at least {@code minimum}
     */
    public static Invocations between(int minimum, int maximum) {
      return new Invocations(minimum, OptionalInt.of(maximum));
    }

    /**
     * {@return bounds with no maximum}
     *
     * @param minimum the fewest runs, which is not negative
     */
    public static Invocations atLeast(int minimum) {
      return new Invocations(minimum, OptionalInt.empty());
    }
  }

  /** Bounds one region. */
  @FunctionalInterface
  public interface InvocationBounds {
    /**
     * {@return how often a region runs when its op runs once}
     *
     * @param op the op that holds the region
     * @param constants what is known of its operands
     * @param region the position among its regions
     */
    Invocations of(Operation op, Constants constants, int region);
  }

  /**
   * Says how control flows between an op and its regions. For passes to follow values, the regions
   * must end in {@link Trait#RETURN_LIKE} ops or in ops with a terminator model, and no edge may
   * join numbers of unequal types.
   */
  public static final class Model extends OpModel {
    private final GraftRegionBranchModel callbacks;

    private Model(GraftRegionBranchModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddRegionBranch));
      this.callbacks = callbacks;
    }

    /**
     * Says which operands the op passes on its way in to a target. By default, none.
     *
     * @param callback is given the op, and a region's number or {@link Edge#PARENT}
     * @return a new model, with this callback
     */
    public Model entryOperands(BiFunction<Operation, Integer, Selection> callback) {
      return new Model(callbacks.getEntryOperands(selecting(callback)::call));
    }

    /**
     * Says which edges from the op its constant operands allow. By default, all.
     *
     * @param callback is given the op, and what is known of its operands
     * @return a new model, with this callback
     */
    public Model entrySuccessors(BiFunction<Operation, Constants, List<Edge>> callback) {
      return new Model(callbacks.getEntrySuccessors(branching(callback)::call));
    }

    /**
     * Says how often each region runs when the op runs once. By default, any number of times.
     *
     * @param callback is asked about each region
     * @return a new model, with this callback
     */
    public Model invocationBounds(InvocationBounds callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.getInvocationBounds(
              (scope, raw, constants, region, minimum, maximum) -> {
                Operation op = new Operation(scope, raw);
                Invocations bounds =
                    Answers.given(callback.of(op, new Constants(op, constants), (int) region));
                writeWord(minimum, bounds.minimum());
                writeWord(maximum, bounds.maximum().orElse(-1));
              }));
    }

    /**
     * Lets values cross an edge between unequal types. By default the types must be equal.
     *
     * @param callback is given the op, the passed type and then the received one
     * @return a new model, with this callback
     */
    public Model compatibleIf(Compatibility callback) {
      return new Model(callbacks.areTypesCompatible(Predicates.ofTypes(callback)::call));
    }
  }

  /**
   * Says where control and values go from the end of a region. Regions and edges are those of the
   * terminator's parent.
   */
  public static final class TerminatorModel extends OpModel {
    private final GraftRegionTerminatorModel callbacks;

    private TerminatorModel(GraftRegionTerminatorModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddRegionTerminator));
      this.callbacks = callbacks;
    }

    /**
     * Says which operands go to a target. By default, all.
     *
     * @param callback is given the terminator, and a region's number or {@link Edge#PARENT}
     * @return a new model, with this callback
     */
    public TerminatorModel successorOperands(BiFunction<Operation, Integer, Selection> callback) {
      return new TerminatorModel(callbacks.getSuccessorOperands(selecting(callback)::call));
    }

    /**
     * Says which edges the terminator's constant operands allow. By default, all that leave the
     * region.
     *
     * @param callback is given the terminator, and what is known of its operands
     * @return a new model, with this callback
     */
    public TerminatorModel successors(BiFunction<Operation, Constants, List<Edge>> callback) {
      return new TerminatorModel(callbacks.getSuccessors(branching(callback)::call));
    }
  }

  private RegionBranches() {}

  /**
   * {@return the model of an op that branches to its regions}
   *
   * @param successors gives every edge that may leave a source, which is a region's number or
   *     {@link Edge#PARENT}
   */
  public static Model model(BiFunction<Operation, Integer, List<Edge>> successors) {
    requireNonNull(successors);
    return new Model(
        new GraftRegionBranchModel()
            .getSuccessors(
                (scope, op, source, edges) ->
                    Edge.writeAll(
                        edges, successors.apply(new Operation(scope, op), (int) source))));
  }

  /** {@return the model of a region's terminator, with all the defaults} */
  public static TerminatorModel terminatorModel() {
    return new TerminatorModel(new GraftRegionTerminatorModel());
  }

  /**
   * {@return the edges that may leave a region, or the op}
   *
   * @param op an op with RegionBranchOpInterface
   * @param source a region's number, or {@link Edge#PARENT}
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code
   *     INVALID_ARGUMENT} if it has no such region, {@code INVALID_IR} if the op does not verify,
   *     or {@code CALLBACK_FAILED} if a model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static List<Edge> successors(Operation op, int source) {
    try (Owned edges = new Owned(graftEdgesCreate(), Native::graftEdgesDestroy)) {
      op.call(raw -> graftOperationGetRegionSuccessors(raw, source, edges.raw()));
      return Edge.readAll(edges.raw());
    }
  }

  private static Upcalls.Of3 selecting(BiFunction<Operation, Integer, Selection> callback) {
    requireNonNull(callback);
    return (scope, op, target, operands) ->
        Selection.write(operands, callback.apply(new Operation(scope, op), (int) target));
  }

  private static Upcalls.Of3 branching(BiFunction<Operation, Constants, List<Edge>> callback) {
    requireNonNull(callback);
    return (scope, raw, constants, edges) -> {
      Operation op = new Operation(scope, raw);
      Edge.writeAll(edges, callback.apply(op, new Constants(op, constants)));
    };
  }
}
