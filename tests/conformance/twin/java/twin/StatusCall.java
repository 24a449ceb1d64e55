// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.AttributeConstraint.FLAT_SYMBOL_REF_ATTR;
import static mlir.graft.AttributeConstraint.I32_ATTR;
import static mlir.graft.AttributeConstraint.UNIT_ATTR;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.I32;

import java.util.List;
import mlir.graft.Builder;
import mlir.graft.Calls;
import mlir.graft.Dialect;
import mlir.graft.Operation;
import mlir.graft.Range;
import mlir.graft.Type;
import mlir.graft.Value;
import mlir.graft.Verdict;

/** {@code twin.call}: it consumes a token and its extra operands, and produces a status. */
final class StatusCall {
  private static final int STATUS_OFFSET = 1000;

  private StatusCall() {}

  static void define(Dialect.Builder twin) {
    twin.op(
        "call",
        op ->
            op.operand("token", I32)
                .variadicOperand("arguments", ANY_TYPE)
                .attribute("callee", FLAT_SYMBOL_REF_ATTR)
                .optionalAttribute("extra", I32_ATTR, "0 : i32")
                .optionalAttribute("status_last", UNIT_ATTR)
                .optionalAttribute("loose", UNIT_ATTR)
                .variadicResult("results", ANY_TYPE)
                .verifier(StatusCall::verifyStatus)
                .implement(
                    Calls.model()
                        .forwardedOperands(StatusCall::forwardedOperands)
                        .forwardedResults(
                            call ->
                                new Range(
                                    call.hasAttribute("status_last") ? 0 : 1,
                                    call.resultCount() - 1))
                        .compatibleIf(
                            (call, ours, theirs) ->
                                call.hasAttribute("loose")
                                    && ours.isInteger()
                                    && theirs.isInteger())
                        .expand(
                            (call, builder, returned) ->
                                List.of(buildStatus(call.operand("token"), builder)))));
  }

  private static Range forwardedOperands(Operation call) {
    // A negative count is refused, so an overflow that gives one does no harm.
    return Range.between(1, call.operandCount() - (int) call.attribute("extra").asLong());
  }

  private static void verifyStatus(Operation call, Verdict verdict) {
    List<Type> types = call.resultTypes();
    if (!types.isEmpty()
        && !types
            .get(call.hasAttribute("status_last") ? types.size() - 1 : 0)
            .equals(Type.integer(call.context(), 32))) {
      verdict.reject("must have an i32 status");
    }
  }

  private static Value buildStatus(Value token, Builder builder) {
    Value offset = builder.constant(token.type(), STATUS_OFFSET);
    return builder.op("arith.addi").operands(token, offset).results(token.type()).build().result();
  }
}
