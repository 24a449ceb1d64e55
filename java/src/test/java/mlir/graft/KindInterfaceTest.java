// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.*;
import static mlir.graft.Fixtures.*;
import static org.junit.jupiter.api.Assertions.*;

import java.util.Optional;
import org.junit.jupiter.api.Test;

/** Interfaces of one's own for types, attributes and dialects. */
class KindInterfaceTest {
  interface Sized {
    long bits(Type type);
  }

  interface Scaled {
    long factor(Attribute attribute);
  }

  interface Vendor {
    String vendor();
  }

  private static final UserInterface<Type, Sized> SIZED =
      UserInterface.forTypes("hw.Sized", Sized.class);
  private static final UserInterface<Attribute, Scaled> SCALED =
      UserInterface.forAttributes("hw.Scaled", Scaled.class);
  private static final UserInterface<Dialect, Vendor> VENDOR =
      UserInterface.forDialects("hw.Vendor", Vendor.class);
  private static final Interface<Type> WIRED = Interface.forTypes("hw.Wired");
  private static final Interface<Attribute> METRIC = Interface.forAttributes("hw.Metric");
  private static final Interface<Dialect> PHYSICAL = Interface.forDialects("hw.Physical");

  private static final Dialect HW =
      Dialect.builder("hw")
          .declareInterface(
              SIZED,
              iface ->
                  iface.verifier(
                      (type, verdict) -> {
                        if (bits(type) < 1) {
                          verdict.reject("has no bits");
                        }
                      }))
          .declareInterface(
              SCALED,
              iface ->
                  iface.verifier(
                      (attribute, verdict) -> {
                        if (factor(attribute) == 0) {
                          verdict.reject("scales by zero");
                        }
                      }))
          .declareInterface(VENDOR)
          .declareTrait(WIRED)
          .declareTrait(METRIC)
          .declareTrait(PHYSICAL)
          .implement(VENDOR, () -> "acme")
          .implement(PHYSICAL)
          .type(
              "bus",
              type ->
                  type.parameter("lanes", I64_ATTR)
                      .implement(WIRED)
                      .implement(SIZED, bus -> 8 * bus.parameters().getLong("lanes")))
          .attribute(
              "kilo",
              kilo ->
                  kilo.parameter("count", I64_ATTR)
                      .implement(METRIC)
                      .implement(SCALED, each -> 1000 * each.parameters().getLong("count")))
          .op(
              "port",
              op ->
                  op.result("out", TypeConstraint.ofInterface(SIZED))
                      .optionalAttribute("rate", AttributeConstraint.ofInterface(SCALED)))
          .build();

  private static long bits(Type type) {
    return type.implementation(SIZED).orElseThrow().bits(type);
  }

  private static long factor(Attribute attribute) {
    return attribute.implementation(SCALED).orElseThrow().factor(attribute);
  }

  @Test
  void kindsAndDialectsGiveTheirObjects() {
    try (Context context = Context.with(HW)) {
      Type bus = context.parseType("!hw.bus<2>");
      Attribute kilo = context.parseAttribute("#hw.kilo<3>");
      assertEquals(16, bits(bus));
      assertEquals(3000, factor(kilo));
      assertTrue(bus.hasInterface(WIRED));
      assertTrue(kilo.hasInterface(METRIC));
      assertFalse(Type.index(context).hasInterface(WIRED));
      assertEquals(Optional.empty(), Attribute.unit(context).implementation(SCALED));
      assertEquals("acme", context.dialectImplementation("hw", VENDOR).orElseThrow().vendor());
      assertTrue(context.dialectHasInterface("hw", PHYSICAL));
      assertFalse(context.dialectHasInterface("builtin", PHYSICAL));
      assertEquals(Optional.empty(), context.dialectImplementation("absent", VENDOR));
    }
  }

  @Test
  void theirVerifiersRunForEachInstance() {
    try (Context context = Context.with(HW)) {
      assertFails(MlirException.class, "has no bits", () -> Type.of(context, "hw.bus", 0));
      assertFails(
          MlirException.class, "scales by zero", () -> context.parseAttribute("#hw.kilo<0>"));
    }
  }

  @Test
  void aConstraintTakesWhatAnExtensionHasGivenTheInterface() {
    String port = "\"hw.port\"() <{rate = 5}> : () -> i7";
    try (Context context = Context.with(HW)) {
      assertInvalid("hw.Sized", () -> context.parseModule("\"hw.port\"() : () -> i7"));
      context.apply(Extension.builder().implement("builtin.integer", SIZED, Type::width).build());
      assertInvalid("hw.Scaled", () -> context.parseModule(port));
      context.apply(
          Extension.builder()
              .implement("builtin.integer", SCALED, Attribute::asLong)
              .implement("arith", VENDOR, () -> "llvm")
              .build());
      Operation op = only(context.parseModule(port), "hw.port");
      assertEquals(7, bits(op.result().type()));
      assertEquals(5, factor(op.attribute("rate")));
      assertEquals("llvm", context.dialectImplementation("arith", VENDOR).orElseThrow().vendor());
      assertRefused(
          MlirException.Code.NOT_FOUND,
          "builtin.absent",
          () -> context.apply(Extension.builder().implement("builtin.absent", WIRED).build()));
    }
  }

  @Test
  void nothingIsAskedOfAClosedContext() {
    Context context = Context.with(HW);
    Type bus = context.parseType("!hw.bus<1>");
    context.close();
    assertThrows(IllegalStateException.class, () -> bus.implementation(SIZED));
    assertThrows(IllegalStateException.class, () -> context.dialectImplementation("hw", VENDOR));
  }
}
