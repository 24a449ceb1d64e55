// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import mlir.graft.MlirException;

/**
 * One way in which a generated method fails.
 *
 * @param condition Javadoc, as in "if the view has ended"
 */
record Failure(Class<? extends RuntimeException> exception, String condition) {
  static final Failure ENDED = illegalState("if the view has ended");

  static Failure refused(String condition) {
    return new Failure(MlirException.class, condition);
  }

  static Failure invalidIr(String condition) {
    return refused("{@code INVALID_IR} " + condition);
  }

  static Failure illegalArgument(String condition) {
    return new Failure(IllegalArgumentException.class, condition);
  }

  static Failure illegalState(String condition) {
    return new Failure(IllegalStateException.class, condition);
  }
}
