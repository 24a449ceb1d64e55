// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * BufferViewFlowOpInterface: which of an op's operands each value that it defines may be, or may
 * point into. Buffer passes free, merge and move allocations by it.
 *
 * <p>An op that was defined through this library and says nothing may alias: any result or region
 * argument may be any operand, unless one of them is a number or a vector. What an op does say is
 * the whole truth about its operands, and {@link OpDefinition#mayAlias} and a model add up. The
 * library always adds what flows through the op's regions and successors.
 */
public final class BufferViewFlow {
  /** For {@link Operation#hasInterface}, which is true only of an op that states its aliases. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetBufferViewFlow());

  /**
   * Says that one value may be another, or a view of it.
   *
   * @param value a result of the op, or an entry argument of one of its regions
   * @param source an operand of the op
   */
  public record Alias(Value value, Value source) {}

  /** The aliases of an op, as callbacks. */
  public static final class Model extends OpModel {
    private final GraftBufferViewFlowModel callbacks;

    private Model(GraftBufferViewFlowModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddBufferViewFlow));
      this.callbacks = callbacks;
    }

    /**
     * Says whether a buffer that the op defines may also be none of its sources: a new one, or a
     * global. By default each may.
     *
     * @param condition is given the op and the buffer
     * @return a new model with this callback
     */
    public Model terminalBufferIf(BiPredicate<Operation, Value> condition) {
      requireNonNull(condition);
      return new Model(
          callbacks.mayBeTerminalBuffer(
              (scope, op, value, answer) ->
                  writeBool(
                      answer, condition.test(new Operation(scope, op), new Value(scope, value)))));
    }
  }

  private BufferViewFlow() {}

  /**
   * {@return a model that says that no value of the op aliases an operand} It needs no callback.
   */
  public static OpModel none() {
    return OpModel.of(op -> graftOpDefinitionAddBufferViewFlow(op, 0));
  }

  /**
   * {@return a model that lists the aliases of each instance}
   *
   * @param aliases gives all of them, so an empty list says that there are none; an {@link Alias}
   *     between values that are not the op's fails the callback
   */
  public static Model model(Function<Operation, List<Alias>> aliases) {
    requireNonNull(aliases);
    return new Model(
        new GraftBufferViewFlowModel()
            .getAliases(
                (scope, op, sink) -> {
                  for (Alias alias : Answers.given(aliases.apply(new Operation(scope, op)))) {
                    graftAliasesAdd(
                        sink,
                        Answers.given(alias).value().handleIn(scope),
                        alias.source().handleIn(scope));
                  }
                }));
  }

  /**
   * {@return the values that {@code value} may directly be, as buffer passes see it}
   *
   * @param op the op to ask
   * @param value a result of {@code op}, or an entry argument of one of its regions
   * @throws MlirException {@code UNSUPPORTED} for a C++ op without the interface, {@code
   *     INVALID_ARGUMENT} if the op does not define the value, {@code INVALID_IR} if it is
   *     malformed, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalArgumentException if the value belongs to another module or callback
   * @throws IllegalStateException if the view of {@code op} or of {@code value} has ended
   */
  public static List<Value> aliasSources(Operation op, Value value) {
    long defined = value.handleIn(op.scope);
    try (Owned sources = Owned.valueList()) {
      op.call(raw -> graftOperationGetAliasSources(raw, defined, sources.raw()));
      return Lists.readValues(op.scope, sources.raw());
    }
  }
}
