// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.AttributeConstraint.STR_ATTR;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** Parts by the index of their declaration. */
class DeclaredPartsTest {
  private static final Dialect DIALECT =
      Dialect.builder("t")
          .dependsOn("arith")
          .op(
              "op",
              op ->
                  op.variadicOperand("many", ANY_TYPE)
                      .optionalOperand("maybe", ANY_TYPE)
                      .operand("one", ANY_TYPE)
                      .result("first", ANY_TYPE)
                      .variadicResult("rest", ANY_TYPE)
                      .optionalAttribute("label", STR_ATTR)
                      .attribute("step", I64_ATTR, "1")
                      .region("main")
                      .variadicRegion("others")
                      .traits(Trait.ATTR_SIZED_OPERAND_SEGMENTS))
          .op(
              "pick",
              op ->
                  op.operand("fallback", ANY_TYPE)
                      .variadicOperand("choices", ANY_TYPE)
                      .optionalAttribute("index", I64_ATTR)
                      .result("chosen", ANY_TYPE)
                      .implement(
                          InferType.model(
                              (pick, verdict) ->
                                  List.of(
                                      pick.declaredAttribute(0)
                                          .map(
                                              index ->
                                                  pick.declaredOperands(1)
                                                      .get((int) index.asLong()))
                                          .orElseGet(() -> pick.declaredOperands(0).get(0))
                                          .type()))))
          .op(
              "jump",
              op -> op.successor("usual").variadicSuccessor("cases").traits(Trait.TERMINATOR))
          .build();

  private final Context context = Context.with(DIALECT);
  private final Module module = context.newModule();
  private final Builder builder = module.rewriter().atEnd(module.body());
  private final Type i8 = Type.integer(context, 8);
  private final Type index = Type.index(context);
  private final Value a = builder.constant(i8, 1);
  private final Value b = builder.constant(index, 2);

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void whatIsBuiltInAnyOrderIsReadBack() {
    Attribute label = Attribute.ofString(context, "x");
    Operation op =
        builder
            .op("t.op")
            .declaredOperands(2, b)
            .declaredOperands(0, a, b)
            .operand("many", a)
            .declaredResults(1, index, index)
            .declaredResults(0, i8)
            .declaredAttribute(0, label)
            .emptyRegion()
            .emptyRegion()
            .emptyRegion()
            .build();
    module.verify();
    assertEquals(List.of(a, b, a), op.declaredOperands(0));
    assertEquals(List.of(), op.declaredOperands(1));
    assertEquals(List.of(op.operand("one")), op.declaredOperands(2));
    assertEquals(List.of(i8, index, index), op.resultTypes());
    assertEquals(op.results().subList(1, 3), op.declaredResults(1));
    assertEquals(op.regions().subList(1, 3), op.declaredRegions(1));
    assertEquals(Optional.of(label), op.declaredAttribute(0));
    assertEquals(1, op.declaredAttribute(1).orElseThrow().asLong());
    module.rewriter().removeAttribute(op, "label");
    assertEquals(Optional.empty(), op.declaredAttribute(0));
  }

  @Test
  void successorsAreGroupedAsDeclared() {
    Operation jump =
        only(
            context.parseModule(
                """
        func.func @f() {
          "t.jump"()[^a, ^b, ^a] : () -> ()
        ^a:
          return
        ^b:
          return
        }
        """),
            "t.jump");
    assertEquals(jump.successors().subList(0, 1), jump.declaredSuccessors(0));
    assertEquals(jump.successors().subList(1, 3), jump.declaredSuccessors(1));
  }

  @Test
  void inferenceReadsThemBeforeTheOpExists() {
    OpBuilder pick = builder.op("t.pick").declaredOperands(1, a, b).declaredOperands(0, a);
    assertEquals(i8, pick.build().result().type());
    pick.declaredAttribute(0, context.parseAttribute("1"));
    assertEquals(index, pick.build().result().type());
  }

  @Test
  void anIndexThatIsNotDeclaredIsRefused() {
    Operation pick = builder.op("t.pick").operands(a).build();
    List<Executable> mistakes =
        List.of(
            () -> pick.declaredOperands(2),
            () -> pick.declaredResults(-1),
            () -> pick.declaredRegions(0),
            () -> pick.declaredSuccessors(0),
            () -> pick.declaredAttribute(1),
            () -> a.owner().declaredResults(1),
            () -> builder.op("t.pick").declaredOperands(0, a).declaredOperands(2, a).build(),
            () -> builder.op("t.pick").operands(a).declaredResults(1, i8).build(),
            () ->
                builder
                    .op("t.pick")
                    .operands(a)
                    .declaredAttribute(1, Attribute.unit(context))
                    .build(),
            () -> builder.op("arith.addi").declaredOperands(0, a).declaredOperands(2, a).build());
    mistakes.forEach(mistake -> assertThrows(MlirException.class, mistake));
    assertEquals(3, module.body().operations().size());
  }
}
