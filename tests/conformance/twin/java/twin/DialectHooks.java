// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.TypeConstraint.I32;

import mlir.graft.Attribute;
import mlir.graft.AttributeVerifier;
import mlir.graft.Dialect;
import mlir.graft.Operation;
import mlir.graft.Verdict;

/** The dialect's attribute verifier, and canonicalizations with names. */
final class DialectHooks {
  private DialectHooks() {}

  static void define(Dialect.Builder twin) {
    AttributeVerifier.OnPosition inSignature =
        (function, position, name, value, verdict) -> verify(function, name, value, verdict);
    twin.implement(
        AttributeVerifier.model()
            .onOp(DialectHooks::verify)
            .onArgument(inSignature)
            .onResult(inSignature));
    twin.op("test.dialect_canonicalizable", op -> op.result("result", I32));
    twin.canonicalization(
        "to-constant",
        "twin.test.dialect_canonicalizable",
        (op, rewriter) ->
            rewriter.replace(op, rewriter.before(op).constant(op.result().type(), 42)));
    twin.op(
        "test.op_with_region_pattern",
        op ->
            op.region("body")
                .namedCanonicalization(
                    "TestRemoveOpWithInnerOps", (each, rewriter) -> rewriter.erase(each)));
  }

  private static void verify(Operation op, String name, Attribute value, Verdict verdict) {
    if (name.equals("twin.test.invalid_attr")) {
      verdict.reject("has an attribute that is never valid");
    }
  }
}
