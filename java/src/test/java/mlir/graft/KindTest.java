// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.FLAT_SYMBOL_REF_ATTR;
import static mlir.graft.AttributeConstraint.I32_ATTR;
import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.TypeConstraint.ANY_INTEGER;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.NoSuchElementException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class KindTest {
  private final Context context =
      Context.with(
          Dialect.builder("t")
              .type(
                  "money",
                  type ->
                      type.parameter("currency", AttributeConstraint.intEnum(32, "eur", "usd"))
                          .parameter("digits", I32_ATTR, "2 : i32")
                          .memRefElement()
                          .vectorElement()
                          .verifier(
                              (parameters, verdict) -> {
                                if (parameters.get("digits").asLong() > 9) {
                                  verdict.reject("has too many digits");
                                }
                              }))
              .type("box", type -> type.typeParameter("element", ANY_INTEGER))
              .attribute(
                  "amount",
                  attribute ->
                      attribute
                          .parameter("cents", I64_ATTR)
                          .selfType("type", TypeConstraint.ofKind("t.money")))
              .attribute("ref", attribute -> attribute.parameter("symbol", FLAT_SYMBOL_REF_ATTR))
              .op(
                  "op",
                  op ->
                      op.attribute("a", AttributeConstraint.ofKind("t.amount"))
                          .result("r", TypeConstraint.ofKind("t.money")))
              .build());

  @AfterEach
  void close() {
    context.close();
  }

  private Attribute i32(int value) {
    return Attribute.ofInteger(Type.integer(context, 32), value);
  }

  @Test
  void instancesAreMadeParsedAndTakenApart() {
    Type dollars = Type.of(context, "t.money", i32(1));
    assertEquals("!t.money<usd>", dollars.toString());
    assertEquals(dollars, context.parseType("!t.money<usd, 2>"));
    assertEquals("t.money", dollars.kindName());
    assertEquals(List.of(i32(1), i32(2)), dollars.parameters().all());
    assertEquals(
        Type.integer(context, 8),
        context.parseType("!t.box<i8>").parameters().get("element").asType());
    assertFails(NoSuchElementException.class, "'absent'", () -> dollars.parameters().get("absent"));
    assertEquals("builtin.integer", i32(1).kindName());
    assertFails(IllegalStateException.class, "defined through mlir-graft", i32(1)::parameters);
  }

  @Test
  void anAttributeCanHaveAType() {
    Type euros = context.parseType("!t.money<eur>");
    Attribute amount =
        Attribute.of(context, "t.amount", context.parseAttribute("5"), Attribute.ofType(euros));
    assertEquals("#t.amount<5> : !t.money<eur>", amount.toString());
    assertEquals(euros, amount.type());
  }

  @Test
  void parametersAreVerified() {
    assertInvalid("has too many digits", () -> Type.of(context, "t.money", i32(0), i32(10)));
    assertInvalid(
        "has too many digits",
        () -> context.parseModule("func.func private @f(!t.money<eur, 10>)"));
    assertInvalid("element", () -> Type.of(context, "t.box", i32(0)));
    assertRefused(MlirException.Code.NOT_FOUND, "t.absent", () -> Type.of(context, "t.absent"));
  }

  @Test
  void aTypeHasOnlyTheRolesThatItIsGiven() {
    context.parseModule("func.func private @f(memref<2x!t.money<eur>>, vector<2x!t.money<eur>>)");
    assertInvalid(
        "invalid memref element type",
        () -> context.parseModule("func.func private @f(memref<2x!t.box<i8>>)"));
  }

  @Test
  void kindsConstrainOpsAndSurviveBytecode() {
    Module module =
        context.parseModule(
            "%r = \"t.op\"() <{a = #t.amount<5> : !t.money<eur>}> : () -> !t.money<usd, 3>");
    assertEquals(module.toString(), context.parseModule(module.toBytecode()).toString());
    assertInvalid(
        "result #0 must be",
        () -> context.parseModule(module.toString().replace("!t.money<usd, 3>", "i8")));
  }

  @Test
  void aSymbolInAParameterStaysAlive() {
    Module module =
        context.parseModule(
            """
        func.func private @named()
        func.func private @unnamed()
        func.func @main() attributes {t.uses = #t.ref<@named>} { return }
        """);
    module.runPipeline("symbol-dce");
    assertEquals(
        List.of("named", "main"), all(module, "func.func").stream().map(Symbols::name).toList());
  }
}
