// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_INTEGER;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class InferTypeTest {
  private static final String VALUES = "%a = arith.constant 1 : i8 %b = arith.constant 1 : i16 ";

  private static Context contextWith(Consumer<OpDefinition> rule) {
    return Context.with(
        oneOp(
            op ->
                rule.accept(
                    op.operand("a", ANY_INTEGER).operand("b", ANY_TYPE).result("r", ANY_TYPE))));
  }

  private static String generic(String result) {
    return VALUES + "%r = \"t.op\"(%a, %b) : (i8, i16) -> " + result;
  }

  /** Builds the op without a result type. */
  private static String inferredByBuilding(Context context) {
    Module module = context.parseModule(VALUES);
    List<Value> values = module.body().operations().stream().map(Operation::result).toList();
    Operation op = module.rewriter().atEnd(module.body()).op("t.op").operands(values).build();
    assertEquals(op.resultTypes(), InferType.resultTypes(op));
    return op.result().type().toString();
  }

  private static Type wide(Context context, List<Type> types) {
    return Type.integer(context, types.stream().mapToInt(Type::width).sum());
  }

  @Test
  void oneRuleVerifiesParsesAndBuilds() {
    try (Context context =
        contextWith(
            op ->
                op.inferTypesFrom(
                        "r is as wide as a and b",
                        List.of("a", "b"),
                        "r",
                        sources -> List.of(wide(sources.context(), sources.all())))
                    .format("$a `,` $b attr-dict `:` type($a) `,` type($b)"))) {
      assertEquals("i24", inferredByBuilding(context));
      assertEquals(
          24,
          only(context.parseModule(VALUES + "%r = t.op %a, %b : i8, i16"), "t.op")
              .result()
              .type()
              .width());
      assertInvalid(
          "failed to verify that r is as wide as a and b",
          () -> context.parseModule(generic("i32")));
    }
  }

  @Test
  void aRuleMayAcceptUnequalTypes() {
    try (Context context =
        contextWith(
            op ->
                op.inferTypesFrom(
                    "r holds b",
                    List.of("a", "b"),
                    "r",
                    sources -> sources.get(1),
                    (inferred, actual) -> actual.width() > inferred.width()))) {
      context.parseModule(generic("i32"));
      assertInvalid("r holds b", () -> context.parseModule(generic("i8")));
    }
  }

  @Test
  void rulesChainFromAResultToAnOperand() {
    try (Context context =
        contextWith(
            op ->
                op.allTypesMatch("r", "a")
                    .typesMatchWith(
                        "b is twice as wide",
                        "a",
                        "b",
                        type -> wide(type.context(), List.of(type, type)))
                    .format("$a `,` $b attr-dict `:` type($r)"))) {
      assertContains(
          "t.op %c1_i8, %c1_i16 : i8",
          context.parseModule(VALUES + "%r = t.op %a, %b : i8").toString());
      assertInvalid("all of {r, a} have same type", () -> context.parseModule(generic("i16")));
    }
  }

  @Test
  void aModelInfersAndSaysWhatIsCompatible() {
    InferType.Model model = InferType.model((op, verdict) -> List.of(op.operand("b").type()));
    try (Context strict = contextWith(op -> op.implement(model));
        Context loose =
            contextWith(
                op ->
                    op.implement(
                        model.compatibleIf(
                            (inferred, actual) ->
                                actual.get(0).width() > inferred.get(0).width())))) {
      assertEquals("i16", inferredByBuilding(strict));
      assertInvalid("incompatible with return type", () -> strict.parseModule(generic("i32")));
      loose.parseModule(generic("i32"));
      assertInvalid("incompatible with return type", () -> loose.parseModule(generic("i8")));
    }
  }

  @Test
  void aModelMayRefineOrReject() {
    InferType.Model model =
        InferType.model((op, verdict) -> List.of(op.operand("b").type()))
            .refine(
                (op, results, verdict) -> {
                  if (!results.get(0).isFloat()) {
                    verdict.rejectAt(op.location(), "wants a float");
                  }
                  return results;
                });
    try (Context context = contextWith(op -> op.implement(model))) {
      context.parseModule(generic("f32"));
      assertInvalid("wants a float", () -> context.parseModule(generic("i16")));
    }
  }

  @Test
  void cppOpsAnswerToo() {
    try (Context context = Context.with();
        Module module = context.parseModule(VALUES + "%c = arith.cmpi eq, %a, %a : i8")) {
      assertEquals(
          List.of(context.parseType("i1")), InferType.resultTypes(only(module, "arith.cmpi")));
      assertUnsupported(() -> InferType.resultTypes(module.operation()));
    }
  }
}
