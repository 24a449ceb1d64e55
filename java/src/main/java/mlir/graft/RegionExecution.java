// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import mlir.graft.internal.*;

/**
 * How often a region runs each time its op does, and whether those runs overlap. Bufferization
 * writes in place by it, and allocations leave loops by it. {@link OpDefinition#regionExecution}
 * declares it.
 *
 * <p>A region of which nothing is said may repeat, in parallel. It runs once if the op is no loop
 * and its {@link RegionBranches} edges show no way back to it.
 */
public enum RegionExecution {
  /** Any number of times, of which several may be under way at once. */
  IN_PARALLEL(GraftRegionRunsInParallel),
  /** Any number of times, one after another. */
  IN_SEQUENCE(GraftRegionRunsInSequence),
  /** Once, or not at all. */
  ONCE(GraftRegionRunsOnce);

  final int raw;

  RegionExecution(int raw) {
    this.raw = raw;
  }

  /**
   * {@return what may be assumed of how a region runs}
   *
   * @param op any op, a C++ one too
   * @param region the position among the op's regions
   * @throws MlirException {@code INVALID_ARGUMENT} if the op has no such region, {@code INVALID_IR}
   *     if the op does not verify, or {@code CALLBACK_FAILED} if a model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static RegionExecution regionExecution(Operation op, int region) {
    return Enums.decode(
        values(),
        execution -> execution.raw,
        op.ask((raw, out) -> graftOperationGetRegionExecution(raw, region, out)));
  }
}
