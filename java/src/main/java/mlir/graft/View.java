// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.List;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/** A native object that belongs to something else. Views of the same object are equal. */
abstract class View {
  final Scope scope;

  /** Unchecked: see {@link #handle}. */
  final long raw;

  private final long madeAt;

  /** A piece of IR. */
  View(Scope scope, long raw) {
    this(scope, raw, true);
  }

  View(Scope scope, long raw, boolean erasable) {
    if (raw == 0) {
      throw new IllegalStateException("the IR has a hole where this should be");
    }
    this.scope = scope;
    this.raw = raw;
    this.madeAt = erasable ? scope.now() : Long.MAX_VALUE;
  }

  final long handle() {
    scope.check();
    if (hasEnded()) {
      throw new IllegalStateException(scope.erasures().whyEnded(raw, madeAt));
    }
    return raw;
  }

  final boolean hasEnded() {
    return madeAt < scope.now() && scope.erasures().whyEnded(raw, madeAt) != null;
  }

  /** A view also ends, with its callback or when passes run, while its IR may live on. */
  final boolean isKnownToBeGone() {
    return (scope.context != null && scope.isClosed()) || scope.erasures().isErased(raw, madeAt);
  }

  /** For a piece of IR that is to be used in other IR, which could otherwise outlive it. */
  final long handleIn(Scope user) {
    handle();
    if (scope != user) {
      throw new IllegalArgumentException("this belongs to another module or callback");
    }
    return raw;
  }

  static long[] addresses(List<View> views) {
    return views.stream().mapToLong(view -> view.raw).toArray();
  }

  @Override
  public final int hashCode() {
    return Long.hashCode(raw);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    // A later context may have the same address. A callback's view does not know its own.
    return other instanceof View view
        && raw == view.raw
        && family() == view.family()
        && (scope.context == view.scope.context
            || scope.context == null
            || view.scope.context == null);
  }

  /** The class of all the views that can equal this one. */
  Class<?> family() {
    return getClass();
  }
}
