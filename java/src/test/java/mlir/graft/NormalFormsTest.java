// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.ARRAY_ATTR;
import static mlir.graft.AttributeConstraint.STR_ATTR;
import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class NormalFormsTest {
  private final Context context =
      Context.with(
          Dialect.builder("t")
              .attribute(
                  "without",
                  form ->
                      form.parameter("name", STR_ATTR)
                          .implement(
                              NormalForms.model(
                                  (without, op, verdict) -> {
                                    if (!op.findAll(without.parameters().get("name").asString())
                                        .isEmpty()) {
                                      verdict.reject("has one").silenceable();
                                    }
                                  })))
              .attribute(
                  "never",
                  form ->
                      form.implement(
                          NormalForms.model(
                              (never, op, verdict) -> verdict.reject("is never in form"))))
              .attribute(
                  "broken",
                  form ->
                      form.implement(
                          NormalForms.model(
                              (broken, op, verdict) -> {
                                throw new ArithmeticException();
                              })))
              .attribute(
                  "stamped",
                  form ->
                      form.implement(
                          NormalForms.annotatingModel(
                              (stamped, op, verdict) -> Map.of("t.stamp", stamped))))
              .op("op", op -> op.operand("x", I32).result("y", I32))
              .op(
                  "box",
                  op ->
                      op.attribute("forms", ARRAY_ATTR)
                          .region("body")
                          .traits(Trait.NO_TERMINATOR, Trait.SINGLE_BLOCK)
                          .implement(NormalForms.guarantee(box -> box.attribute("forms").asList())))
              .build());
  private final Module module = context.parseModule(loops(2));

  @AfterEach
  void close() {
    context.close();
  }

  private void check(String forms) {
    NormalForms.check(context.parseAttribute(forms).asList(), all(module, "func.func"));
  }

  @Test
  void aCheckTellsSilenceableFromDefinite() {
    check("[#t.without<\"cf.br\">]");
    assertRefused(MlirException.Code.SILENCEABLE, "has one", () -> check("[#t.without<\"t.op\">]"));
    assertInvalid("is never in form", () -> check("[#t.without<\"t.op\">, #t.never]"));
    assertThrows(ArithmeticException.class, () -> check("[#t.broken]"));
    assertFails(MlirException.class, "normal form", () -> check("[1]"));
    assertTrue(NormalForms.isNormalForm(context.parseAttribute("#t.never")));
    assertFalse(NormalForms.isNormalForm(context.parseAttribute("1")));
  }

  @Test
  void aCheckMayAnnotateItsOp() {
    check("[#t.stamped]");
    assertEquals(
        context.parseAttribute("#t.stamped"), all(module, "func.func").get(1).attribute("t.stamp"));
  }

  @Test
  void anOpVerifiesWhatItGuarantees() {
    String box =
        "\"t.box\"() <{forms = [#t.without<\"%s\">]}> ({ %%c = arith.constant 1 : i8 }) : () -> ()";
    Operation op = only(context.parseModule(box.formatted("cf.br")), "t.box");
    assertEquals(op.attribute("forms").asList(), NormalForms.guaranteedForms(op));
    assertInvalid("has one", () -> context.parseModule(box.formatted("arith.constant")));
    assertUnsupported(() -> NormalForms.guaranteedForms(module.operation()));
  }

  @Test
  void everyContextHasThePayloadOp() {
    try (Context plain = Context.with()) {
      assertTrue(
          only(
                  plain.parseModule(
                      "transform.payload attributes {normal_forms = []} { %c = arith.constant 1 : i8 }"),
                  "transform.payload")
              .hasInterface(NormalForms.GUARANTEE));
    }
  }
}
