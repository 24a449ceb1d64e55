// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.Optional;

/** The values of an op's operands, as far as an analysis knows them. */
public final class Constants extends View {
  private final Operation op;

  Constants(Operation op, long raw) {
    super(op.scope, raw, false);
    this.op = op;
  }

  public Optional<Attribute> get(int operand) {
    return Attribute.optional(scope, graftAttributeListGet(handle(), operand));
  }

  /**
   * The value of an operand, as a generated class gives it: {@code constants.get(branch.flag())}.
   *
   * @throws IllegalArgumentException if it is no operand of the op
   */
  public Optional<Attribute> get(Value operand) {
    return get(op.positionOf(operand));
  }

  /**
   * The value of the operand of this name.
   *
   * @throws MlirException if the op declares no such operand
   */
  public Optional<Attribute> get(String operand) {
    Range range = op.operandRange(operand);
    return range.count() == 0 ? Optional.empty() : get(range.start());
  }
}
