// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.unaryOp;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicReference;
import mlir.graft.internal.Native;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Open contexts share one native definition. Each has one model of its own, for diagnostics. */
class SharingTest {
  private final long modelsBefore = Native.countLiveModels();
  private final List<Context> contexts = new ArrayList<>();

  private long liveModels() {
    return Native.countLiveModels() - modelsBefore;
  }

  private Context open(Definition... definitions) {
    Context context = Context.with(definitions);
    contexts.add(context);
    return context;
  }

  @AfterEach
  void nothingOutlivesTheContexts() {
    contexts.forEach(Context::close);
    assertEquals(0, liveModels());
  }

  @Test
  void fiveHundredContextsShareADialectOfTwoHundredOpsWithInferredTypes() {
    Dialect.Builder builder = Dialect.builder("t");
    for (int i = 1; i <= 200; i++) {
      int width = i;
      builder.op(
          "op" + width,
          op ->
              op.result("r", ANY_TYPE)
                  .implement(
                      InferType.model(
                          (made, verdict) -> List.of(Type.integer(made.context(), width)))));
    }
    Dialect dialect = builder.build();
    for (int i = 0; i < 500; i++) {
      open(dialect);
    }
    assertEquals(200 + 500, liveModels());
    for (int i = 0; i < 500; i++) {
      int width = 1 + i % 200;
      Module module = contexts.get(i).newModule();
      Operation op = module.rewriter().atEnd(module.body()).op("t.op" + width).build();
      assertEquals(width, op.result().type().width());
    }
  }

  @Test
  void whatIsLoadedOrAttachedLaterIsSharedToo() {
    Dialect dialect = unaryOp(op -> op.verifier((unused, verdict) -> {}));
    Extension extension =
        Extension.builder().op("t.op", op -> op.speculatableIf(unused -> true)).build();
    Context first = open();
    first.load(dialect);
    first.apply(extension);
    open(dialect, extension);
    assertEquals(2 + 2, liveModels());
    first.close();
    Context third = open(dialect);
    third.apply(extension);
    assertEquals(2 + 2, liveModels());
    assertTrue(Speculation.isSpeculatable(only(third.parseModule(loops(1)), "t.op")));
  }

  @Test
  void threadsRaceToBeTheFirstAndTheLastUser() throws Exception {
    Dialect dialect = unaryOp(op -> op.speculatableIf(unused -> true));
    Callable<Boolean> use =
        () -> {
          try (Context context = Context.with(dialect)) {
            return Speculation.isSpeculatable(only(context.parseModule(loops(1)), "t.op"));
          }
        };
    ExecutorService threads = Executors.newFixedThreadPool(3);
    try {
      for (Future<Boolean> answer : threads.invokeAll(Collections.nCopies(150, use))) {
        assertTrue(answer.get());
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void aCallbackDoesNotKeepItsOwnDialectFromTheCollector() {
    WeakReference<Dialect> dialect = useOneThatRefersToItself();
    System.gc();
    assertNull(dialect.get());
  }

  private static WeakReference<Dialect> useOneThatRefersToItself() {
    AtomicReference<Dialect> self = new AtomicReference<>();
    self.set(unaryOp(op -> op.speculatableIf(unused -> self.get() != null)));
    Context.with(self.get()).close();
    return new WeakReference<>(self.get());
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void twentyThousandOpsInferTheirTypes(boolean byCallback) {
    int count = 20_000;
    Dialect.Builder builder = Dialect.builder("t");
    for (int i = 1; i <= count; i++) {
      int width = i;
      builder.op(
          "op" + width,
          op -> {
            if (byCallback) {
              op.result("r", ANY_TYPE)
                  .implement(
                      InferType.model(
                          (made, verdict) -> List.of(Type.integer(made.context(), width))));
            } else {
              op.result("r", I32);
            }
          });
    }
    Module module = open(builder.build()).newModule();
    for (int width = 1; width <= count; width++) {
      Operation op = module.rewriter().atEnd(module.body()).op("t.op" + width).build();
      assertEquals(byCallback ? width : 32, op.result().type().width());
    }
    module.verify();
  }
}
