// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/**
 * One thread's turn with a context: see {@link Context#lease}. Closing it lets the next thread have
 * the context, with all its modules and views.
 */
public final class Lease implements AutoCloseable {
  private final Context context;

  /** 0 if the thread held the context already. */
  private final long tenure;

  Lease(Context context, long tenure) {
    this.context = context;
    this.tenure = tenure;
  }

  /** {@return the context that is leased} */
  public Context context() {
    return context;
  }

  /**
   * Releases the context, unless the thread held it before this lease. It does nothing once the
   * context has been released or closed.
   *
   * @throws IllegalStateException on another thread, and while MLIR is at work on the context
   */
  @Override
  public void close() {
    if (tenure != 0 && context.scope.custody().isIn(tenure)) {
      context.scope.release();
    }
  }
}
