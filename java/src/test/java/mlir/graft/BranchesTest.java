// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.I1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.function.ToIntFunction;
import org.junit.jupiter.api.Test;

class BranchesTest {
  /** Its first successor gets a value of the op's own making, and then {@code onTrue}. */
  private static final Branches.Model MODEL =
      Branches.model()
          .successorOperands(
              (op, successor) -> successor == 0 ? Selection.part("onTrue") : Selection.segment(2),
              (op, successor) -> 1 - successor)
          .takenSuccessor(
              (op, constants) ->
                  constants
                      .get("cond")
                      .map(cond -> OptionalInt.of(cond.asBool() ? 0 : 1))
                      .orElse(OptionalInt.empty()));

  private static final String PROGRAM =
      """
      func.func @f() -> i32 {
        %false = arith.constant false
        %one = arith.constant 1 : i32
        %two = arith.constant 2 : i32
        "t.op"(%false, %one, %two)[^a, ^b] <{operandSegmentSizes = array<i32: 1, 1, 1>}>
            : (i1, i32, i32) -> ()
      ^a(%made: i8, %x: i32):
        cf.br ^b(%x : i32)
      ^b(%y: i32):
        return %y : i32
      }
      """;

  private static Context contextWith(OpModel model) {
    return Context.with(
        oneOp(
            op ->
                op.operand("cond", I1)
                    .variadicOperand("onTrue", ANY_TYPE)
                    .variadicOperand("onFalse", ANY_TYPE)
                    .successor("a")
                    .successor("b")
                    .traits(Trait.TERMINATOR, Trait.ATTR_SIZED_OPERAND_SEGMENTS)
                    .implement(model)));
  }

  @Test
  void aConstantFollowsTheBranchThatIsTaken() {
    try (Context context = contextWith(MODEL);
        Module module = context.parseModule(PROGRAM)) {
      Operation op = only(module, "t.op");
      assertEquals(
          List.of(Optional.empty(), Optional.of(op.operand(1))), Branches.successorOperands(op, 0));
      module.runPipeline("sccp");
      assertEquals(OptionalLong.of(2), only(module, "func.return").operand(0).constantInt());
      assertUnsupported(() -> Branches.successorOperands(module.operation(), 0));
    }
  }

  @Test
  void passedTypesAreVerified() {
    String unequal =
        PROGRAM.replace("2 : i32", "2 : i8").replace("(i1, i32, i32)", "(i1, i32, i8)");
    try (Context strict = contextWith(MODEL);
        Context loose =
            contextWith(
                MODEL.compatibleIf(
                    (op, operand, argument) -> operand.width() < argument.width()))) {
      assertInvalid("type mismatch for bb argument", () -> strict.parseModule(unequal));
      loose.parseModule(unequal);
    }
  }

  @Test
  void aSelectionOutsideTheOpIsRefused() {
    try (Context context =
        contextWith(
            Branches.model().successorOperands((op, successor) -> Selection.of(new Range(2, 5))))) {
      assertFails(MlirException.class, "t.op", () -> context.parseModule(PROGRAM));
    }
  }

  @Test
  void passesSeeOnlyAModelThatSaysWhatEachSuccessorGets() {
    String program =
        """
        func.func @f(%c: i1, %x: i32, %y: i32) -> i32 {
          "t.op"(%c)[^a, ^b] <{operandSegmentSizes = array<i32: 1, 0, 0>}> : (i1) -> ()
        ^a:
          return %x : i32
        ^b:
          return %y : i32
        }
        """;
    ToIntFunction<OpModel> returns =
        model -> {
          try (Context context = contextWith(model)) {
            Module module = context.parseModule(program);
            module.runPipeline("canonicalize{region-simplify=aggressive}");
            return all(module, "func.return").size();
          }
        };
    assertEquals(2, returns.applyAsInt(Branches.model()));
    assertEquals(
        1,
        returns.applyAsInt(
            Branches.model()
                .successorOperands((op, successor) -> Selection.segment(1 + successor))));
  }
}
