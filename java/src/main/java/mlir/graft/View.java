// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import org.jspecify.annotations.Nullable;

/** A native object that belongs to something else. Views of the same object are equal. */
abstract class View {
  final Scope scope;

  /** Unchecked: see {@link #handle}. */
  final long raw;

  private final Scope.@Nullable Lifetime lifetime;

  View(Scope scope, long raw, Scope.@Nullable Lifetime lifetime) {
    if (raw == 0) {
      throw new IllegalStateException("the IR has a hole where this should be");
    }
    this.scope = scope;
    this.raw = raw;
    this.lifetime = lifetime;
  }

  final long handle() {
    scope.check();
    if (lifetime != null) {
      lifetime.check();
    }
    return raw;
  }

  final boolean hasEnded() {
    return lifetime != null && lifetime.hasEnded();
  }

  /** For a piece of IR that is to be used in other IR, which could otherwise outlive it. */
  final long handleIn(Scope user) {
    handle();
    if (scope != user) {
      throw new IllegalArgumentException("this belongs to another module");
    }
    return raw;
  }

  @Override
  public final int hashCode() {
    return Long.hashCode(raw);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof View view && raw == view.raw && kind() == view.kind();
  }

  Class<?> kind() {
    return getClass();
  }
}
