// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.DENSE_I64_ARRAY_ATTR;
import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.AttributeConstraint.STR_ATTR;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertMisdefined;
import static mlir.graft.Fixtures.assertReadsBack;
import static mlir.graft.TypeConstraint.ANY_TYPE;

import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class KindFormatTest {
  private static Dialect oneType(Consumer<TypeDefinition> define) {
    return Dialect.builder("t").type("k", define).build();
  }

  private static String signature(String types) {
    return "func.func private @f(" + types + ")";
  }

  @Test
  void aStructTakesItsParametersInAnyOrder() {
    Dialect dialect =
        oneType(
            type ->
                type.parameter("rows", I64_ATTR)
                    .optionalParameter("label", STR_ATTR)
                    .parameter("step", I64_ATTR, "1")
                    .format("`<` struct(params) `>`"));
    assertContains(
        "!t.k<rows = 2>, !t.k<rows = 3, label = \"a\">",
        assertReadsBack(
            dialect, signature("!t.k<step = 1, rows = 2>, !t.k<label = \"a\", rows = 3>")));
  }

  @Test
  void aDirectiveIsGivenParametersAndText() {
    Dialect dialect =
        oneType(
            type ->
                type.parameter("shape", DENSE_I64_ARRAY_ATTR)
                    .typeParameter("element", ANY_TYPE)
                    .directive(
                        "Shape",
                        parser -> {
                          parser.parseToken(parser.argument(1).attribute().asString());
                          parser.argument(0).setAttribute(parser.parseDimensions());
                        },
                        printer ->
                            printer
                                .print(printer.argument(1).attribute().asString() + " ")
                                .printDimensions(printer.argument(0).attribute()))
                    .format("`<` custom<Shape>($shape, \"of\") `` $element `>`"));
    assertContains("!t.k<of 4x?xf32>", assertReadsBack(dialect, signature("!t.k<of 4x?xf32>")));
  }

  @Test
  void aMistakeInAFormatIsReported() {
    assertMisdefined("nothing", () -> oneType(type -> type.format("`<` $nothing `>`")));
    assertMisdefined(
        "Missing",
        () -> oneType(type -> type.parameter("a", I64_ATTR).format("`<` custom<Missing>($a) `>`")));
  }
}
