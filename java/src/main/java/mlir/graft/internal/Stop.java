// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import static mlir.graft.internal.Native.*;

import java.nio.channels.AsynchronousCloseException;
import java.nio.channels.spi.AbstractInterruptibleChannel;
import org.jspecify.annotations.Nullable;

/**
 * Cancels one run of a pipeline, from any thread, and when the thread that made it is interrupted.
 */
public final class Stop implements AutoCloseable {
  /** Only a channel is told of an interrupt while its thread is in native code. */
  private final class Listener extends AbstractInterruptibleChannel {
    void listen() {
      begin();
    }

    void stopListening() {
      try {
        end(true);
      } catch (AsynchronousCloseException expected) {
        // The run reports the interrupt, unless it had finished.
      }
    }

    @Override
    protected void implCloseChannel() {
      cancel();
    }
  }

  private static final ThreadLocal<@Nullable Stop> CURRENT = new ThreadLocal<>();

  private final Listener listener = new Listener();
  private final @Nullable Stop outer = CURRENT.get();

  /** 0 once it is closed. */
  private long raw = graftCancellationCreate();

  public Stop() {
    CURRENT.set(this);
    listener.listen();
  }

  /** Call it after a user's code: a thread has one listener, which I/O on a channel takes away. */
  public static void listenAgain() {
    Stop current = CURRENT.get();
    if (current != null) {
      current.listener.listen();
    }
  }

  public synchronized void addTo(long options) {
    graftRunOptionsSetCancellation(options, raw);
  }

  public synchronized void cancel() {
    if (raw != 0) {
      graftCancellationCancel(raw);
    }
  }

  @Override
  public void close() {
    listener.stopListening();
    CURRENT.set(outer);
    listenAgain();
    synchronized (this) {
      graftCancellationDestroy(raw);
      raw = 0;
    }
  }
}
