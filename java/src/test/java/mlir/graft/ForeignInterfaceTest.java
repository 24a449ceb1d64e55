// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static org.junit.jupiter.api.Assertions.*;

import java.nio.file.Path;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;

/** A C plugin declares an interface, and a Rust plugin and Java implement it. */
@DisabledIfSystemProperty(named = "graft.rust", matches = "false")
class ForeignInterfaceTest {
  private static final Path PLUGINS = Path.of(System.getProperty("graft.plugins"));
  private static final Interface<Operation> COSTED = Interface.forOps("cost.Costed");
  private static final String PROGRAM =
      "dsp.mac 4 dsp.nop %0 = arith.constant 2 : i8 %1 = arith.muli %0, %0 : i8";

  private final Context context =
      Context.with(
          Plugin.at(PLUGINS.resolve("libcost-plugin.so")),
          Plugin.at(PLUGINS.resolve("libdsp-plugin-rust.so")));
  private final NativeMethod getCycles = NativeMethod.find(context, COSTED, "getCycles");
  private final NativeMethod isPipelined = NativeMethod.find(context, COSTED, "isPipelined");

  @AfterEach
  void close() {
    context.close();
  }

  private static NativeMethod.Out ask(NativeMethod method, Operation op) {
    NativeMethod.Out answer = new NativeMethod.Out(-1);
    method.on(op).callUnchecked(op, answer);
    return answer;
  }

  @Test
  void presenceAndVerifiersGoByName() {
    List<Operation> ops = context.parseModule(PROGRAM).body().operations();
    for (Interface<Operation> iface : List.of(COSTED, Interface.forOps("cost.Scheduled"))) {
      assertEquals(
          List.of("dsp.mac", "arith.muli"),
          ops.stream().filter(op -> op.hasInterface(iface)).map(Operation::name).toList());
    }
    assertInvalid(
        "'dsp.mac' op has a negative cost of -2 cycles", () -> context.parseModule("dsp.mac -2"));
    assertEquals(
        List.of("cost.Costed", "dsp.Describe"),
        context.describeDialect("dsp").findOp("dsp.mac").orElseThrow().implemented().stream()
            .filter(name -> name.contains("."))
            .toList());
  }

  @Test
  void javaCallsTheTablesOfCAndRust() {
    Module module = context.parseModule(PROGRAM);
    assertEquals(4, ask(getCycles, only(module, "dsp.mac")).asLong());
    assertEquals(3, ask(getCycles, only(module, "arith.muli")).asLong());
    assertFalse(ask(isPipelined, only(module, "arith.muli")).asBool());
    assertUnsupported(() -> getCycles.on(only(module, "dsp.nop")));
    assertUnsupported(() -> getCycles.on(Type.index(context)));
    assertUnsupported(() -> getCycles.on(Attribute.unit(context)));
    assertUnsupported(() -> getCycles.on(context, "dsp"));
  }

  @Test
  void anotherLanguagesImplementationIsNoJavaObject() {
    Operation mac = only(context.parseModule(PROGRAM), "dsp.mac");
    for (String name : List.of("dsp.Describe", "cost.Costed")) {
      UserInterface<Operation, Runnable> iface = UserInterface.forOps(name, Runnable.class);
      assertTrue(mac.hasInterface(iface));
      assertRefused(
          MlirException.Code.UNSUPPORTED, "no Java object", () -> mac.implementation(iface));
    }
    assertRefused(
        MlirException.Code.NOT_FOUND,
        "no C method",
        () -> NativeMethod.find(context, Interface.forOps("dsp.Describe"), "describe"));
    assertRefused(
        MlirException.Code.NOT_FOUND,
        "declares no",
        () -> NativeMethod.find(context, Interface.forOps("dsp.Absent"), "f"));
  }

  @Test
  void cCallsATableOfJava() {
    AtomicReference<NativeTable.Call> kept = new AtomicReference<>();
    NativeTable<Operation> table =
        NativeTable.of(COSTED)
            .uncheckedMethod(
                getCycles,
                2,
                call -> {
                  kept.set(call);
                  call.setLong(1, call.getOperation(0).attribute("n").asLong());
                });
    context.load(oneOp(op -> op.implement(table)));
    context.apply(
        Extension.builder()
            .implement(
                "arith.constant",
                table.uncheckedMethod(isPipelined, 2, call -> call.setBool(1, true)))
            .build());
    Module module =
        context.parseModule("\"t.op\"() {n = 7} : () -> () %0 = arith.constant {n = 1} 0");
    assertEquals(7, ask(getCycles, only(module, "t.op")).asLong());
    assertFalse(ask(isPipelined, only(module, "t.op")).asBool());
    assertTrue(ask(isPipelined, only(module, "arith.constant")).asBool());
    assertFails(IllegalStateException.class, "kept past", () -> kept.get().setLong(1, 0));
    assertInvalid(
        "negative cost of -7 cycles", () -> context.parseModule("\"t.op\"() {n = -7} : () -> ()"));
    assertThrows(NoSuchElementException.class, () -> context.parseModule("\"t.op\"() : () -> ()"));
  }

  @Test
  void aTableNeedsItsMethodsAndAnObjectIsNone() {
    assertMisdefined(
        "lacks the method 'getCycles'", () -> context.load(oneOp(op -> op.implement(COSTED))));
    assertThrows(
        IllegalArgumentException.class,
        () -> NativeTable.of(COSTED).uncheckedMethod(getCycles, 6, call -> {}));
    assertThrows(
        IllegalArgumentException.class,
        () ->
            NativeTable.of(Interface.forOps("cost.Scheduled"))
                .uncheckedMethod(getCycles, 2, call -> {}));
    UserInterface<Operation, Runnable> asObject =
        UserInterface.forOps("cost.Costed", Runnable.class);
    assertMisdefined(
        "lacks the method 'getCycles'",
        () ->
            context.apply(Extension.builder().implement("arith.addi", asObject, () -> {}).build()));
  }

  @Test
  void whatJavaCanCheckOfACallIsChecked() {
    Module module = context.parseModule(PROGRAM);
    Operation mac = only(module, "dsp.mac");
    NativeMethod.Bound bound = getCycles.on(mac);
    assertFails(
        IllegalArgumentException.class, "no machine word", () -> bound.callUnchecked(mac, "4"));
    assertFails(
        IllegalArgumentException.class,
        "at most 8",
        () -> bound.callUnchecked(1, 2, 3, 4, 5, 6, 7, 8, 9));
    try (Context other = Context.with()) {
      assertFails(
          IllegalArgumentException.class,
          "another context",
          () -> bound.callUnchecked(other.newModule().operation(), new NativeMethod.Out()));
    }
    module.rewriter().erase(mac);
    assertThrows(
        IllegalStateException.class, () -> bound.callUnchecked(mac, new NativeMethod.Out()));
    module.close();
    assertThrows(IllegalStateException.class, bound::callUnchecked);
  }
}
