// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** The Java names of one scope. Each is spelled from any text, and given out once. */
final class Names {
  private static final Pattern WORD = Pattern.compile("[A-Za-z0-9]+");
  private static final Pattern HUMP = Pattern.compile("(?<=[a-z])(?=[A-Z])");

  private final Set<String> reserved;
  private final Set<String> taken = new HashSet<>();

  /** Each class is a file, and some file systems ignore case. */
  private final boolean ignoresCase;

  private Names(Set<String> reserved, boolean ignoresCase, String... taken) {
    this.reserved = reserved;
    this.ignoresCase = ignoresCase;
    List.of(taken).forEach(this::take);
  }

  static Names ofTopLevelClasses() {
    return new Names(Reserved.TOP_LEVEL_CLASSES, true);
  }

  static Names ofClassesIn(String enclosing) {
    return new Names(Reserved.CLASSES, true, enclosing);
  }

  static Names ofMembers(String... taken) {
    return new Names(Reserved.MEMBERS, false, taken);
  }

  /** As in {@code IntrAbs}. {@code suffix} settles a clash, and precedes a leading digit. */
  String className(String text, String suffix) {
    String name = upperCamel(text);
    return claim(startsWithLetter(name) ? name : suffix + name, suffix);
  }

  /** As in {@code lowerBound}. */
  String member(String text) {
    List<String> words = words(text);
    String first = words.get(0);
    int lowered = first.equals(first.toUpperCase(Locale.ROOT)) ? first.length() : 1;
    return claimMember(
        first.substring(0, lowered).toLowerCase(Locale.ROOT) + upperCamel(text).substring(lowered));
  }

  /** As in {@code TO_NEAREST_EVEN}. */
  String constant(String text) {
    return claimMember(
        words(text).stream()
            .flatMap(HUMP::splitAsStream)
            .collect(joining("_"))
            .toUpperCase(Locale.ROOT));
  }

  /** False if the name is reserved, or has been given out. */
  boolean take(String name) {
    return !reserved.contains(name)
        && taken.add(ignoresCase ? name.toLowerCase(Locale.ROOT) : name);
  }

  private String claimMember(String name) {
    return claim(startsWithLetter(name) ? name : "_" + name, "_");
  }

  private String claim(String name, String suffix) {
    String candidate = name;
    for (int attempt = 1; !take(candidate); attempt++) {
      candidate = name + suffix + (attempt == 1 ? "" : attempt);
    }
    return candidate;
  }

  private static boolean startsWithLetter(String name) {
    return Character.isLetter(name.charAt(0));
  }

  private static String upperCamel(String text) {
    return words(text).stream()
        .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1))
        .collect(joining());
  }

  private static List<String> words(String text) {
    List<String> words = WORD.matcher(text).results().map(match -> match.group()).toList();
    return words.isEmpty() ? List.of("unnamed") : words;
  }
}
