// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

/** A choice of how IR is printed. */
public enum PrintOption {
  /** The generic form, which every tool can read. */
  GENERIC,
  /** With each op's location. */
  LOCATIONS,
  /** Without aliases, and numbering values from the op itself. */
  LOCAL_SCOPE,
  /** Without the contents of regions. */
  SKIP_REGIONS;

  void applyTo(long flags) {
    switch (this) {
      case GENERIC -> mlirOpPrintingFlagsPrintGenericOpForm(flags);
      case LOCATIONS -> mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
      case LOCAL_SCOPE -> mlirOpPrintingFlagsUseLocalScope(flags);
      case SKIP_REGIONS -> mlirOpPrintingFlagsSkipRegions(flags);
    }
  }
}
