// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The other tests use the current names, and so cover the former ones if those only forward. */
class AliasTest {
  private static final Pattern ALIAS =
      Pattern.compile(
          "@deprecated Use \\{@link #(\\w+)[^}]*}\\.\\s+\\*/\\s+@Deprecated.*\\s+public [^(]+\\((.*)\\) \\{"
              + "\\s+(?:return )?(.*);\\s+}");

  private static final Pattern PARAMETER = Pattern.compile("(?<= )\\w+(?=, [A-Z]\\S* \\w|$)");

  @Test
  void aFormerNameOnlyForwardsToTheCurrentOne() throws IOException {
    StringBuilder sources = new StringBuilder();
    try (Stream<Path> files =
        Files.walk(Path.of(System.getProperty("graft.root"), "java/src/main"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        sources.append(Files.readString(file));
      }
    }
    List<MatchResult> aliases = ALIAS.matcher(sources).results().toList();
    assertFalse(aliases.isEmpty());
    // The one other is Module.run, which ContextPassTest has.
    assertEquals(
        Pattern.compile("@Deprecated").matcher(sources).results().count() - 1, aliases.size());
    for (MatchResult alias : aliases) {
      String arguments =
          PARAMETER
              .matcher(alias.group(2))
              .results()
              .map(MatchResult::group)
              .collect(Collectors.joining(", "));
      assertEquals(alias.group(1) + "(" + arguments + ")", alias.group(3));
    }
  }
}
