// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * Lets this module's other packages in on {@code mlir.graft}, as the JDK's class of this name does.
 */
public final class SharedSecrets {
  private static @Nullable GraftAccess offered;

  /** A constant, so that the JIT compiler inlines the calls through it. */
  public static final GraftAccess ACCESS = load();

  private SharedSecrets() {}

  /** Called by {@code mlir.graft.Secrets}, which only {@link #load} initialises. */
  public static void offer(GraftAccess access) {
    offered = access;
  }

  private static GraftAccess load() {
    try {
      Class.forName("mlir.graft.Secrets");
    } catch (ClassNotFoundException e) {
      throw new LinkageError("the jar of mlir-graft is incomplete", e);
    }
    return requireNonNull(offered);
  }
}
