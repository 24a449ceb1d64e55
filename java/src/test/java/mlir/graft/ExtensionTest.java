// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.isHoisted;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.unaryOp;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

class ExtensionTest {
  private static final String IRDL =
      """
      irdl.dialect @t {
        irdl.operation @op {
          %0 = irdl.is i32
          irdl.operands(x: %0)
          irdl.results(y: %0)
        }
      }
      """;
  private static final String UNUSED =
      """
      func.func @f(%x: i32) {
        %y = "t.op"(%x) : (i32) -> i32
        return
      }
      """;

  private static Extension pure(String opName) {
    return Extension.builder().op(opName, OpExtension::pure).build();
  }

  @Test
  void anIrdlOpBecomesRemovableAndHoistable() {
    try (Context context = Context.with()) {
      context.loadIrdl(IRDL);
      Module unused = context.parseModule(UNUSED);
      Module loop = context.parseModule(loops(1));
      unused.runPipeline("cse");
      loop.runPipeline("loop-invariant-code-motion");
      assertEquals(1, all(unused, "t.op").size());
      assertFalse(isHoisted(loop));

      context.apply(
          Extension.builder()
              .op(
                  "t.op",
                  op -> op.noMemoryEffect().speculatableIf(each -> each.operandCount() == 1))
              .build());
      unused.runPipeline("cse");
      loop.runPipeline("loop-invariant-code-motion");
      assertEquals(List.of(), all(unused, "t.op"));
      assertTrue(isHoisted(loop));
    }
  }

  @Test
  void irdlMayNotTakeANameInUse() {
    try (Context loaded = Context.with(unaryOp(op -> {}));
        Context unregistered = Context.with()) {
      assertRefused(MlirException.Code.ALREADY_EXISTS, "'t'", () -> loaded.loadIrdl(IRDL));
      unregistered.allowUnregisteredDialects(true);
      Module module = unregistered.parseModule(UNUSED);
      assertRefused(MlirException.Code.ALREADY_EXISTS, "'t.op'", () -> unregistered.loadIrdl(IRDL));
      module.verify();
    }
  }

  @Test
  void attachingTwiceIsRefused() {
    try (Context context = Context.with(unaryOp(op -> {}))) {
      assertFalse(context.opHasInterface("t.op", Speculation.INTERFACE));
      context.apply(pure("t.op"));
      assertTrue(context.opHasInterface("t.op", Speculation.INTERFACE));
      assertRefused(MlirException.Code.ALREADY_EXISTS, "t.op", () -> context.apply(pure("t.op")));
    }
  }

  @Test
  void attachingToAnUnknownOpIsRefusedAndAttachesNothing() {
    Extension extension =
        Extension.builder().op("t.op", OpExtension::pure).op("t.absent", OpExtension::pure).build();
    try (Context context = Context.with(unaryOp(op -> {}))) {
      assertRefused(MlirException.Code.NOT_FOUND, "t.absent", () -> context.apply(extension));
      assertFalse(context.opHasInterface("t.op", Speculation.INTERFACE));
    }
  }

  @Test
  void attachingToACppOpThatHasTheInterfaceIsRefused() {
    Extension extension =
        Extension.builder().op("arith.addi", op -> op.implement(Speculation.always())).build();
    try (Context context = Context.with()) {
      assertRefused(
          MlirException.Code.ALREADY_EXISTS,
          "ConditionallySpeculatable",
          () -> context.apply(extension));
    }
  }

  @Test
  void anExtensionGivenToAContextWaitsForItsDialect() {
    try (Context context = Context.with(pure("func.call"), pure("math.sin"))) {
      Module module = context.parseModule("func.func @f() { func.call @f() : () -> () return }");
      assertTrue(MemoryEffects.isMemoryEffectFree(only(module, "func.call")));
      assertRefused(
          MlirException.Code.ALREADY_EXISTS, "math.sin", () -> context.loadDialect("math"));
    }
  }
}
