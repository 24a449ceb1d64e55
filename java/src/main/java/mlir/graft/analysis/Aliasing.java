// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.analysis;

import static mlir.graft.internal.Native.*;

/** Whether two values refer to the same memory: see {@link Analyses#alias}. */
public enum Aliasing {
  /** Nothing is known. */
  MAY_ALIAS(GraftMayAlias),
  /** They never refer to the same memory. */
  NO_ALIAS(GraftNoAlias),
  /** Both come from the same buffer, though maybe from different parts of it. */
  MUST_ALIAS(GraftMustAlias);

  final int raw;

  Aliasing(int raw) {
    this.raw = raw;
  }
}
