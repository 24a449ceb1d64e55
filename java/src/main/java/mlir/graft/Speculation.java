// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * ConditionallySpeculatable: whether an op may run where the program would not have run it.
 * Hoisting needs this, and freedom from {@link MemoryEffects}.
 */
public final class Speculation {
  /** ConditionallySpeculatable, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetSpeculation());

  /** An op's own answer. */
  public enum Answer {
    /** The op may run only where the program would have run it. */
    NOT_SPECULATABLE(GraftNotSpeculatable),

    /** The op may run anywhere: it ends, and has no undefined behaviour. */
    SPECULATABLE(GraftSpeculatable),
    /** Speculatable if all the ops in its regions are. */
    RECURSIVELY_SPECULATABLE(GraftRecursivelySpeculatable);

    private final int raw;

    Answer(int raw) {
      this.raw = raw;
    }
  }

  private Speculation() {}

  /** {@return the model of an op that is always speculatable: {@code AlwaysSpeculatable}} */
  public static OpModel always() {
    return OpModel.of(op -> graftOpDefinitionSetSpeculatability(op, GraftSpeculatable));
  }

  /**
   * {@return the model of an op that is speculatable if all the ops in its regions are} That is
   * {@code RecursivelySpeculatable}.
   */
  public static OpModel recursive() {
    return OpModel.of(op -> graftOpDefinitionSetSpeculatability(op, GraftRecursivelySpeculatable));
  }

  /**
   * {@return a model that decides for each instance of the op}
   *
   * @param speculatability gives the op's own answer
   */
  public static OpModel model(Function<Operation, Answer> speculatability) {
    requireNonNull(speculatability);
    return OpModel.of(
        Native::graftOpDefinitionAddSpeculation,
        new GraftSpeculationModel()
            .getSpeculatability(
                (scope, op, answer) ->
                    writeInt(
                        answer,
                        Answers.given(speculatability.apply(new Operation(scope, op))).raw)));
  }

  /**
   * {@return the op's own answer}
   *
   * @param op an op with the interface
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is not valid, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static Answer of(Operation op) {
    return Enums.decode(
        Answer.values(), answer -> answer.raw, op.ask(Native::graftOperationGetSpeculatability));
  }

  /**
   * {@return whether passes take the op for speculatable} That takes in nested ops, and is false
   * without the interface.
   *
   * @param op any op
   * @throws MlirException {@code INVALID_IR} if it is not valid, or {@code CALLBACK_FAILED} if its
   *     model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static boolean isSpeculatable(Operation op) {
    return op.ask(Native::graftOperationIsSpeculatable) != 0;
  }
}
