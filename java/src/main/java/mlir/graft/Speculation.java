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
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetSpeculation());

  /** An op's own answer. */
  public enum Answer {
    NOT_SPECULATABLE(GraftNotSpeculatable),
    SPECULATABLE(GraftSpeculatable),
    /** Speculatable if all the ops in its regions are. */
    RECURSIVELY_SPECULATABLE(GraftRecursivelySpeculatable);

    private final int raw;

    Answer(int raw) {
      this.raw = raw;
    }
  }

  private Speculation() {}

  /** {@code AlwaysSpeculatable}. */
  public static OpModel always() {
    return OpModel.of(op -> graftOpDefinitionSetSpeculatability(op, GraftSpeculatable));
  }

  /** {@code RecursivelySpeculatable}. */
  public static OpModel recursive() {
    return OpModel.of(op -> graftOpDefinitionSetSpeculatability(op, GraftRecursivelySpeculatable));
  }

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

  /** The op's own answer. Throws if it lacks the interface. */
  public static Answer of(Operation op) {
    return Enums.decode(
        Answer.values(), answer -> answer.raw, op.ask(Native::graftOperationGetSpeculatability));
  }

  /** The answer that passes use, which takes in nested ops. False without the interface. */
  public static boolean isSpeculatable(Operation op) {
    return op.ask(Native::graftOperationIsSpeculatable) != 0;
  }
}
