// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Keeps the messages of exceptions short. All lengths are in characters. */
final class Messages {
  /** What {@code graftTypePrintBriefly} allows. */
  private static final int MAX_QUOTE = 256;

  private static final int MAX_HEAD = 4000;
  private static final int MAX_DIAGNOSTICS = 4000;
  private static final int MAX_MESSAGE = 800;
  private static final int MAX_NOTE = 400;
  private static final int MAX_NOTES = 4;
  private static final String GAP = " ... ";

  private Messages() {}

  /** For the text of a piece of IR. */
  static String brief(String text) {
    return shorten(text, MAX_QUOTE);
  }

  /** {@code head}, and the diagnostics that fit, in their order. Errors get room first. */
  static String of(String head, List<Diagnostic> diagnostics) {
    List<Integer> errorsFirst =
        IntStream.range(0, diagnostics.size())
            .boxed()
            .sorted(comparing(i -> diagnostics.get(i).severity() != Diagnostic.Severity.ERROR))
            .toList();
    Map<Integer, String> shown = new TreeMap<>();
    int room = MAX_DIAGNOSTICS;
    for (int index : errorsFirst) {
      String lines = lines(diagnostics.get(index));
      room -= lines.length();
      if (room < 0) {
        break;
      }
      shown.put(index, lines);
    }
    return shorten(head, MAX_HEAD)
        + String.join("", shown.values())
        + more(diagnostics.size() - shown.size(), "diagnostic");
  }

  private static String lines(Diagnostic diagnostic) {
    StringBuilder text = new StringBuilder(line(diagnostic, MAX_MESSAGE));
    List<Diagnostic> notes = diagnostic.notes();
    notes.stream().limit(MAX_NOTES).forEach(note -> text.append(line(note, MAX_NOTE)));
    return text.append(more(notes.size() - MAX_NOTES, "note")).toString();
  }

  private static String line(Diagnostic diagnostic, int limit) {
    return "\n"
        + diagnostic.line(brief(diagnostic.location()), shorten(diagnostic.message(), limit));
  }

  private static String more(int count, String noun) {
    return count <= 0 ? "" : "\n... and " + count + " more " + noun + (count == 1 ? "" : "s");
  }

  private static String shorten(String text, int limit) {
    if (text.length() <= limit) {
      return text;
    }
    int half = (limit - GAP.length()) / 2;
    int end = Character.isLowSurrogate(text.charAt(half)) ? half - 1 : half;
    int start = text.length() - half;
    return text.substring(0, end)
        + GAP
        + text.substring(Character.isLowSurrogate(text.charAt(start)) ? start + 1 : start);
  }
}
