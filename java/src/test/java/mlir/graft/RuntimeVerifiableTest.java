// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static org.junit.jupiter.api.Assertions.*;

import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class RuntimeVerifiableTest {
  private static final String SOURCE =
      "func.func @f(%x: i32) { %y = \"t.op\"(%x) : (i32) -> i32 return }";

  @Test
  void thePassAndTheQueryBuildAssertions() {
    AtomicReference<Runnable> late = new AtomicReference<>();
    Dialect dialect =
        unaryOp(
            op ->
                op.implement(
                    RuntimeVerifiable.model(
                        (each, builder, checks) -> {
                          Value holds =
                              builder
                                  .op("arith.trunci")
                                  .operands(each.operand("x"))
                                  .results(Type.integer(each.context(), 1))
                                  .build()
                                  .result();
                          checks.add(holds, "x is even");
                          late.set(() -> checks.add(holds, "too late"));
                        })));
    try (Context context = Context.with(dialect)) {
      Module module = context.parseModule(SOURCE);
      module.runPipeline("generate-runtime-verification");
      assertContains("x is even", only(module, "cf.assert").attribute("msg").asString());
      Operation op = only(module, "t.op");
      assertTrue(op.hasInterface(RuntimeVerifiable.INTERFACE));
      RuntimeVerifiable.generateChecks(op, module.rewriter().before(op));
      assertEquals(2, all(module, "cf.assert").size());
      assertFails(IllegalStateException.class, "kept past", late.get()::run);
      assertUnsupported(
          () ->
              RuntimeVerifiable.generateChecks(
                  only(module, "func.return"), module.rewriter().before(op)));
    }
  }

  @Test
  void aConditionMustBeABit() {
    try (Context context =
        Context.with(
            unaryOp(
                op ->
                    op.implement(
                        RuntimeVerifiable.model(
                            (each, builder, checks) -> checks.add(each.operand("x"), "")))))) {
      Module module = context.parseModule(SOURCE);
      assertFails(
          MlirException.class, "i1", () -> module.runPipeline("generate-runtime-verification"));
      assertEquals(List.of(), all(module, "cf.assert"));
    }
  }
}
