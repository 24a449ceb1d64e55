// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/** Whether a walk visits an op before or after those nested in it. */
public enum WalkOrder {
  /** An op comes before those in it, as when it prints. */
  PRE_ORDER,
  /** An op comes after those in it. */
  POST_ORDER
}
