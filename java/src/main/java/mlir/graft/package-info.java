// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/**
 * MLIR for Java, with ops and interface models written in Java.
 *
 * <p>A {@link mlir.graft.Dialect}, a {@link mlir.graft.TableGen} and an {@link
 * mlir.graft.Extension} are immutable, and serve any number of contexts and threads. A {@link
 * mlir.graft.Context} and its {@link mlir.graft.Module}s own native memory, and belong to the
 * thread that made the context. Everything else is a read-only view. IR changes only through a
 * {@link mlir.graft.Builder}, which adds ops, or a {@link mlir.graft.Rewriter}.
 *
 * <p>Callbacks run on MLIR's threads, several at once. A callback uses the views that it is given
 * and no others, and they end when it returns. What it throws is thrown again by the method that
 * set MLIR to work.
 *
 * <p>Using an object after its end, or on another thread, throws {@link IllegalStateException}.
 */
@NullMarked
package mlir.graft;

import org.jspecify.annotations.NullMarked;
