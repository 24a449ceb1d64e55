// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/**
 * What generated classes stand on. Programs use {@link mlir.graft.typed.TypedOp} and the other
 * views, and the two patterns. {@link mlir.graft.typed.OpClass}, {@link mlir.graft.typed.OpDraft},
 * {@link mlir.graft.typed.KindClass} and {@link mlir.graft.typed.Codec} are for the code that
 * {@link mlir.graft.codegen.Generator} writes, which keeps working with later releases.
 */
@NullMarked
package mlir.graft.typed;

import org.jspecify.annotations.NullMarked;
