// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.analysis;

import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import mlir.graft.Value;
import mlir.graft.internal.*;

/**
 * One visit to an op in a sparse {@link DataFlow}. Going forward, the inputs are the facts of the
 * op's operands and the outputs those of its results. Going backward, the inputs are the results'
 * and the outputs the operands'. An output that is not set is unknown.
 *
 * <p>An index that is out of range throws {@link IndexOutOfBoundsException}, and any use after the
 * visit {@link IllegalStateException}.
 *
 * @param <F> the type of the facts
 */
public final class Transfer<F> {
  private final Facts<F> facts;

  /** 0 after the visit. */
  private long raw;

  Transfer(Facts<F> facts, long raw) {
    this.facts = facts;
    this.raw = raw;
  }

  /**
   * {@return the number of operands going forward, and of results going backward}
   *
   * @throws IllegalStateException if the visit has ended
   */
  public int inputCount() {
    return (int) graftTransferGetNumInputs(handle());
  }

  /**
   * {@return the number of results going forward, and of operands going backward}
   *
   * @throws IllegalStateException if the visit has ended
   */
  public int outputCount() {
    return (int) graftTransferGetNumOutputs(handle());
  }

  /**
   * {@return the fact of an input} Going forward, each has one.
   *
   * @param index the position of an operand going forward, and of a result going backward
   * @throws IndexOutOfBoundsException if there is no such input
   * @throws NoSuchElementException going backward, if no use of that result has given it one yet
   * @throws IllegalStateException if the visit has ended
   */
  public F input(int index) {
    long word = inputWord(index);
    if (word == 0) {
      throw new NoSuchElementException("input " + index + " has no fact yet; use findInput");
    }
    return facts.get(word);
  }

  /**
   * {@return the fact of an input} It is empty going backward, until a use of that result gives it
   * one.
   *
   * @param index the position of an operand going forward, and of a result going backward
   * @throws IndexOutOfBoundsException if there is no such input
   * @throws IllegalStateException if the visit has ended
   */
  public Optional<F> findInput(int index) {
    return facts.find(inputWord(index));
  }

  /**
   * {@return the facts of all inputs, in order}
   *
   * @throws NoSuchElementException going backward, if one has none yet
   * @throws IllegalStateException if the visit has ended
   */
  public List<F> inputs() {
    return Lists.of(inputCount(), i -> input((int) i));
  }

  /**
   * {@return the fact of a value} It suits a generated class, as in {@code
   * transfer.fact(add.lhs())}. The op is visited again when that fact changes.
   *
   * @param value any value of the IR that is analysed
   * @throws IllegalArgumentException if the value belongs to another module or callback
   * @throws NoSuchElementException if it has none yet, which going forward no operand does
   * @throws IllegalStateException if the visit or {@code value} has ended
   */
  public F fact(Value value) {
    return findFact(value)
        .orElseThrow(() -> new NoSuchElementException(value + " has no fact yet; use findFact"));
  }

  /**
   * {@return the fact of any value so far, if it has one} The op is visited again when that
   * changes.
   *
   * @param value any value of the IR that is analysed
   * @throws IllegalArgumentException if the value belongs to another module or callback
   * @throws IllegalStateException if the visit or {@code value} has ended
   */
  public Optional<F> findFact(Value value) {
    return facts.find(graftTransferGetFact(handle(), ACCESS.handleIn(value, facts.scope)));
  }

  /**
   * Joins {@code fact} to what an output has.
   *
   * @param index the position of a result going forward, and of an operand going backward
   * @param fact what this visit has found for it
   * @throws mlir.graft.MlirException {@code CALLBACK_FAILED} if the fact is null
   * @throws IndexOutOfBoundsException if there is no such output
   * @throws IllegalStateException if the visit has ended
   */
  public void setOutput(int index, F fact) {
    setOutputWord(index, facts.wordOf(fact));
  }

  /**
   * Joins {@code fact} to what each output has.
   *
   * @param fact what this visit has found for all of them
   * @throws mlir.graft.MlirException {@code CALLBACK_FAILED} if the fact is null
   * @throws IllegalStateException if the visit has ended
   */
  public void setOutputs(F fact) {
    for (int i = 0, count = outputCount(); i < count; i++) {
      setOutput(i, fact);
    }
  }

  /**
   * Leaves an output as it is, which may be without a fact, where it would otherwise be unknown.
   * That is for a visit that waits for a fact.
   *
   * @param index the position of a result going forward, and of an operand going backward
   * @throws IndexOutOfBoundsException if there is no such output
   * @throws IllegalStateException if the visit has ended
   */
  public void keepOutput(int index) {
    setOutputWord(index, 0);
  }

  /**
   * Leaves each output as it is, where it would otherwise be unknown.
   *
   * @throws IllegalStateException if the visit has ended
   */
  public void keepOutputs() {
    for (int i = 0, count = outputCount(); i < count; i++) {
      keepOutput(i);
    }
  }

  void end() {
    raw = 0;
  }

  private long inputWord(int index) {
    long word = Native.peekInput(handle(), index);
    if (word < 0) {
      throw new IndexOutOfBoundsException("there is no input " + index + " of " + inputCount());
    }
    return word;
  }

  private void setOutputWord(int index, long word) {
    if (!Native.trySetOutput(handle(), index, word)) {
      throw new IndexOutOfBoundsException("there is no output " + index + " of " + outputCount());
    }
  }

  private long handle() {
    facts.scope.check();
    if (raw == 0) {
      throw new IllegalStateException("this was kept past the visit that it was given to");
    }
    return raw;
  }
}
