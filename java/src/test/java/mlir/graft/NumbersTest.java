// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.BF16_ATTR;
import static mlir.graft.AttributeConstraint.DENSE_F32_ARRAY_ATTR;
import static mlir.graft.AttributeConstraint.DENSE_F64_ARRAY_ATTR;
import static mlir.graft.AttributeConstraint.DENSE_I16_ARRAY_ATTR;
import static mlir.graft.AttributeConstraint.DENSE_I8_ARRAY_ATTR;
import static mlir.graft.AttributeConstraint.DENSE_RESOURCE_ATTR;
import static mlir.graft.AttributeConstraint.F128_ATTR;
import static mlir.graft.AttributeConstraint.F16_ATTR;
import static mlir.graft.AttributeConstraint.F80_ATTR;
import static mlir.graft.AttributeConstraint.FLOAT_ATTR;
import static mlir.graft.AttributeConstraint.INTEGER_SET_ATTR;
import static mlir.graft.AttributeConstraint.signedIntegerAttr;
import static mlir.graft.AttributeConstraint.unsignedIntegerAttr;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertReadsBack;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NumbersTest {
  private static final BigInteger TOP = BigInteger.TWO.pow(127);
  private static final TypeConstraint I128 = TypeConstraint.signlessInteger(128);

  private static final Dialect DIALECT =
      Dialect.builder("t")
          .dependsOn("arith")
          .implement(Materializer.stock())
          .op(
              "mul",
              op ->
                  op.operand("a", I128)
                      .operand("b", I128)
                      .result("product", I128)
                      .format("$a `,` $b attr-dict")
                      .pure()
                      .folder(
                          (mul, fold) ->
                              fold.constantBigInteger("a")
                                  .flatMap(a -> fold.constantBigInteger("b").map(a::multiply))
                                  .ifPresent(
                                      product ->
                                          fold.result(
                                              Attribute.ofBigIntegerWrapping(
                                                  mul.result().type(), product)))))
          .attribute(
              "reading",
              attribute ->
                  attribute
                      .parameter("count", signedIntegerAttr(256))
                      .optionalParameter("scale", F128_ATTR)
                      .syntax(
                          parser -> {
                            parser.parseToken("<");
                            parser
                                .part("count")
                                .setAttribute(
                                    Attribute.ofBigInteger(
                                        parser.context().parseType("si256"),
                                        parser.parseWideInteger()));
                            if (parser.parseOptionalToken("at")) {
                              parser
                                  .part("scale")
                                  .setAttribute(
                                      parser.parseNumber(parser.context().parseType("f128")));
                            }
                            parser.parseToken(">");
                          },
                          printer -> {
                            printer
                                .print("<")
                                .printWideInteger(printer.part("count").attribute().asBigInteger());
                            printer
                                .part("scale")
                                .findAttribute()
                                .ifPresent(scale -> printer.print(" at ").printNumber(scale));
                            printer.print(">");
                          }))
          .build();

  private final Context context = Context.with(DIALECT);

  @AfterEach
  void close() {
    context.close();
  }

  private Type type(String text) {
    return context.parseType(text);
  }

  @Test
  void anI128FoldIsExactAndWraps() {
    BigInteger a = BigInteger.TEN.pow(30).add(BigInteger.ONE);
    Module module =
        context.parseModule(
            """
        func.func @f() -> i128 {
          %%a = arith.constant %s : i128
          %%square = t.mul %%a, %%a
          return %%square : i128
        }
        """
                .formatted(a));
    module.runPipeline("canonicalize");
    Value folded = only(module, "arith.constant").result();
    BigInteger expected = a.pow(2).add(TOP).mod(TOP.shiftLeft(1)).subtract(TOP);
    assertEquals(Optional.of(expected), folded.constantBigInteger());
  }

  @Test
  void integersKeepTheirSignedness() {
    Attribute signless = Attribute.ofBigInteger(type("i128"), TOP);
    assertEquals(TOP.negate(), signless.asBigInteger());
    assertEquals(TOP, signless.asUnsignedBigInteger());
    assertEquals(TOP, Attribute.ofBigInteger(type("ui128"), TOP).asBigInteger());
    assertEquals("-1 : i128", Attribute.ofInteger(type("i128"), -1).toString());
    BigInteger huge = BigInteger.valueOf(-3).pow(2001);
    assertEquals(huge, Attribute.ofBigInteger(type("vector<2xi4096>"), huge).asBigInteger());
  }

  @Test
  void floatsKeepAllTheirDigits() {
    BigDecimal fine = BigDecimal.ONE.add(new BigDecimal("0.5").pow(100));
    Attribute quad = Attribute.ofBigDecimal(type("f128"), fine);
    assertEquals(0, fine.compareTo(quad.asBigDecimal()));
    assertEquals(OptionalDouble.empty(), quad.findDouble());
    assertEquals(
        OptionalDouble.of(1.5),
        Attribute.ofFloatBits(type("f16"), BigInteger.valueOf(0x3e00)).findDouble());
    Attribute nan = Attribute.ofFloatBits(type("bf16"), BigInteger.valueOf(0xffc1));
    assertEquals(0xffc1, nan.asFloatBits().intValueExact());
    assertEquals(Optional.empty(), nan.findBigDecimal());
  }

  @ParameterizedTest
  @ValueSource(strings = {"f4E2M1FN", "f8E8M0FNU", "f8E4M3FN", "tf32", "f80", "tensor<3xf128>"})
  void aFloatsBitsGiveItBack(String name) {
    Attribute two = Attribute.ofBigDecimal(type(name), BigDecimal.valueOf(2));
    assertEquals(two, Attribute.ofFloatBits(type(name), two.asFloatBits()));
    assertEquals(OptionalDouble.of(2), two.findDouble());
  }

  @Test
  void handWrittenSyntaxIsExact() {
    String text =
        "#t.reading<-%s at 1.0000000000000000000000000000001>".formatted(TOP.shiftLeft(70));
    Parameters read = context.parseAttribute(text).parameters();
    assertEquals(TOP.shiftLeft(70).negate(), read.get("count", BigInteger.class));
    assertTrue(read.get("scale").asBigDecimal().compareTo(BigDecimal.ONE) > 0);
    assertReadsBack(
        DIALECT, "module attributes {t.a = %s, t.b = #t.reading<0>} {}".formatted(text));
    assertInvalid("expected", () -> context.parseAttribute("#t.reading<many>"));
  }

  @Test
  void whatDoesNotFitIsRefused() {
    assertFails(
        MlirException.class, "does not fit", () -> Attribute.ofBigInteger(type("si128"), TOP));
    assertThrows(MlirException.class, () -> Attribute.ofBigInteger(type("f32"), TOP));
    assertThrows(
        MlirException.class, () -> Attribute.ofBigIntegerWrapping(type("tensor<?xi8>"), TOP));
    assertFails(
        MlirException.class,
        "too large",
        () -> Attribute.ofBigDecimal(type("f16"), new BigDecimal("1E+999999999")));
    assertFails(
        MlirException.class,
        "no zero",
        () -> Attribute.ofBigDecimal(type("f8E8M0FNU"), BigDecimal.ZERO));
    assertThrows(IllegalArgumentException.class, () -> Attribute.ofFloatBits(type("f16"), TOP));
    assertThrows(
        IllegalArgumentException.class,
        () -> Attribute.ofFloatBits(type("f16"), BigInteger.valueOf(-1)));
    assertThrows(
        MlirException.class, () -> Attribute.ofFloatBits(type("f4E2M1FN"), BigInteger.valueOf(16)));
    assertThrows(MlirException.class, () -> Attribute.ofFloatBits(type("i8"), BigInteger.ONE));
    Attribute unit = Attribute.unit(context);
    assertThrows(IllegalStateException.class, unit::asBigInteger);
    assertThrows(IllegalStateException.class, unit::asBigDecimal);
    assertThrows(IllegalStateException.class, unit::asFloatBits);
  }

  @Test
  void eachConstraintTakesItsOwnAttributes() {
    Map<String, AttributeConstraint> examples =
        Map.ofEntries(
            Map.entry("1 : si8", signedIntegerAttr(8)),
            Map.entry("1 : ui8", unsignedIntegerAttr(8)),
            Map.entry("1.0 : f16", F16_ATTR),
            Map.entry("1.0 : bf16", BF16_ATTR),
            Map.entry("1.0 : f80", F80_ATTR),
            Map.entry("1.0 : f128", F128_ATTR),
            Map.entry("array<i8: 1>", DENSE_I8_ARRAY_ATTR),
            Map.entry("array<i16: 1>", DENSE_I16_ARRAY_ATTR),
            Map.entry("array<f32: 1.0>", DENSE_F32_ARRAY_ATTR),
            Map.entry("array<f64: 1.0>", DENSE_F64_ARRAY_ATTR),
            Map.entry("dense_resource<r> : tensor<1xi8>", DENSE_RESOURCE_ATTR),
            Map.entry("affine_set<(i) : (i >= 0)>", INTEGER_SET_ATTR));
    examples.forEach(
        (own, constraint) -> {
          try (Context with =
              Context.with(oneOp(op -> op.attribute("a", constraint).attribute("b", FLOAT_ATTR)))) {
            for (String given : examples.keySet()) {
              String text = "\"t.op\"() <{a = %s, b = 1.0 : tf32}> : () -> ()".formatted(given);
              if (given.equals(own)) {
                with.parseModule(text);
              } else {
                assertInvalid("constraint", () -> with.parseModule(text));
              }
            }
          }
        });
  }
}
