// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

/** What {@code one-shot-bufferize} assumes of the callbacks that a model leaves out. */
class BufferizableTest {
  private static final Bufferizable.Model MODEL =
      Bufferizable.model((op, buffers, rewriter, verdict) -> List.of());
  private static final Bufferizable.Model READS =
      MODEL.describeOperand((op, operand, use) -> use.reads(true));

  /** The op's operand is read again afterwards. */
  private static final String REREAD =
      """
      func.func @f(%x: f32) -> f32 {
        %t = tensor.from_elements %x : tensor<f32>
        %r = "t.op"(%t) : (tensor<f32>) -> tensor<f32>
        %old = tensor.extract %t[] : tensor<f32>
        return %old : f32
      }
      """;

  private static final String OVERWRITTEN =
      """
      func.func @f(%x: f32) -> f32 {
        %r = "t.op"() : () -> tensor<f32>
        %w = tensor.insert %x into %r[] : tensor<f32>
        %new = tensor.extract %w[] : tensor<f32>
        return %new : f32
      }
      """;

  /** What the body yields is read again after the op's result has been written. */
  private static final String YIELDED =
      """
      func.func @f(%x: f32, %y: f32) -> (f32, f32) {
        %t = tensor.from_elements %x : tensor<f32>
        %r = "t.op"() ({ "t.yield"(%t) : (tensor<f32>) -> () }) : () -> tensor<f32>
        %w = tensor.insert %y into %r[] : tensor<f32>
        %old = tensor.extract %t[] : tensor<f32>
        %new = tensor.extract %w[] : tensor<f32>
        return %old, %new : f32, f32
      }
      """;

  /** Whether the analysis gives some op a copy of its operand. */
  private static boolean copies(String program, OpModel model, OpModel terminator) {
    Dialect dialect =
        Dialect.builder("t")
            .op(
                "op",
                op ->
                    op.variadicOperand("x", ANY_TYPE)
                        .result("y", ANY_TYPE)
                        .variadicRegion("bodies")
                        .regionExecution("bodies", RegionExecution.ONCE)
                        .implement(model))
            .op(
                "yield",
                op -> op.operand("x", ANY_TYPE).traits(Trait.TERMINATOR).implement(terminator))
            .build();
    try (Context context = Context.with(dialect)) {
      Module module = context.parseModule(program);
      module.runPipeline("one-shot-bufferize{test-analysis-only}");
      return module.toString().contains("\"false\"");
    }
  }

  @Test
  void anOperandThatIsNotDescribedMayBeWritten() {
    assertTrue(copies(REREAD, MODEL, MODEL));
    assertTrue(copies(REREAD, MODEL.writableIf(value -> true), MODEL));
    assertFalse(copies(REREAD, READS, MODEL));
    assertFalse(copies(REREAD, MODEL.allocatesIf(value -> true), MODEL));
  }

  @Test
  void aResultThatIsNotDescribedMayBeAConstant() {
    assertTrue(copies(OVERWRITTEN, MODEL, MODEL));
    assertTrue(copies(OVERWRITTEN, READS, MODEL));
    assertTrue(copies(OVERWRITTEN, MODEL.allocatesIf(value -> false), MODEL));
    assertFalse(copies(OVERWRITTEN, MODEL.allocatesIf(value -> true), MODEL));
    assertFalse(
        copies(OVERWRITTEN, MODEL.writableIf(value -> true).allocatesIf(value -> false), MODEL));
  }

  @Test
  void aTerminatorMayAliasTheResultOfItsParent() {
    OpModel parent = MODEL.writableIf(value -> true);
    OpModel yielding =
        MODEL.describeOperand(
            (op, operand, use) ->
                use.alias(op.parent().orElseThrow().result(), Bufferizable.Alias.EQUIVALENT));
    assertTrue(copies(YIELDED, parent, yielding));
    assertTrue(copies(YIELDED, parent, READS));
    assertFalse(copies(YIELDED.replace("extract %t[]", "extract %w[]"), parent, yielding));
    assertFalse(copies(YIELDED, MODEL.allocatesIf(value -> true), READS));
    assertWrongAnswer(
        "yields to",
        () ->
            copies(
                YIELDED,
                parent,
                MODEL.describeOperand(
                    (op, operand, use) ->
                        use.alias(op.operand(0), Bufferizable.Alias.EQUIVALENT))));
  }
}
