// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/**
 * Code out: a {@link mlir.graft.exec.Target} writes LLVM IR, assembly and object files, and a
 * {@link mlir.graft.exec.Jit} runs a module in this process.
 *
 * <p>A null argument throws {@link NullPointerException}, unless a method says otherwise.
 */
@NullMarked
package mlir.graft.exec;

import org.jspecify.annotations.NullMarked;
