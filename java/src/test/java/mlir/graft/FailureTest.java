// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.Fixtures.isHoisted;
import static mlir.graft.Fixtures.loops;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.Fixtures.unaryOp;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Collections;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;

/** What a callback throws reaches whoever set MLIR to work. */
class FailureTest {
  private static final String HOIST = "func.func(loop-invariant-code-motion)";

  private static Dialect throwing(Runnable failure) {
    return unaryOp(
        op ->
            op.noMemoryEffect()
                .speculatableIf(
                    unused -> {
                      failure.run();
                      return true;
                    }));
  }

  @Test
  void aThrowableCrossesFromAWorkerThreadAndMlirIsCautious() {
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    RuntimeException boom = new ArithmeticException("boom");
    Dialect dialect =
        throwing(
            () -> {
              threads.add(Thread.currentThread());
              throw boom;
            });
    try (Context context = Context.with(dialect);
        Module module = context.parseModule(loops(8))) {
      assertSame(boom, assertThrows(ArithmeticException.class, () -> module.runPipeline(HOIST)));
      assertFalse(threads.contains(Thread.currentThread()));
      assertTrue(threads.stream().allMatch(Thread::isDaemon));
      assertEquals(
          Collections.nCopies(8, "scf.for"),
          all(module, "t.op").stream().map(Fixtures::parentName).toList());

      Diagnostic diagnostic =
          assertInstanceOf(MlirException.class, boom.getSuppressed()[0]).diagnostics().get(0);
      assertContains("java.lang.ArithmeticException: boom", diagnostic.message());
      assertTrue(
          all(module, "t.op").stream()
              .anyMatch(op -> op.location().toString().equals(diagnostic.location())));
    }
  }

  @Test
  void aFailureIsThrownOnceAndTheModuleLivesOn() {
    AtomicBoolean broken = new AtomicBoolean(true);
    Dialect dialect =
        throwing(
            () -> {
              if (broken.get()) {
                throw new AssertionError("an Error, too");
              }
            });
    try (Context context = Context.with(dialect);
        Module module = context.parseModule(loops(1))) {
      assertFails(AssertionError.class, "an Error, too", () -> module.runPipeline(HOIST));
      assertFails(
          AssertionError.class, "an Error, too", () -> Speculation.of(only(module, "t.op")));
      broken.set(false);
      module.runPipeline(HOIST);
      assertTrue(isHoisted(module));
    }
  }

  @Test
  void aCheckedExceptionBecomesTheCause() {
    IOException checked = new IOException("from another JVM language");
    try (Context context =
            Context.with(throwing(() -> FailureTest.<RuntimeException>sneak(checked)));
        Module module = context.parseModule(loops(1))) {
      assertSame(
          checked, assertThrows(MlirException.class, () -> module.runPipeline(HOIST)).getCause());
    }
  }

  @Test
  void aThrowableThatCannotDescribeItselfStillArrives() {
    class Mute extends RuntimeException {
      private static final long serialVersionUID = 1;

      @Override
      public String getMessage() {
        throw new UnsupportedOperationException();
      }
    }
    try (Context context =
            Context.with(
                throwing(
                    () -> {
                      throw new Mute();
                    }));
        Module module = context.parseModule(loops(1))) {
      assertThrows(Mute.class, () -> module.runPipeline(HOIST));
    }
  }

  @Test
  void parsingThrowsWhatAVerifierOrAConstraintThrows() {
    Dialect verifier = unaryOp(op -> op.verifier((each, verdict) -> each.attribute("absent")));
    Dialect constraint =
        oneOp(
            op ->
                op.operand(
                        "x", TypeConstraint.predicate("ranked", type -> type.asShaped().hasRank()))
                    .result("y", I32));
    try (Context first = Context.with(verifier);
        Context second = Context.with(constraint)) {
      assertFails(
          NoSuchElementException.class, "no attribute 'absent'", () -> first.parseModule(loops(4)));
      assertFails(
          IllegalStateException.class,
          "i32 is not a shaped type",
          () -> second.parseModule(loops(4)));
    }
  }

  @Test
  void aThrowableCrossesANestedQuery() {
    RuntimeException boom = new ArithmeticException("boom");
    Dialect dialect =
        unaryOp(
            op ->
                op.implement(
                        MemoryEffects.model(
                            each -> {
                              throw boom;
                            }))
                    .speculatableIf(MemoryEffects::isMemoryEffectFree));
    try (Context context = Context.with(dialect);
        Module module = context.parseModule(loops(1))) {
      assertSame(
          boom,
          assertThrows(ArithmeticException.class, () -> Speculation.of(only(module, "t.op"))));
    }
  }

  @Test
  void endlessRecursionThroughMlirIsAStackOverflowError() {
    try (Context context =
            Context.with(unaryOp(op -> op.speculatableIf(Speculation::isSpeculatable)));
        Module module = context.parseModule(loops(1))) {
      assertThrows(StackOverflowError.class, () -> Speculation.of(only(module, "t.op")));
      module.verify();
    }
  }

  @Test
  void aNullAnswerFailsTheCallback() {
    try (Context context =
            Context.with(unaryOp(op -> op.implement(Speculation.model(unused -> null))));
        Module module = context.parseModule(loops(1))) {
      assertWrongAnswer("answered null", () -> Speculation.of(only(module, "t.op")));
    }
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> void sneak(Throwable thrown) throws T {
    throw (T) thrown;
  }
}
