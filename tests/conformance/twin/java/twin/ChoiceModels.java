// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import mlir.graft.BufferDeallocation;
import mlir.graft.Builder;
import mlir.graft.Dialect;
import mlir.graft.Operation;
import mlir.graft.SelectLike;
import mlir.graft.Value;
import mlir.graft.VectorUnroll;
import mlir.graft.WeightedBranch;

/** The models of the twins that choose a successor or a value. */
final class ChoiceModels {
  private ChoiceModels() {}

  static void define(Dialect.Builder twin) {
    twin.amendOp("cf.cond_br", op -> op.implement(WeightedBranch.model()));
    twin.amendOp(
        "arith.select",
        op ->
            op.implement(SelectLike.model())
                .implement(VectorUnroll.model())
                .implement(
                    BufferDeallocation.model().materializeOwnership(ChoiceModels::ownership)));
  }

  private static Optional<Value> ownership(
      Operation select, Value result, BufferDeallocation.Deallocator deallocator, Builder builder) {
    List<Value> arms =
        Stream.of("a", "b")
            .flatMap(arm -> deallocator.ownership(select.operand(arm)).stream())
            .toList();
    return arms.size() < 2
        ? Optional.empty()
        : Optional.of(
            builder
                .op("arith.select")
                .operands(select.operand("cond"))
                .operands(arms)
                .build()
                .result());
  }
}
