// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

/** When {@link RunOptions} print the op that a pass runs on. */
public enum DumpTime {
  /** Before the pass. */
  BEFORE(GraftDumpBefore),
  /** After the pass. */
  AFTER(GraftDumpAfter),
  /** After a pass that has changed the op, or failed. */
  AFTER_CHANGE(GraftDumpAfterChange),
  /** After a pass that has failed. */
  AFTER_FAILURE(GraftDumpAfterFailure);

  final int raw;

  DumpTime(int raw) {
    this.raw = raw;
  }
}
