// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.analysis;

import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import mlir.graft.Operation;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/**
 * The facts of one analysis, numbered from 1 for the solver, and the callbacks that it needs.
 *
 * <p>Those read through the scope of the analysed IR, and not through one of their own, so that a
 * fact can keep a view.
 */
final class Facts<F> {
  /** A transfer of any kind of flow. */
  interface Visit {
    void run(Operation op, long transfer);
  }

  final Scope scope;

  private final Lattice<F> lattice;
  private final List<F> byWord = new ArrayList<>();
  private final Map<F, Integer> words = new HashMap<>();

  /** C holds it weakly, as it refers to the context. */
  @SuppressWarnings("FieldCanBeLocal")
  private @Nullable GraftDataFlowModel model;

  Facts(Scope scope, Lattice<F> lattice) {
    this.scope = scope;
    this.lattice = lattice;
  }

  /** {@code word} is not 0. */
  F get(long word) {
    return byWord.get((int) word - 1);
  }

  Optional<F> find(long word) {
    return word == 0 ? Optional.empty() : Optional.of(get(word));
  }

  long wordOf(F fact) {
    Integer word = words.get(Answers.given(fact));
    if (word == null) {
      byWord.add(fact);
      word = byWord.size();
      words.put(fact, word);
    }
    return word;
  }

  GraftDataFlowModel model(Visit visit) {
    model =
        new GraftDataFlowModel()
            .join((unused, known, added, joined) -> join(known, added, joined))
            .getUnknown((unused, value, fact) -> unknown(value, fact))
            .transfer((unused, op, transfer) -> transfer(visit, op, transfer));
    return model;
  }

  private void join(long known, long added, long out) {
    boolean wasRunning = scope.beginReading();
    try {
      writeWord(out, wordOf(lattice.join(get(known), get(added))));
    } finally {
      scope.endReading(wasRunning);
    }
  }

  private void unknown(long value, long out) {
    boolean wasRunning = scope.beginReading();
    try {
      writeWord(
          out,
          wordOf(value == 0 ? lattice.unknown() : lattice.unknown(ACCESS.value(scope, value))));
    } finally {
      scope.endReading(wasRunning);
    }
  }

  private void transfer(Visit visit, long op, long transfer) {
    boolean wasRunning = scope.beginReading();
    try {
      visit.run(ACCESS.operation(scope, op), transfer);
    } finally {
      scope.endReading(wasRunning);
    }
  }
}
