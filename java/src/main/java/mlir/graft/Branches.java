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
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetBranch());

  /** Gives the position of the successor that is taken, if {@code constants} decide it. */
  @FunctionalInterface
  public interface Decision {
    OptionalInt taken(Operation op, Constants constants);
  }

  /** GraftBranchModel are given a successor by its position. */
  public static final class Model extends OpModel {
    private final GraftBranchModel callbacks;

    private Model(GraftBranchModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddBranch));
      this.callbacks = callbacks;
    }

    /** By default all operands if the op has one successor, and otherwise none. */
    public Model successorOperands(BiFunction<Operation, Integer, Selection> forwarded) {
      return successorOperands(forwarded, (op, successor) -> 0);
    }

    /**
     * Says which operands go to each successor, whose first {@code produced} arguments the op
     * itself makes.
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

    /** By default it is known only if there is one successor. */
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

    /** Given an operand's type and then that of its argument. By default they must be equal. */
    public Model compatibleIf(Compatibility callback) {
      return new Model(callbacks.areTypesCompatible(Predicates.ofTypes(callback)::call));
    }
  }

  private Branches() {}

  /** A model with all the defaults. */
  public static Model model() {
    return new Model(new GraftBranchModel());
  }

  /** An entry for each of the successor's arguments, which is empty if the op produces it. */
  public static List<Optional<Value>> successorOperands(Operation op, int successor) {
    try (Owned list = Owned.valueList()) {
      op.call(raw -> graftOperationGetSuccessorOperands(raw, successor, list.raw()));
      return Lists.of(
          graftValueListGetSize(list.raw()),
          i -> Value.optional(op.scope, graftValueListGet(list.raw(), i)));
    }
  }
}
