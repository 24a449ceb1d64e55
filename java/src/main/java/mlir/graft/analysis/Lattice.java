// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.analysis;

import static java.util.Objects.requireNonNull;

import java.util.function.BinaryOperator;
import mlir.graft.Value;

/**
 * The facts of a {@link DataFlow}. A fact is an immutable value that is never null, such as an
 * enum, a record or a {@code Set.copyOf}; {@code equals} and {@code hashCode} tell facts apart. It
 * may hold values, ops, types and attributes of the IR.
 *
 * <p>The bottom of the lattice is the solver's own: a place that nothing has reached has no fact.
 *
 * @param <F> the type of the facts
 */
public interface Lattice<F> {
  /**
   * {@return a lattice with this {@link #unknown()} and this {@link #join}}
   *
   * @param <F> the type of the facts
   * @param unknown the fact that holds whatever the program does
   * @param join is given the known fact, and then the added one
   */
  static <F> Lattice<F> of(F unknown, BinaryOperator<F> join) {
    requireNonNull(unknown);
    requireNonNull(join);
    return new Lattice<>() {
      @Override
      public F unknown() {
        return unknown;
      }

      @Override
      public F join(F known, F added) {
        return join.apply(known, added);
      }
    };
  }

  /**
   * {@return a lattice in which any two facts that differ join to {@code unknown}, as constants do}
   *
   * @param <F> the type of the facts
   * @param unknown the fact that holds whatever the program does
   */
  static <F> Lattice<F> flat(F unknown) {
    return of(unknown, (known, added) -> unknown);
  }

  /**
   * {@return the fact that holds whatever the program does} The solver takes it where it cannot
   * follow the flow, and for an output that a transfer does not set.
   */
  F unknown();

  /**
   * {@return the fact that holds for {@code value} whatever the program does, as its type may tell}
   * A sparse analysis asks this. By default it is {@link #unknown()}.
   *
   * @param value a value of the IR that is analysed
   */
  default F unknown(Value value) {
    return unknown();
  }

  /**
   * Joins two facts, which differ.
   *
   * @param known the fact that a place has so far
   * @param added the fact that has just reached it
   * @return the most precise fact that holds wherever either does; it must equal {@code known} if
   *     that covers {@code added} already
   */
  F join(F known, F added);

  /**
   * {@return how often the fact at one place may change before solving fails, because the lattice
   * does not settle} It is positive, and by default 4,096.
   */
  default int maxChanges() {
    return 4096;
  }
}
