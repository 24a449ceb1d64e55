// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/**
 * What a dialect declares, read back as data. It starts at {@link
 * mlir.graft.reflect.DialectDescription}.
 *
 * <p>All of it is immutable, needs no closing, and may be used on any thread. Later releases may
 * add members, and words to those that are strings. A member that a description lacks reads as
 * empty, 0 or false.
 */
@NullMarked
package mlir.graft.reflect;

import org.jspecify.annotations.NullMarked;
