// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/** How a walk goes on after a visit. */
public enum WalkResult {
  /** The walk goes on with the next op. */
  ADVANCE,
  /**
   * The walk goes on with the next op that is not nested in this one. In post-order that is the
   * next op.
   */
  SKIP,
  /** The walk stops. */
  INTERRUPT
}
