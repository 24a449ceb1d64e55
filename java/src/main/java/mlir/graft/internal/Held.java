// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.util.function.LongConsumer;
import java.util.function.ToLongFunction;
import mlir.graft.Operation;

/**
 * A native object about the IR in one op. It is destroyed when it is closed, and at the latest with
 * the op's module or callback.
 */
public final class Held {
  public final Operation root;
  public final Scope scope;

  private final String name;
  private final Runnable disposal;

  /** 0 once it is destroyed. */
  private long raw;

  /**
   * {@code create} is a C function that gives the object through its out-parameter. {@code destroy}
   * must refer to no view.
   */
  public Held(String name, Operation root, ToLongFunction<long[]> create, LongConsumer destroy) {
    this.root = root;
    this.scope = ACCESS.scope(root);
    this.name = name;
    ACCESS.handle(root);
    scope.checkWritable();
    long[] created = new long[1];
    try {
      scope.call(() -> create.applyAsLong(created));
    } catch (RuntimeException | Error e) {
      if (created[0] != 0) {
        destroy.accept(created[0]);
      }
      throw e;
    }
    raw = created[0];
    disposal = scope.orWithContext(new Owned(raw, destroy)::close);
    scope.held().add(this);
  }

  /** Throws if this is closed, or if the view of its root has ended. */
  public long handle() {
    ACCESS.handle(root);
    if (raw == 0) {
      throw new IllegalStateException("this " + name + " is closed");
    }
    return raw;
  }

  /** Does nothing once it is destroyed. */
  public void close() {
    if (raw != 0 && !scope.isClosed()) {
      scope.checkWritable();
      scope.held().remove(this);
      destroy();
    }
  }

  void destroy() {
    disposal.run();
    raw = 0;
  }
}
