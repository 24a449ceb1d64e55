// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.AttributeConstraint.DENSE_I32_ARRAY_ATTR;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.I1;

import java.util.List;
import java.util.OptionalInt;
import java.util.OptionalLong;
import mlir.graft.Attribute;
import mlir.graft.Branches;
import mlir.graft.Constants;
import mlir.graft.Dialect;
import mlir.graft.Edge;
import mlir.graft.Loops;
import mlir.graft.MemoryEffects;
import mlir.graft.OpDefinition;
import mlir.graft.Operation;
import mlir.graft.RegionBranches;
import mlir.graft.Selection;
import mlir.graft.Speculation;
import mlir.graft.Trait;

/** The twins of {@code cf} and {@code scf} ops. */
final class ControlFlowOps {
  private static final int BEFORE = 0;
  private static final int AFTER = 1;

  private ControlFlowOps() {}

  static void define(Dialect.Builder twin) {
    twin.amendOp("cf.br", op -> op.implement(Branches.model()))
        .op("cf.cond_br", ControlFlowOps::condBr)
        .op("scf.yield", ControlFlowOps::yieldAll)
        .op("linalg.yield", ControlFlowOps::yieldAll)
        .op("scf.if", ControlFlowOps::ifElse)
        .op("scf.for", ForLoop::define)
        .op("scf.while", ControlFlowOps::whileLoop)
        .op("scf.condition", ControlFlowOps::condition);
  }

  private static void condBr(OpDefinition op) {
    op.operand("cond", I1)
        .variadicOperand("trueOperands", ANY_TYPE)
        .variadicOperand("falseOperands", ANY_TYPE)
        .optionalAttribute("branch_weights", DENSE_I32_ARRAY_ATTR)
        .successor("trueDest")
        .successor("falseDest")
        .traits(Trait.TERMINATOR, Trait.ATTR_SIZED_OPERAND_SEGMENTS)
        .pure()
        .implement(
            Branches.model()
                .successorOperands(
                    (branch, successor) ->
                        Selection.part(successor == 0 ? "trueOperands" : "falseOperands"))
                .takenSuccessor((branch, constants) -> taken(constants)));
  }

  private static void yieldAll(OpDefinition op) {
    op.variadicOperand("values", ANY_TYPE).traits(Trait.TERMINATOR, Trait.RETURN_LIKE).pure();
  }

  private static void ifElse(OpDefinition op) {
    op.operand("cond", I1)
        .variadicResult("results", ANY_TYPE)
        .sizedRegion("thenRegion", 1)
        .region("elseRegion")
        .traits(Trait.NO_REGION_ARGUMENTS, Trait.SINGLE_BLOCK)
        .implement(MemoryEffects.recursive())
        .implement(Speculation.recursive())
        .implement(
            RegionBranches.model(
                    (each, source) ->
                        source == Edge.PARENT ? arms(each) : List.of(Edge.outOf(each)))
                .entrySuccessors((each, constants) -> allowed(arms(each), constants))
                .invocationBounds(
                    (each, constants, region) ->
                        RegionBranches.Invocations.between(
                            0, taken(constants).orElse(region) == region ? 1 : 0)));
  }

  private static List<Edge> arms(Operation op) {
    return List.of(
        Edge.to(op.region(0)), op.region(1).isEmpty() ? Edge.outOf(op) : Edge.to(op.region(1)));
  }

  private static void whileLoop(OpDefinition op) {
    op.variadicOperand("inits", ANY_TYPE)
        .variadicResult("results", ANY_TYPE)
        .sizedRegion("before", 1)
        .sizedRegion("after", 1)
        .traits(Trait.SINGLE_BLOCK)
        .implement(MemoryEffects.recursive())
        .implement(
            RegionBranches.model(
                    (loop, source) ->
                        source == BEFORE
                            ? List.of(Edge.outOf(loop), Edge.to(loop.region(AFTER)))
                            : List.of(Edge.to(loop.region(BEFORE))))
                .entryOperands((loop, target) -> Selection.ALL))
        .implement(
            Loops.model(
                (loop, description) ->
                    description
                        .inits(Selection.ALL)
                        .iterationArguments(BEFORE, 0)
                        .yieldedValues(AFTER, 0)));
  }

  private static void condition(OpDefinition op) {
    op.operand("cond", I1)
        .variadicOperand("values", ANY_TYPE)
        .traits(Trait.TERMINATOR)
        .hasParent("scf.while", "twin.scf.while")
        .pure()
        .implement(
            RegionBranches.terminatorModel()
                .successorOperands((each, target) -> Selection.part("values"))
                .successors(
                    (each, constants) -> {
                      Operation loop = each.parent().orElseThrow();
                      return allowed(
                          List.of(Edge.to(loop.region(AFTER)), Edge.outOf(loop)), constants);
                    }));
  }

  /** Of the edge for true and the edge for false. */
  private static List<Edge> allowed(List<Edge> edges, Constants constants) {
    OptionalInt taken = taken(constants);
    return taken.isPresent() ? List.of(edges.get(taken.getAsInt())) : edges;
  }

  /** 0 if the condition is true, and 1 if it is false. It may also be poison. */
  private static OptionalInt taken(Constants constants) {
    OptionalLong condition =
        constants.get("cond").map(Attribute::findLong).orElse(OptionalLong.empty());
    return condition.isPresent()
        ? OptionalInt.of(condition.getAsLong() != 0 ? 0 : 1)
        : OptionalInt.empty();
  }
}
