// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.FUNCTION_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class FunctionsTest {
  /** {@code t.proc} has a tuple of its inputs as its type, and no results. */
  private final Context context =
      Context.with(
          Dialect.builder("t")
              .op(
                  "func",
                  op ->
                      op.region("body")
                          .traits(Trait.ISOLATED_FROM_ABOVE)
                          .implement(Functions.model()))
              .op(
                  "proc",
                  op ->
                      op.region("body")
                          .traits(Trait.ISOLATED_FROM_ABOVE)
                          .implement(
                              Functions.model(
                                  (proc, type) -> new Signature(type.asTuple(), List.of()),
                                  (proc, signature) ->
                                      Type.tuple(proc.context(), signature.inputs()))))
              .op(
                  "lambda",
                  op ->
                      op.region("unused")
                          .region("body")
                          .result("f", FUNCTION_TYPE)
                          .implement(
                              Callables.model(
                                      lambda -> lambda.result().type().asFunction().signature())
                                  .region(
                                      lambda ->
                                          Optional.of(lambda.region("body"))
                                              .filter(body -> !body.isEmpty()))))
              .op(
                  "return",
                  op ->
                      op.variadicOperand("values", ANY_TYPE)
                          .traits(Trait.TERMINATOR, Trait.RETURN_LIKE)
                          .pure())
              .build());

  private final Type i32 = context.parseType("i32");

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void aFunctionHasASignatureAndAttributesOnIt() {
    Module module =
        context.parseModule(
            """
        "t.func"() <{sym_name = "f", sym_visibility = "private", function_type = (i32) -> i32}> ({}) : () -> ()
        """);
    Operation function = only(module, "t.func");
    Rewriter rewriter = module.rewriter();
    assertEquals(new Signature(List.of(i32), List.of(i32)), Callables.signature(function));
    assertEquals(Optional.empty(), Callables.region(function));
    assertTrue(Symbols.isDeclaration(function));

    Attribute one = context.parseAttribute("1");
    Functions.setArgumentAttribute(function, rewriter, 0, "t.in", one);
    Functions.setResultAttribute(function, rewriter, 0, "t.out", one);
    assertEquals(Optional.of(one), Functions.argumentAttribute(function, 0, "t.in"));
    assertEquals(Optional.of(one), Functions.resultAttribute(function, 0, "t.out"));
    Functions.removeArgumentAttribute(function, rewriter, 0, "t.in");
    Functions.removeResultAttribute(function, rewriter, 0, "t.out");
    assertEquals(Optional.empty(), Functions.argumentAttribute(function, 0, "t.in"));
    assertEquals(Optional.empty(), Functions.resultAttribute(function, 0, "t.out"));
    assertRefused(
        MlirException.Code.INVALID_ARGUMENT,
        "",
        () -> Functions.argumentAttribute(function, 1, "t.in"));
    assertUnsupported(() -> Functions.argumentAttribute(module.operation(), 0, "t.in"));
  }

  @Test
  void aPassRebuildsAFunctionsOwnType() {
    Module module =
        context.parseModule(
            """
        "t.proc"() <{sym_name = "p", sym_visibility = "private", function_type = tuple<i32, i8>}> ({
        ^bb0(%a: i32, %b: i8):
          "t.return"() : () -> ()
        }) : () -> ()
        """);
    assertEquals(
        List.of(i32, context.parseType("i8")),
        Callables.signature(only(module, "t.proc")).inputs());
    module.runPipeline("remove-dead-values");
    assertEquals("tuple<>", only(module, "t.proc").attribute("function_type").toString());
  }

  @Test
  void aLambdaIsCallableAndNoFunction() {
    String lambda =
        """
        %f = "t.lambda"() ({}, {
        ^bb0(%x: i32):
          "t.return"(%x) : (i32) -> ()
        }) : () -> ((i32) -> i32)
        """;
    Operation op = only(context.parseModule(lambda), "t.lambda");
    assertEquals(Optional.of(op.region("body")), Callables.region(op));
    assertTrue(op.hasInterface(Callables.INTERFACE));
    assertFalse(op.hasInterface(Functions.INTERFACE));
    assertInvalid(
        "t.lambda", () -> context.parseModule(lambda.replace("((i32) -> i32)", "((i8) -> i32)")));
  }
}
