// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.AttributeConstraint.DICTIONARY_ATTR;
import static mlir.graft.AttributeConstraint.FLAT_SYMBOL_REF_ATTR;
import static mlir.graft.AttributeConstraint.SYMBOL_REF_ATTR;
import static mlir.graft.AttributeConstraint.UNIT_ATTR;
import static mlir.graft.TypeConstraint.ANY_TYPE;

import java.util.List;
import java.util.Optional;
import mlir.graft.Attribute;
import mlir.graft.AttributeConstraint;
import mlir.graft.Builder;
import mlir.graft.Callables;
import mlir.graft.Calls;
import mlir.graft.Dialect;
import mlir.graft.Functions;
import mlir.graft.Inliner;
import mlir.graft.Operation;
import mlir.graft.SymbolUsers;
import mlir.graft.Symbols;
import mlir.graft.Trait;
import mlir.graft.Type;
import mlir.graft.Value;
import mlir.graft.Verdict;

/** The twins of {@code func} ops, and the dialect's inliner. */
final class FuncOps {
  private static final String[] FUNCTIONS = {"func.func", "twin.func.func"};
  private static final AttributeConstraint DICTIONARIES =
      AttributeConstraint.arrayOf(DICTIONARY_ATTR);

  private FuncOps() {}

  static void define(Dialect.Builder twin) {
    twin.op(
        "func.func",
        op ->
            op.optionalAttribute("no_inline", UNIT_ATTR)
                .region("body")
                .traits(
                    Trait.ISOLATED_FROM_ABOVE, Trait.AUTOMATIC_ALLOCATION_SCOPE, Trait.AFFINE_SCOPE)
                .implement(Functions.model()));
    twin.op(
        "func.call",
        op ->
            op.variadicOperand("operands", ANY_TYPE)
                .attribute("callee", FLAT_SYMBOL_REF_ATTR)
                .optionalAttribute("arg_attrs", DICTIONARIES)
                .optionalAttribute("res_attrs", DICTIONARIES)
                .optionalAttribute("no_inline", UNIT_ATTR)
                .variadicResult("results", ANY_TYPE)
                .format(
                    "$callee `(` $operands `)` attr-dict `:` functional-type($operands, results)")
                .implement(Calls.model())
                .implement(SymbolUsers.model(FuncOps::verifyCallee)));
    twin.op(
        "func.return",
        op ->
            op.variadicOperand("operands", ANY_TYPE)
                .traits(Trait.TERMINATOR, Trait.RETURN_LIKE)
                .hasParent(FUNCTIONS)
                .pure()
                .verifier(FuncOps::verifyReturn));
    twin.op(
        "test.overridden_symbol_visibility",
        op -> op.implement(Symbols.model().visibility(symbol -> Symbols.Visibility.PRIVATE)));
    twin.op("test.cast", op -> op.variadicOperand("inputs", ANY_TYPE).result("result", ANY_TYPE));
    twin.op(
        "test.conversion_call_op",
        op ->
            op.variadicOperand("operands", ANY_TYPE)
                .attribute("callee", SYMBOL_REF_ATTR)
                .variadicResult("outputs", ANY_TYPE)
                .implement(Calls.model().compatibleIf((call, own, callees) -> true)));
    twin.implement(
        Inliner.model()
            .materializeCallConversion(FuncOps::convert)
            .callLegalIf(
                (call, callee, cloned) ->
                    !call.hasAttribute("no_inline") && !callee.hasAttribute("no_inline")));
  }

  private static Optional<Value> convert(Builder builder, Value input, Type type) {
    List<Type> convertible =
        List.of(Type.integer(builder.context(), 16), Type.integer(builder.context(), 32));
    return convertible.contains(input.type()) && convertible.contains(type)
        ? Optional.of(builder.op("twin.test.cast").operands(input).results(type).build().result())
        : Optional.empty();
  }

  private static void verifyCallee(Operation call, SymbolUsers.Tables symbols, Verdict verdict) {
    Attribute callee = call.attribute("callee");
    if (symbols
        .lookup(call, callee)
        .map(Operation::name)
        .filter(List.of(FUNCTIONS)::contains)
        .isEmpty()) {
      verdict.reject("'" + callee.asSymbol() + "' does not reference a valid function");
    }
  }

  private static void verifyReturn(Operation op, Verdict verdict) {
    List<Type> expected = Callables.signature(op.parent().orElseThrow()).results();
    if (!op.operandTypes().equals(expected)) {
      verdict.reject("returns " + op.operandTypes() + " from a function of results " + expected);
    }
  }
}
