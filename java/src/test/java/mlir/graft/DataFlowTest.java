// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.FLAT_SYMBOL_REF_ATTR;
import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import mlir.graft.analysis.Analyses;
import mlir.graft.analysis.DataFlow;
import mlir.graft.analysis.Lattice;
import mlir.graft.analysis.Transfer;
import mlir.graft.internal.Native;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class DataFlowTest {
  private enum Parity {
    EVEN,
    ODD,
    ANY
  }

  private static final Lattice<Parity> PARITY = Lattice.flat(Parity.ANY);

  private static final String LOOP =
      """
      func.func @f(%n: index, %m: index, %x: i32) -> (i32, i32) {
        %one = arith.constant 1 : i32
        %two = arith.constant 2 : i32
        %r:2 = scf.for %i = %n to %m step %n iter_args(%a = %one, %b = %one) -> (i32, i32) {
          %a2 = arith.addi %a, %two : i32
          %b2 = arith.addi %b, %one : i32
          scf.yield %a2, %b2 : i32, i32
        }
        return %r#0, %r#1 : i32, i32
      }
      """;

  private static final String STORES =
      """
      func.func @f(%flag: i1, %x: i32, %a: memref<i32>, %b: memref<i32>) {
        memref.store %x, %a[] : memref<i32>
        scf.if %flag {
          memref.store %x, %b[] : memref<i32>
        }
        %y = memref.load %a[] : memref<i32>
        memref.store %y, %b[] : memref<i32>
        return
      }
      """;

  /** {@code t.op} is a call that consumes its first operand, and makes its first result. */
  private final Context context =
      Context.with(
          oneOp(
              op ->
                  op.attribute("callee", FLAT_SYMBOL_REF_ATTR)
                      .variadicOperand("operands", ANY_TYPE)
                      .variadicResult("results", ANY_TYPE)
                      .implement(
                          Calls.model()
                              .forwardedOperands(call -> Range.between(1, call.operandCount()))
                              .forwardedResults(call -> Range.between(1, call.resultCount())))));

  private final Module module = context.parseModule(LOOP);
  private final Analyses analyses = Analyses.of(module.operation());

  @AfterEach
  void close() {
    context.close();
  }

  private static void parity(Operation op, Transfer<Parity> transfer) {
    if (op.is("arith.constant")) {
      transfer.setOutputs(op.attribute("value").asLong() % 2 == 0 ? Parity.EVEN : Parity.ODD);
    } else if (op.is("arith.addi") && !transfer.inputs().contains(Parity.ANY)) {
      transfer.setOutput(
          0, transfer.input(0) == transfer.fact(op.operand(1)) ? Parity.EVEN : Parity.ODD);
    }
  }

  private static DataFlow.Sparse<Parity> parities(Module module) {
    return DataFlow.sparseForward(Analyses.of(module.operation()), PARITY, DataFlowTest::parity);
  }

  private static <F> List<F> facts(DataFlow.Sparse<F> flow, List<Value> values) {
    return values.stream().map(value -> flow.fact(value).orElseThrow()).toList();
  }

  /** Solves with a transfer that only does this. */
  private void solving(Consumer<Operation> action) {
    DataFlow.sparseForward(analyses, PARITY, (op, transfer) -> action.accept(op));
  }

  @Test
  void factsGoRoundALoop() {
    assertEquals(
        List.of(Parity.ODD, Parity.ANY),
        facts(parities(module), only(module, "scf.for").results()));
  }

  @Test
  void factsGoThroughAForwardedCallAndNotIntoDeadCode() {
    Module calls =
        context.parseModule(
            """
        func.func private @twice(%x: i32) -> i32 {
          %sum = arith.addi %x, %x : i32
          return %sum : i32
        }
        func.func private @unused(%x: i32) {
          return
        }
        func.func @main(%token: i32) -> (i32, i32) {
          %one = arith.constant 1 : i32
          %r:2 = "t.op"(%token, %one) <{callee = @twice}> : (i32, i32) -> (i32, i32)
          return %r#0, %r#1 : i32, i32
        }
        """);
    DataFlow.Sparse<Parity> flow = parities(calls);
    assertEquals(List.of(Parity.ANY, Parity.EVEN), facts(flow, only(calls, "t.op").results()));
    assertEquals(
        Optional.empty(),
        flow.fact(all(calls, "func.func").get(1).region(0).entryBlock().argument(0)));
  }

  @Test
  void demandedBitsGoBackward() {
    Module narrowing =
        context.parseModule(
            """
        func.func @f(%x: i32, %y: i32, %z: i32) -> (i8, i16) {
          %sum = arith.addi %x, %y : i32
          %unused = arith.addi %z, %z : i32
          %byte = arith.trunci %sum : i32 to i8
          %short = arith.trunci %y : i32 to i16
          return %byte, %short : i8, i16
        }
        """);
    Lattice<Integer> bits =
        new Lattice<>() {
          @Override
          public Integer unknown() {
            return Integer.MAX_VALUE;
          }

          @Override
          public Integer unknown(Value value) {
            return value.type().width();
          }

          @Override
          public Integer join(Integer known, Integer added) {
            return Math.max(known, added);
          }
        };
    DataFlow.Sparse<Integer> flow =
        DataFlow.sparseBackward(
            Analyses.of(narrowing.operation()),
            bits,
            (op, transfer) -> {
              if (op.name().startsWith("arith.")) {
                transfer.findInput(0).ifPresentOrElse(transfer::setOutputs, transfer::keepOutputs);
              }
            });
    assertEquals(
        List.of(Optional.of(8), Optional.of(16), Optional.empty()),
        only(narrowing, "func.func").region(0).entryBlock().arguments().stream()
            .map(flow::fact)
            .toList());
  }

  /** The buffers that are written on every path. */
  private static Set<Value> written(Operation op, Set<Value> others) {
    return op.is("memref.store")
        ? Set.copyOf(Stream.concat(others.stream(), Stream.of(op.operand("memref"))).toList())
        : others;
  }

  @Test
  void denseFactsHoldValuesAndGoBothWays() {
    Module stores = context.parseModule(STORES);
    Analyses own = Analyses.of(stores.operation());
    Lattice<Set<Value>> onEveryPath =
        Lattice.of(
            Set.of(),
            (known, added) -> Set.copyOf(known.stream().filter(added::contains).toList()));
    List<Operation> writes = all(stores, "memref.store");
    Value a = writes.get(0).operand("memref");
    Value b = writes.get(1).operand("memref");
    DataFlow.Dense<Set<Value>> past =
        DataFlow.denseForward(own, onEveryPath, DataFlowTest::written);
    assertEquals(Optional.of(Set.of()), past.factBefore(writes.get(0)));
    assertEquals(Optional.of(Set.of(a, b)), past.factAfter(writes.get(1)));
    assertEquals(Optional.of(Set.of(a)), past.factBefore(writes.get(2)));
    assertEquals(a.type(), past.factBefore(writes.get(2)).orElseThrow().iterator().next().type());
    DataFlow.Dense<Set<Value>> future =
        DataFlow.denseBackward(own, onEveryPath, DataFlowTest::written);
    assertEquals(Optional.of(Set.of(a, b)), future.factBefore(writes.get(0)));
    assertEquals(Optional.of(Set.of(b)), future.factAfter(writes.get(0)));
    assertEquals(Optional.of(Set.of()), future.factAfter(writes.get(2)));
  }

  @Test
  void aTransferReadsTheStockAnalyses() {
    Set<Long> steps = new HashSet<>();
    solving(
        op -> {
          assertTrue(analyses.isReachable(op.block().orElseThrow()));
          if (op.is("arith.addi")) {
            long step = analyses.constant(op.operand(1)).orElseThrow().asLong();
            assertEquals(
                Optional.of(IntRange.signed(32, step, step)), analyses.range(op.operand(1)));
            steps.add(step);
          }
        });
    assertEquals(Set.of(1L, 2L), steps);
  }

  @Test
  void aTransferMayOnlyRead() {
    String before = module.print();
    Rewriter rewriter = module.rewriter();
    Builder builder = rewriter.atEnd(module.body());
    List<Consumer<Operation>> changes =
        List.of(
            op -> rewriter.removeAttribute(op, "value"),
            op -> rewriter.erase(op),
            op -> builder.constant(op.result().type(), 0),
            op -> module.runPipeline("cse"),
            op -> module.close(),
            op -> context.close(),
            op -> analyses.close(),
            op -> Analyses.of(op),
            op -> solving(inner -> {}));
    for (Consumer<Operation> change : changes) {
      assertFails(IllegalStateException.class, "may only read", () -> solving(change));
    }
    assertEquals(before, module.print());
    module.runPipeline("cse");
  }

  @Test
  void aTransferEndsWithItsVisit() {
    AtomicReference<Transfer<Parity>> kept = new AtomicReference<>();
    DataFlow.sparseForward(
        analyses,
        PARITY,
        (op, transfer) -> {
          kept.set(transfer);
          assertEquals(op.operandCount(), transfer.inputCount());
          assertThrows(IndexOutOfBoundsException.class, () -> transfer.input(2));
          assertThrows(IndexOutOfBoundsException.class, () -> transfer.setOutput(-1, Parity.ODD));
        });
    assertFails(IllegalStateException.class, "kept past", () -> kept.get().input(0));
  }

  @Test
  void whatACallbackThrowsComesBack() {
    RuntimeException mine = new UnsupportedOperationException("mine");
    assertSame(
        mine,
        assertThrows(
            RuntimeException.class,
            () ->
                solving(
                    op -> {
                      throw mine;
                    })));
    Lattice<Parity> broken =
        Lattice.of(
            Parity.ANY,
            (known, added) -> {
              throw mine;
            });
    assertSame(
        mine,
        assertThrows(
            RuntimeException.class,
            () -> DataFlow.sparseForward(analyses, broken, DataFlowTest::parity)));
    assertWrongAnswer("null", () -> DataFlow.denseForward(analyses, PARITY, (op, fact) -> null));
    module.verify();
  }

  @Test
  void aLatticeThatNeverSettlesIsAnError() {
    assertWrongAnswer(
        "settle",
        () ->
            DataFlow.sparseForward(
                analyses,
                Lattice.of(Long.MAX_VALUE, Math::max),
                (op, transfer) ->
                    transfer.setOutput(0, op.is("arith.addi") ? transfer.input(0) + 1 : 0L)));
  }

  @Test
  void factsAreStaleAfterAChangeOrAPass() {
    DataFlow.Sparse<Parity> flow = parities(module);
    Operation add = all(module, "arith.addi").get(0);
    module.rewriter().setOperand(add, 1, add.operand(0));
    assertRefused(MlirException.Code.STALE, "", () -> flow.fact(add.result()));
    try (Context plain = Context.with()) {
      Module other = plain.parseModule(LOOP);
      DataFlow.Sparse<Parity> before = parities(other);
      other.runPipeline("canonicalize");
      assertRefused(
          MlirException.Code.STALE, "", () -> before.fact(only(other, "scf.for").result(0)));
    }
  }

  @Test
  void whatIsNotClosedIsFreedWithItsModuleOrPass() {
    Pass forgetful =
        Pass.builder("data-flow-forgetful", "Closes nothing")
            .build(
                (root, rewriter, options, verdict) ->
                    DataFlow.sparseForward(Analyses.of(root), PARITY, DataFlowTest::parity));
    try (Context other = Context.with(forgetful)) {
      Module own = other.parseModule(LOOP);
      long models = Native.countLiveModels();
      own.runPipeline("data-flow-forgetful");
      assertEquals(models, Native.countLiveModels());
      DataFlow.Sparse<Parity> flow = parities(own);
      assertEquals(models + 1, Native.countLiveModels());
      own.close();
      assertEquals(models, Native.countLiveModels());
      flow.close();
    }
  }

  @Test
  void deepIrIsSolvedOnTheLargeStack() {
    Module deep =
        context.parseModule(
            "func.func @f() {"
                + "scf.execute_region {".repeat(200)
                + "%one = arith.constant 1 : i32 %two = arith.addi %one, %one : i32 "
                + "scf.yield }".repeat(200)
                + "return }");
    Analyses own = Analyses.of(deep.operation());
    DataFlow.Sparse<Optional<Attribute>> flow =
        DataFlow.sparseForward(
            own,
            Lattice.flat(Optional.empty()),
            (op, transfer) -> transfer.setOutput(0, own.constant(op.result())));
    assertEquals(
        2, flow.fact(only(deep, "arith.addi").result()).orElseThrow().orElseThrow().asLong());
  }

  @Test
  void anOpIsEvaluatedWithoutAChange() {
    String before = module.print();
    Operation add = all(module, "arith.addi").get(0);
    Function<Integer, Attribute> number = value -> Attribute.ofInteger(add.result().type(), value);
    assertEquals(
        List.of(new Folded.Constant(number.apply(7))),
        add.evaluate(List.of(Optional.of(number.apply(3)), Optional.of(number.apply(4)))));
    assertEquals(
        List.of(new Folded.Forwarded(add.operand(0))),
        add.evaluate(List.of(Optional.empty(), Optional.of(number.apply(0)))));
    assertEquals(List.of(), add.evaluate(List.of(Optional.empty(), Optional.empty())));
    assertThrows(MlirException.class, () -> add.evaluate(List.of()));
    assertEquals(before, module.print());
    Builder builder = module.rewriter().before(add);
    assertEquals(
        Optional.of(number.apply(7)),
        builder.constantLike(add.result(), number.apply(7)).orElseThrow().constant());
    assertEquals(Optional.empty(), builder.constantLike(add.result(), Attribute.unit(context)));
  }
}
