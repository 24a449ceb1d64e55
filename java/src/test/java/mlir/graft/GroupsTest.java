// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertReadsBack;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class GroupsTest {
  private static final String VALUES = "%0 = arith.constant 0 : i32\n%1 = arith.constant 1 : i32\n";

  private static Dialect grouped(Consumer<OpDefinition> syntax) {
    return oneOp(
        op ->
            syntax.accept(
                op.operand("flag", I32).variadicOfVariadicOperand("cases", I32, "sizes")));
  }

  @Test
  void groupsAreBuiltAndRead() {
    Dialect dialect = grouped(op -> op.format("$flag `:` $cases attr-dict"));
    try (Context context = Context.with(dialect)) {
      Module module = context.parseModule(VALUES);
      Value a = module.body().operations().get(0).result();
      Value b = module.body().operations().get(1).result();
      List<List<Value>> groups = List.of(List.of(b, a), List.of(), List.of(b));
      Operation op =
          module
              .rewriter()
              .atEnd(module.body())
              .op("t.op")
              .groups("cases", groups)
              .operand("flag", a)
              .build();
      assertEquals(groups, op.groups("cases"));
      assertContains("(%c1_i32, %c0_i32), (), (%c1_i32)", assertReadsBack(dialect, module.print()));

      assertThrows(MlirException.class, () -> op.groups("flag"));
      module.rewriter().setAttribute(op, "sizes", Attribute.ofInts(context, 9, -6));
      assertThrows(MlirException.class, () -> op.groups("cases"));
      assertInvalid("sizes", module::verify);
    }
  }

  @Test
  void aSlotIsFilledAndPrintedByGroup() {
    Dialect dialect =
        grouped(
            op ->
                op.format("$flag custom<Cases>($cases) attr-dict")
                    .directive(
                        "Cases",
                        parser -> {
                          while (parser.parseOptionalToken("case")) {
                            Slot cases = parser.argument(0).beginGroup();
                            parser
                                .parseList("[", parser::parseValueName, "]")
                                .forEach(cases::addOperand);
                          }
                        },
                        printer -> {
                          assertEquals(
                              List.of(0, 2),
                              printer.argument(0).typeGroups().stream().map(List::size).toList());
                          for (List<Value> group : printer.argument(0).groups()) {
                            printer.print("case [").printList(group, printer::print).print("] ");
                          }
                        }));
    assertContains(
        "case [] case [%c0_i32, %c1_i32]",
        assertReadsBack(dialect, VALUES + "t.op %0 case [] case [%0, %1]"));
  }

  @Test
  void anotherSlotHasNoGroups() {
    try (Context context =
        Context.with(
            grouped(op -> op.syntax(parser -> parser.part("flag").beginGroup(), printer -> {})))) {
      assertWrongAnswer("a group", () -> context.parseModule("t.op"));
    }
    try (Context context =
        Context.with(
            grouped(op -> op.syntax(parser -> parser.part("flag").groupSizes(), printer -> {})))) {
      assertThrows(NoSuchElementException.class, () -> context.parseModule("t.op"));
    }
  }
}
