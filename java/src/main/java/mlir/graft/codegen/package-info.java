// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/**
 * Generates a class for a dialect, with a builder and a typed view for each op. It starts at {@link
 * mlir.graft.codegen.Generator}, and a build runs {@link mlir.graft.codegen.Main}.
 */
@NullMarked
package mlir.graft.codegen;

import org.jspecify.annotations.NullMarked;
