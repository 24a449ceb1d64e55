// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class CloneTest {
  private static final String PROGRAM =
      """
      func.func @f(%n: index, %x: i32, %y: i32) -> i32 {
        %r = scf.for %i = %n to %n step %n iter_args(%acc = %x) -> i32 {
          %sum = arith.addi %acc, %x : i32
          scf.yield %sum : i32
        }
        %unused = arith.muli %x, %x : i32
        return %r : i32
      }
      """;

  private final Context context = Context.with();
  private final Module module = context.parseModule(PROGRAM);
  private final Rewriter rewriter = module.rewriter();
  private final Operation function = only(module, "func.func");
  private final Operation loop = only(module, "scf.for");
  private final Operation add = only(module, "arith.addi");
  private final Value x = function.region(0).entryBlock().argument(1);
  private final Value y = function.region(0).entryBlock().argument(2);

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void aCopyReadsAndFillsItsMapping() {
    Mapping mapping = new Mapping().set(x, y);
    Operation copy = rewriter.after(loop).cloneOp(loop, mapping);
    Block body = loop.region(0).entryBlock();
    assertEquals(copy, mapping.get(loop));
    assertEquals(copy.result(), mapping.get(loop.result()));
    assertEquals(copy.region(0).entryBlock(), mapping.get(body));
    assertEquals(List.of(mapping.get(body.argument(1)), y), mapping.get(add).operands());
    assertEquals(Optional.empty(), mapping.find(y));
    assertThrows(NoSuchElementException.class, () -> mapping.get(function));
    module.verify();
  }

  @Test
  void oneMappingCopiesAnOpTwice() {
    Mapping mapping = new Mapping();
    Operation first = rewriter.before(loop).cloneOp(loop, mapping);
    Operation second = rewriter.before(loop).cloneOp(loop, mapping.set(x, first.result()));
    assertEquals(second, mapping.get(add).parent().orElseThrow());
    assertEquals(first.result(), mapping.get(add).operand(1));
    module.verify();
  }

  @Test
  void aRegionLosesTheArgumentsThatAreMapped() {
    Operation other =
        rewriter.before(loop).op("scf.execute_region").results(x.type()).emptyRegion().build();
    Block body = loop.region(0).entryBlock();
    Mapping mapping = new Mapping().set(body.argument(0), loop.operand(0)).set(body.argument(1), y);
    rewriter.cloneRegion(loop.region(0), other.region(0), mapping);
    assertEquals(List.of(y, x), mapping.get(add).operands());
    assertEquals(List.of(), other.region(0).entryBlock().arguments());
    module.verify();
    assertThrows(MlirException.class, () -> rewriter.before(loop).cloneOp(loop, mapping));
    assertThrows(
        MlirException.class,
        () -> rewriter.cloneRegion(function.region(0), loop.region(0), new Mapping()));
  }

  @Test
  void aCopyInAnotherModuleOutlivesTheOriginal() {
    String text = module.print();
    Module other = context.newModule();
    other.rewriter().atEnd(other.body()).cloneOp(function);
    module.close();
    assertEquals(text, other.print());
  }

  @Test
  void anOpMovesToAnotherModule() {
    String text = module.print();
    Module other = context.newModule();
    Operation moved =
        other.rewriter().takeOp(rewriter, function, other.rewriter().atEnd(other.body()));
    assertEquals(List.of(moved), other.body().operations());
    assertEquals(List.of(), module.body().operations());
    assertFails(IllegalStateException.class, "erased", add::name);
    module.close();
    assertEquals(text, other.print());
  }

  @Test
  void noOpUsesAValueOfAnotherModule() {
    Module other = context.parseModule(PROGRAM);
    String before = other.print();
    Operation there = only(other, "scf.for");
    Builder place = other.rewriter().before(there);
    Operation unused = only(module, "arith.muli");
    assertThrows(MlirException.class, () -> place.cloneOp(unused));
    assertThrows(MlirException.class, () -> other.rewriter().takeOp(rewriter, unused, place));
    assertThrows(
        MlirException.class,
        () -> other.rewriter().cloneRegion(loop.region(0), there.region(0), new Mapping()));
    assertThrows(
        IllegalArgumentException.class, () -> place.cloneOp(unused, new Mapping().set(x, y)));
    assertThrows(
        IllegalArgumentException.class,
        () -> other.rewriter().takeOp(other.rewriter(), unused, place));
    assertEquals(before, other.print());
    Operation moved =
        other.rewriter().takeOp(rewriter, unused, place, new Mapping().set(x, there.operand(3)));
    assertEquals(there.operand(3), moved.operand(0));
    other.verify();
  }

  @Test
  void anotherContextIsRefused() {
    try (Context foreign = Context.with()) {
      Module other = foreign.newModule();
      Builder place = other.rewriter().atEnd(other.body());
      assertFails(IllegalArgumentException.class, "another context", () -> place.cloneOp(function));
      assertFails(
          IllegalArgumentException.class,
          "another context",
          () -> other.rewriter().takeOp(rewriter, function, place));
      assertFails(
          IllegalArgumentException.class,
          "another context",
          () ->
              other
                  .rewriter()
                  .cloneRegion(function.region(0), other.body().region(), new Mapping()));
    }
  }

  @Test
  void aMappingFromBeforeAPassIsRefusedAndNotIgnored() {
    Mapping mapping = new Mapping().set(x, y);
    module.runPipeline("symbol-dce");
    String before = module.print();
    Operation square = only(module, "arith.muli");
    Builder place = rewriter.after(square);
    assertFails(IllegalStateException.class, "new Mapping", () -> place.cloneOp(square, mapping));
    assertFails(IllegalStateException.class, "new Mapping", () -> mapping.find(square.operand(0)));
    assertEquals(before, module.print());
  }

  @Test
  void aMappingFromOutsideACallbackIsRefusedAndNotIgnored() {
    Mapping mapping = new Mapping().set(x, y);
    Pass copying =
        Pass.builder("copy-square", "")
            .build(
                (root, lent, options, verdict) -> {
                  Operation square = root.findAll("arith.muli").get(0);
                  lent.after(square).cloneOp(square, mapping);
                });
    Pipeline pipeline = Pipeline.builder().add(copying).build();
    assertFails(IllegalStateException.class, "new Mapping", () -> pipeline.run(module));
  }

  @Test
  void aMappingThatOnlyRecordsOutlastsAPass() {
    Mapping mapping = new Mapping();
    Module other = context.newModule();
    other.rewriter().atEnd(other.body()).cloneOp(function, mapping);
    module.runPipeline("symbol-dce");
    Operation again = only(module, "func.func");
    Operation copy = other.rewriter().atEnd(other.body()).cloneOp(again, mapping);
    assertEquals(copy, mapping.get(again));
  }

  @Test
  void aMappingNeverLeadsToWhatIsGone() {
    Value doomed = rewriter.before(loop).constant(x.type(), 1);
    Mapping mapping = new Mapping().set(x, doomed).set(doomed, y);
    rewriter.erase(doomed.owner());
    assertFails(
        IllegalStateException.class, "erased", () -> rewriter.before(loop).cloneOp(loop, mapping));
    // The allocator soon gives out the erased op's address again.
    for (int i = 0; i < 64; i++) {
      assertEquals(Optional.empty(), mapping.find(rewriter.before(loop).constant(x.type(), 1)));
    }
  }
}
