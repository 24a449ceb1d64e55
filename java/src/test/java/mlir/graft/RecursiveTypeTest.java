// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.AttributeConstraint.STR_ATTR;
import static mlir.graft.AttributeConstraint.arrayOf;
import static mlir.graft.AttributeConstraint.typeOf;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertReadsBack;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A small language with algebraic data types, which needs neither a typedef op nor casts. */
class RecursiveTypeTest {
  private static final TypeConstraint DATA = TypeConstraint.ofKind("adt.data");

  private static final Dialect ADT =
      Dialect.builder("adt")
          .dependsOn("arith")
          .attribute(
              "case",
              kind ->
                  kind.parameter("name", STR_ATTR)
                      .optionalParameter("fields", arrayOf(typeOf(ANY_TYPE)))
                      .format("`<` $name (`of` $fields^)? `>`"))
          .recursiveType(
              "data",
              kind ->
                  kind.parameter("cases", arrayOf(AttributeConstraint.ofKind("adt.case")))
                      .format("`[` $cases `]`")
                      .valueName(data -> Optional.of(data.getString("name")))
                      .verifier(
                          (data, verdict) -> {
                            if (data.getList("cases", Attribute.class).isEmpty()) {
                              verdict.reject("needs a case");
                            }
                          }))
          .op(
              "make",
              op ->
                  op.attribute("tag", STR_ATTR)
                      .variadicOperand("fields", ANY_TYPE)
                      .result("made", DATA)
                      .format("$tag `(` $fields `)` attr-dict `:` functional-type($fields, $made)")
                      .pure()
                      .verifier(
                          (make, verdict) -> {
                            if (!fields(make.result().type(), tag(make))
                                .equals(Optional.of(make.operandTypes()))) {
                              verdict.reject("has no such case");
                            }
                          }))
          .op(
              "field",
              op ->
                  op.attribute("tag", STR_ATTR)
                      .attribute("index", I64_ATTR)
                      .operand("of", DATA)
                      .result("field", ANY_TYPE)
                      .format(
                          "$of `[` $tag `,` $index `]` attr-dict `:` functional-type($of, $field)")
                      .pure()
                      .folder(
                          (field, fold) ->
                              field
                                  .operand("of")
                                  .definingOp()
                                  .filter(
                                      make -> make.is("adt.make") && tag(make).equals(tag(field)))
                                  .ifPresent(
                                      make ->
                                          fold.result(
                                              make.operand(
                                                  (int) field.attribute("index").asLong())))))
          .build();

  private static final String PROGRAM =
      """
      !list = !adt.data<"list", [#adt.case<"nil">, #adt.case<"cons" of i32, !adt.data<"list">>]>
      func.func @second(%a: i32, %b: i32) -> (i32, !list) {
        %0 = adt.make "nil"() : () -> !list
        %1 = adt.make "cons"(%b, %0) : (i32, !list) -> !list
        %2 = adt.make "cons"(%a, %1) : (i32, !list) -> !list
        %3 = adt.field %2["cons", 1] : (!list) -> !list
        %4 = adt.field %3["cons", 0] : (!list) -> i32
        return %4, %0 : i32, !list
      }
      """;

  private final Context context = Context.with(ADT);

  @AfterEach
  void close() {
    context.close();
  }

  private static String tag(Operation op) {
    return op.attribute("tag").asString();
  }

  private static Optional<List<Type>> fields(Type data, String tag) {
    return data.parameters().getList("cases", Attribute.class).stream()
        .map(Attribute::parameters)
        .filter(each -> each.getString("name").equals(tag))
        .map(each -> each.getList("fields", Type.class))
        .findFirst();
  }

  private Attribute caseOf(String name, Type... fields) {
    return Attribute.of(context, "adt.case", name, List.of(fields));
  }

  @Test
  void aProgramIsCheckedFoldedAndStored() {
    assertReadsBack(ADT, PROGRAM);
    Module module = context.parseModule(PROGRAM);
    module.runPipeline("canonicalize");
    assertContains("return %arg1, %list : i32, !list", module.toString());
    assertInvalid(
        "no such case",
        () -> context.parseModule(PROGRAM.replace("make \"nil\"", "make \"cons\"")));
  }

  @Test
  void typesMayContainEachOther() {
    Type tree = Type.of(context, "adt.data", "tree");
    assertFalse(tree.hasBody());
    assertEquals(1, tree.parameters().all().size());
    Type forest = Type.of(context, "adt.data", "forest", List.of(caseOf("one", tree)));
    tree.setBody(List.of(caseOf("node", forest)));
    assertTrue(tree.hasBody());
    assertEquals(Optional.of(List.of(forest)), fields(tree, "node"));
    assertReadsBack(ADT, "func.func private @f(" + tree + ")");
  }

  @Test
  void aBodyIsSetOnce() {
    Type unit = Type.of(context, "adt.data", "unit");
    assertInvalid("needs a case", () -> unit.setBody(List.of()));
    assertFalse(unit.hasBody());
    unit.setBody(List.of(caseOf("unit", unit)));
    unit.setBody(List.of(caseOf("unit", unit)));
    assertInvalid("", () -> unit.setBody(List.of(caseOf("other", unit))));
    assertUnsupported(() -> Type.index(context).setBody(1));
    context.close();
    assertThrows(IllegalStateException.class, unit::setBody);
  }
}
