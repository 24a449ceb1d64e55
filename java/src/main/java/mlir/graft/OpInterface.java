// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

/**
 * An op interface, for {@link Operation#hasInterface}. The class of each has its {@code INTERFACE}.
 */
public final class OpInterface {
  final long raw;

  OpInterface(long raw) {
    this.raw = raw;
  }

  /** MLIR's name for it, as in {@code ConditionallySpeculatable}. */
  public String name() {
    return graftInterfaceGetName(raw);
  }

  @Override
  public String toString() {
    return name();
  }
}
