// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import mlir.graft.internal.*;

/**
 * A request to stop the runs of a {@link Pipeline} whose {@link RunOptions} have it. It is for any
 * thread, and needs no closing. To interrupt the thread of a run has the same effect.
 */
public final class Cancellation {
  private final Set<Stop> runs = ConcurrentHashMap.newKeySet();
  private volatile boolean isCancelled;

  /** Makes one that is not yet cancelled. */
  public Cancellation() {}

  /**
   * For a callback that takes long to call now and then. Outside a run it does nothing.
   *
   * @throws MlirException {@code CANCELLED} or {@code TIMED_OUT} if the run that this thread works
   *     for is to stop
   */
  public static void checkInterruption() {
    Stop.listenAgain();
    Errors.check(graftCheckInterruption());
  }

  /** Asks the runs to stop, and does not wait. It holds for good, so for later runs too. */
  public void cancel() {
    isCancelled = true;
    runs.forEach(Stop::cancel);
  }

  /** {@return whether {@link #cancel} has been called} */
  public boolean isCancelled() {
    return isCancelled;
  }

  void add(Stop run) {
    runs.add(run);
    if (isCancelled) {
      run.cancel();
    }
  }

  void remove(Stop run) {
    runs.remove(run);
  }
}
