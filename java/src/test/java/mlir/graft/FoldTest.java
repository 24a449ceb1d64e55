// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.I32_ATTR;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Optional;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class FoldTest {
  private static final String OF_ARGUMENT =
      "func.func @f(%x: i32) -> i32 { %y = \"t.op\"(%x) : (i32) -> i32 return %y : i32 }";
  private static final String OF_CONSTANT =
      OF_ARGUMENT.replace("(%x: i32) -> i32 {", "() -> i32 { %x = arith.constant 4 : i32");

  private static String canonicalize(
      BiConsumer<Operation, Fold> folder, DialectModel materializer, String program) {
    Dialect dialect =
        Dialect.builder("t")
            .dependsOn("arith")
            .op("op", op -> op.operand("x", I32).result("y", I32).pure().folder(folder))
            .op(
                "const",
                op ->
                    op.attribute("value", I32_ATTR).result("y", I32).pure().constantValue("value"))
            .implement(materializer)
            .build();
    try (Context context = Context.with(dialect);
        Module module = context.parseModule(program)) {
      module.runPipeline("canonicalize");
      return module.toString();
    }
  }

  private static void square(Operation op, Fold fold) {
    assertEquals(fold.constant("x"), fold.constant(0));
    fold.constantInt("x")
        .ifPresent(x -> fold.result(Attribute.ofInteger(op.result().type(), x * x)));
  }

  @Test
  void foldsToAValue() {
    assertContains(
        "return %arg0",
        canonicalize(
            (op, fold) -> fold.result(op.operand("x")), Materializer.stock(), OF_ARGUMENT));
  }

  @Test
  void foldsToAConstantOrDeclines() {
    assertContains(
        "return %c16_i32", canonicalize(FoldTest::square, Materializer.stock(), OF_CONSTANT));
    assertContains("t.op", canonicalize(FoldTest::square, Materializer.stock(), OF_ARGUMENT));
  }

  @Test
  void theDialectMaterializesItsOwnConstants() {
    DialectModel own =
        Materializer.model(
            (builder, value, type) ->
                Optional.of(builder.op("t.const").attribute("value", value).build().result()));
    assertContains(
        "\"t.const\"() <{value = 16 : i32}>", canonicalize(FoldTest::square, own, OF_CONSTANT));
    assertContains(
        "return %c16_i32",
        canonicalize(
            FoldTest::square,
            Materializer.model((builder, value, type) -> Optional.empty()),
            OF_CONSTANT));
  }

  @Test
  void foldsInPlace() {
    BiConsumer<Operation, Fold> folder =
        (op, fold) -> {
          if (op.hasAttribute("old")) {
            fold.removeAttribute("old")
                .setAttribute("new", op.attribute("old"))
                .setOperand(0, op.block().orElseThrow().argument(1));
          }
        };
    assertContains(
        "\"t.op\"(%arg1) {new = 3 : i64} :",
        canonicalize(
            folder,
            Materializer.stock(),
            OF_ARGUMENT
                .replace("(%x) :", "(%x) {old = 3} :")
                .replace("%x: i32", "%x: i32, %z: i32")));
  }

  @Test
  void theWrongTypeOrCountFailsTheCallback() {
    assertWrongAnswer(
        "t.op",
        () ->
            canonicalize(
                (op, fold) -> fold.result(op.context().parseAttribute("1 : i8")),
                Materializer.stock(),
                OF_ARGUMENT));
    assertWrongAnswer(
        "t.op",
        () ->
            canonicalize(
                (op, fold) -> fold.result(op.operand(0)).result(op.operand(0)),
                Materializer.stock(),
                OF_ARGUMENT));
  }
}
