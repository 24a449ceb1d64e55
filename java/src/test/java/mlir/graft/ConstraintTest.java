// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.AFFINE_MAP_ATTR;
import static mlir.graft.AttributeConstraint.ANY_ATTR;
import static mlir.graft.AttributeConstraint.ARRAY_ATTR;
import static mlir.graft.AttributeConstraint.BOOL_ATTR;
import static mlir.graft.AttributeConstraint.DENSE_BOOL_ARRAY_ATTR;
import static mlir.graft.AttributeConstraint.DENSE_I32_ARRAY_ATTR;
import static mlir.graft.AttributeConstraint.DENSE_I64_ARRAY_ATTR;
import static mlir.graft.AttributeConstraint.DICTIONARY_ATTR;
import static mlir.graft.AttributeConstraint.ELEMENTS_ATTR;
import static mlir.graft.AttributeConstraint.F32_ATTR;
import static mlir.graft.AttributeConstraint.F64_ATTR;
import static mlir.graft.AttributeConstraint.FLAT_SYMBOL_REF_ATTR;
import static mlir.graft.AttributeConstraint.I32_ATTR;
import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.AttributeConstraint.INDEX_ATTR;
import static mlir.graft.AttributeConstraint.INTEGER_ATTR;
import static mlir.graft.AttributeConstraint.LOCATION_ATTR;
import static mlir.graft.AttributeConstraint.STR_ATTR;
import static mlir.graft.AttributeConstraint.SYMBOL_NAME_ATTR;
import static mlir.graft.AttributeConstraint.SYMBOL_REF_ATTR;
import static mlir.graft.AttributeConstraint.TYPED_ATTR;
import static mlir.graft.AttributeConstraint.TYPE_ATTR;
import static mlir.graft.AttributeConstraint.UNIT_ATTR;
import static mlir.graft.AttributeConstraint.arrayOf;
import static mlir.graft.AttributeConstraint.intEnum;
import static mlir.graft.AttributeConstraint.typeOf;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.oneOp;
import static mlir.graft.TypeConstraint.*;
import static mlir.graft.TypeConstraint.ANY_COMPLEX;
import static mlir.graft.TypeConstraint.ANY_FLOAT;
import static mlir.graft.TypeConstraint.ANY_INTEGER;
import static mlir.graft.TypeConstraint.ANY_MEMREF;
import static mlir.graft.TypeConstraint.ANY_RANKED_OR_UNRANKED_MEMREF;
import static mlir.graft.TypeConstraint.ANY_RANKED_TENSOR;
import static mlir.graft.TypeConstraint.ANY_SHAPED;
import static mlir.graft.TypeConstraint.ANY_SIGNED_INTEGER;
import static mlir.graft.TypeConstraint.ANY_SIGNLESS_INTEGER;
import static mlir.graft.TypeConstraint.ANY_SIGNLESS_INTEGER_OR_INDEX;
import static mlir.graft.TypeConstraint.ANY_TENSOR;
import static mlir.graft.TypeConstraint.ANY_UNSIGNED_INTEGER;
import static mlir.graft.TypeConstraint.BF16;
import static mlir.graft.TypeConstraint.BOOL_LIKE;
import static mlir.graft.TypeConstraint.F16;
import static mlir.graft.TypeConstraint.F32;
import static mlir.graft.TypeConstraint.F64;
import static mlir.graft.TypeConstraint.FLOAT_LIKE;
import static mlir.graft.TypeConstraint.FUNCTION_TYPE;
import static mlir.graft.TypeConstraint.I1;
import static mlir.graft.TypeConstraint.I16;
import static mlir.graft.TypeConstraint.I32;
import static mlir.graft.TypeConstraint.I64;
import static mlir.graft.TypeConstraint.I8;
import static mlir.graft.TypeConstraint.INDEX;
import static mlir.graft.TypeConstraint.NONE_TYPE;
import static mlir.graft.TypeConstraint.SIGNLESS_INTEGER_LIKE;
import static mlir.graft.TypeConstraint.SIGNLESS_INTEGER_OR_INDEX_LIKE;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

/** Each constraint accepts one thing, and rejects a near miss. */
class ConstraintTest {
  private record Case<C>(C constraint, String accepted, String rejected) {}

  private static <C> Case<C> of(C constraint, String accepted, String rejected) {
    return new Case<>(constraint, accepted, rejected);
  }

  @Test
  void types() {
    check(
        List.of(
            of(ANY_INTEGER, "si7", "index"),
            of(ANY_SIGNLESS_INTEGER, "i7", "si7"),
            of(ANY_SIGNED_INTEGER, "si7", "i7"),
            of(ANY_UNSIGNED_INTEGER, "ui7", "i7"),
            of(ANY_SIGNLESS_INTEGER_OR_INDEX, "index", "ui8"),
            of(INDEX, "index", "i64"),
            of(I1, "i1", "i2"),
            of(I8, "i8", "ui8"),
            of(I16, "i16", "i8"),
            of(I32, "i32", "i8"),
            of(I64, "i64", "index"),
            of(signedInteger(3), "si3", "i3"),
            of(unsignedInteger(3), "ui3", "si3"),
            of(ANY_FLOAT, "f80", "i8"),
            of(F16, "f16", "bf16"),
            of(BF16, "bf16", "f16"),
            of(F32, "f32", "f64"),
            of(F64, "f64", "f32"),
            of(NONE_TYPE, "none", "i1"),
            of(FUNCTION_TYPE, "() -> ()", "i1"),
            of(ANY_COMPLEX, "complex<f32>", "f32"),
            of(BOOL_LIKE, "vector<2xi1>", "i8"),
            of(SIGNLESS_INTEGER_LIKE, "tensor<i8>", "index"),
            of(SIGNLESS_INTEGER_OR_INDEX_LIKE, "tensor<index>", "f32"),
            of(FLOAT_LIKE, "vector<2xf32>", "i8"),
            of(ANY_SHAPED, "memref<f32>", "f32"),
            of(ANY_TENSOR, "tensor<*xf32>", "memref<f32>"),
            of(ANY_RANKED_TENSOR, "tensor<?xf32>", "tensor<*xf32>"),
            of(ANY_MEMREF, "memref<f32>", "memref<*xf32>"),
            of(ANY_RANKED_OR_UNRANKED_MEMREF, "memref<*xf32>", "tensor<f32>"),
            of(unrankedTensorOf(F32), "tensor<*xf32>", "tensor<f32>"),
            of(staticShapeTensorOf(F32), "tensor<2xf32>", "tensor<?xf32>"),
            of(unrankedMemRefOf(F32), "memref<*xf32>", "memref<f32>"),
            of(staticShapeMemRefOf(F32), "memref<2xf32>", "memref<?xf32>"),
            of(vectorOf(I8), "vector<i8>", "vector<i1>"),
            of(complexOf(F32), "complex<f32>", "complex<f64>"),
            of(tupleOf(I8), "tuple<i8, i8>", "tuple<i8, i1>"),
            of(ANY_TENSOR.withRank(1), "tensor<?xi8>", "tensor<i8>"),
            of(ANY_TENSOR.withRank(1, Integer.MAX_VALUE), "tensor<1x1x1xi8>", "tensor<i8>"),
            of(exactly("tuple<i8>"), "tuple<i8>", "tuple<>"),
            of(sameKindAs("tuple<>", "tuple"), "tuple<i8>", "i8"),
            of(I8.or(F32), "f32", "f64"),
            of(ANY_INTEGER.and(predicate("narrow", type -> type.width() < 8)), "i7", "i8")),
        (op, constraint) -> op.result("r", constraint),
        "%%r = \"t.op%d\"() : () -> (%s)",
        "op result #0 must be");
  }

  @Test
  void attributes() {
    check(
        List.of(
            of(UNIT_ATTR, "unit", "1"),
            of(BOOL_ATTR, "true", "1"),
            of(INTEGER_ATTR, "1 : i3", "1.0"),
            of(INDEX_ATTR, "1 : index", "1"),
            of(I32_ATTR, "1 : i32", "1"),
            of(F32_ATTR, "1.0 : f32", "1.0"),
            of(F64_ATTR, "1.0", "1.0 : f32"),
            of(STR_ATTR, "\"s\"", "@s"),
            of(SYMBOL_NAME_ATTR, "\"s\"", "@s"),
            of(SYMBOL_REF_ATTR, "@a::@b", "\"a\""),
            of(FLAT_SYMBOL_REF_ATTR, "@a", "@a::@b"),
            of(TYPE_ATTR, "i1", "1"),
            of(ARRAY_ATTR, "[]", "{}"),
            of(DICTIONARY_ATTR, "{}", "[]"),
            of(DENSE_BOOL_ARRAY_ATTR, "array<i1>", "array<i8>"),
            of(DENSE_I32_ARRAY_ATTR, "array<i32>", "array<i64>"),
            of(DENSE_I64_ARRAY_ATTR, "array<i64>", "array<i32>"),
            of(ELEMENTS_ATTR, "dense<1> : tensor<i8>", "1"),
            of(TYPED_ATTR, "1", "[]"),
            of(AFFINE_MAP_ATTR, "affine_map<() -> ()>", "1"),
            of(LOCATION_ATTR, "loc(unknown)", "1"),
            of(intEnum(64, "a", "b"), "1", "2"),
            of(intEnum(64, Map.of("a", 4L, "b", -8L)), "-8", "0"),
            of(typeOf(F32), "f32", "f64"),
            of(arrayOf(BOOL_ATTR), "[true]", "[1]"),
            of(I64_ATTR.atLeast(3), "3", "2"),
            of(I64_ATTR.atMost(3), "3", "4"),
            of(I64_ATTR.positive(), "1", "0"),
            of(I64_ATTR.nonNegative(), "0", "-1"),
            of(I64_ATTR.powerOfTwo(), "8", "6"),
            of(ARRAY_ATTR.count(1), "[1]", "[]"),
            of(ARRAY_ATTR.minCount(1), "[1, 1]", "[]"),
            of(ARRAY_ATTR.maxCount(1), "[]", "[1, 1]"),
            of(
                AttributeConstraint.sameKindAs("#arith.overflow<none>", "flags"),
                "#arith.overflow<nsw>",
                "1"),
            of(STR_ATTR.or(BOOL_ATTR), "true", "1"),
            of(
                ANY_ATTR.and(
                    AttributeConstraint.predicate("odd", value -> value.asLong() % 2 == 1)),
                "3",
                "4")),
        (op, constraint) -> op.attribute("a", constraint),
        "\"t.op%d\"() <{a = %s}> : () -> ()",
        "'a'");
  }

  @Test
  void summariesCanBeReplaced() {
    Dialect dialect =
        oneOp(
            op ->
                op.attribute("a", I64_ATTR.withSummary("a count"))
                    .result("r", I8.withSummary("a byte")));
    try (Context context = Context.with(dialect)) {
      assertInvalid(
          "must be a byte, but got 'i1'",
          () -> context.parseModule("%r = \"t.op\"() <{a = 1}> : () -> i1"));
      assertInvalid(
          "constraint: a count",
          () -> context.parseModule("%r = \"t.op\"() <{a = 1.0}> : () -> i8"));
    }
  }

  private static <C> void check(
      List<Case<C>> cases, BiConsumer<OpDefinition, C> declare, String format, String error) {
    Dialect.Builder dialect = Dialect.builder("t").dependsOn("arith");
    for (int i = 0; i < cases.size(); i++) {
      C constraint = cases.get(i).constraint();
      dialect.op("op" + i, op -> declare.accept(op, constraint));
    }
    try (Context context = Context.with(dialect.build())) {
      for (int i = 0; i < cases.size(); i++) {
        context.parseModule(format.formatted(i, cases.get(i).accepted()));
        String rejected = format.formatted(i, cases.get(i).rejected());
        assertContains(
            error,
            assertThrows(MlirException.class, () -> context.parseModule(rejected), rejected)
                .getMessage());
      }
    }
  }
}
