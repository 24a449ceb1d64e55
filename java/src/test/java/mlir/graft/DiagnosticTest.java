// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static org.junit.jupiter.api.Assertions.*;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import mlir.graft.Location.FileRange;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The locations of diagnostics. */
class DiagnosticTest {
  /** "a.src:3:7: error: wrong", with the fields that version 0.1 serializes. */
  private static final String RELEASED =
      """
      rO0ABXNyABVtbGlyLmdyYWZ0LkRpYWdub3N0aWMAAAAAAAAAAQIABEwACGxvY2F0aW9udAASTGphdmEvbGFuZy9T
      dHJpbmc7TAAHbWVzc2FnZXEAfgABWwAFbm90ZXN0ABhbTG1saXIvZ3JhZnQvRGlhZ25vc3RpYztMAAhzZXZlcml0
      eXQAIExtbGlyL2dyYWZ0L0RpYWdub3N0aWMkU2V2ZXJpdHk7eHB0AAlhLnNyYzozOjd0AAV3cm9uZ3VyABhbTG1s
      aXIuZ3JhZnQuRGlhZ25vc3RpYzvxn6+plGS7IwIAAHhwAAAAAH5yAB5tbGlyLmdyYWZ0LkRpYWdub3N0aWMkU2V2
      ZXJpdHkAAAAAAAAAABIAAHhyAA5qYXZhLmxhbmcuRW51bQAAAAAAAAAAEgAAeHB0AAVFUlJPUg==
      """;

  private static final FileRange START = new FileRange("a.src", 3, 7, 3, 7);

  private final Context context = Context.with();
  private final Location start = Location.of(context, "a.src", 3, 7);

  @AfterEach
  void close() {
    context.close();
  }

  private Diagnostic emittedAt(Location location) {
    List<Diagnostic> seen = new ArrayList<>();
    context.onDiagnostic(seen::add);
    location.emitWarning("look");
    return seen.get(0);
  }

  private static Diagnostic read(byte[] bytes) throws Exception {
    try (ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes))) {
      return (Diagnostic) in.readObject();
    }
  }

  private static Diagnostic reread(Diagnostic diagnostic) throws Exception {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(diagnostic);
    }
    return read(bytes.toByteArray());
  }

  @Test
  void aLocationKeepsItsPartsPastItsContext() throws Exception {
    Location location =
        Location.fused(
            context,
            List.of(
                Location.named("x", Location.unknown(context)),
                Location.callSite(start, Location.of(context, "b.src", 1, 2, 3, 4))),
            Attribute.ofString(context, "cse"));
    SourceLocation expected =
        new SourceLocation.Fused(
            List.of(
                new SourceLocation.Named("x", new Location.Unknown()),
                new SourceLocation.CallSite(START, new FileRange("b.src", 1, 2, 3, 4))),
            "\"cse\"");
    assertEquals(expected, location.toSourceLocation());
    String text = location.toString();
    Diagnostic emitted = emittedAt(location);
    context.close();
    Diagnostic diagnostic = reread(emitted);
    assertEquals(expected, diagnostic.sourceLocation());
    assertEquals(Optional.of(START), diagnostic.findPosition());
    assertEquals(text, diagnostic.location());
  }

  @Test
  void anUnknownLocationHasNoPosition() {
    assertEquals(Optional.empty(), emittedAt(Location.unknown(context)).findPosition());
  }

  @Test
  void theVerifiersWorkersCopyLocations() {
    String function = "func.func @f%d() -> i8 { return loc(\"n\"(\"a.src\":3:7)) }\n";
    Diagnostic error =
        assertInvalid("", () -> context.parseModule(function.formatted(0) + function.formatted(1)))
            .diagnostics()
            .get(0);
    assertEquals(new SourceLocation.Named("n", START), error.sourceLocation());
    assertEquals(Optional.of(START), error.notes().get(0).findPosition());
  }

  @Test
  void aDeepLocationIsCutShort() throws Exception {
    Location deep = start;
    for (int i = 0; i < 100_000; i++) {
      deep = Location.named("n", deep);
    }
    Diagnostic diagnostic = reread(emittedAt(deep));
    SourceLocation expected = new SourceLocation.Elided();
    for (int i = 0; i < 64; i++) {
      expected = new SourceLocation.Named("n", expected);
    }
    assertEquals(expected, diagnostic.sourceLocation());
    assertEquals(Optional.of(START), diagnostic.findPosition());
    assertContains("\"n\"(...)", diagnostic.location());
    assertContains(" ... ", deep.brief());
  }

  @Test
  void sharedPartsAreNotRepeatedWithoutEnd() throws Exception {
    Location shared = start;
    for (int i = 0; i < 60; i++) {
      shared = Location.callSite(shared, shared);
    }
    Diagnostic diagnostic = reread(emittedAt(shared));
    assertTrue(diagnostic.location().length() < 20_000);
    assertContains(" ... ", shared.brief());
    assertContains("Elided", diagnostic.sourceLocation().toString());
  }

  @Test
  void aWideFusionEndsInOneGap() {
    List<Location> parts = new ArrayList<>();
    for (int line = 0; line < 5000; line++) {
      parts.add(Location.of(context, "a.src", line, 1));
    }
    List<SourceLocation> copied =
        ((SourceLocation.Fused) Location.fused(context, parts).toSourceLocation()).locations();
    assertEquals(1024, copied.size());
    assertEquals(new SourceLocation.Elided(), copied.get(1023));
  }

  @Test
  void whatTheLastReleaseSerializedIsRead() throws Exception {
    Diagnostic diagnostic = read(Base64.getMimeDecoder().decode(RELEASED));
    assertEquals("a.src:3:7: error: wrong", diagnostic.toString());
    assertEquals(START, diagnostic.sourceLocation());
    assertEquals(Optional.of(START), diagnostic.findPosition());
  }
}
