// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.only;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A C++ op keeps its attributes in typed fields, which drop or misread one of another kind. */
class StockAttributeTest {
  private final Context context = Context.with();
  private final Module module =
      context.parseModule(
          """
          func.func private @f(%x: i16) -> i1 {
            %buffer = memref.alloca() {alignment = 16} : memref<i16>
            %product = arith.muli %x, %x overflow<nuw> : i16
            %below = arith.cmpi ult, %product, %x : i16
            return %below : i1
          }
          """);
  private final Rewriter rewriter = module.rewriter();
  private final String before = module.toString();

  @AfterEach
  void close() {
    context.close();
  }

  private Operation buildLike(String opName, String name, String value) {
    Operation model = only(module, opName);
    OpBuilder op = rewriter.before(model).op(opName).operands(model.operands());
    model.attributes().forEach(op::attribute);
    model.regions().forEach(region -> op.emptyRegion());
    return op.results(model.resultTypes()).attribute(name, context.parseAttribute(value)).build();
  }

  @ParameterizedTest
  @CsvSource({
    "arith.muli, overflowFlags, \"nuw\"",
    "arith.muli, overflowFlags, #arith.fastmath<fast>",
    "arith.cmpi, predicate, unit",
    "memref.alloca, alignment, 1.5",
    "memref.alloca, operandSegmentSizes, []",
    "memref.alloca, operandSegmentSizes, array<i32: 0>",
    "func.func, sym_visibility, @private",
    "func.func, function_type, 3"
  })
  void theWrongKindIsRefusedAndNeverDropped(String opName, String name, String value) {
    assertInvalid(name, () -> buildLike(opName, name, value));
    assertInvalid(
        name,
        () -> rewriter.setAttribute(only(module, opName), name, context.parseAttribute(value)));
    assertEquals(before, module.toString());
    module.verify();
  }

  @Test
  void removingAnAttributeBringsBackItsDefault() {
    Operation product = only(module, "arith.muli");
    rewriter.removeAttribute(product, "overflowFlags");
    module.verify();
    assertContains("arith.muli %arg0, %arg0 : i16", product.toString());
  }

  @Test
  void whatWasBuiltBeforeChangesNoVerdict() {
    Operation comparison = only(module, "arith.cmpi");
    Function<String, Operation> compare =
        predicate ->
            rewriter
                .before(comparison)
                .op("arith.cmpi")
                .operands(comparison.operands())
                .attribute("predicate", context.parseAttribute(predicate))
                .build();
    for (int i = 0; i < 3; i++) {
      for (String wrong : List.of("2 : i16", "77 : i64", "\"ne\"")) {
        assertInvalid("predicate", () -> compare.apply(wrong));
      }
      assertEquals(comparison.resultTypes(), compare.apply(i + " : i64").resultTypes());
    }
    module.verify();
  }
}
