// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import mlir.graft.Attribute;
import mlir.graft.Block;
import mlir.graft.Builder;
import mlir.graft.Folded;
import mlir.graft.MemoryEffects;
import mlir.graft.Operation;
import mlir.graft.Pass;
import mlir.graft.Region;
import mlir.graft.Rewriter;
import mlir.graft.Trait;
import mlir.graft.Value;
import mlir.graft.analysis.Analyses;
import mlir.graft.analysis.DataFlow;
import mlir.graft.analysis.Lattice;
import mlir.graft.analysis.Transfer;

/** The twin of {@code sccp}. A fact is a constant, or empty for a value that is not known. */
final class ConstantPropagation {
  private ConstantPropagation() {}

  static Pass pass() {
    return Pass.builder("twin-propagate-constants", "Replaces the values that are constant")
        .dependsOn("arith")
        .build((root, rewriter, options, verdict) -> run(root, rewriter));
  }

  private static void run(Operation root, Rewriter rewriter) {
    Set<Value> replaced = new HashSet<>();
    findConstants(root)
        .forEach(
            (value, constant) ->
                placeFor(value, rewriter)
                    .constantLike(value, constant)
                    .ifPresent(
                        built -> {
                          rewriter.replaceAllUses(value, built);
                          replaced.add(value);
                        }));
    root.walk(
        op -> {
          if (op.resultCount() > 0
              && replaced.containsAll(op.results())
              && MemoryEffects.wouldBeTriviallyDead(op)) {
            rewriter.erase(op);
          }
        });
  }

  private static Map<Value, Attribute> findConstants(Operation root) {
    DataFlow.Sparse<Optional<Attribute>> flow =
        DataFlow.sparseForward(
            Analyses.of(root), Lattice.flat(Optional.empty()), ConstantPropagation::transfer);
    List<Value> values = new ArrayList<>();
    root.walk(
        op -> {
          if (!op.equals(root) && !op.hasTrait(Trait.CONSTANT_LIKE)) {
            values.addAll(op.results());
          }
          for (Region region : op.regions()) {
            for (Block block : region.blocks()) {
              values.addAll(block.arguments());
            }
          }
        });
    Map<Value, Attribute> constants = new LinkedHashMap<>();
    for (Value value : values) {
      flow.fact(value).flatMap(fact -> fact).ifPresent(constant -> constants.put(value, constant));
    }
    return constants;
  }

  private static void transfer(Operation op, Transfer<Optional<Attribute>> transfer) {
    if (!op.regions().isEmpty()) {
      return;
    }
    List<Folded> results = op.evaluate(transfer.inputs());
    for (int i = 0; i < results.size(); i++) {
      if (results.get(i) instanceof Folded.Constant constant) {
        transfer.setOutput(i, Optional.of(constant.value()));
      } else if (results.get(i) instanceof Folded.Forwarded forwarded) {
        Optional<Optional<Attribute>> fact = transfer.findFact(forwarded.value());
        if (fact.isPresent()) {
          transfer.setOutput(i, fact.get());
        } else {
          transfer.keepOutput(i);
        }
      }
    }
  }

  private static Builder placeFor(Value value, Rewriter rewriter) {
    return value
        .definingOp()
        .map(rewriter::before)
        .orElseGet(() -> rewriter.atStart(value.block()));
  }
}
