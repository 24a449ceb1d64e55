// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertMisdefined;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.assertWrongAnswer;
import static mlir.graft.Fixtures.only;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;

class DataLayoutTest {
  private static final TypeModel PAIR =
      DataLayout.model(
          (pair, layout) ->
              layout
                  .query(pair.parameters().get("element").asType())
                  .map(
                      element ->
                          new TypeLayout(2 * element.sizeInBits(), element.alignment(), 16)));

  private static Context contextWith(TypeModel pair) {
    return Context.with(
        Dialect.builder("t")
            .type("coin", type -> type.memRefElement().dataLayout(24, 4))
            .type("vague", TypeDefinition::memRefElement)
            .type(
                "pair",
                type -> type.typeParameter("element", ANY_TYPE).memRefElement().implement(pair))
            .build());
  }

  private static Optional<TypeLayout> query(TypeModel pair, String type) {
    try (Context context = contextWith(pair)) {
      return DataLayout.at(context.newModule().operation()).query(context.parseType(type));
    }
  }

  private static boolean goesOnStack(TypeModel pair, String shape) {
    try (Context context = contextWith(pair)) {
      Module module =
          context.parseModule(
              "func.func @f() { %m = memref.alloc() : memref<" + shape + "> return }");
      module.runPipeline("func.func(promote-buffers-to-stack{max-alloc-size-in-bytes=64})");
      return all(module, "memref.alloc").isEmpty();
    }
  }

  @Test
  void onlyBuffersThatAreKnownToBeSmallGoOnTheStack() {
    assertTrue(goesOnStack(PAIR, "16x!t.coin"));
    assertTrue(goesOnStack(PAIR, "8x!t.pair<!t.coin>"));
    assertFalse(goesOnStack(PAIR, "16x!t.pair<!t.coin>"));
    assertFalse(goesOnStack(PAIR, "1x!t.vague"));
    assertFalse(goesOnStack(PAIR, "1x!t.pair<!t.vague>"));
  }

  @Test
  void anyTypeHasALayoutOrNone() {
    assertEquals(Optional.of(new TypeLayout(24, 4)), query(PAIR, "!t.coin"));
    assertEquals(Optional.of(new TypeLayout(32, 2, 16)), query(PAIR, "!t.pair<i16>"));
    assertEquals(Optional.of(new TypeLayout(64, 4, 8)), query(PAIR, "i64"));
    for (String type :
        List.of("!t.vague", "!t.pair<!t.pair<!t.vague>>", "tensor<4xi8>", "vector<[4]xi8>")) {
      assertEquals(Optional.empty(), query(PAIR, type));
    }
  }

  @Test
  void theRulesAreThoseAroundTheOpNow() {
    try (Context context = contextWith(PAIR)) {
      Module module =
          context.parseModule(
              "module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16>} { func.func private @f() }");
      Operation function = only(module, "func.func");
      DataLayout layout = DataLayout.at(function);
      Type pair = context.parseType("!t.pair<index>");
      assertEquals(32, layout.query(pair).orElseThrow().sizeInBits());
      module.rewriter().removeAttribute(module.operation(), "dlti.dl_spec");
      assertEquals(128, layout.query(pair).orElseThrow().sizeInBits());
      module.rewriter().erase(function);
      assertFails(IllegalStateException.class, "erased", () -> layout.query(pair));
    }
  }

  @Test
  void rulesServeOneContextAndOneCallback() {
    AtomicReference<DataLayout> kept = new AtomicReference<>();
    TypeModel keeping =
        DataLayout.model(
            (pair, layout) -> {
              kept.set(layout);
              return Optional.empty();
            });
    try (Context context = contextWith(keeping);
        Context other = Context.with()) {
      DataLayout layout = DataLayout.at(context.newModule().operation());
      assertEquals(Optional.empty(), layout.query(context.parseType("!t.pair<i8>")));
      assertFails(
          IllegalStateException.class,
          "kept past",
          () -> kept.get().query(context.parseType("i8")));
      assertFails(
          IllegalArgumentException.class,
          "another context",
          () -> layout.query(other.parseType("i8")));
    }
  }

  @Test
  void anImpossibleLayoutIsRefused() {
    assertMisdefined(
        "alignment of 3",
        () -> Dialect.builder("t").type("x", type -> type.dataLayout(8, 3)).build());
    assertMisdefined(
        "-1 bits", () -> Dialect.builder("t").type("x", type -> type.dataLayout(-1, 1)).build());
    assertRefused(
        MlirException.Code.ALREADY_EXISTS,
        "already",
        () ->
            Dialect.builder("t").type("x", type -> type.dataLayout(8, 1).implement(PAIR)).build());
    assertFails(IllegalArgumentException.class, "-1 bits", () -> new TypeLayout(-1, 1));
    assertWrongAnswer(
        "preferred one of 2",
        () ->
            query(
                DataLayout.model((pair, layout) -> Optional.of(new TypeLayout(8, 4, 2))),
                "!t.pair<i8>"));
  }

  @Test
  void aFailingModelThrows() {
    TypeModel failing =
        DataLayout.model(
            (pair, layout) -> {
              throw new ArithmeticException("too large");
            });
    assertFails(ArithmeticException.class, "too large", () -> query(failing, "!t.pair<i8>"));
    assertFails(
        ArithmeticException.class, "too large", () -> goesOnStack(failing, "1x!t.pair<i8>"));
    assertFails(
        MlirException.class,
        "depends on itself",
        () -> query(DataLayout.model((pair, layout) -> layout.query(pair)), "!t.pair<i8>"));
  }
}
