// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import mlir.graft.reflect.DialectDescription;
import mlir.graft.reflect.OpDescription;
import mlir.graft.reflect.PartDescription;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Stock ops are built, read and changed by the names in their {@code .td} files. */
class StockPartsTest {
  private final Context context = Context.with();
  private final Module module =
      context.parseModule("%0 = arith.constant 4 : index %1 = arith.constant 5 : index");
  private final Rewriter rewriter = module.rewriter();
  private final Builder builder = rewriter.atEnd(module.body());
  private final Value four = module.body().operations().get(0).result("result");
  private final Value five = module.body().operations().get(1).result("result");
  private final Type matrix = context.parseType("memref<?x?xi8>");

  @BeforeEach
  void load() {
    List.of("cf", "func", "memref", "scf").forEach(context::loadDialect);
  }

  @AfterEach
  void close() {
    context.close();
  }

  private Operation allocate() {
    return builder
        .op("memref.alloc")
        .operands("dynamicSizes", List.of(four, five))
        .result("memref", matrix)
        .build();
  }

  @Test
  void partsComeInAnyOrderAndResultsAreInferred() {
    Operation difference =
        builder.op("arith.subi").operand("rhs", four).operand("lhs", five).build();
    module.verify();
    assertEquals(List.of(five, four), difference.operands());
    assertEquals(four, difference.operand("rhs"));
    assertEquals(List.of(five), difference.declaredOperands(0));
    assertEquals(four.type(), difference.result("result").type());
  }

  @Test
  void segmentSizesAreFilledInAndFollowAChange() {
    Operation alloc = allocate();
    module.verify();
    assertEquals(List.of(2L, 0L), alloc.attribute("operandSegmentSizes").asLongs());
    assertEquals(List.of(), alloc.operands("symbolOperands"));
    assertEquals(Optional.empty(), alloc.declaredAttribute(0));

    rewriter.setOperands(alloc, "dynamicSizes", List.of(five));
    rewriter.setType(alloc.result(), context.parseType("memref<?xi8>"));
    module.verify();
    assertEquals(List.of(five), alloc.operands("dynamicSizes"));
    assertEquals(List.of(1L, 0L), alloc.attribute("operandSegmentSizes").asLongs());
  }

  @Test
  void regionsSuccessorsAndGroupsHaveNames() {
    Module parsed =
        context.parseModule(
            """
        func.func @f(%flag: i32, %c: i1) {
          scf.if %c {
          }
          cf.switch %flag : i32, [default: ^a, 1: ^b(%flag, %c : i32, i1), 2: ^a]
        ^a:
          return
        ^b(%x: i32, %y: i1):
          return
        }
        """);
    Operation condition = only(parsed, "scf.if");
    assertEquals(condition.region(1), condition.region("elseRegion"));
    Operation jump = only(parsed, "cf.switch");
    List<List<Value>> groups =
        List.of(List.of(jump.operand("flag"), condition.operand("condition")), List.of());
    assertEquals(groups, jump.groups("caseOperands"));
    assertEquals(jump.successors().subList(1, 3), jump.successors("caseDestinations"));

    String before = parsed.toString();
    OpBuilder copy =
        parsed
            .rewriter()
            .before(jump)
            .op("cf.switch")
            .groups("caseOperands", groups)
            .operand("flag", jump.operand("flag"))
            .attribute("case_values", jump.attribute("case_values"));
    jump.successors().forEach(copy::successor);
    copy.build();
    parsed.rewriter().erase(jump);
    assertEquals(before, parsed.toString());
  }

  @Test
  void aModelAttachedToAStockOpSelectsByName() {
    context.loadDialect("tensor");
    context.apply(
        Extension.builder()
            .op(
                "tensor.pad",
                op -> op.implement(DestinationStyle.model(pad -> Selection.part("source"))))
            .build());
    Module parsed =
        context.parseModule(
            """
        func.func @f(%t: tensor<?xi8>, %n: index, %x: i8) {
          %padded = tensor.pad %t low[%n] high[%n] {
          ^bb0(%i: index):
            tensor.yield %x : i8
          } : tensor<?xi8> to tensor<?xi8>
          return
        }
        """);
    assertEquals(new Range(0, 1), DestinationStyle.destinations(only(parsed, "tensor.pad")));
  }

  @Test
  void aWrongNameOrCountIsRefusedAndChangesNothing() {
    Operation sum = builder.op("arith.addi").operands(four, five).build();
    String before = module.toString();
    assertRefused(MlirException.Code.NOT_FOUND, "[lhs, rhs]", () -> sum.operand("left"));
    assertRefused(
        MlirException.Code.NOT_FOUND,
        "[lhs, rhs]",
        () -> builder.op("arith.addi").operand("left", four).build());
    assertFails(
        MlirException.class,
        "'rhs' was given 0 times",
        () -> builder.op("arith.addi").operand("lhs", four).build());
    assertFails(
        MlirException.class,
        "both named and unnamed",
        () -> builder.op("arith.addi").operand("lhs", four).operands(five).build());
    assertFails(MlirException.class, "has no groups", () -> sum.groups("lhs"));
    assertFails(
        MlirException.class,
        "cannot have 2 values",
        () -> rewriter.setOperands(sum, "lhs", List.of(four, five)));
    assertEquals(before, module.toString());
  }

  @Test
  void sizesThatDoNotFitGiveNoValues() {
    Operation alloc = allocate();
    for (int[] sizes : new int[][] {{3, 0}, {-1, 3}, {Integer.MAX_VALUE, Integer.MAX_VALUE}}) {
      rewriter.setAttribute(alloc, "operandSegmentSizes", Attribute.ofInts(context, sizes));
      assertInvalid("do not fit", () -> alloc.operands("symbolOperands"));
      assertInvalid("do not fit", () -> rewriter.setOperands(alloc, "dynamicSizes", List.of()));
    }
  }

  @Test
  void anOpThatNothingDescribesHasNoNames() {
    context.allowUnregisteredDialects(true);
    Operation unknown = builder.op("x.y").operands(four).build();
    assertUnsupported(() -> unknown.operand("lhs"));
    assertUnsupported(() -> rewriter.setOperands(unknown, "lhs", List.of()));
  }

  /** Each op gets one value for each declared operand and result, which suits few of them. */
  @Test
  void everyStockOpIsBuiltByNameOrRefused() {
    int built = 0;
    for (String name : DialectDescription.stockNames()) {
      // MLIR's own list of all dialects leaves a few out.
      if (!context.tryLoadDialect(name)) {
        continue;
      }
      for (OpDescription declared : DialectDescription.ofStock(name).ops()) {
        OpBuilder next = builder.op(declared.name()).results();
        for (PartDescription part : declared.operands()) {
          if (part.groupSizes().isPresent()) {
            next.groups(part.name(), List.of(List.of(four)));
          } else {
            next.operand(part.name(), four);
          }
        }
        declared.results().forEach(part -> next.result(part.name(), matrix));
        Operation op;
        try {
          op = next.build();
        } catch (MlirException refusal) {
          assertContains(declared.name(), refusal.getMessage());
          continue;
        }
        declared
            .operands()
            .forEach(part -> assertEquals(List.of(four), op.operands(part.name()), declared::name));
        declared
            .results()
            .forEach(part -> assertEquals(matrix, op.result(part.name()).type(), declared::name));
        rewriter.erase(op);
        built++;
      }
    }
    assertTrue(built > 2500, "only " + built + " ops were built");
  }
}
