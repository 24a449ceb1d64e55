// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class LocationTest {
  private final Context context = Context.with();
  private final Location place = Location.of(context, "a.sql", 1, 2);
  private final Location stretch = Location.of(context, "b.sql", 3, 4, 5, 1);

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void eachKindGivesBackItsParts() {
    Attribute why = Attribute.ofString(context, "cse");
    List<Location> both = List.of(place, stretch);
    assertEquals(new Location.Unknown(), Location.unknown(context).structure());
    assertEquals(new Location.FileRange("a.sql", 1, 2, 1, 2), place.structure());
    assertEquals(new Location.FileRange("b.sql", 3, 4, 5, 1), stretch.structure());
    assertEquals(new Location.Named("x", place), Location.named("x", place).structure());
    assertEquals(
        new Location.CallSite(place, stretch), Location.callSite(place, stretch).structure());
    assertEquals(
        new Location.Fused(both, Optional.empty()), Location.fused(context, both).structure());
    assertEquals(
        new Location.Fused(both, Optional.of(why)), Location.fused(context, both, why).structure());
    assertEquals(place, Location.fused(context, List.of(place, Location.unknown(context), place)));
    assertEquals(Location.unknown(context), Location.fused(context, List.of()));
  }

  @Test
  void aLocationIsWhatTheParserMakesOfItsText() {
    Module parsed =
        context.parseModule(
            "module {} loc(callsite(\"x\"(\"a.sql\":1:2) at fused[\"b.sql\":3:4 to 5:1, \"a.sql\":1:2]))");
    Location made =
        Location.callSite(
            Location.named("x", place), Location.fused(context, List.of(stretch, place)));
    assertEquals(parsed.operation().location(), made);
    assertEquals(Optional.of(place.structure()), made.findPosition());
    assertEquals(Optional.empty(), Location.named("x", Location.unknown(context)).findPosition());
    parsed.rewriter().setLocation(parsed.operation(), stretch);
    assertEquals(stretch, parsed.operation().location());
  }

  @Test
  void nonsenseIsRefused() {
    assertThrows(IllegalArgumentException.class, () -> Location.of(context, "f", 2, 5, 2, 4));
    assertThrows(IllegalArgumentException.class, () -> Location.of(context, "f", -1, 0, 2, 4));
    try (Context other = Context.with()) {
      Location foreign = Location.unknown(other);
      Module module = context.newModule();
      assertThrows(IllegalArgumentException.class, () -> Location.callSite(place, foreign));
      assertThrows(IllegalArgumentException.class, () -> Location.fused(context, List.of(foreign)));
      assertThrows(
          IllegalArgumentException.class,
          () -> module.rewriter().setLocation(module.operation(), foreign));
    }
  }
}
