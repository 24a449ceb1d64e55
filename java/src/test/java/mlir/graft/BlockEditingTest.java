// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.stockOpt;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class BlockEditingTest {
  private final Context context = Context.with();
  private final Module module =
      context.parseModule(
          """
          func.func @f(%x: i32, %y: i32) -> i32 {
            %sum = arith.addi %x, %x : i32
            cf.br ^square(%sum : i32)
          ^square(%z: i32):
            %square = arith.muli %z, %z : i32
            return %square : i32
          ^dead(%w: i32):
            %less = arith.subi %w, %y : i32
            return %less : i32
          }
          """);
  private final Rewriter rewriter = module.rewriter();
  private final List<Block> blocks = only(module, "func.func").region(0).blocks();

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void mergingAndErasingGiveWhatCanonicalizeGives(@TempDir Path folder) throws Exception {
    String expected = stockOpt(folder, module.print(), "--canonicalize");
    Value argument = blocks.get(1).argument(0);
    Operation less = only(module, "arith.subi");
    Operation square = only(module, "arith.muli");
    rewriter.erase(only(module, "cf.br"));
    rewriter.mergeBlocks(blocks.get(1), blocks.get(0), only(module, "arith.addi").results());
    rewriter.eraseBlock(blocks.get(2));
    assertEquals(expected, module.print().strip());
    assertEquals(blocks.get(0), square.block().orElseThrow());
    for (Executable use :
        List.<Executable>of(
            argument::type, less::name, blocks.get(1)::parent, blocks.get(2)::parent)) {
      assertFails(IllegalStateException.class, "erased", use);
    }
  }

  @Test
  void mergingUndoesASplit() {
    String before = module.print();
    Block tail = rewriter.splitBlock(only(module, "arith.muli").next().orElseThrow());
    Operation branch = rewriter.atEnd(blocks.get(1)).op("cf.br").successor(tail).build();
    module.verify();
    assertEquals(List.of(blocks.get(1)), tail.predecessors());
    rewriter.erase(branch);
    rewriter.mergeBlocks(tail, blocks.get(1), List.of());
    assertEquals(before, module.print());
  }

  @Test
  void aBlockThatWasSplitCanBeErased() {
    Block tail = rewriter.splitBlock(only(module, "arith.subi").next().orElseThrow());
    Builder there = rewriter.atEnd(tail);
    Type i32 = Type.integer(context, 32);
    rewriter.eraseBlock(tail);
    rewriter.eraseBlock(blocks.get(2));
    assertFails(IllegalStateException.class, "erased", () -> there.constant(i32, 1));
    rewriter.atStart(blocks.get(0)).constant(i32, 1);
    module.verify();
  }

  @Test
  void aBranchGetsAnotherSuccessor() {
    rewriter.setSuccessor(only(module, "cf.br"), 0, blocks.get(2));
    assertEquals(List.of(), blocks.get(1).predecessors());
    assertEquals(List.of(blocks.get(0)), blocks.get(2).predecessors());
    module.verify();
  }

  @Test
  void onlyTheChosenUsesAreReplaced() {
    Block entry = blocks.get(0);
    rewriter.replaceSomeUses(entry.argument(0), entry.argument(1), use -> use.index() == 1);
    assertEquals(entry.arguments(), only(module, "arith.addi").operands());
  }

  @Test
  void aPredicateThatErasesAUserChangesNoUse() {
    Operation add = only(module, "arith.addi");
    Value y = blocks.get(0).argument(1);
    AtomicInteger asked = new AtomicInteger();
    assertFails(
        IllegalStateException.class,
        "erased",
        () ->
            rewriter.replaceSomeUses(
                add.operand(0),
                y,
                use -> {
                  if (asked.getAndIncrement() == 0) {
                    rewriter.replace(add, y);
                  }
                  return true;
                }));
    module.verify();
  }

  @Test
  void aRefusedEditChangesNothing() {
    String before = module.print();
    Operation branch = only(module, "cf.br");
    Value x = blocks.get(0).argument(0);
    assertThrows(MlirException.class, () -> rewriter.eraseBlock(blocks.get(1)));
    assertThrows(
        MlirException.class, () -> rewriter.mergeBlocks(blocks.get(1), blocks.get(0), List.of(x)));
    assertThrows(
        MlirException.class, () -> rewriter.mergeBlocks(blocks.get(2), blocks.get(0), List.of()));
    assertThrows(
        MlirException.class, () -> rewriter.mergeBlocks(blocks.get(2), blocks.get(2), List.of(x)));
    assertThrows(MlirException.class, () -> rewriter.setSuccessor(branch, 0, blocks.get(0)));
    assertThrows(MlirException.class, () -> rewriter.setSuccessor(branch, 0, module.body()));
    assertThrows(
        IndexOutOfBoundsException.class, () -> rewriter.setSuccessor(branch, 1, blocks.get(2)));
    assertThrows(IllegalArgumentException.class, () -> rewriter.splitBlock(module.operation()));
    assertThrows(
        IllegalArgumentException.class, () -> rewriter.eraseBlock(context.newModule().body()));
    assertEquals(before, module.print());
    assertEquals(1, blocks.get(2).arguments().size());
  }
}
