// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.server;

import java.util.function.IntUnaryOperator;
import mlir.graft.Context;

/** Closes nothing, and uses so little that most classes are not loaded when it is undeployed. */
public final class ForgetfulApp implements IntUnaryOperator {
  @Override
  public int applyAsInt(int requests) {
    return Context.with().parseModule("module { module {} }").body().operations().size();
  }
}
