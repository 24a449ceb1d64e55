// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.List;

/**
 * Where the elements of a memref lie, as in {@code strided<[4, 1], offset: 2>}. Each number counts
 * elements, and may be {@link ShapedType#DYNAMIC}.
 *
 * @param strides the step in memory for each dimension
 * @param offset where the first element is
 */
public record StridedLayout(List<Long> strides, long offset) {
  /**
   * Copies the strides.
   *
   * @param strides the step in memory for each dimension
   * @param offset where the first element is
   */
  public StridedLayout {
    strides = List.copyOf(strides);
  }
}
