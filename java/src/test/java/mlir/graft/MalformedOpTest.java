// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** C++ op code trusts its op, so none may run on one that does not verify. */
class MalformedOpTest {
  private final Context context = Context.with();
  private final Module module =
      context.parseModule(
          """
          func.func @f(%n: index, %t: tensor<?xf32>) {
            scf.for %i = %n to %n step %n {}
            %copy = linalg.copy ins(%t : tensor<?xf32>) outs(%t : tensor<?xf32>) -> tensor<?xf32>
            cf.br ^exit
          ^exit:
            return
          }
          """);
  private final Rewriter rewriter = module.rewriter();
  private final Builder builder = rewriter.before(only(module, "cf.br"));

  @AfterEach
  void close() {
    context.close();
  }

  /** Asks about an op that has nothing but a name and a result. */
  private void assertAllRefused(String name, List<Consumer<Operation>> queries) {
    Operation bare = builder.op(name).results(Type.index(context)).build();
    for (Consumer<Operation> query : queries) {
      assertInvalid(name, () -> query.accept(bare));
    }
    assertContains("\"" + name + "\"()", bare.toString());
    assertTrue(module.valueNames().containsKey(bare.result()));
    rewriter.erase(bare);
    module.verify();
  }

  @Test
  void noQueryRunsOnIt() {
    assertAllRefused(
        "func.func",
        List.of(
            Callables::signature,
            Symbols::name,
            Symbols::isDeclaration,
            op -> Functions.argumentAttribute(op, 0, "t.tag")));
    assertAllRefused("func.call", List.of(Calls::callee, Calls::resolveCallee, Calls::verify));
    assertAllRefused(
        "scf.for",
        List.of(
            Loops::bounds,
            Speculation::of,
            op -> RegionBranches.successors(op, Edge.PARENT),
            op -> ValueBounds.compute(op.result(), ValueBounds.Relation.EQUAL)));
    assertAllRefused(
        "linalg.generic",
        List.of(
            DestinationStyle::destinations,
            MemoryEffects::of,
            op -> ReifyShapes.shapes(op, builder)));
    assertAllRefused("memref.subview", List.of(ViewLike::viewSource));
    assertAllRefused("cf.cond_br", List.of(op -> Branches.successorOperands(op, 0)));
    assertAllRefused(
        "arith.divui",
        List.of(
            InferType::resultTypes,
            op -> IntRanges.infer(op, Map.of()),
            op -> op.result().mayEqual(0)));
    assertAllRefused(
        "arith.constant", List.of(op -> op.result().constant(), op -> op.result().constantInt()));
  }

  @Test
  void noQueryOnAnOpAroundItRunsOnIt() {
    Operation loop = only(module, "scf.for");
    rewriter.atStart(loop.region(0).entryBlock()).op("memref.store").build();
    assertInvalid("memref.store", () -> MemoryEffects.recursivelyOf(loop));
    assertInvalid("memref.store", () -> MemoryEffects.wouldBeTriviallyDead(loop));
  }

  @Test
  void aCallbackThatReadsItAsAConstantFailsItsRun() {
    List<Optional<Attribute>> answers = new ArrayList<>();
    PatternSet patterns =
        PatternSet.builder()
            .add(
                "scf.for",
                (loop, inPattern) -> {
                  Value one = inPattern.before(loop).constant(Type.index(loop.context()), 1);
                  inPattern.removeAttribute(one.owner(), "value");
                  answers.add(one.constant());
                })
            .build();
    rewriter
        .atStart(only(module, "scf.for").region(0).entryBlock())
        .op("cf.assert")
        .operands(
            rewriter.before(only(module, "scf.for")).constant(Attribute.ofBool(context, false)))
        .attribute("msg", Attribute.ofString(context, "keeps the loop alive"))
        .build();
    assertInvalid(
        "requires attribute 'value'", () -> patterns.applyGreedily(module.operation(), rewriter));
    assertEquals(List.of(Optional.empty()), answers);
    module.verify();
  }

  @Test
  void noDriverStartsAndTheViewsLastToMendIt() {
    Operation sum = builder.op("arith.addi").results(Type.index(context)).build();
    Operation root = module.operation();
    assertInvalid("arith.addi", () -> PatternSet.builder().build().applyGreedily(root, rewriter));
    assertInvalid("arith.addi", () -> Conversion.builder().build().applyPartial(root, rewriter));
    assertInvalid("arith.addi", () -> module.runPipeline("canonicalize"));
    assertInvalid("arith.addi", module::copy);
    rewriter.erase(sum);
    module.runPipeline("canonicalize");
    assertEquals(List.of(), all(module, "scf.for"));
  }
}
