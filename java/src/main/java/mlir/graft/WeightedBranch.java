// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import mlir.graft.internal.*;

/**
 * WeightedBranchOpInterface: how likely each successor of a terminator is. The weights are its
 * optional i32 dense array {@code branch_weights}, read as unsigned. There is one for each
 * successor, and not all are zero.
 */
public final class WeightedBranch {
  /** WeightedBranchOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetWeightedBranch());

  private WeightedBranch() {}

  /** {@return a model that declares the attribute too, unless the op does} */
  public static OpModel model() {
    return OpModel.of(Native::graftOpDefinitionAddWeightedBranch);
  }

  /**
   * {@return the weight of each successor, or an empty list if the op has none}
   *
   * @param op a terminator with successors
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, or {@code INVALID_IR}
   *     if it is not valid
   * @throws IllegalStateException if {@code op} has ended
   */
  public static List<Long> weights(Operation op) {
    return op.askConstants(Native::graftOperationGetBranchWeights);
  }
}
