// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

/** The versions of the native library. */
public final class Version {
  private Version() {}

  /** {@return the version of the native library, as in {@code 1.2.3}} */
  public static String library() {
    return graftGetVersion();
  }

  /** {@return the major version of the MLIR that the native library is built for} */
  public static int mlirMajor() {
    return graftGetMlirMajorVersion();
  }
}
