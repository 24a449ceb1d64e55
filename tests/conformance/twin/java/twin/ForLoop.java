// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.AttributeConstraint.UNIT_ATTR;
import static mlir.graft.TypeConstraint.ANY_SIGNLESS_INTEGER_OR_INDEX;
import static mlir.graft.TypeConstraint.ANY_TYPE;

import java.util.List;
import mlir.graft.Block;
import mlir.graft.Edge;
import mlir.graft.Index;
import mlir.graft.Loops;
import mlir.graft.MemoryEffects;
import mlir.graft.OpDefinition;
import mlir.graft.Operation;
import mlir.graft.RegionBranches;
import mlir.graft.Selection;
import mlir.graft.Speculation;
import mlir.graft.Trait;
import mlir.graft.Value;
import mlir.graft.ValueBounds;

/**
 * The twin of {@code scf.for}. The arguments of its body are the variable and the carried values.
 */
final class ForLoop {
  private ForLoop() {}

  static void define(OpDefinition op) {
    op.operand("lower", ANY_SIGNLESS_INTEGER_OR_INDEX)
        .operand("upper", ANY_SIGNLESS_INTEGER_OR_INDEX)
        .operand("step", ANY_SIGNLESS_INTEGER_OR_INDEX)
        .variadicOperand("inits", ANY_TYPE)
        .optionalAttribute("unsignedCmp", UNIT_ATTR)
        .variadicResult("results", ANY_TYPE)
        .sizedRegion("body", 1)
        .allTypesMatch("lower", "upper", "step")
        .traits(Trait.AUTOMATIC_ALLOCATION_SCOPE, Trait.SINGLE_BLOCK)
        .verifier(
            (loop, verdict) -> {
              if (body(loop).arguments().isEmpty()) {
                verdict.reject("needs an induction variable");
              }
            })
        .implement(MemoryEffects.recursive())
        .implement(Speculation.model(ForLoop::speculatability))
        .implement(
            RegionBranches.model(
                    (loop, source) -> List.of(Edge.to(loop.region(0), 1), Edge.outOf(loop)))
                .entryOperands((loop, target) -> Selection.part("inits")))
        .implement(Loops.model(ForLoop::describe))
        .implement(ValueBounds.model().index(ForLoop::bound));
  }

  private static Block body(Operation loop) {
    return loop.region(0).entryBlock();
  }

  private static Speculation.Answer speculatability(Operation loop) {
    return loop.operand("step").constantInt().orElse(0) == 1
        ? Speculation.Answer.RECURSIVELY_SPECULATABLE
        : Speculation.Answer.NOT_SPECULATABLE;
  }

  private static void describe(Operation loop, Loops.Description description) {
    description
        .inductionVariable(
            body(loop).argument(0),
            Index.of(loop.operand("lower")),
            Index.of(loop.operand("upper")),
            Index.of(loop.operand("step")))
        .inits(Selection.part("inits"))
        .iterationArguments(0, 1)
        .yieldedValues(0, 0)
        .results(loop.resultRange("results"));
  }

  private static void bound(Operation loop, Value value, ValueBounds.Constraints constraints) {
    Block body = body(loop);
    if (value.equals(body.argument(0))) {
      constraints
          .add(ValueBounds.Relation.GREATER_OR_EQUAL, constraints.of(loop.operand("lower")))
          .add(ValueBounds.Relation.LESS, constraints.of(loop.operand("upper")));
      return;
    }
    int carried = value.definingOp().isPresent() ? value.index() : value.index() - 1;
    Value yielded = body.terminator().orElseThrow().operand(carried);
    if (constraints.prove(yielded, ValueBounds.Relation.EQUAL, body.argument(carried + 1))) {
      constraints.add(
          ValueBounds.Relation.EQUAL, constraints.of(loop.operands("inits").get(carried)));
    }
  }
}
