// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;
import java.util.function.ToIntBiFunction;
import mlir.graft.internal.*;

/**
 * BranchOpInterface: what a terminator passes to its successors.
 *
 * <p>Passes add and remove the operands of a branch. So unless each successor can have a variadic
 * operand to itself, only {@code sccp} sees the model. An op with several successors also needs
 * {@link Model#successorOperands} for that.
 */
public final class Branches {
  /** BranchOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetBranch());

  /** Gives the position of the successor that is taken, if {@code constants} decide it. */
  @FunctionalInterface
  public interface Decision {
    /**
     * Decides where the branch goes.
     *
     * @param op the branch
     * @param constants what is known of its operands
     * @return the position of one of its successors, or empty if that is not known
     */
    OptionalInt taken(Operation op, Constants constants);
  }

  /** Makes an op a branch. Its callbacks are given a successor by its position. */
  public static final class Model extends OpModel {
    private final GraftBranchModel callbacks;

    private Model(GraftBranchModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddBranch));
      this.callbacks = callbacks;
    }

    /**
     * Says which operands go to each successor. By default all do if the op has one successor, and
     * otherwise none.
     *
     * @param forwarded is given the op and a successor's position, and selects the operands that go
     *     there
     * @return a new model with this callback
     */
    public Model successorOperands(BiFunction<Operation, Integer, Selection> forwarded) {
      return successorOperands(forwarded, (op, successor) -> 0);
    }

    /**
     * Says which operands go to each successor, whose first {@code produced} arguments the op
     * itself makes.
     *
     * @param forwarded is given the op and a successor's position, and selects the operands that go
     *     there
     * @param produced is given the op and a successor's position, and counts the arguments that the
     *     op makes
     * @return a new model with this callback
     */
    public Model successorOperands(
        BiFunction<Operation, Integer, Selection> forwarded,
        ToIntBiFunction<Operation, Integer> produced) {
      requireNonNull(forwarded);
      requireNonNull(produced);
      return new Model(
          callbacks.getSuccessorOperands(
              (scope, raw, successor, selection, count) -> {
                Operation op = new Operation(scope, raw);
                Selection.write(selection, forwarded.apply(op, (int) successor));
                writeWord(count, produced.applyAsInt(op, (int) successor));
              }));
    }

    /**
     * Says which successor is taken. By default that is known only if there is one successor.
     *
     * @param callback decides it from the constant operands
     * @return a new model with this callback
     */
    public Model takenSuccessor(Decision callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.getTakenSuccessor(
              (scope, raw, constants, successor) -> {
                Operation op = new Operation(scope, raw);
                OptionalInt taken = Answers.given(callback.taken(op, new Constants(op, constants)));
                writeWord(
                    successor,
                    taken.isPresent()
                        ? Objects.checkIndex(taken.getAsInt(), op.successors().size())
                        : -1);
              }));
    }

    /**
     * Lets an operand go to an argument of another type. By default their types must be equal.
     *
     * @param callback is given an operand's type and then that of its argument, if they are unequal
     * @return a new model with this callback
     */
    public Model compatibleIf(Compatibility callback) {
      return new Model(callbacks.areTypesCompatible(Predicates.ofTypes(callback)::call));
    }
  }

  private Branches() {}

  /** {@return a model with all the defaults} */
  public static Model model() {
    return new Model(new GraftBranchModel());
  }

  /**
   * {@return an entry for each of a successor's arguments, which is empty if the op produces it}
   *
   * @param op the branch
   * @param successor its position among the op's successors
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is malformed, {@code INVALID_ARGUMENT} if it has no such successor, or {@code
   *     CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if the view of {@code op} has ended
   */
  public static List<Optional<Value>> successorOperands(Operation op, int successor) {
    try (Owned list = Owned.valueList()) {
      op.call(raw -> graftOperationGetSuccessorOperands(raw, successor, list.raw()));
      return Lists.of(
          graftValueListGetSize(list.raw()),
          i -> Value.optional(op.scope, graftValueListGet(list.raw(), i)));
    }
  }
}
