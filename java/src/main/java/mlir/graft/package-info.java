// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/**
 * MLIR for Java, with ops and interface models written in Java.
 *
 * <p>A {@link mlir.graft.Dialect}, a {@link mlir.graft.TableGen} and an {@link
 * mlir.graft.Extension} are immutable, and serve any number of contexts and threads. A {@link
 * mlir.graft.Context} and its {@link mlir.graft.Module}s own native memory, and are for the one
 * thread that holds the context. Everything else is a read-only view. IR changes only through a
 * {@link mlir.graft.Builder}, which adds ops, or a {@link mlir.graft.Rewriter}.
 *
 * <p>Callbacks run on MLIR's threads, several at once. A callback uses the views that it is given
 * and no others, and they end when it returns. What it throws is thrown again by the method that
 * set MLIR to work.
 *
 * <p>A view <em>has ended</em> for a thread that may not use it: once its IR is erased, its module
 * or context is closed or its callback has returned, and while another thread holds its context or
 * MLIR is at work there. To use it then throws {@link IllegalStateException}. No argument may be
 * null unless it says so, and one that is throws {@link NullPointerException}.
 */
@NullMarked
package mlir.graft;

import org.jspecify.annotations.NullMarked;
