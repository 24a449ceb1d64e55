// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/** How a walk goes on after a visit. */
public enum WalkResult {
  /** With the next op. */
  ADVANCE,
  /** With the next op that is not nested in this one. In post-order that is the next op. */
  SKIP,
  /** Not at all. */
  INTERRUPT
}
