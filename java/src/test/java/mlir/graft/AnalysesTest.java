// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicReference;
import mlir.graft.analysis.Access;
import mlir.graft.analysis.Aliasing;
import mlir.graft.analysis.Analyses;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class AnalysesTest {
  private static final String PROGRAM =
      """
      func.func @f(%flag: i1, %x: i8) -> i32 {
        %wide = arith.extui %x : i8 to i32
        cf.cond_br %flag, ^left, ^right
      ^left:
        %sum = arith.addi %wide, %wide : i32
        %product = arith.muli %sum, %sum : i32
        cf.br ^end(%product : i32)
      ^right:
        cf.br ^end(%wide : i32)
      ^end(%r: i32):
        return %r : i32
      }
      """;

  private final Context context = Context.with();
  private final Module module = context.parseModule(PROGRAM);
  private final Analyses analyses = Analyses.of(module.operation());
  private final List<Block> blocks = only(module, "func.func").region(0).blocks();
  private final Operation widen = only(module, "arith.extui");
  private final Operation add = only(module, "arith.addi");
  private final Operation multiply = only(module, "arith.muli");

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void dominance() {
    Operation end = only(module, "func.return");
    assertTrue(analyses.dominates(widen, end));
    assertFalse(analyses.dominates(add, end));
    assertTrue(analyses.postDominates(end, add));
    assertFalse(analyses.postDominates(add, widen));
    assertTrue(analyses.blockDominates(blocks.get(0), blocks.get(1)));
    assertFalse(analyses.blockPostDominates(blocks.get(1), blocks.get(0)));
    assertTrue(analyses.valueDominates(add.result(), multiply));
    assertFalse(analyses.valueDominates(add.result(), add));
    assertEquals(Optional.of(blocks.get(0)), analyses.immediateDominator(blocks.get(3)));
    assertEquals(Optional.empty(), analyses.immediateDominator(blocks.get(0)));
    assertEquals(Optional.of(blocks.get(3)), analyses.immediatePostDominator(blocks.get(0)));
  }

  @Test
  void livenessAndSlices() {
    assertEquals(widen.results(), analyses.liveIn(blocks.get(1)));
    assertEquals(widen.results(), analyses.liveOut(blocks.get(0)));
    assertEquals(List.of(), analyses.liveOut(blocks.get(1)));
    assertTrue(analyses.isDeadAfter(widen.result(), add));
    assertFalse(analyses.isDeadAfter(add.result(), add));
    assertEquals(List.of(widen, add), analyses.backwardSlice(multiply));
    assertEquals(List.of(multiply, multiply.next().orElseThrow()), analyses.forwardSlice(add));
  }

  @Test
  void livenessLeavesOutWhatIsDefinedOutsideTheRoot() {
    Module nested =
        context.parseModule(
            """
            func.func @f(%x: i32) {
              scf.execute_region {
                %y = arith.addi %x, %x : i32
                scf.yield
              }
              return
            }
            """);
    Operation inner = only(nested, "scf.execute_region");
    Block body = inner.region(0).entryBlock();
    List<Value> outer = List.of(only(nested, "arith.addi").operand(0));
    assertEquals(outer, Analyses.of(nested.operation()).liveIn(body));
    assertEquals(List.of(), Analyses.of(inner).liveIn(body));
    assertEquals(outer, inner.capturedValues());
  }

  @Test
  void aliases() {
    Module buffers =
        context.parseModule(
            """
        func.func @f(%x: i32, %p: memref<4xi32>, %q: memref<4xi32>, %i: index) {
          %a = memref.alloc() : memref<4xi32>
          %b = memref.alloc() : memref<4xi32>
          %view = memref.cast %a : memref<4xi32> to memref<?xi32>
          memref.store %x, %view[%i] : memref<?xi32>
          return
        }
        """);
    Analyses memory = Analyses.of(buffers.operation());
    Value a = all(buffers, "memref.alloc").get(0).result();
    Value b = all(buffers, "memref.alloc").get(1).result();
    Operation store = only(buffers, "memref.store");
    assertEquals(Aliasing.NO_ALIAS, memory.alias(a, b));
    assertEquals(Aliasing.MUST_ALIAS, memory.alias(a, store.operand(1)));
    assertEquals(Aliasing.MAY_ALIAS, memory.alias(a.block().argument(1), a.block().argument(2)));
    assertEquals(new Access(false, true), memory.access(store, a));
    assertEquals(new Access(false, false), memory.access(store, b));
  }

  @Test
  void theCallGraph() {
    Module calls =
        context.parseModule(
            """
        func.func @main() {
          call @even() : () -> ()
          return
        }
        func.func private @even() {
          call @odd() : () -> ()
          return
        }
        func.func private @odd() {
          call @even() : () -> ()
          return
        }
        """);
    Analyses graph = Analyses.of(calls.operation());
    List<Operation> functions = all(calls, "func.func");
    List<Operation> sites = all(calls, "func.call");
    assertEquals(
        List.of(Set.of(functions.get(1), functions.get(2)), Set.of(functions.get(0))),
        graph.callables().stream().map(Set::copyOf).toList());
    assertEquals(Optional.of(functions.get(2)), graph.callee(sites.get(1)));
    assertEquals(List.of(sites.get(0)), graph.callsIn(functions.get(0)));
    assertEquals(Set.of(sites.get(0), sites.get(2)), Set.copyOf(graph.callsTo(functions.get(1))));
    assertEquals(
        List.of(true, false, false), functions.stream().map(graph::hasUnknownCallers).toList());
    assertEquals(List.of(false, true, true), functions.stream().map(graph::isRecursive).toList());
    assertUnsupported(() -> graph.callee(functions.get(0)));
  }

  @Test
  void stockDataFlowFollowsChanges() {
    Rewriter rewriter = module.rewriter();
    Value result = blocks.get(3).argument(0);
    assertEquals(
        BigInteger.valueOf(510), analyses.range(add.result()).orElseThrow().unsignedMaximum());
    assertEquals(Optional.empty(), analyses.constant(result));
    assertTrue(analyses.isReachable(blocks.get(2)));
    for (Value argument : blocks.get(0).arguments()) {
      rewriter.replaceAllUses(argument, rewriter.before(widen).constant(argument.type(), 1));
    }
    assertEquals(4, analyses.constant(result).orElseThrow().asLong());
    assertFalse(analyses.isReachable(blocks.get(2)));
  }

  @Test
  void theyFollowPassesAndRefuseInvalidIr() {
    assertFalse(analyses.dominates(add, only(module, "func.return")));
    module.rewriter().setSuccessor(only(module, "cf.cond_br"), 1, blocks.get(1));
    assertTrue(analyses.dominates(add, only(module, "func.return")));
    module.runPipeline("canonicalize");
    Operation end = only(module, "func.return");
    assertEquals(3, analyses.backwardSlice(end).size());
    assertEquals(List.of(), analyses.liveIn(end.block().orElseThrow()));
    module.rewriter().splitBlock(end);
    assertInvalid("", () -> analyses.dominates(end, end));
  }

  @Test
  void aPassAsksWhileItRewritesAndCannotKeepThem() {
    AtomicReference<Analyses> kept = new AtomicReference<>();
    Pass hoist =
        Pass.builder("analyses-hoist", "Hoists all that can be hoisted")
            .build(
                (function, rewriter, options, verdict) -> {
                  Analyses own = Analyses.of(function);
                  kept.set(own);
                  Operation branch = function.findAll("cf.cond_br").get(0);
                  function.walk(
                      op -> {
                        if (op.name().startsWith("arith.")
                            && op.operands().stream()
                                .allMatch(value -> own.valueDominates(value, branch))) {
                          rewriter.moveOp(op, rewriter.before(branch));
                        }
                      });
                  own.preserve();
                });
    try (Context other = Context.with(hoist)) {
      Module two = other.parseModule(PROGRAM + PROGRAM.replace("@f", "@g"));
      two.runPipeline("func.func(analyses-hoist,cse)");
      for (Operation function : all(two, "func.func")) {
        assertEquals(4, function.region(0).entryBlock().operations().size());
      }
      assertFails(IllegalStateException.class, "kept past", kept.get()::callables);
      kept.get().close();
    }
  }

  @Test
  void theyRefuseOtherIrAndOtherThreads() {
    Operation function = only(module, "func.func");
    Analyses inner = Analyses.of(function);
    assertEquals(function, inner.root());
    assertRefused(MlirException.Code.INVALID_ARGUMENT, "", () -> inner.liveIn(module.body()));
    assertThrows(IllegalArgumentException.class, () -> inner.liveIn(module.copy().body()));
    assertInstanceOf(
        IllegalStateException.class,
        assertThrows(
                CompletionException.class, () -> CompletableFuture.runAsync(inner::close).join())
            .getCause());
    module.runPipeline("cse");
    assertFails(IllegalStateException.class, "passes have run", inner::callables);
    module.close();
    assertFails(IllegalStateException.class, "module is closed", analyses::callables);
  }
}
