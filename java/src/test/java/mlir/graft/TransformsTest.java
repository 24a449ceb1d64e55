// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class TransformsTest {
  private static final String SCRIPT =
      """
      module attributes {transform.with_named_sequence} {
        %s
        transform.named_sequence @__transform_main(%%root: !transform.any_op) {
          %%ops = transform.structured.match ops{["t.op"]} in %%root : (!transform.any_op) -> !transform.any_op
          %s
          transform.yield
        }
      }
      """;
  private static final String STEP = "\"t.step\"(%ops) : (!transform.any_op) -> ()";

  /** Gives the printed module and then the remarks. */
  private static String run(Consumer<OpDefinition> step, String script) {
    Dialect dialect =
        Dialect.builder("t")
            .op("op", op -> op.operand("x", I32).result("y", I32))
            .op("step", step)
            .build();
    try (Context context = Context.with(dialect);
        Module module = context.parseModule(SCRIPT.formatted(loops(2), script))) {
      List<String> remarks = new ArrayList<>();
      context.onDiagnostic(diagnostic -> remarks.add(diagnostic.message()));
      module.runPipeline("transform-interpreter");
      return module + remarks.toString();
    }
  }

  private static Consumer<OpDefinition> step(OpModel model) {
    return op -> op.operand("target", Transforms.OP_HANDLE).implement(model);
  }

  private static void bypass(Operation op, Rewriter rewriter) {
    rewriter.replace(op, op.operands());
  }

  @Test
  void handlesOfEveryKindAreSetAndRead() {
    OpModel model =
        Transforms.model(
            (op, state, rewriter, verdict) -> {
              List<Operation> ops = state.ops(op.operand("target"));
              if (op.operands("earlier").isEmpty()) {
                state.setValues(op.result("values"), ops.stream().map(Operation::result).toList());
                state.setParams(
                    op.result("count"),
                    List.of(op.context().parseAttribute(ops.size() + " : i64")));
              } else {
                op.location()
                    .emitRemark(
                        state.values(op.operand(1)).get(0) + " of " + state.params(op.operand(2)));
                assertThrows(MlirException.class, () -> state.ops(op.operand(1)));
              }
            });
    assertContains(
        "[result 0 of 't.op' : i32 of [2 : i64]]",
        run(
            op ->
                op.operand("target", Transforms.OP_HANDLE)
                    .variadicOperand("earlier", Transforms.VALUE_HANDLE.or(Transforms.PARAM_HANDLE))
                    .result("values", Transforms.VALUE_HANDLE)
                    .result("count", Transforms.PARAM_HANDLE)
                    .implement(model),
            """
        %a:2 = "t.step"(%ops) : (!transform.any_op) -> (!transform.any_value, !transform.any_param)
        %b:2 = "t.step"(%ops, %a#0, %a#1) : (!transform.any_op, !transform.any_value, !transform.any_param)
            -> (!transform.any_value, !transform.any_param)
        """));
  }

  @Test
  void aConsumedHandleCannotBeUsedAgain() {
    OpModel model =
        Transforms.model(
                (op, state, rewriter, verdict) ->
                    state.ops(op.operand(0)).forEach(target -> bypass(target, rewriter)))
            .consumesHandle("target")
            .modifiesPayload();
    assertFalse(run(step(model), STEP).contains("\"t.op\"("));
    assertInvalid("consum", () -> run(step(model), STEP + STEP));
  }

  @Test
  void aHandleDoesNotBringAnErasedOpBack() {
    OpModel model =
        Transforms.model(
                (op, state, rewriter, verdict) -> {
                  state.ops(op.operand(0)).forEach(target -> bypass(target, rewriter));
                  assertEquals(List.of(), state.ops(op.operand(0)));
                })
            .consumesHandles()
            .modifiesPayload();
    assertFalse(run(step(model), STEP).contains("\"t.op\"("));
  }

  @Test
  void onlyASilenceableFailureIsSuppressed() {
    String suppressed =
        "transform.sequence %ops : !transform.any_op failures(suppress) { ^body(%op: !transform.any_op): "
            + STEP.replace("%ops", "%op")
            + "}";
    assertContains(
        "[]",
        run(
            step(
                Transforms.model(
                    (op, state, rewriter, verdict) ->
                        verdict.reject("would rather not").silenceable())),
            suppressed));
    assertInvalid(
        "cannot",
        () ->
            run(
                step(Transforms.model((op, state, rewriter, verdict) -> verdict.reject("cannot"))),
                suppressed));
    assertThrows(
        ArithmeticException.class,
        () ->
            run(
                step(
                    Transforms.model(
                        (op, state, rewriter, verdict) -> {
                          throw new ArithmeticException();
                        })),
                suppressed));
  }

  @Test
  void aTransformCannotEraseItsScript() {
    assertFails(
        IllegalArgumentException.class,
        "must stay",
        () ->
            run(
                step(
                    Transforms.model(
                        (op, state, rewriter, verdict) ->
                            rewriter.erase(op.parent().orElseThrow()))),
                STEP));
  }

  @Test
  void aDescriptorGivesPatternsToAScript() {
    PatternSet patterns = PatternSet.builder().add("t.op", TransformsTest::bypass).build();
    assertFalse(
        run(
                op -> op.implement(Transforms.patternDescriptor(unused -> patterns)),
                """
        %functions = transform.get_parent_op %ops {isolated_from_above} : (!transform.any_op) -> !transform.any_op
        transform.apply_patterns to %functions { "t.step"() : () -> () } : !transform.any_op
        """)
            .contains("\"t.op\"("));
  }
}
