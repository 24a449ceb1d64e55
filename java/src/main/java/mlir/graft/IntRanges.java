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
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetIntRange());

  /** The ranges of an op's operands, and the sink for those of the values that it defines. */
  public static final class Table extends View {
    private Table(Scope scope, long raw) {
      super(scope, raw, false);
    }

    /** Throws where {@link #find} is empty. */
    public IntRange get(Value operand) {
      return find(operand).orElseThrow(() -> new NoSuchElementException(operand + " has no range"));
    }

    /** Empty if it is not known yet. */
    public Optional<IntRange> find(Value operand) {
      return IntRange.read(graftRangesGet(handle(), operand.handleIn(scope)));
    }

    /** For a result of the op, or an entry argument of one of its regions. */
    public void set(Value value, IntRange range) {
      graftRangesSet(handle(), value.handleIn(scope), range.createIn(raw));
    }
  }

  private IntRanges() {}

  /**
   * It runs once the ranges of all integer operands are known. What it leaves out may be anything.
   */
  public static OpModel model(BiConsumer<Operation, Table> infer) {
    return OpModel.of(
        Native::graftOpDefinitionAddIntRange,
        new GraftIntRangeModel().infer(inferring(infer)::call));
  }

  /** It also runs before that, and may then set nothing. */
  public static OpModel modelFromKnown(BiConsumer<Operation, Table> infer) {
    return OpModel.of(
        Native::graftOpDefinitionAddIntRange,
        new GraftIntRangeModel().inferFromKnown(inferring(infer)::call));
  }

  /** The former name of {@link #modelFromKnown}. */
  @Deprecated(since = "0.2")
  public static OpModel eagerModel(BiConsumer<Operation, Table> infer) {
    return modelFromKnown(infer);
  }

  /**
   * The ranges of the op's integer results, given those of its operands. An operand without one may
   * be anything. Throws if the op lacks the interface.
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
