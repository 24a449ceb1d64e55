// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/**
 * The machinery under the exported packages, none of which may name it in a public signature.
 *
 * <p>{@link mlir.graft.internal.Native} has the C functions, a {@link mlir.graft.internal.Scope}
 * says when their results may be used, and {@link mlir.graft.internal.SharedSecrets#ACCESS} turns
 * handles into the classes of {@code mlir.graft} and back.
 */
@NullMarked
package mlir.graft.internal;

import org.jspecify.annotations.NullMarked;
