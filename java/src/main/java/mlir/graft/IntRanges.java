// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.BiConsumer;
import mlir.graft.internal.*;

/** InferIntRangeInterface: bounds on an op's integer results, exact at any width. */
public final class IntRanges {
  /** InferIntRangeInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetIntRange());

  /** The ranges of an op's operands, and the sink for those of the values that it defines. */
  public static final class Table extends View {
    private Table(Scope scope, long raw) {
      super(scope, raw, false);
    }

    /**
     * {@return the range of an operand}
     *
     * @param operand one of the op's operands
     * @throws IllegalArgumentException if {@code operand} belongs to another module or callback
     * @throws IllegalStateException if this view or an argument has ended
     * @throws NoSuchElementException if it has no range, or that is not known yet
     */
    public IntRange get(Value operand) {
      return find(operand).orElseThrow(() -> new NoSuchElementException(operand + " has no range"));
    }

    /**
     * {@return the range of an operand, or empty if it is not known yet}
     *
     * @param operand one of the op's operands
     * @throws IllegalArgumentException if {@code operand} belongs to another module or callback
     * @throws IllegalStateException if this view or an argument has ended
     */
    public Optional<IntRange> find(Value operand) {
      return IntRange.read(graftRangesGet(handle(), operand.handleIn(scope)));
    }

    /**
     * Sets the range of a value that the op defines. Another value, a range of another width, or
     * bounds in the wrong order fail the callback.
     *
     * @param value a result of the op, or an entry argument of one of its regions
     * @param range holds all that the value can be
     * @throws IllegalArgumentException if {@code value} belongs to another module or callback
     * @throws IllegalStateException if this view or an argument has ended
     */
    public void set(Value value, IntRange range) {
      graftRangesSet(handle(), value.handleIn(scope), range.createIn(raw));
    }
  }

  private IntRanges() {}

  /**
   * {@return a model that infers once the ranges of all integer operands are known}
   *
   * @param infer sets ranges in the table; what it leaves out may be anything
   */
  public static OpModel model(BiConsumer<Operation, Table> infer) {
    return OpModel.of(
        Native::graftOpDefinitionAddIntRange,
        new GraftIntRangeModel().infer(inferring(infer)::call));
  }

  /**
   * {@return a model that also infers before the ranges of all integer operands are known}
   *
   * @param infer sets ranges in the table, and may set nothing until those are known
   */
  public static OpModel modelFromKnown(BiConsumer<Operation, Table> infer) {
    return OpModel.of(
        Native::graftOpDefinitionAddIntRange,
        new GraftIntRangeModel().inferFromKnown(inferring(infer)::call));
  }

  /**
   * The former name of {@link #modelFromKnown}.
   *
   * @param infer sets ranges in the table, and may set nothing until those are known
   * @return a model that also infers before the ranges of all integer operands are known
   * @deprecated Use {@link #modelFromKnown}.
   */
  @Deprecated(since = "0.2")
  public static OpModel eagerModel(BiConsumer<Operation, Table> infer) {
    return modelFromKnown(infer);
  }

  /**
   * {@return the ranges of an op's integer results, given those of its operands}
   *
   * @param op the op to ask
   * @param operands the range of each; one without a range may be anything
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is malformed, {@code INVALID_ARGUMENT} if a range has another width than its value or
   *     bounds in the wrong order, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalArgumentException if one of the values belongs to another module or callback
   * @throws IllegalStateException if the view of {@code op} or of a value has ended
   */
  public static Map<Value, IntRange> infer(Operation op, Map<Value, IntRange> operands) {
    try (Owned ranges = IntRange.newRanges()) {
      Table table = new Table(op.scope, ranges.raw());
      operands.forEach(table::set);
      op.call(raw -> graftOperationInferIntRanges(raw, ranges.raw()));
      Map<Value, IntRange> results = new LinkedHashMap<>();
      op.results()
          .forEach(result -> table.find(result).ifPresent(range -> results.put(result, range)));
      return Collections.unmodifiableMap(results);
    }
  }

  private static Upcalls.Of2 inferring(BiConsumer<Operation, Table> infer) {
    requireNonNull(infer);
    return (scope, op, ranges) -> infer.accept(new Operation(scope, op), new Table(scope, ranges));
  }
}
