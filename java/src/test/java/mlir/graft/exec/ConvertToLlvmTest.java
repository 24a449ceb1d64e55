// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Collections;
import java.util.Optional;
import mlir.graft.Context;
import mlir.graft.Conversion;
import mlir.graft.ConvertToLlvm;
import mlir.graft.Dialect;
import mlir.graft.MlirException;
import mlir.graft.Module;
import mlir.graft.Type;
import mlir.graft.Value;
import mlir.graft.dialects.Arith;
import org.junit.jupiter.api.Test;

class ConvertToLlvmTest {
  private static final String PROGRAM =
      """
      func.func @f(%x: !t.number) -> !t.number {
        %y = "t.twice"(%x) : (!t.number) -> !t.number
        return %y : !t.number
      }
      """;

  private static Context contextWith(Conversion.Builder conversion) {
    return Context.with(
        Dialect.builder("t")
            .dependsOn("arith")
            .type("number", type -> {})
            .op("twice", op -> op.operand("x", ANY_TYPE).result("y", ANY_TYPE))
            .implement(ConvertToLlvm.model(conversion.build()))
            .build());
  }

  private static Conversion.Builder toIndices(int count) {
    return Conversion.builder()
        .expandType(
            (type, types) ->
                type.kindName().equals("t.number")
                    ? Optional.of(Collections.nCopies(count, Type.index(type.context())))
                    : Optional.empty());
  }

  @Test
  void oneStockPassLowersEverything() throws Exception {
    Conversion.Builder conversion =
        toIndices(1)
            .pattern(
                "t.twice",
                (op, operands, rewriter, types) -> {
                  Value x = operands.operand("x");
                  rewriter.replace(op, Arith.addi(rewriter.before(op), x, x).result());
                });
    try (Context context = contextWith(conversion)) {
      Module module = context.parseModule(PROGRAM);
      try (Jit jit = Jit.compile(module)) {
        assertEquals(42L, jit.function("f").call(21));
      }
      module.runPipeline("convert-to-llvm");
      assertContains("llvm.add %arg0, %arg0 : i64", module.print());
    }
  }

  @Test
  void anOpWithoutAPatternFailsThePass() {
    try (Context context = contextWith(toIndices(1))) {
      MlirException failure =
          assertInvalid("t.twice", () -> Jit.compile(context.parseModule(PROGRAM)));
      assertEquals(Optional.of("convert-to-llvm"), failure.pass());
    }
  }

  @Test
  void aTypeMustBecomeExactlyOne() {
    try (Context context = contextWith(toIndices(2))) {
      assertFails(MlirException.class, "t.number", () -> Jit.compile(context.parseModule(PROGRAM)));
    }
  }
}
