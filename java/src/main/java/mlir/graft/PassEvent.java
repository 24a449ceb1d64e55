// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.time.Duration;

/** One pass on one op, as an observer in {@link RunOptions} sees it. It may be kept. */
public final class PassEvent {
  private final String pass;
  private final Duration duration;
  private final boolean hasFailed;

  PassEvent(long raw) {
    pass = graftPassEventGetPass(raw);
    duration = Duration.ofNanos(graftPassEventGetNanoseconds(raw));
    hasFailed = graftPassEventHasFailed(raw);
  }

  /** {@return the name of the pass in a pipeline, as in "cse"} */
  public String pass() {
    return pass;
  }

  /**
   * {@return how long the pass has taken, with the verifier after it} It is zero before the pass.
   */
  public Duration duration() {
    return duration;
  }

  /** {@return whether the pass has failed} It is false before the pass. */
  public boolean hasFailed() {
    return hasFailed;
  }

  @Override
  public String toString() {
    return pass + (hasFailed ? " failed after " : " after ") + duration;
  }
}
