// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts a description's text into Java source, where it stays text. The result is ASCII. */
final class Text {
  /** These could end a comment, or start an escape, a tag or an entity. */
  private static final String MARKUP = "&<>@\\*{}";

  private static final int REPLACEMENT = 0xFFFD;
  private static final Pattern CODE_SPAN = Pattern.compile("`([^`]*[^`\\s][^`]*)`");
  private static final Pattern LAID_OUT = Pattern.compile("( {4}|\\s*([-*+] |\\d+[.)] |\\|)).*");

  private Text() {}

  /** A string literal. */
  static String literal(String text) {
    StringBuilder out = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char each = text.charAt(i);
      switch (each) {
        case '"', '\\' -> out.append('\\').append(each);
        case '\n' -> out.append("\\n");
        case '\t' -> out.append("\\t");
        default -> {
          // A Unicode escape of a line break would be one before the literal is read.
          if (each < ' ') {
            out.append(String.format(Locale.ROOT, "\\%03o", (int) each));
          } else if (each > '~') {
            out.append(String.format(Locale.ROOT, "\\u%04x", (int) each));
          } else {
            out.append(each);
          }
        }
      }
    }
    return out.append('"').toString();
  }

  /** Plain text as one line of Javadoc. */
  static String plain(String text) {
    StringBuilder out = new StringBuilder();
    text.codePoints()
        .forEach(
            each -> {
              if (Character.isISOControl(each)) {
                out.append(' ');
              } else if (each <= '~' && MARKUP.indexOf(each) < 0) {
                out.append((char) each);
              } else {
                boolean isValid =
                    Character.isDefined(each) && Character.getType(each) != Character.SURROGATE;
                out.append("&#").append(isValid ? each : REPLACEMENT).append(';');
              }
            });
    return out.toString();
  }

  /** Plain text in the font of code. */
  static String code(String text) {
    String escaped = plain(text);
    return "<code>" + (escaped.isBlank() ? "\"" + escaped + "\"" : escaped) + "</code>";
  }

  /** A line of Javadoc, in which what is between backquotes is code. */
  static String inline(String text) {
    StringBuilder out = new StringBuilder();
    int done = 0;
    for (Matcher span = CODE_SPAN.matcher(text); span.find(); done = span.end()) {
      out.append(plain(text.substring(done, span.start()))).append(code(span.group(1)));
    }
    return out.append(plain(text.substring(done))).toString().strip();
  }

  /**
   * The lines of Javadoc for Markdown. Paragraphs flow, and code, lists and tables keep their
   * layout. No other markup is read, so HTML shows as it was written.
   */
  static List<String> markdown(String text) {
    List<String> out = new ArrayList<>();
    List<String> block = new ArrayList<>();
    boolean isFenced = false;
    for (String line : text.stripTrailing().stripIndent().lines().toList()) {
      boolean isFence = line.strip().startsWith("```");
      if (isFence || (!isFenced && line.isBlank())) {
        addBlock(block, isFenced, out);
        block.clear();
        isFenced ^= isFence;
      } else {
        block.add(line);
      }
    }
    addBlock(block, isFenced, out);
    return out;
  }

  private static void addBlock(List<String> lines, boolean isFenced, List<String> out) {
    if (lines.stream().allMatch(line -> plain(line).isBlank())) {
      return;
    }
    out.add("");
    if (isFenced || lines.stream().anyMatch(LAID_OUT.asMatchPredicate())) {
      out.add("<pre>");
      lines.forEach(line -> out.add(plain(line)));
      out.add("</pre>");
    } else {
      out.add("<p>" + inline(String.join(" ", lines.stream().map(String::strip).toList())));
    }
  }
}
