// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import mlir.graft.Opt;

/** An opt tool with the {@link Twin} dialect. */
public final class TwinOpt {
  private TwinOpt() {}

  public static void main(String[] arguments) {
    System.exit(Opt.run("twin-opt-java", arguments, Twin.definitions()));
  }
}
