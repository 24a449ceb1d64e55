// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import mlir.graft.Definition;
import mlir.graft.Dialect;

/** The {@code twin} dialect, whose ops mirror stock C++ ones, and a model for a stock op. */
public final class Twin {
  private Twin() {}

  public static Definition[] definitions() {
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
    Forms.define(twin);
    ControlFlowOps.define(twin);
    SlotModels.define(twin);
    TensorOps.define(twin);
    RangeModels.define(twin);
    LinalgOps.define(twin);
    NumericOps.define(twin);
    ChoiceModels.define(twin);
    SliceOps.define(twin);
    MemorySpaceOps.define(twin);
    DimensionOp.define(twin);
    Kinds.define(twin);
    DialectHooks.define(twin);
    return new Definition[] {twin.build(), ModelOps.extension()};
  }
}
