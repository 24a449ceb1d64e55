// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.isHoisted;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.unaryOp;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

class SpeculationTest {
  @Test
  void aModelDecidesForEachInstance() {
    Dialect dialect =
        unaryOp(
            op ->
                op.noMemoryEffect()
                    .speculatableIf(each -> each.operand("x").constantInt().orElse(0) != 0));
    try (Context context = Context.with(dialect)) {
      Module variable = context.parseModule(loops(1));
      Module constant =
          context.parseModule(
              loops(1)
                  .replace("%y = \"t.op\"(%x)", "%c = arith.constant 3 : i32 %y = \"t.op\"(%c)"));
      assertEquals(Speculation.Answer.NOT_SPECULATABLE, Speculation.of(only(variable, "t.op")));
      assertEquals(Speculation.Answer.SPECULATABLE, Speculation.of(only(constant, "t.op")));
      assertFalse(only(constant, "t.op").operand("x").mayEqual(0));
      variable.runPipeline("loop-invariant-code-motion");
      constant.runPipeline("loop-invariant-code-motion");
      assertFalse(isHoisted(variable));
      assertTrue(isHoisted(constant));
    }
  }

  @Test
  void theRecursiveAnswerTakesInNestedOps() {
    Dialect dialect =
        oneOp(
            op ->
                op.region("body")
                    .traits(Trait.SINGLE_BLOCK, Trait.NO_TERMINATOR)
                    .implement(Speculation.recursive()));
    try (Context context = Context.with(dialect)) {
      List<Operation> ops =
          all(
              context.parseModule(
                  """
          %zero = arith.constant 0 : i32
          "t.op"() ({ %0 = arith.addi %zero, %zero : i32 }) : () -> ()
          "t.op"() ({ %0 = arith.divui %zero, %zero : i32 }) : () -> ()
          """),
              "t.op");
      assertEquals(Speculation.Answer.RECURSIVELY_SPECULATABLE, Speculation.of(ops.get(1)));
      assertEquals(List.of(true, false), ops.stream().map(Speculation::isSpeculatable).toList());
    }
  }

  @Test
  void anOpWithoutTheInterfaceHasNoAnswer() {
    try (Context context = Context.with(unaryOp(op -> {}))) {
      Operation op = only(context.parseModule(loops(1)), "t.op");
      assertFalse(op.hasInterface(Speculation.INTERFACE));
      assertFalse(Speculation.isSpeculatable(op));
      assertUnsupported(() -> Speculation.of(op));
      assertEquals("ConditionallySpeculatable", Speculation.INTERFACE.name());
    }
  }
}
