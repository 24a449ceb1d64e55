// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.*;
import static mlir.graft.Fixtures.*;
import static org.junit.jupiter.api.Assertions.*;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import mlir.graft.internal.Native;
import org.junit.jupiter.api.Test;

class UserInterfaceTest {
  interface Costed {
    long cycles(Operation op);

    default boolean isFree(Operation op) {
      return cycles(op) == 0;
    }
  }

  private static final Interface<Operation> SCHEDULED = Interface.forOps("cost.Scheduled");
  private static final UserInterface<Operation, Costed> COSTED =
      UserInterface.forOps("cost.Costed", Costed.class);

  private static final Dialect COST =
      Dialect.builder("cost")
          .declareTrait(SCHEDULED)
          .declareInterface(
              COSTED,
              iface ->
                  iface
                      .base(SCHEDULED)
                      .verifier(
                          (op, verdict) -> {
                            if (cycles(op) < 0) {
                              verdict.reject("has a negative cost");
                            }
                          }))
          .build();

  private static final Dialect DSP =
      Dialect.builder("dsp")
          .op(
              "wait",
              op ->
                  op.attribute("cycles", I64_ATTR)
                      .format("$cycles attr-dict")
                      .implement(COSTED, wait -> wait.attribute("cycles").asLong()))
          .op("sync", op -> op.format("attr-dict").implement(SCHEDULED))
          .op("nop", op -> op.format("attr-dict"))
          .build();

  private static long cycles(Operation op) {
    return op.implementation(COSTED).orElseThrow().cycles(op);
  }

  private static List<String> names(Module module) {
    return module.body().operations().stream().map(Operation::name).toList();
  }

  @Test
  void anOpGivesItsObjectWithJavasDefaultMethods() {
    try (Context context = Context.with(COST, DSP)) {
      List<Operation> ops =
          context.parseModule("dsp.wait 4 dsp.wait 0 dsp.sync dsp.nop").body().operations();
      assertEquals(4, cycles(ops.get(0)));
      assertTrue(ops.get(1).implementation(COSTED).orElseThrow().isFree(ops.get(1)));
      assertEquals(Optional.empty(), ops.get(2).implementation(COSTED));
      assertEquals(
          List.of(true, true, true, false),
          ops.stream().map(op -> op.hasInterface(SCHEDULED)).toList());
      assertTrue(context.opHasInterface("dsp.wait", Interface.forOps("cost.Costed")));
      assertFalse(context.opHasInterface("dsp.nop", COSTED));
      assertInvalid("'dsp.wait' op has a negative cost", () -> context.parseModule("dsp.wait -1"));
    }
  }

  @Test
  void anExtensionGivesItToACppOp() {
    try (Context context = Context.with(COST)) {
      Module module = context.parseModule("%0 = arith.constant 1 : i8 %1 = arith.muli %0, %0 : i8");
      context.apply(Extension.builder().implement("arith.muli", COSTED, op -> 3).build());
      assertEquals(3, cycles(only(module, "arith.muli")));
      assertRefused(
          MlirException.Code.ALREADY_EXISTS,
          "cost.Costed",
          () ->
              context.apply(Extension.builder().implement("arith.muli", COSTED, op -> 4).build()));
      context.apply(
          Extension.builder()
              .op("arith.constant", op -> op.implement(COSTED, each -> -1))
              .implement("arith.addi", SCHEDULED)
              .build());
      assertTrue(context.opHasInterface("arith.addi", SCHEDULED));
      assertInvalid("has a negative cost", module::verify);
    }
  }

  @Test
  void verifiersRunBasesFirstAndRegionVerifiersLast() {
    List<String> order = Collections.synchronizedList(new ArrayList<>());
    Interface<Operation> base = Interface.forOps("t.Base");
    Interface<Operation> derived = Interface.forOps("t.Derived");
    Dialect dialect =
        Dialect.builder("t")
            .declareTrait(
                base,
                trait ->
                    trait
                        .regionVerifier((op, verdict) -> order.add("regions"))
                        .verifier((op, verdict) -> order.add("base")))
            .declareTrait(
                derived, trait -> trait.base(base).verifier((op, verdict) -> order.add("derived")))
            .op("op", op -> op.verifier((each, verdict) -> order.add("own")).implement(derived))
            .build();
    try (Context context = Context.with(dialect)) {
      context.parseModule("\"t.op\"() : () -> ()");
      assertEquals(List.of("base", "derived", "own", "regions"), order.subList(0, 4));
    }
  }

  @Test
  void itIsTheRootOfAPattern() {
    PatternSet dropFree =
        PatternSet.builder()
            .add(
                COSTED,
                (op, rewriter) -> {
                  if (cycles(op) == 0) {
                    rewriter.erase(op);
                  }
                })
            .build();
    try (Context context = Context.with(COST, DSP)) {
      Module module = context.parseModule("dsp.wait 0 dsp.nop dsp.wait 2");
      assertTrue(dropFree.applyGreedily(module.operation(), module.rewriter()));
      assertEquals(List.of("dsp.nop", "dsp.wait"), names(module));
    }
  }

  @Test
  void itHasALegality() {
    try (Context context = Context.with(COST, DSP)) {
      Module module = context.parseModule("dsp.wait 9 dsp.wait 1 dsp.sync");
      Consumer<Conversion.Builder> apply =
          builder -> builder.build().applyPartial(module.operation(), module.rewriter());
      assertInvalid(
          "dsp.wait", () -> apply.accept(Conversion.builder().legal("dsp").illegal(COSTED)));
      apply.accept(Conversion.builder().illegal("dsp").legalIfTypesAre(SCHEDULED));
      apply.accept(
          Conversion.builder()
              .illegal("dsp")
              .legalIf(COSTED, op -> cycles(op) < 5)
              .legal(SCHEDULED)
              .pattern(COSTED, (op, operands, rewriter, types) -> rewriter.erase(op)));
      assertEquals(List.of("dsp.wait", "dsp.sync"), names(module));
      assertEquals(1, cycles(only(module, "dsp.wait")));
    }
  }

  @Test
  void mistakesInADeclarationAreReported() {
    assertFails(IllegalArgumentException.class, "dialect.Name", () -> Interface.forOps("Costed"));
    assertFails(
        IllegalArgumentException.class,
        "cannot declare",
        () -> Dialect.builder("cos").declareInterface(COSTED));
    assertFails(
        IllegalArgumentException.class,
        "one of MLIR's",
        () -> Conversion.builder().illegal(Speculation.INTERFACE));
    assertMisdefined("one of MLIR's", () -> oneOp(op -> op.implement(Speculation.INTERFACE)));
    assertMisdefined(
        "its own bases",
        () ->
            Dialect.builder("cost")
                .declareTrait(SCHEDULED, trait -> trait.base(SCHEDULED))
                .build());
    assertMisdefined(
        "its verifier needs",
        () ->
            Dialect.builder("t")
                .declareTrait(
                    Interface.forTypes("t.T"), trait -> trait.regionVerifier((op, verdict) -> {}))
                .build());
    assertMisdefined(
        "its verifier needs",
        () ->
            Dialect.builder("t")
                .declareTrait(
                    Interface.forDialects("t.D"), trait -> trait.verifier((dialect, verdict) -> {}))
                .build());
    assertRefused(
        MlirException.Code.ALREADY_EXISTS,
        "Costed",
        () -> Dialect.builder("cost").declareInterface(COSTED).declareTrait(COSTED).build());
  }

  @Test
  void mistakesInAnImplementationAreReported() {
    assertMisdefined(
        "needs 'ConditionallySpeculatable'",
        () ->
            Dialect.builder("cost")
                .declareInterface(COSTED, iface -> iface.base(Speculation.INTERFACE))
                .op("op", op -> op.implement(COSTED, each -> 1))
                .build());
    assertRefused(MlirException.Code.NOT_FOUND, "cost", () -> Context.with(DSP));
    assertMisdefined(
        "is for ops",
        () ->
            Context.with(
                COST,
                Dialect.builder("t")
                    .type("t", type -> type.implement(Interface.forTypes("cost.Scheduled")))
                    .build()));
    assertThrows(NullPointerException.class, () -> oneOp(op -> op.implement(COSTED, null)));
  }

  @Test
  void whatIsNoInstanceOfTheJavaInterfaceIsRefused() {
    UserInterface<Operation, Runnable> namesake =
        UserInterface.forOps("cost.Scheduled", Runnable.class);
    try (Context context = Context.with(COST, DSP)) {
      Operation op = only(context.parseModule("dsp.wait 1"), "dsp.wait");
      assertEquals(SCHEDULED, namesake);
      assertRefused(
          MlirException.Code.UNSUPPORTED, "no Java object", () -> op.implementation(namesake));
      assertRefused(
          MlirException.Code.UNSUPPORTED,
          "no java.lang.Runnable",
          () -> op.implementation(UserInterface.forOps("cost.Costed", Runnable.class)));
    }
  }

  @Test
  void whatAMethodThrowsInAVerifierComesBackAndItsOpDoesNotEscape() {
    ArithmeticException thrown = new ArithmeticException();
    AtomicReference<Operation> kept = new AtomicReference<>();
    Dialect dialect =
        oneOp(
            op ->
                op.implement(
                    COSTED,
                    each -> {
                      kept.set(each);
                      throw thrown;
                    }));
    try (Context context = Context.with(COST, dialect)) {
      assertSame(
          thrown,
          assertThrows(
              ArithmeticException.class, () -> context.parseModule("\"t.op\"() : () -> ()")));
      assertFails(
          IllegalStateException.class, "kept past", () -> kept.get().implementation(COSTED));
    }
  }

  private static WeakReference<Costed> useOnce(long cycles) {
    Costed object = op -> cycles;
    try (Context context = Context.with(COST, oneOp(op -> op.implement(COSTED, object)))) {
      assertSame(
          object,
          only(context.parseModule("\"t.op\"() : () -> ()"), "t.op")
              .implementation(COSTED)
              .orElseThrow());
    }
    return new WeakReference<>(object);
  }

  @Test
  void theObjectIsLetGoWithItsDefinition() throws InterruptedException {
    long models = Native.countLiveModels();
    WeakReference<Costed> object = useOnce(1);
    assertThrows(
        MlirException.class,
        () -> oneOp(op -> op.implement(COSTED, a -> 1).implement(COSTED, b -> 2)));
    assertEquals(models, Native.countLiveModels());
    for (int i = 0; i < 100 && !object.refersTo(null); i++) {
      System.gc();
      Thread.sleep(10);
    }
    assertNull(object.get());
  }
}
