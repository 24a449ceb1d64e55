// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static org.junit.jupiter.api.Assertions.*;

import java.math.BigInteger;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Messages stay short, however large the IR that they are about. */
class MessagesTest {
  private static final String LONG = "x".repeat(100_000);

  private final Context context = Context.with();

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void quotedIrLosesItsMiddle() {
    Type type = Type.tuple(context, Collections.nCopies(10_000, Type.index(context)));
    Attribute text = Attribute.ofString(context, LONG);
    Module module = context.parseModule("func.func @f(%x: " + type + ") { return }");
    Value value = only(module, "func.func").region(0).entryBlock().argument(0);
    try (Context other = Context.with()) {
      List<Executable> mistakes =
          List.of(
              text::asLong,
              type::asShaped,
              () -> Attribute.ofInteger(type, 1),
              () -> Attribute.ofFloat(type, 1),
              () ->
                  Attribute.ofFloatBits(context.parseType("f32"), BigInteger.ONE.shiftLeft(99_999)),
              () -> DenseElements.dense(type),
              () -> Attribute.ofList(other, List.of(text)),
              () -> only(module, "func.return").positionOf(value),
              () -> Location.fused(other, List.of(Location.of(context, LONG, 1, 1))),
              () ->
                  Location.fused(other, List.of(Location.named(LONG, Location.unknown(context)))));
      for (Executable mistake : mistakes) {
        assertTrue(
            assertFails(RuntimeException.class, " ... ", mistake).getMessage().length() < 400);
      }
    }
    assertEquals('"' + LONG + '"', text.toString());
  }

  @Test
  void aNoteIsWholeOnlyAmongTheDiagnostics() {
    MlirException thrown =
        assertInvalid(
            "see current operation",
            () -> context.parseModule("func.func @f() -> i8 { return {t.s = \"" + LONG + "\"} }"));
    assertTrue(thrown.getMessage().length() < 1000);
    assertContains(LONG, thrown.diagnostics().get(0).notes().get(0).message());
  }

  @Test
  void anErrorIsShownAmongManyWarnings() {
    context.load(
        oneOp(
            definition ->
                definition.verifier(
                    (op, verdict) -> {
                      for (int i = 0; i < 1000; i++) {
                        op.location().emitWarning("😀".repeat(1000));
                      }
                      verdict.reject("the reason");
                    })));
    MlirException thrown =
        assertInvalid("the reason", () -> context.parseModule("\"t.op\"() : () -> ()"));
    String message = thrown.getMessage();
    assertEquals(1001, thrown.diagnostics().size());
    assertContains("more diagnostics", message);
    assertTrue(message.length() < 5000);
    assertTrue(
        message.codePoints().noneMatch(each -> Character.getType(each) == Character.SURROGATE));
  }
}
