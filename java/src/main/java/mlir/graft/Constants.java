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

  /** Of the declared operand of this name. */
  public Optional<Attribute> get(String operand) {
    Range range = op.operandRange(operand);
    return range.count() == 0 ? Optional.empty() : get(range.start());
  }
}
