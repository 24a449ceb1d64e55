// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/** The size of one dimension: an {@link Index}, or unknown. */
public sealed interface Size permits Index, Size.Unknown {
  /** The size of which nothing can be said. */
  Size UNKNOWN = new Unknown();

  /** A size of which nothing can be said. */
  record Unknown() implements Size {}
}
