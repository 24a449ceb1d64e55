// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.FLAT_SYMBOL_REF_ATTR;
import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CallsTest {
  /** It consumes a token, which comes back as the status, and counts its arguments. */
  private static final Calls.Model CALL =
      Calls.model()
          .callee(call -> Calls.Place.attribute("target"))
          .forwardedOperands(call -> new Range(1, (int) call.attribute("count").asLong()))
          .forwardedResults(call -> Range.between(1, call.resultCount()))
          .resize(
              (call, operands, results) ->
                  Map.of("count", Attribute.ofInteger(call.attribute("count").type(), operands)));

  private static final String PROGRAM =
      """
      func.func private @seven(%unused: i32) -> i32 {
        %c7 = arith.constant 7 : i32
        return %c7 : i32
      }
      func.func @main(%token: i32, %x: i32) -> (i32, i32) {
        %r:2 = "t.op"(%token, %x) <{target = @seven, count = 1}> {mine} : (i32, i32) -> (i32, i32)
        return %r#0, %r#1 : i32, i32
      }
      """;

  private static Context contextWith(OpModel model) {
    return Context.with(
        Dialect.builder("t")
            .op(
                "op",
                op ->
                    op.variadicOperand("operands", ANY_TYPE)
                        .optionalAttribute("target", FLAT_SYMBOL_REF_ATTR)
                        .optionalAttribute("count", I64_ATTR)
                        .variadicResult("results", ANY_TYPE)
                        .implement(model))
            .implement(Inliner.model())
            .build());
  }

  private static Operation returnOfMain(Module module) {
    List<Operation> returns = all(module, "func.return");
    return returns.get(returns.size() - 1);
  }

  @Test
  void aCallIsQueried() {
    try (Context context = contextWith(CALL);
        Module module = context.parseModule(PROGRAM)) {
      Operation call = only(module, "t.op");
      assertTrue(call.hasInterface(Calls.INTERFACE));
      assertEquals(new Calls.Callee.Direct(context.parseAttribute("@seven")), Calls.callee(call));
      assertEquals("seven", Symbols.name(Calls.resolveCallee(call).orElseThrow()));
      assertEquals(new Range(1, 1), Calls.forwardedOperands(call));
      assertEquals(List.of(call.result(1)), Calls.forwardedResults(call).of(call.results()));
      assertUnsupported(() -> Calls.callee(module.operation()));
    }
  }

  @Test
  void forwardedValuesAreVerified() {
    try (Context context = contextWith(CALL);
        Module module = context.parseModule(PROGRAM)) {
      Operation call = only(module, "t.op");
      Calls.verify(call);
      assertInvalid(
          "incorrect number of operands for callee: expected 0, but got 1",
          () -> Calls.verify(call, new Signature(List.of(), List.of())));
      assertInvalid(
          "operand type mismatch",
          () -> context.parseModule(PROGRAM.replace("%unused: i32", "%unused: i8")));
      assertInvalid(
          "forwarded operands",
          () -> context.parseModule(PROGRAM.replace("count = 1", "count = 5")));
    }
  }

  @Test
  void unequalTypesMayBeCompatible() {
    try (Context context =
        contextWith(CALL.compatibleIf((call, ours, theirs) -> ours.width() > theirs.width()))) {
      context.parseModule(PROGRAM.replace("%unused: i32", "%unused: i8"));
      assertInvalid(
          "operand type mismatch",
          () -> context.parseModule(PROGRAM.replace("%unused: i32", "%unused: i64")));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"sccp", "int-range-optimizations", "graft-protect-calls{pipeline=sccp}"})
  void aConstantReachesTheForwardedResultOnly(String pipeline) {
    try (Context context = contextWith(CALL);
        Module module = context.parseModule(PROGRAM)) {
      Location location = only(module, "t.op").location();
      module.runPipeline(pipeline);
      Operation call = only(module, "t.op");
      assertEquals(call.result(0), returnOfMain(module).operand(0));
      assertEquals(OptionalLong.of(7), returnOfMain(module).operand(1).constantInt());
      assertEquals(location, call.location());
      assertTrue(call.hasAttribute("mine"));
    }
  }

  @Test
  void aDeadArgumentIsRemovedAndTheTokenStays() {
    try (Context context = contextWith(CALL);
        Module module = context.parseModule(PROGRAM)) {
      module.runPipeline("remove-dead-values");
      Operation call = only(module, "t.op");
      assertEquals(List.of(call.block().orElseThrow().argument(0)), call.operands());
      assertEquals(0, call.attribute("count").asLong());
    }
  }

  @Test
  void aCallIsInlinedOnlyIfItCanExpand() {
    try (Context context = contextWith(CALL);
        Module module = context.parseModule(PROGRAM)) {
      module.runPipeline("inline");
      assertEquals(1, all(module, "t.op").size());
    }
    try (Context context =
            contextWith(CALL.expand((call, builder, returned) -> List.of(call.operand(0))));
        Module module = context.parseModule(PROGRAM)) {
      module.runPipeline("inline");
      assertContains("return %arg0, %c7_i32", module.toString());
    }
  }

  @Test
  void aFailedExpansionLeavesNoInternalOp() {
    try (Context context =
            contextWith(
                CALL.expand(
                    (call, builder, returned) -> {
                      throw new ArithmeticException();
                    }));
        Module module = context.parseModule(PROGRAM)) {
      assertThrows(ArithmeticException.class, () -> module.runPipeline("inline"));
      module.walk(op -> assertTrue(op.name().matches("(builtin|func|arith|ub|t)\\..*"), op.name()));
    }
  }

  @Test
  void anIndirectCallNamesAValue() {
    try (Context context = contextWith(Calls.model().callee(call -> Calls.Place.operand(0)))) {
      Operation call =
          only(
              context.parseModule(
                  "func.func @f(%g: (i8) -> (), %x: i8) { \"t.op\"(%g, %x) : ((i8) -> (), i8) -> () return }"),
              "t.op");
      assertEquals(new Calls.Callee.Indirect(call.operand(0)), Calls.callee(call));
      assertEquals(new Range(1, 1), Calls.forwardedOperands(call));
      assertEquals(Optional.empty(), Calls.resolveCallee(call));
    }
  }

  @Test
  void aCppCallTakesAModelOfItsResults() {
    String program =
        "func.func private @g() -> i32 func.func @f() { %r = func.call @g() : () -> i32 return }";
    try (Context context = Context.with();
        Module module = context.parseModule(program)) {
      Operation call = only(module, "func.call");
      assertEquals(new Range(0, 1), Calls.forwardedResults(call));
      context.apply(
          Extension.builder()
              .op(
                  "func.call",
                  op ->
                      op.implement(
                          Calls.model().forwardedResults(each -> new Range(1, 0)).refineCall()))
              .build());
      assertEquals(new Range(1, 0), Calls.forwardedResults(call));
      assertInvalid("incorrect number of results", () -> Calls.verify(call));
    }
  }

  @Test
  void aHostMayProtectCallsItself() {
    try (Context context = contextWith(CALL);
        Module module = context.parseModule(PROGRAM)) {
      CallProtection.protectInPass("no-such-pass-yet");
      CallProtection.protectManually(context);
      module.runPipeline("graft-protect-calls{pipeline=sccp}");
      assertEquals(OptionalLong.of(7), returnOfMain(module).operand(1).constantInt());
      assertRefused(
          MlirException.Code.INVALID_ARGUMENT, "", () -> CallProtection.protectInPass(""));
    }
  }
}
