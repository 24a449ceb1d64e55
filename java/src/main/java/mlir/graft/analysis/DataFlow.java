// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.analysis;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import mlir.graft.MlirException;
import mlir.graft.Operation;
import mlir.graft.Value;
import mlir.graft.internal.*;

/**
 * A data-flow analysis of your own, solved by MLIR, and the facts that it has found.
 *
 * <p>The solver carries facts along branches, in and out of regions that declare their control
 * flow, and through calls. It leaves out code that is not reachable, and takes the unknown fact
 * where it cannot follow. It gives the other ops to your transfer, which must be monotone: a less
 * precise input never gives a more precise output.
 *
 * <p>Unlike other callbacks, a transfer and a {@link Lattice} share the views of their caller. They
 * may read its IR and ask its {@link Analyses}, and facts may keep the views that they get.
 * Changing, opening or closing anything there throws {@link IllegalStateException}. What they throw
 * comes out of the call that solves.
 *
 * <p>The facts are never computed again: after any change to the root's IR, each query throws an
 * {@link MlirException} with the code {@code STALE}. So collect what you mean to change before you
 * change any of it. They are freed with the root's module or callback, or earlier by {@link
 * #close}.
 *
 * @param <F> the type of the facts
 */
public abstract sealed class DataFlow<F> implements AutoCloseable {
  /**
   * The facts of an analysis that has one for each value.
   *
   * @param <F> the type of the facts
   */
  public static final class Sparse<F> extends DataFlow<F> {
    private Sparse(Facts<F> facts, Held flow) {
      super(facts, flow);
    }

    /**
     * {@return the fact of a value} It is empty if nothing has reached it: going forward it is
     * never computed, and going backward no use has given it one.
     *
     * @param value a value in the root
     * @throws MlirException {@code STALE} if the IR has changed, or {@code INVALID_ARGUMENT} for a
     *     value outside the root
     * @throws IllegalArgumentException if the value belongs to another module or callback
     * @throws IllegalStateException if the facts or {@code value} have ended
     */
    public Optional<F> fact(Value value) {
      long raw = flow.handle();
      long subject = ACCESS.handleIn(value, facts.scope);
      long word = Native.peekFact(raw, subject);
      return facts.find(
          word >= 0 ? word : facts.scope.ask(out -> graftDataFlowGetFact(raw, subject, out)));
    }
  }

  /**
   * The facts of an analysis that has one between each two ops.
   *
   * @param <F> the type of the facts
   */
  public static final class Dense<F> extends DataFlow<F> {
    private Dense(Facts<F> facts, Held flow) {
      super(facts, flow);
    }

    /**
     * {@return the fact just before {@code op} runs} It is empty if nothing has reached that place.
     *
     * @param op an op in the root
     * @throws MlirException {@code STALE} if the IR has changed, or {@code INVALID_ARGUMENT} for an
     *     op outside the root
     * @throws IllegalArgumentException if the op belongs to another module or callback
     * @throws IllegalStateException if the facts or {@code op} have ended
     */
    public Optional<F> factBefore(Operation op) {
      long raw = flow.handle();
      long subject = ACCESS.handleIn(op, facts.scope);
      return facts.find(facts.scope.ask(out -> graftDataFlowGetFactBefore(raw, subject, out)));
    }

    /**
     * {@return the fact just after {@code op} has run} It is empty if nothing has reached that
     * place.
     *
     * @param op an op in the root
     * @throws MlirException {@code STALE} if the IR has changed, or {@code INVALID_ARGUMENT} for an
     *     op outside the root
     * @throws IllegalArgumentException if the op belongs to another module or callback
     * @throws IllegalStateException if the facts or {@code op} have ended
     */
    public Optional<F> factAfter(Operation op) {
      long raw = flow.handle();
      long subject = ACCESS.handleIn(op, facts.scope);
      return facts.find(facts.scope.ask(out -> graftDataFlowGetFactAfter(raw, subject, out)));
    }
  }

  final Facts<F> facts;
  final Held flow;

  private DataFlow(Facts<F> facts, Held flow) {
    this.facts = facts;
    this.flow = flow;
  }

  /**
   * Finds a fact for each value from those of the values that it is computed from. {@code transfer}
   * gets each op that has results, once all its operands have a fact.
   *
   * @param <F> the type of the facts
   * @param analyses those of the root, which may be closed afterwards
   * @param lattice says how facts join, and which is unknown
   * @param transfer sets the facts of an op's results
   * @return the facts that were found
   * @throws MlirException {@code UNSUPPORTED} if the root is not IsolatedFromAbove, {@code
   *     INVALID_IR} if it is not valid, {@code STALE} if it has been moved or is being rewritten,
   *     or {@code CALLBACK_FAILED} if the lattice does not settle or a fact is null
   * @throws IllegalArgumentException if {@link Lattice#maxChanges} is not positive
   * @throws IllegalStateException if {@code analyses} have ended, or in a callback of another data
   *     flow
   */
  public static <F> Sparse<F> sparseForward(
      Analyses analyses, Lattice<F> lattice, BiConsumer<Operation, Transfer<F>> transfer) {
    return sparse(GraftFlowSparseForward, analyses, lattice, transfer);
  }

  /**
   * Finds a fact for each value from its uses. {@code transfer} gives an op's operands theirs from
   * those of its results, which may have none. What decides a branch, and what a call consumes, is
   * unknown.
   *
   * @param <F> the type of the facts
   * @param analyses those of the root, which may be closed afterwards
   * @param lattice says how facts join, and which is unknown
   * @param transfer sets the facts of an op's operands
   * @return the facts that were found
   * @throws MlirException {@code UNSUPPORTED} if the root is not IsolatedFromAbove, {@code
   *     INVALID_IR} if it is not valid, {@code STALE} if it has been moved or is being rewritten,
   *     or {@code CALLBACK_FAILED} if the lattice does not settle or a fact is null
   * @throws IllegalArgumentException if {@link Lattice#maxChanges} is not positive
   * @throws IllegalStateException if {@code analyses} have ended, or in a callback of another data
   *     flow
   */
  public static <F> Sparse<F> sparseBackward(
      Analyses analyses, Lattice<F> lattice, BiConsumer<Operation, Transfer<F>> transfer) {
    return sparse(GraftFlowSparseBackward, analyses, lattice, transfer);
  }

  /**
   * Finds a fact between each two ops. {@code transfer} gives the fact after an op from the one
   * before it. It also gets the calls whose callee is not known, and after the callee those that do
   * more than forward their values.
   *
   * @param <F> the type of the facts
   * @param analyses those of the root, which may be closed afterwards
   * @param lattice says how facts join, and which is unknown
   * @param transfer is given an op and the fact before it
   * @return the facts that were found
   * @throws MlirException {@code UNSUPPORTED} if the root is not IsolatedFromAbove, {@code
   *     INVALID_IR} if it is not valid, {@code STALE} if it has been moved or is being rewritten,
   *     or {@code CALLBACK_FAILED} if the lattice does not settle or a fact is null
   * @throws IllegalArgumentException if {@link Lattice#maxChanges} is not positive
   * @throws IllegalStateException if {@code analyses} have ended, or in a callback of another data
   *     flow
   */
  public static <F> Dense<F> denseForward(
      Analyses analyses, Lattice<F> lattice, BiFunction<Operation, F, F> transfer) {
    return dense(GraftFlowDenseForward, analyses, lattice, transfer);
  }

  /**
   * Finds a fact between each two ops. {@code transfer} gives the fact before an op from the one
   * after it. It also gets the calls whose callee is not known, and those that do more than forward
   * their values.
   *
   * @param <F> the type of the facts
   * @param analyses those of the root, which may be closed afterwards
   * @param lattice says how facts join, and which is unknown
   * @param transfer is given an op and the fact after it
   * @return the facts that were found
   * @throws MlirException {@code UNSUPPORTED} if the root is not IsolatedFromAbove, {@code
   *     INVALID_IR} if it is not valid, {@code STALE} if it has been moved or is being rewritten,
   *     or {@code CALLBACK_FAILED} if the lattice does not settle or a fact is null
   * @throws IllegalArgumentException if {@link Lattice#maxChanges} is not positive
   * @throws IllegalStateException if {@code analyses} have ended, or in a callback of another data
   *     flow
   */
  public static <F> Dense<F> denseBackward(
      Analyses analyses, Lattice<F> lattice, BiFunction<Operation, F, F> transfer) {
    return dense(GraftFlowDenseBackward, analyses, lattice, transfer);
  }

  /**
   * Frees the facts now. It does nothing the second time.
   *
   * @throws IllegalStateException on a thread that may not use the root, or while MLIR is at work
   */
  @Override
  public final void close() {
    flow.close();
  }

  private static <F> Sparse<F> sparse(
      int kind, Analyses analyses, Lattice<F> lattice, BiConsumer<Operation, Transfer<F>> body) {
    requireNonNull(body);
    Facts<F> facts = new Facts<>(analyses.held.scope, lattice);
    Facts.Visit visit =
        (op, raw) -> {
          Transfer<F> transfer = new Transfer<>(facts, raw);
          try {
            body.accept(op, transfer);
          } finally {
            transfer.end();
          }
        };
    return new Sparse<>(facts, solve(kind, analyses, lattice, facts.model(visit)));
  }

  private static <F> Dense<F> dense(
      int kind, Analyses analyses, Lattice<F> lattice, BiFunction<Operation, F, F> body) {
    requireNonNull(body);
    Facts<F> facts = new Facts<>(analyses.held.scope, lattice);
    Facts.Visit visit =
        (op, raw) -> {
          F input = facts.get(graftTransferGetInput(raw, 0));
          graftTransferSetOutput(raw, 0, facts.wordOf(body.apply(op, input)));
        };
    return new Dense<>(facts, solve(kind, analyses, lattice, facts.model(visit)));
  }

  private static Held solve(int kind, Analyses analyses, Lattice<?> lattice, Callbacks callbacks) {
    int maxChanges = lattice.maxChanges();
    if (maxChanges <= 0) {
      throw new IllegalArgumentException("a lattice's maxChanges must be positive");
    }
    long raw = analyses.held.handle();
    return new Held(
        "data flow",
        analyses.root(),
        out ->
            callbacks.exchangeWeakly(
                model -> graftDataFlowSolve(raw, kind, maxChanges, model, out)),
        Native::graftDataFlowDestroy);
  }
}
