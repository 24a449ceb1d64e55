// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import static mlir.graft.AttributeConstraint.I32_ATTR;
import static mlir.graft.AttributeConstraint.STR_ATTR;
import static mlir.graft.TypeConstraint.I32;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mlir.graft.AttributeConstraint;
import mlir.graft.Dialect;
import mlir.graft.EnumDefinition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each public member of a generated class has a comment, which says how it fails. */
class GeneratedJavadocTest {
  private static final Pattern THROWS = Pattern.compile("@throws [a-z.]+(\\w+)");
  private static final String REFUSED = "MlirException";
  private static final String ARGUMENT = "IllegalArgumentException";
  private static final String STATE = "IllegalStateException";

  private final String source = generate();

  private static String generate() {
    EnumDefinition side = EnumDefinition.of(32).withName("Side").withCase("left", 0);
    Dialect dialect =
        Dialect.builder("t")
            .op(
                "step",
                op ->
                    op.variadicOperand("inputs", I32)
                        .result("sum", I32)
                        .region("body")
                        .optionalAttribute("count", I32_ATTR)
                        .optionalAttribute("label", STR_ATTR)
                        .optionalAttribute("side", AttributeConstraint.fromEnum(side)))
            .type("money", type -> type.parameter("currency", STR_ATTR))
            .build();
    return Generator.inPackage("a").add(dialect.describe()).generate().get(Path.of("a/T.java"));
  }

  /** The exceptions in the comment of the first member that has this text. */
  private List<String> thrownBy(String member) {
    int end = source.indexOf(member);
    return THROWS
        .matcher(source.substring(source.lastIndexOf("/**", end), end))
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  @Test
  void eachSortOfMethodNamesItsExceptions() {
    assertEquals(List.of(REFUSED, ARGUMENT, STATE), thrownBy("Step step("));
    assertEquals(List.of(REFUSED, ARGUMENT, STATE), thrownBy("MoneyType of("));
    Stream.of(
            " inputs()",
            " sum()",
            " result()",
            " body()",
            " count()",
            " currency()",
            " adapt(",
            "public Adaptor(",
            "Options count(")
        .forEach(member -> assertEquals(List.of(REFUSED, STATE), thrownBy(member), member));
    assertEquals(List.of(STATE), thrownBy("Options label("));
    assertEquals(List.of(STATE), thrownBy("Options body("));
    assertEquals(List.of(), thrownBy(" keyword()"));
  }

  /** doclint lets an override go without. */
  @Test
  void everyPublicMemberHasAComment() {
    List<String> lines =
        source.lines().map(String::strip).filter(line -> !line.startsWith("@")).toList();
    for (int i = 0; i < lines.size(); i++) {
      assertTrue(
          !lines.get(i).startsWith("public ") || lines.get(i - 1).endsWith("*/"), lines.get(i));
    }
  }

  @Test
  void theStrictCompilationNoticesAMissingComment(@TempDir Path folder) throws IOException {
    List<Path> file = List.of(Files.writeString(folder.resolve("T.java"), source));
    assertEquals(List.of(), Javac.compile(folder, file, Javac.STRICT));
    Files.writeString(file.get(0), source.replace("/** The name of the dialect. */", ""));
    assertEquals(1, Javac.compile(folder, file, Javac.STRICT).size());
  }
}
