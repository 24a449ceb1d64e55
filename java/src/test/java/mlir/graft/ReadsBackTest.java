// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.ANY_ATTR;
import static mlir.graft.AttributeConstraint.DICTIONARY_ATTR;
import static mlir.graft.AttributeConstraint.F32_ATTR;
import static mlir.graft.AttributeConstraint.I32_ATTR;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertReadsBack;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.I64;
import static org.junit.jupiter.api.Assertions.assertTrue;

import org.junit.jupiter.api.Test;

/** What is printed or stored reads back, also where a naive parser or writer would go wrong. */
class ReadsBackTest {
  private static final Dialect HOLDER =
      Dialect.builder("t")
          .attribute("holder", attribute -> attribute.parameter("held", ANY_ATTR))
          .type(
              "either",
              type -> type.typeParameter("left", ANY_TYPE).typeParameter("right", ANY_TYPE))
          .build();

  @Test
  void aParameterKeepsTheBytesOfItsResource() {
    assertContains(
        "0x0200000001000200",
        assertReadsBack(
            HOLDER,
            """
        func.func private @f() attributes {table = #t.holder<dense_resource<rom> : vector<2xi16>>}
        {-# dialect_resources: {builtin: {rom: "0x0200000001000200"}} #-}
        """));
  }

  @Test
  void aParameterMayHaveAComparisonInIt() {
    assertReadsBack(
        HOLDER,
        """
        #triangle = affine_set<(i, j) : (i - j >= 0, j >= 0)>
        func.func private @f() attributes {over = #t.holder<[#triangle]>}
        """);
  }

  @Test
  void sharedTypesAreWrittenOnce() {
    try (Context context = Context.with(HOLDER)) {
      Type type = Type.index(context);
      for (int i = 0; i < 20; i++) {
        type = Type.of(context, "t.either", type, type);
      }
      Module module = context.newModule();
      module.rewriter().setAttribute(module.operation(), "t.type", Attribute.ofType(type));
      assertTrue(module.toBytecode().length < 5000);
      assertTrue(assertReadsBack(HOLDER, module.print()).length() < 50_000);
    }
  }

  @Test
  void aGroupMayStartWithTheTokenThatFollowsIt() {
    assertReadsBack(
        oneOp(
            op ->
                op.operand("from", I64)
                    .optionalOperand("step", I64)
                    .operand("to", I64)
                    .format("$from (`:` $step^)? `:` $to attr-dict")),
        """
        func.func @f(%n: i64) {
          "t.op"(%n, %n) : (i64, i64) -> ()
          "t.op"(%n, %n, %n) : (i64, i64, i64) -> ()
          return
        }
        """);
  }

  @Test
  void anAttributeOfACppDialectIsStripped() {
    Dialect dialect =
        oneOp(
            op ->
                op.attribute("flags", AttributeConstraint.ofKind("arith.overflow"))
                    .result("sum", ANY_TYPE)
                    .format("`overflow` `` $flags attr-dict `:` type($sum)"));
    assertContains(
        "t.op overflow<nsw> : i8",
        assertReadsBack(dialect, "%0 = \"t.op\"() <{flags = #arith.overflow<nsw>}> : () -> i8"));
  }

  @Test
  void anOpenGroupTakesAnyAttribute() {
    assertReadsBack(
        oneOp(
            op ->
                op.optionalAttribute("init", ANY_ATTR).format("(`init` $init^ `end`)? attr-dict")),
        "\"t.op\"() <{init = array<f32: 0.5>}> : () -> ()");
  }

  @Test
  void aDiscardableAttributeIsNotTakenForAnOptionalOne() {
    assertReadsBack(
        oneOp(
            op ->
                op.optionalAttribute("options", DICTIONARY_ATTR).format("($options^)? attr-dict")),
        "\"t.op\"() {note = 1} : () -> ()");
  }

  @Test
  void aQualifiedNumberReadsBack() {
    assertReadsBack(
        oneOp(
            op ->
                op.attribute("gain", F32_ATTR)
                    .attribute("taps", I32_ATTR)
                    .format("qualified($gain) `,` qualified($taps) attr-dict")),
        "\"t.op\"() <{gain = 0.25 : f32, taps = 3 : i32}> : () -> ()");
  }

  @Test
  void namesNeedNotBeIdentifiers() {
    Dialect dialect =
        Dialect.builder("t")
            .importIrdl(
                """
            irdl.dialect @t {
              irdl.operation @pin {
                %any = irdl.any
                irdl.attributes {"drive-strength.max" = %any}
              }
            }
            """)
            .op("all-reduce", op -> op.format("attr-dict"))
            .build();
    assertReadsBack(
        dialect,
        """
        "t.pin"() {"drive-strength.max" = 4} : () -> ()
        "t.all-reduce"() : () -> ()
        """);
  }
}
