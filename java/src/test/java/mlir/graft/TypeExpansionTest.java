// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.stockOpt;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import generated.Calc;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TypeExpansionTest {
  private static final String SWAP =
      """
      func.func @f(%p: !t.pair<i32>, %u: !t.unit) -> (!t.pair<i32>, !t.unit) {
        %q = "t.swap"(%p) : (!t.pair<i32>) -> !t.pair<i32>
        return %q, %u : !t.pair<i32>, !t.unit
      }
      """;

  private final Context context =
      Context.with(
          Dialect.builder("t")
              .dependsOn("arith", "cf", "scf")
              .type("pair", type -> type.typeParameter("of", ANY_TYPE).format("`<` $of `>`"))
              .type("unit", type -> {})
              .op("swap", op -> op.operand("x", ANY_TYPE).result("y", ANY_TYPE))
              .op("any", op -> op.variadicOperand("in", ANY_TYPE).variadicResult("out", ANY_TYPE))
              .op("cast", op -> op.variadicOperand("in", ANY_TYPE).variadicResult("out", ANY_TYPE))
              .op("scope", op -> op.region("body").traits(Trait.NO_TERMINATOR, Trait.SINGLE_BLOCK))
              .build());

  @TempDir Path folder;

  @AfterEach
  void close() {
    context.close();
  }

  private static Optional<List<Type>> expand(Type type, TypeConverter types) {
    if (type.kindName().equals("t.pair")) {
      Type half = type.parameters().getType("of");
      return Optional.of(types.expandTypes(List.of(half, half)));
    }
    return type.kindName().equals("t.unit") ? Optional.of(List.of()) : Optional.empty();
  }

  private static void swap(Operation op, Adaptor operands, Rewriter rewriter, TypeConverter types) {
    List<Value> halves = new ArrayList<>(types.values(op.operand("x")));
    Collections.rotate(halves, halves.size() / 2);
    types.replaceOp(op, List.of(halves));
  }

  private static Conversion.Builder lowering(ConversionPattern swap) {
    return Conversion.builder()
        .illegal("t.swap")
        .expandType(TypeExpansionTest::expand)
        .pattern("t.swap", swap);
  }

  private Module convert(Conversion.Builder conversion, String source) {
    Module module = context.parseModule(source);
    conversion.build().applyPartial(module.operation(), module.rewriter());
    return module;
  }

  @Test
  void aTypeBecomesSeveralOrNone() throws Exception {
    assertEquals(
        stockOpt(
            folder, "func.func @f(%a: i32, %b: i32) -> (i32, i32) { return %b, %a : i32, i32 }"),
        convert(lowering(TypeExpansionTest::swap).structuralPatterns(), SWAP).print().strip());
  }

  @Test
  void aCallbackConvertsTheTypesInItsType() {
    Module module =
        convert(
            lowering(TypeExpansionTest::swap).structuralPatterns(),
            SWAP.replace("<i32>", "<!t.pair<i8>>"));
    assertContains("return %arg2, %arg3, %arg0, %arg1 : i8, i8, i8, i8", module.print());
  }

  @Test
  void aCallbackMakesTypesInTheConvertersContext() {
    AtomicReference<TypeConverter> kept = new AtomicReference<>();
    Module module =
        convert(
            Conversion.builder()
                .structuralPatterns()
                .expandType(
                    (type, types) -> {
                      kept.set(types);
                      return type.kindName().equals("t.unit")
                          ? Optional.of(List.of(Type.index(types.context())))
                          : Optional.empty();
                    }),
            "func.func private @f(!t.unit)");
    assertContains("@f(index)", module.print());
    assertThrows(IllegalStateException.class, kept.get()::context);
  }

  @Test
  void materializationsJoinAndSplit() {
    Module module =
        convert(
            lowering(TypeExpansionTest::swap)
                .legal("t.cast")
                .materializeValues(
                    (builder, inputs, types) ->
                        builder.op("t.cast").operands(inputs).results(types).build().results()),
            SWAP);
    assertContains("\"t.cast\"(%arg0) : (!t.pair<i32>) -> (i32, i32)", module.print());
    assertContains("\"t.cast\"(%0#1, %0#0) : (i32, i32) -> !t.pair<i32>", module.print());
  }

  @Test
  void aDeclinedMaterializationLeavesACast() {
    Module module =
        convert(
            lowering(TypeExpansionTest::swap)
                .materializeValues((builder, inputs, types) -> List.of()),
            SWAP);
    assertEquals(2, all(module, "builtin.unrealized_conversion_cast").size());
  }

  @Test
  void aResultIsReplacedByNothingAndItsViewsEnd() {
    Module module =
        convert(
            lowering(TypeExpansionTest::swap)
                .structuralPatterns()
                .illegal("t.any")
                .pattern(
                    "t.any",
                    (op, operands, rewriter, types) -> {
                      Value result = op.result();
                      types.replaceOp(op);
                      assertFails(IllegalStateException.class, "erased", result::type);
                      assertFails(IllegalStateException.class, "erased", op::name);
                    }),
            """
            func.func @f() -> !t.unit {
              %u = "t.any"() : () -> !t.unit
              return %u : !t.unit
            }
            """);
    assertContains("func.func @f() {\n    return\n", module.print());
  }

  @Test
  void anyBlockGetsASignature() {
    Module module =
        convert(
            Conversion.builder()
                .expandType(TypeExpansionTest::expand)
                .legalIfTypesAre("t.scope")
                .pattern(
                    "t.scope",
                    (op, operands, rewriter, types) -> {
                      Block old = op.region(0).entryBlock();
                      Block block =
                          types.setBlockSignature(
                              old,
                              old.arguments().stream()
                                  .map(x -> types.expandType(x.type()))
                                  .toList(),
                              List.of(Type.index(op.context())));
                      assertEquals(3, block.arguments().size());
                      assertFails(IllegalStateException.class, "erased", old::arguments);
                    }),
            "\"t.scope\"() ({ ^entry(%u: !t.unit, %p: !t.pair<f32>): }) : () -> ()");
    assertContains("^bb0(%arg0: f32, %arg1: f32, %arg2: index)", module.print());
  }

  @Test
  void aGeneratedClassNamesTheTypesToConvert() {
    context.load(
        Dialect.builder("calc")
            .importTableGen(
                TableGen.read(
                    Path.of(System.getProperty("graft.root"))
                        .resolve("examples/typed-java/src/main/tablegen/Calc.td")))
            .build());
    String source = "func.func private @f(%s)".formatted(Calc.MoneyType.of(context, "eur", 2));
    Conversion.Builder several =
        Conversion.builder()
            .structuralPatterns()
            .expandType(
                Calc.MoneyType.class,
                (money, types) ->
                    Collections.nCopies(money.decimals(), Type.index(money.asType().context())));
    assertContains("@f(index, index)", convert(several, source).print());
    Conversion.Builder one =
        Conversion.builder()
            .structuralPatterns()
            .convertType(
                Calc.MoneyType.class,
                money -> Type.integer(money.asType().context(), money.decimals()));
    assertContains("@f(i2)", convert(one, source).print());
  }

  @Test
  void wrongUseIsRefusedAndChangesNothing() {
    List<ConversionPattern> mistakes =
        List.of(
            (op, operands, rewriter, types) -> types.convertType(op.result().type()),
            (op, operands, rewriter, types) -> types.values(op.result()),
            (op, operands, rewriter, types) -> types.replaceOp(op, List.of()),
            (op, operands, rewriter, types) ->
                types.setBlockSignature(op.block().orElseThrow(), List.of(), List.of()));
    for (ConversionPattern mistake : mistakes) {
      Module module = context.parseModule(SWAP);
      String before = module.print();
      Conversion conversion = lowering(mistake).build();
      assertThrows(
          MlirException.class,
          () -> conversion.applyPartial(module.operation(), module.rewriter()));
      assertEquals(before, module.print());
    }
  }

  @Test
  void aCallbackOnTypesMayOnlyConvertTypesWhileItRuns() {
    AtomicReference<TypeConverter> kept = new AtomicReference<>();
    Conversion.Builder conversion =
        Conversion.builder()
            .structuralPatterns()
            .expandType(
                (type, types) -> {
                  kept.set(types);
                  types.values(List.of());
                  return Optional.empty();
                });
    assertFails(IllegalStateException.class, "only convert types", () -> convert(conversion, SWAP));
    assertFails(
        IllegalStateException.class, "kept past", () -> kept.get().expandType(Type.index(context)));
  }

  @Test
  void aTypeThatExpandsToItselfForEverIsAnError() {
    Conversion.Builder conversion =
        Conversion.builder()
            .structuralPatterns()
            .expandType((type, types) -> Optional.of(types.expandType(type)));
    assertThrows(MlirException.class, () -> convert(conversion, SWAP));
  }
}
