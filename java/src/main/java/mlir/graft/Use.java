// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/**
 * One use of a value: see {@link Value#uses}.
 *
 * @param user the op that has the value as an operand
 * @param index the position among all of that op's operands
 */
public record Use(Operation user, int index) {}
