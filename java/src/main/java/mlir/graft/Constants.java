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

  /**
   * {@return the value of the operand at a position, or empty if it is not known or there is no
   * such operand}
   *
   * @param operand counts all the operands, from 0
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Attribute> get(int operand) {
    return Attribute.optional(scope, graftAttributeListGet(handle(), operand));
  }

  /**
   * {@return the value of an operand, or empty if it is not known}
   *
   * @param operand as a generated class gives it: {@code constants.get(branch.flag())}
   * @throws IllegalArgumentException if it is no operand of the op
   * @throws IllegalStateException if this view or an argument has ended
   */
  public Optional<Attribute> get(Value operand) {
    return get(op.positionOf(operand));
  }

  /**
   * {@return the value of the operand of this name, or empty if it is not known or the operand is
   * absent}
   *
   * @param operand its declared name; of a variadic one, the first value counts
   * @throws MlirException {@code NOT_FOUND} if the op declares no such operand, {@code UNSUPPORTED}
   *     if it is neither stock nor defined through this library, or {@code INVALID_IR} if its
   *     operands do not fit its definition
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Attribute> get(String operand) {
    Range range = op.operandRange(operand);
    return range.count() == 0 ? Optional.empty() : get(range.start());
  }
}
