// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package query;

import generated.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import mlir.graft.Operation;
import mlir.graft.Pass;
import mlir.graft.Rewriter;
import mlir.graft.analysis.Analyses;
import mlir.graft.analysis.DataFlow;
import mlir.graft.analysis.Lattice;
import mlir.graft.analysis.Transfer;
import mlir.graft.dialects.Arith;

/** Finds the nullables that are never NULL, and removes the checks on them. */
final class NullChecks {
  static final Pass REMOVE =
      Pass.builder("sql-remove-null-checks", "Removes the checks of values that are never NULL")
          .dependsOn(Arith.NAME)
          .build((root, rewriter, options, verdict) -> remove(root, rewriter));

  private enum Nullness {
    NEVER,
    MAYBE
  }

  private NullChecks() {}

  /** The null checks in an op. What each one checks is its first operand. */
  static List<Operation> find(Operation root) {
    List<Operation> checks = new ArrayList<>();
    root.walk(
        op -> {
          if (op.is(Sql.IsNull.class) || op.is(Sql.Coalesce.class)) {
            checks.add(op);
          }
        });
    return checks;
  }

  /** The solver follows loops, branches and calls by itself. A result that is not set is MAYBE. */
  private static void transfer(Operation op, Transfer<Nullness> transfer) {
    boolean neverNull =
        switch (op.name()) {
          case Sql.Wrap.NAME -> true;
          case Sql.Coalesce.NAME -> transfer.inputs().contains(Nullness.NEVER);
          case Sql.Rescale.NAME,
              Sql.Arithmetic.NAME,
              Sql.Compare.NAME,
              Sql.Not.NAME,
              Sql.And.NAME ->
              !transfer.inputs().contains(Nullness.MAYBE);
          default -> false;
        };
    if (neverNull) {
      transfer.setOutput(0, Nullness.NEVER);
    }
  }

  private static void remove(Operation root, Rewriter rewriter) {
    DataFlow.Sparse<Nullness> flow =
        DataFlow.sparseForward(
            Analyses.of(root), Lattice.flat(Nullness.MAYBE), NullChecks::transfer);
    // The first change makes the facts stale, so collect first.
    List<Operation> needless =
        find(root).stream()
            .filter(check -> flow.fact(check.operand(0)).equals(Optional.of(Nullness.NEVER)))
            .toList();
    for (Operation check : needless) {
      rewriter.replace(
          check,
          check.is(Sql.Coalesce.class)
              ? check.operand(0)
              : rewriter.before(check).constant(check.result().type(), 0));
    }
  }
}
