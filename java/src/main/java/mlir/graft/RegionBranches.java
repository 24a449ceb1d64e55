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
 * the op.
 */
public final class RegionBranches {
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetRegionBranch());
  public static final OpInterface TERMINATOR = new OpInterface(graftInterfaceGetRegionTerminator());

  /** How often a region runs when its op runs once. */
  public record Invocations(int minimum, OptionalInt maximum) {
    public static Invocations between(int minimum, int maximum) {
      return new Invocations(minimum, OptionalInt.of(maximum));
    }

    public static Invocations atLeast(int minimum) {
      return new Invocations(minimum, OptionalInt.empty());
    }
  }

  /** Bounds one region. */
  @FunctionalInterface
  public interface InvocationBounds {
    Invocations of(Operation op, Constants constants, int region);
  }

  /**
   * The op's regions must end in {@link Trait#RETURN_LIKE} ops, or in ops with a terminator model.
   */
  public static final class Model extends OpModel {
    private final GraftRegionBranchModel callbacks;

    private Model(GraftRegionBranchModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddRegionBranch));
      this.callbacks = callbacks;
    }

    /** The operands that the op passes on its way in to a target. By default, none. */
    public Model entryOperands(BiFunction<Operation, Integer, Selection> callback) {
      return new Model(callbacks.getEntryOperands(selecting(callback)::call));
    }

    /** The edges from the op that the constants allow. By default, all. */
    public Model entrySuccessors(BiFunction<Operation, Constants, List<Edge>> callback) {
      return new Model(callbacks.getEntrySuccessors(branching(callback)::call));
    }

    /** By default, any number of times. */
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

    /** Given the passed type and then the received one. By default they must be equal. */
    public Model compatibleIf(Compatibility callback) {
      return new Model(callbacks.areTypesCompatible(Predicates.ofTypes(callback)::call));
    }
  }

  /** Regions and edges are those of the terminator's parent. */
  public static final class TerminatorModel extends OpModel {
    private final GraftRegionTerminatorModel callbacks;

    private TerminatorModel(GraftRegionTerminatorModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddRegionTerminator));
      this.callbacks = callbacks;
    }

    /** The operands that go to a target. By default, all. */
    public TerminatorModel successorOperands(BiFunction<Operation, Integer, Selection> callback) {
      return new TerminatorModel(callbacks.getSuccessorOperands(selecting(callback)::call));
    }

    /** The edges that the constants allow. By default, all that leave the region. */
    public TerminatorModel successors(BiFunction<Operation, Constants, List<Edge>> callback) {
      return new TerminatorModel(callbacks.getSuccessors(branching(callback)::call));
    }
  }

  private RegionBranches() {}

  /** {@code successors} gives every edge that may leave a source. */
  public static Model model(BiFunction<Operation, Integer, List<Edge>> successors) {
    requireNonNull(successors);
    return new Model(
        new GraftRegionBranchModel()
            .getSuccessors(
                (scope, op, source, edges) ->
                    Edge.writeAll(
                        edges, successors.apply(new Operation(scope, op), (int) source))));
  }

  /** A model with all the defaults. */
  public static TerminatorModel terminatorModel() {
    return new TerminatorModel(new GraftRegionTerminatorModel());
  }

  /** The edges that may leave {@code source}. Throws if the op lacks the interface. */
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
