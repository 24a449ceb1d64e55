// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

/** The versions of the native library. */
public final class Version {
  private Version() {}

  /** As in {@code 1.2.3}. */
  public static String library() {
    return graftGetVersion();
  }

  /** The major version of the MLIR that it is built for. */
  public static int mlirMajor() {
    return graftGetMlirMajorVersion();
  }
}
