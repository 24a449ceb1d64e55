// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.*;
import static mlir.graft.Fixtures.*;
import static mlir.graft.TypeConstraint.*;
import static org.junit.jupiter.api.Assertions.*;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CastTest {
  private static final Dialect DIALECT =
      Dialect.builder("t")
          .op(
              "cast",
              op ->
                  op.operand("x", ANY_TYPE)
                      .result("y", ANY_TYPE)
                      .pure()
                      .format("$x attr-dict `:` type($x) `to` type($y)")
                      .implement(
                          Cast.model()
                              .compatibleIf(
                                  (inputs, outputs) ->
                                      inputs.get(0).width() <= outputs.get(0).width())))
          .build();

  @Test
  void aCastIsVerifiedAndFoldsWhereItDoesNothing() {
    try (Context context = Context.with(DIALECT)) {
      Module module =
          context.parseModule(
              "func.func @f(%x: i8) -> i16 { %0 = t.cast %x : i8 to i8 %1 = t.cast %0 : i8 to i16 return %1 : i16 }");
      module.runPipeline("canonicalize");
      Operation cast = only(module, "t.cast");
      assertTrue(cast.hasInterface(Cast.INTERFACE));
      assertTrue(Cast.areCompatible(cast, cast.operandTypes(), cast.resultTypes()));
      assertFalse(Cast.areCompatible(cast, cast.resultTypes(), cast.operandTypes()));
      assertThrows(
          IllegalStateException.class,
          () -> Cast.areCompatible(cast, List.of(Type.index(context)), cast.resultTypes()));
      assertUnsupported(
          () -> Cast.areCompatible(module.operation(), List.of(), cast.resultTypes()));
      assertInvalid(
          "cast incompatible",
          () -> context.parseModule("func.func @f(%x: i8) { %0 = t.cast %x : i8 to i1 return }"));
    }
  }

  private static String inlined(Materialization conversion) {
    Dialect calls =
        Dialect.builder("c")
            .dependsOn("arith")
            .op(
                "call",
                op ->
                    op.attribute("callee", FLAT_SYMBOL_REF_ATTR)
                        .operand("x", ANY_TYPE)
                        .result("y", ANY_TYPE)
                        .implement(Calls.model().compatibleIf((call, own, callees) -> true)))
            .op(
                "func",
                op ->
                    op.attribute("function_type", TYPE_ATTR)
                        .region("body")
                        .traits(Trait.ISOLATED_FROM_ABOVE)
                        .implement(Functions.model())
                        .functionSyntax())
            .op(
                "return",
                op ->
                    op.variadicOperand("values", ANY_TYPE)
                        .traits(Trait.TERMINATOR, Trait.RETURN_LIKE)
                        .pure())
            .implement(Inliner.model().materializeCallConversion(conversion))
            .build();
    try (Context context = Context.with(calls)) {
      Module module =
          context.parseModule(
              """
          c.func private @id(%x: index) -> index { "c.return"(%x) : (index) -> () }
          c.func @f(%x: i8) -> i16 {
            %0 = "c.call"(%x) <{callee = @id}> : (i8) -> i16
            "c.return"(%0) : (i16) -> ()
          }
          """);
      module.runPipeline("inline{default-pipeline=}");
      return module.print();
    }
  }

  @Test
  void theInlinerCastsBetweenUnequalTypes() {
    String cast =
        inlined(
            (builder, input, type) ->
                Optional.of(
                    builder.op("arith.index_cast").operands(input).results(type).build().result()));
    assertContains("index to i16", cast);
    assertFalse(cast.contains("c.call"));
    assertContains("c.call", inlined((builder, input, type) -> Optional.empty()));
  }
}
