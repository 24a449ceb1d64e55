// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.lang.ref.Reference;
import mlir.graft.internal.*;

/**
 * A request to stop the runs of a {@link Pipeline} whose {@link RunOptions} have it. It is for any
 * thread, and needs no closing.
 */
public final class Cancellation {
  private final long raw;

  /** Makes one that is not yet cancelled. */
  public Cancellation() {
    long created = graftCancellationCreate();
    raw = created;
    Cleanup.CLEANER.register(this, () -> graftCancellationDestroy(created));
  }

  /**
   * For a callback that takes long to call now and then. Outside a run it does nothing.
   *
   * @throws MlirException {@code CANCELLED} or {@code TIMED_OUT} if the run that this thread works
   *     for is to stop
   */
  public static void checkInterruption() {
    Errors.check(graftCheckInterruption());
  }

  /** Asks the runs to stop, and does not wait. It holds for good, so for later runs too. */
  public void cancel() {
    try {
      graftCancellationCancel(raw);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** Whether {@link #cancel} has been called. */
  public boolean isCancelled() {
    try {
      return graftCancellationIsCancelled(raw);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  void addTo(long options) {
    try {
      graftRunOptionsSetCancellation(options, raw);
    } finally {
      Reference.reachabilityFence(this);
    }
  }
}
