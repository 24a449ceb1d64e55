// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.parentName;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RewriterTest {
  private final Context context =
      Context.with(
          oneOp(
              op ->
                  op.variadicOperand("a", ANY_TYPE)
                      .variadicOperand("b", ANY_TYPE)
                      .region("body")
                      .traits(
                          Trait.ATTR_SIZED_OPERAND_SEGMENTS,
                          Trait.NO_TERMINATOR,
                          Trait.SINGLE_BLOCK)));
  private final Module module =
      context.parseModule(
          """
      %one = arith.constant 1 : i8
      "t.op"(%one) <{operandSegmentSizes = array<i32: 0, 1>}> ({
      ^bb0(%x: i8):
        %y = arith.addi %x, %x : i8
      }) : (i8) -> ()
      """);
  private final Rewriter rewriter = module.rewriter();
  private final Operation op = only(module, "t.op");
  private final Operation sum = only(module, "arith.addi");
  private final Block body = op.region(0).entryBlock();
  private final Value one = op.operand(0);

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void segmentSizesFollowNamedOperands() {
    rewriter.setOperands(op, "a", List.of(one, one));
    module.verify();
    assertEquals(new Range(2, 1), op.operandRange("b"));
  }

  @Test
  void aMovedRegionOutlivesItsOldOpAndEndsWithItsNewOne() {
    Operation heir = rewriter.after(op).op("t.op").results().build();
    rewriter.moveRegion(op.region(0), heir.region(0));
    rewriter.erase(op);
    assertEquals(heir, body.parent());
    module.verify();
    rewriter.erase(heir);
    assertFails(IllegalStateException.class, "erased", body::arguments);
    assertFails(IllegalStateException.class, "erased", sum::name);
  }

  @Test
  void anInlinedBlockEndsAndItsOpsLiveOn() {
    Value argument = body.argument(0);
    rewriter.inlineBlock(body, rewriter.before(op), List.of(one));
    rewriter.erase(op);
    assertFails(IllegalStateException.class, "erased", body::operations);
    assertFails(IllegalStateException.class, "erased", argument::type);
    assertEquals(List.of(one, one), sum.operands());
    module.verify();
  }

  @Test
  void opsMoveButNotIntoThemselves() {
    rewriter.replaceAllUses(body.argument(0), one);
    rewriter.moveOp(sum, rewriter.before(op));
    assertEquals("builtin.module", parentName(sum));
    assertThrows(MlirException.class, () -> rewriter.moveOp(op, rewriter.atEnd(body)));
    module.verify();
  }

  @Test
  void anOpsUsesAreReplacedAndItStays() {
    Operation constant = one.definingOp().orElseThrow();
    Value two = rewriter.before(op).constant(one.type(), 2);
    rewriter.replaceUses(constant, List.of(two));
    assertEquals(List.of(two), op.operands());
    assertFalse(constant.result().hasUses());
  }

  @Test
  void anOpWithoutResultsIsNotInferred() {
    context.loadDialect("scf");
    Builder builder = rewriter.before(op);
    builder
        .op("scf.if")
        .operands(builder.constant(Attribute.ofBool(context, true)))
        .results()
        .region(List.of(), (then, block) -> then.op("scf.yield").build())
        .emptyRegion()
        .build();
    module.verify();
    assertEquals(0, only(module, "scf.if").resultCount());
  }

  @Test
  void aChangedTypeIsVerifiedAtItsUsers() {
    rewriter.setType(body.argument(0), context.parseType("f32"));
    assertInvalid("arith.addi", () -> Speculation.of(sum));
  }

  @Test
  void anOpWhoseInsidesAreUsedOutsideIsNotErased() {
    rewriter.after(op).op("arith.addi").operands(sum.result(), body.argument(0)).build();
    assertThrows(MlirException.class, () -> rewriter.erase(op));
    assertEquals("arith.addi", sum.name());
  }
}
