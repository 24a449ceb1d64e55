// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/**
 * A class for each of the commonest stock dialects, with a builder and a typed view for each op.
 * They are generated from the {@code .td} files of the MLIR that the jar was built for.
 */
@NullMarked
package mlir.graft.dialects;

import org.jspecify.annotations.NullMarked;
