// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import mlir.graft.Dialect;
import mlir.graft.Opt;

/** An opt tool with the {@code twin} dialect, whose ops mirror stock C++ ones. */
public final class TwinOpt {
  private TwinOpt() {}

  public static void main(String[] arguments) {
    Dialect.Builder twin = Dialect.builder("twin").dependsOn("arith", "cf", "tensor");
    ArithOps.define(twin);
    MemRefOps.define(twin);
    RegionOps.define(twin);
    ShapeOps.define(twin);
    FuncOps.define(twin);
    ModelOps.define(twin);
    StatusCall.define(twin);
    InferenceOps.define(twin);
    SyntaxOps.define(twin);
    System.exit(Opt.run("twin-opt-java", arguments, twin.build(), ModelOps.extension()));
  }
}
