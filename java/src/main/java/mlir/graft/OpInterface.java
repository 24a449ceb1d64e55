// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

/**
 * One of MLIR's op interfaces, for {@link Operation#hasInterface}. The class of each has its {@code
 * INTERFACE}.
 */
public final class OpInterface extends Interface<Operation> {
  OpInterface(long raw) {
    super(Subject.OP, raw);
  }
}
