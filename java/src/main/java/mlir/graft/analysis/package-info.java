// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/**
 * What MLIR can work out about IR, in {@link mlir.graft.analysis.Analyses}, and data-flow analyses
 * of your own, in {@link mlir.graft.analysis.DataFlow}.
 *
 * <p>A null argument throws {@link NullPointerException}, unless a method says otherwise.
 */
@NullMarked
package mlir.graft.analysis;

import org.jspecify.annotations.NullMarked;
