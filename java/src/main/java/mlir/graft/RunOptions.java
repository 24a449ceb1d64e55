// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.io.Flushable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import mlir.graft.internal.*;

/**
 * How to watch a run of a {@link Pipeline}, and when to stop it. They are immutable, need no
 * closing, and serve any number of runs.
 */
public final class RunOptions {
  /**
   * Collects the options. Observers run one at a time, on the thread of the pass, and may read the
   * op but nothing outside it. What one throws stops the run, which then throws it.
   *
   * <p>An {@link Appendable} gets a whole dump or report at a time, under its own monitor, and is
   * flushed if it can be. If it fails, the run stops with an {@link UncheckedIOException}.
   */
  @SuppressWarnings("SameNameButDifferent")
  public static final class Builder extends Steps<Builder> {
    private Cancellation cancellation = new Cancellation();

    private Builder() {}

    /**
     * A run that is cancelled throws {@code CANCELLED}. It stops before its next pass, and at the
     * next callback of a pattern, a conversion or a data-flow analysis. A stock pass otherwise runs
     * to its end.
     *
     * @param cancellation replaces any that was given before
     * @return this builder
     */
    public Builder cancellation(Cancellation cancellation) {
      this.cancellation = requireNonNull(cancellation);
      return this;
    }

    /**
     * A run that lasts longer stops as a cancelled one does, and throws {@code TIMED_OUT}. At zero
     * or less it runs no pass.
     *
     * @param timeout counted from the start of each run
     * @return this builder
     */
    public Builder timeout(Duration timeout) {
      // This saturates, where toNanos would throw.
      long nanoseconds = TimeUnit.NANOSECONDS.convert(timeout);
      return add(options -> graftRunOptionsSetTimeout(options, nanoseconds));
    }

    /**
     * Adds an observer to call before each pass, with the op that the pass runs on.
     *
     * @param observer is told which pass is about to run
     * @return this builder
     */
    public Builder beforePass(BiConsumer<PassEvent, Operation> observer) {
      return add(
          Native::graftRunOptionsAddObserver,
          new GraftPassObserverModel().beforePass(upcall(observer)::call));
    }

    /**
     * Adds an observer to call after each pass. If that has failed, the op may be invalid.
     *
     * @param observer is told which pass has run, for how long, and whether it failed
     * @return this builder
     */
    public Builder afterPass(BiConsumer<PassEvent, Operation> observer) {
      return add(
          Native::graftRunOptionsAddObserver,
          new GraftPassObserverModel().afterPass(upcall(observer)::call));
    }

    /**
     * Prints the op that each pass runs on, as {@code mlir-opt} would.
     *
     * @param time before or after the pass, and in which cases
     * @param out gets each dump with its heading
     * @return this builder
     */
    public Builder dump(DumpTime time, Appendable out) {
      return dump(time, "", out);
    }

    /**
     * Prints the op that the pass of this name runs on, as {@code mlir-opt} would.
     *
     * @param time before or after the pass, and in which cases
     * @param pass as a pipeline names it, or empty for each pass
     * @param out gets each dump with its heading
     * @return this builder
     */
    public Builder dump(DumpTime time, String pass, Appendable out) {
      int when = time.raw;
      requireNonNull(pass);
      return add(
          (options, model) -> graftRunOptionsAddDump(options, when, pass, model), stream(out));
    }

    /**
     * Writes MLIR's report of the time in each pass and analysis when a run ends.
     *
     * @param out gets the report in one piece
     * @return this builder
     */
    public Builder timingReport(Appendable out) {
      return add(Native::graftRunOptionsSetTimingReport, stream(out));
    }

    /**
     * Leaves a file for {@code mlir-opt --run-reproducer}, with the IR and the pipeline, if a pass
     * fails or the process dies. A run writes it when it starts, and removes it if it succeeds or
     * is stopped. If the file is there already, it stays, and the run throws {@code INPUT_OUTPUT}.
     *
     * @param file in a folder that exists
     * @return this builder
     * @throws UnsupportedOperationException if it is not of the default file system
     */
    public Builder reproducer(Path file) {
      String path = file.toFile().getPath();
      return add(options -> graftRunOptionsSetReproducer(options, path));
    }

    /** {@return the options so far} A mistake in them is an {@link MlirException} of the run. */
    public RunOptions build() {
      return new RunOptions(snapshot(), cancellation);
    }

    @Override
    Builder self() {
      return this;
    }
  }

  static final RunOptions NONE = builder().build();

  final Cancellation cancellation;
  private final LongConsumer steps;

  private RunOptions(LongConsumer steps, Cancellation cancellation) {
    this.cancellation = cancellation;
    this.steps = steps;
  }

  /** {@return a builder of options that neither watch nor stop a run} */
  public static Builder builder() {
    return new Builder();
  }

  Owned toNative() {
    return new Owned(graftRunOptionsCreate(), Native::graftRunOptionsDestroy).filledBy(steps);
  }

  private static Upcalls.Of2 upcall(BiConsumer<PassEvent, Operation> observer) {
    requireNonNull(observer);
    return (scope, event, op) -> {
      observer.accept(new PassEvent(event), new Operation(scope, op));
      Stop.listenAgain();
    };
  }

  private static GraftStreamModel stream(Appendable out) {
    requireNonNull(out);
    return new GraftStreamModel().write((scope, bytes, size) -> write(out, readText(bytes, size)));
  }

  private static void write(Appendable out, String text) {
    // Several runs may share these options.
    synchronized (out) {
      try {
        out.append(text);
        if (out instanceof Flushable flushable) {
          flushable.flush();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    Stop.listenAgain();
  }
}
