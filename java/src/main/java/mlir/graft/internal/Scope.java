// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.lang.ref.Reference;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import mlir.graft.Context;
import mlir.graft.Diagnostic;
import mlir.graft.MlirException;
import org.jspecify.annotations.Nullable;

/**
 * Says when views may be used. A context, each of its modules and each run of a callback has one.
 *
 * <p>MLIR checks nothing, so every rule that keeps a view from touching freed memory is here.
 */
public final class Scope {
  /** For a module its context's scope, and otherwise this one. */
  public final Scope owner;

  /** Null in a callback. */
  public final @Nullable Context context;

  /** Null in a callback. */
  private final @Nullable Custody custody;

  /** Null outside a callback. */
  private final @Nullable Thread thread;

  /** Of a module's regions, or of a context's types and attributes. Null in a callback. */
  private final @Nullable Nesting nesting;

  /** Null until something is erased. */
  private @Nullable Erasures erasures;

  private long root;

  private @Nullable String closedBecause;
  private boolean running;

  /** What ends with this scope. Null until there is something. */
  private @Nullable Set<Held> held;

  /** The callbacks that are now reading through this scope: see {@link #beginReading}. */
  private int readers;

  /** Their thread, which is another than the owner's if the IR needs a large stack. */
  private @Nullable Thread reader;

  private Scope(@Nullable Scope owner, Context context, Custody custody) {
    this.owner = owner != null ? owner : this;
    this.context = context;
    this.custody = custody;
    this.thread = null;
    this.nesting = new Nesting();
  }

  private Scope() {
    this.owner = this;
    this.context = null;
    this.custody = null;
    this.thread = Thread.currentThread();
    this.nesting = null;
  }

  public static Scope ofContext(Context context) {
    return new Scope(null, context, new Custody());
  }

  static Scope ofCallback() {
    return new Scope();
  }

  public Scope newModuleScope() {
    return new Scope(this, requireNonNull(context), custody());
  }

  /** Not for a callback's. */
  public Custody custody() {
    return requireNonNull(custody);
  }

  /** Not for a callback's. */
  public Nesting nesting() {
    return requireNonNull(nesting);
  }

  public void check() {
    if (closedBecause != null) {
      throw new IllegalStateException(closedBecause);
    }
    Thread current = Thread.currentThread();
    if ((custody == null ? thread : custody.holder) != current && owner.reader != current) {
      throw refusal();
    }
    if (owner.running) {
      throw atWork();
    }
  }

  /** Lets go of the context. That is no mistake once another thread has closed it. */
  public void release() {
    try {
      checkWritable();
    } catch (IllegalStateException e) {
      if (!isClosed()) {
        throw e;
      }
    }
    custody().release();
  }

  private IllegalStateException refusal() {
    return custody != null
        ? custody.refusal()
        : new IllegalStateException(
            "this belongs to the thread \""
                + requireNonNull(thread).getName()
                + "\"; a callback may use only what it is given");
  }

  static IllegalStateException atWork() {
    return new IllegalStateException(
        "MLIR is at work on this; a callback may use only what it is given");
  }

  /** {@link #check} for what changes IR, or makes or frees something that outlasts the call. */
  public void checkWritable() {
    check();
    checkNotReadingHere();
  }

  /** Throws in a callback that reads through this scope. */
  public void checkNotReadingHere() {
    if (owner.reader == Thread.currentThread()) {
      throw new IllegalStateException("a data-flow analysis is being solved, and may only read");
    }
  }

  /**
   * Lets a callback read through this scope, whose thread is waiting for it. Views that it makes
   * then outlast it. That is sound only where MLIR changes no IR around the callback.
   *
   * @return what {@link #endReading} needs
   */
  public boolean beginReading() {
    boolean wasRunning = owner.running;
    owner.running = false;
    if (owner.readers++ == 0) {
      owner.reader = Thread.currentThread();
    }
    return wasRunning;
  }

  public void endReading(boolean wasRunning) {
    owner.running = wasRunning;
    if (--owner.readers == 0) {
      owner.reader = null;
    }
  }

  /** Gives what runs {@code disposal}, which the end of the context also does. Only one will. */
  public Runnable orWithContext(Runnable disposal) {
    if (custody == null) {
      return disposal;
    }
    Estate estate = custody.estate;
    estate.add(disposal);
    return () -> estate.dispose(disposal);
  }

  Set<Held> held() {
    if (held == null) {
      held = new HashSet<>();
    }
    return held;
  }

  public boolean isClosed() {
    return closedBecause != null || (custody != null && custody.isClosed());
  }

  public void close(String reason) {
    closedBecause = reason;
    if (held != null) {
      held.forEach(Held::destroy);
      held = null;
    }
  }

  void closeCallback() {
    close("this was kept past the callback that it was given to");
  }

  /** Names the op that outlasts all erasures. */
  public void setRoot(long op) {
    root = op;
  }

  public Erasures erasures() {
    if (erasures == null) {
      erasures = new Erasures(root);
    }
    return erasures;
  }

  public void checkNeverErased(long address) {
    String reason = erasures == null ? null : erasures.whyEnded(address, 0);
    if (reason != null) {
      throw new IllegalStateException(reason);
    }
  }

  /** The time by the clock of {@link Erasures}. */
  public long now() {
    return erasures == null ? 0 : erasures.now();
  }

  /** Runs native code that may call back or emit diagnostics, and returns a {@code GraftError}. */
  public void call(LongSupplier work) {
    callWithRoomFor(0, work);
  }

  /** {@link #call} for IR of this depth, which is not this scope's. */
  public void callWithRoomFor(long depth, LongSupplier work) {
    execute(depth, work, "", diagnostics -> false);
  }

  /**
   * {@link #call} for a C function that only reads what lasts as long as the context, and that any
   * thread may call. A callback's views stay its thread's.
   */
  public void visit(LongSupplier work) {
    if (context == null || (custody().isHeldHere() && !owner.running)) {
      check();
      call(work);
    } else {
      try {
        Visit.run(custody(), ACCESS.uncheckedHandle(context), depth(), work);
      } finally {
        Reference.reachabilityFence(context);
      }
    }
  }

  /** {@link #call} for code that only says whether it succeeded. */
  public void attempt(String rejection, BooleanSupplier work) {
    boolean[] succeeded = new boolean[1];
    execute(
        0,
        infallible(() -> succeeded[0] = work.getAsBoolean()),
        rejection,
        diagnostics -> !succeeded[0]);
  }

  /** {@link #call} for code that has no failure of its own. */
  public void run(Runnable work) {
    call(infallible(work));
  }

  /** {@link #call} for a C function with one out-parameter. */
  public long ask(ToLongFunction<long[]> function) {
    check();
    long[] answer = new long[1];
    call(() -> function.applyAsLong(answer));
    return answer[0];
  }

  /** {@link #run} for code that returns a word. */
  public long get(LongSupplier work) {
    check();
    long[] answer = new long[1];
    run(() -> answer[0] = work.getAsLong());
    return answer[0];
  }

  /**
   * {@link #get} for a query that returns no error, and has only a diagnostic for IR that is not
   * valid. In a callback, which does this most, it allocates nothing.
   */
  public long apply(LongUnaryOperator function, long argument) {
    if (context != null) {
      long[] answer = new long[1];
      execute(
          0,
          infallible(() -> answer[0] = function.applyAsLong(argument)),
          "the IR is not valid",
          diagnostics ->
              diagnostics.stream().anyMatch(each -> each.severity() == Diagnostic.Severity.ERROR));
      return answer[0];
    }
    running = true;
    try {
      return function.applyAsLong(argument);
    } finally {
      running = false;
    }
  }

  public boolean test(BooleanSupplier work) {
    return get(() -> work.getAsBoolean() ? 1 : 0) != 0;
  }

  /** {@link #run} for code that prints. */
  public String print(Consumer<byte[][]> printer) {
    return Printed.text(out -> run(() -> printer.accept(out)));
  }

  /** Call it before IR gets to be this deep. Throws beyond the limit. */
  public void reach(long depth) {
    Nesting.check(depth);
    // A callback is on a thread of MLIR's, or on a stack with room already.
    if (nesting != null) {
      nesting.raise(depth);
    }
  }

  private long depth() {
    return nesting().levels() + (owner == this ? 0 : owner.nesting().levels());
  }

  /** The context keeps a failure for the thread that met it, so that thread takes it. */
  private long withKeptFailure(long moreDepth, LongSupplier work) {
    if (context == null) {
      return work.getAsLong();
    }
    return Nesting.withRoomFor(
        depth() + moreDepth,
        () -> {
          long returned = work.getAsLong();
          long kept = graftContextTakeFailure(ACCESS.uncheckedHandle(context));
          if (kept == 0) {
            return returned;
          }
          graftErrorDestroy(returned);
          return kept;
        });
  }

  @SuppressWarnings("LockNotBeforeTry")
  private void execute(
      long moreDepth, LongSupplier work, String rejection, Predicate<List<Diagnostic>> isRejected) {
    // A reader works under the lock of the call that it serves, maybe on another thread.
    Lock lock = custody != null && owner.readers == 0 ? custody.estate.work : null;
    if (lock != null) {
      lock.lock();
    }
    owner.running = true;
    try {
      long error = withKeptFailure(moreDepth, work);
      List<Diagnostic> diagnostics = context == null ? List.of() : ACCESS.takeDiagnostics(context);
      Throwable failure = null;
      if (error != 0) {
        failure = Errors.consume(error, diagnostics);
      } else if (isRejected.test(diagnostics)) {
        failure =
            ACCESS.exception(MlirException.Code.INVALID_IR, rejection, diagnostics, null, null);
      }
      if (context != null) {
        ACCESS.report(context, diagnostics, failure != null);
      }
      Errors.throwIfPresent(failure);
    } finally {
      owner.running = false;
      if (lock != null) {
        lock.unlock();
      }
      // The context holds the callbacks.
      Reference.reachabilityFence(context);
    }
  }

  private static LongSupplier infallible(Runnable work) {
    return () -> {
      work.run();
      return 0;
    };
  }
}
