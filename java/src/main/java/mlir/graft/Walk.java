// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;

/** A walk that its visitor steers. It does not recurse, as IR may be deeper than Java's stack. */
final class Walk {
  private record Step(Operation op, boolean isVisit) {}

  private Walk() {}

  static boolean run(
      Operation root, WalkOrder order, Function<? super Operation, WalkResult> visitor) {
    root.handle();
    boolean visitsFirst = requireNonNull(order) == WalkOrder.PRE_ORDER;
    Deque<Step> pending = new ArrayDeque<>(List.of(new Step(root, visitsFirst)));
    while (!pending.isEmpty()) {
      Step step = pending.pop();
      Operation op = step.op();
      if (op.hasEnded()) {
        continue;
      }
      if (step.isVisit()) {
        WalkResult result = requireNonNull(visitor.apply(op), "the visitor answered null");
        if (result == WalkResult.INTERRUPT) {
          return false;
        }
        if (visitsFirst && result == WalkResult.ADVANCE) {
          pending.push(new Step(op, false));
        }
        continue;
      }
      if (!visitsFirst) {
        pending.push(new Step(op, true));
      }
      List<Operation> children = op.children();
      for (int i = children.size() - 1; i >= 0; i--) {
        pending.push(new Step(children.get(i), visitsFirst));
      }
    }
    return true;
  }
}
