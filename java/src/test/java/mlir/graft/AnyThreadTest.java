// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static mlir.graft.Waiting.*;
import static org.junit.jupiter.api.Assertions.*;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Types, attributes and locations are printed and compared on any thread. */
class AnyThreadTest {
  private final AtomicReference<Consumer<Printer>> printing =
      new AtomicReference<>(printer -> printer.print('<').print(7).print('>'));
  private final Context context =
      Context.with(
          Dialect.builder("t")
              .type(
                  "hand",
                  type -> type.syntax(parser -> {}, printer -> printing.get().accept(printer)))
              .build());
  private final Type hand = Type.of(context, "t.hand");
  private final List<Object> things =
      List.of(
          hand,
          context.parseType("tensor<2x?xf32>"),
          context.parseAttribute("[#arith.fastmath<fast>, 1]"),
          Location.of(context, "a.b", 1, 2),
          Location.unknown(context));
  private final String text =
      "[!t.hand<7>, tensor<2x?xf32>, [#arith.fastmath<fast>, 1], a.b:1:2, loc(unknown)]";

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void whoeverHoldsTheContext() throws Exception {
    assertEquals(text, elsewhere(things::toString));
    Type same = context.parseType("tensor<2x?xf32>");
    assertTrue(elsewhere(() -> new HashSet<>(things).contains(same)));
    elsewhere(
        () -> assertFails(IllegalStateException.class, "belongs to the thread", same::asShaped));
    context.release();
    assertEquals(text, things.toString());
    context.close();
    elsewhere(() -> assertFails(IllegalStateException.class, "closed", things::toString));
  }

  @Test
  void whileAPassRunsAndInIt() {
    Set<String> seen = ConcurrentHashMap.newKeySet();
    context.load(
        Pass.builder("log-types", "")
            .build(
                (op, rewriter, options, verdict) -> {
                  seen.add(things.toString());
                  seen.add(assertDoesNotThrow(() -> elsewhere(things::toString)));
                }));
    context.parseModule("module {} module {}").runPipeline("log-types,builtin.module(log-types)");
    assertEquals(Set.of(text), seen);
  }

  @Test
  void whileDialectsLoadAndTheContextCloses() throws Exception {
    CountDownLatch started = new CountDownLatch(1);
    Future<?> logger =
        start(
            () ->
                assertFails(
                    IllegalStateException.class,
                    "closed",
                    () -> {
                      for (int i = 0; i < Integer.MAX_VALUE; i++) {
                        assertEquals(text, things.toString());
                        started.countDown();
                      }
                    }));
    await(started);
    List.of("linalg", "spirv", "tosa", "gpu", "omp", "acc", "emitc").forEach(context::loadDialect);
    context.close();
    logger.get();
  }

  @Test
  void aPrintersFailureIsItsThreadsAlone() throws Exception {
    List<Diagnostic> heard = new ArrayList<>();
    context.onDiagnostic(heard::add);
    printing.set(
        printer -> {
          throw new ArithmeticException("boom");
        });
    elsewhere(() -> assertFails(ArithmeticException.class, "boom", hand::toString));
    context.newModule().verify();
    assertEquals(List.of(), heard);
  }

  @Test
  void aPrinterMayMakeSomethingAlsoWithMultithreadingOff() throws Exception {
    AtomicInteger width = new AtomicInteger();
    printing.set(
        printer ->
            printer
                .print('<')
                .print(Type.integer(printer.context(), width.incrementAndGet()))
                .print('>'));
    // Its printer makes the defaults that it compares with.
    Attribute stock = context.parseAttribute("#xegpu.block_tdesc_attr<array_length = 2>");
    String expected = stock.toString();
    context.enableMultithreading(false);
    Future<?> logger =
        start(
            () -> {
              for (int i = 1; i <= 2000; i++) {
                assertEquals("!t.hand<i" + i + ">" + expected, hand.toString() + stock);
              }
              return null;
            });
    Type i64 = Type.integer(context, 64);
    for (long i = 0; !logger.isDone(); i++) {
      assertEquals(i, Attribute.ofInteger(i64, i).asLong());
    }
    logger.get();
  }

  @Test
  void multithreadingIsTurnedOffAndOnAgain() {
    Set<Thread> seen = ConcurrentHashMap.newKeySet();
    context.load(
        Pass.builder("log-thread", "")
            .build((op, rewriter, options, verdict) -> seen.add(Thread.currentThread())));
    Module module = context.parseModule("module {} module {} module {}");
    context.enableMultithreading(false);
    module.runPipeline("builtin.module(log-thread)");
    assertEquals(Set.of(Thread.currentThread()), seen);
    context.enableMultithreading(true);
    module.runPipeline("builtin.module(log-thread)");
    assertTrue(seen.size() > 1);
  }

  @Test
  void aClosedContextsTypeEqualsNoLaterOne() {
    Set<Type> all = new HashSet<>();
    for (int round = 0; round < 5; round++) {
      try (Context brief = Context.with()) {
        IntStream.range(100, 200).forEach(width -> all.add(Type.integer(brief, width)));
      }
    }
    assertEquals(500, all.size());
  }
}
