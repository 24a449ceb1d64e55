// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static org.junit.jupiter.api.Assertions.*;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CanonicalizationNamesTest {
  private static final RewritePattern ERASE = (op, rewriter) -> rewriter.erase(op);
  private static final Dialect DIALECT =
      Dialect.builder("t")
          .dependsOn("cf")
          .op("op", op -> op.format("attr-dict").namedCanonicalization("drop-op", ERASE))
          .canonicalization("drop-assert", "cf.assert", ERASE)
          .build();

  private static List<String> left(String options) {
    try (Context context = Context.with(DIALECT)) {
      Module module =
          context.parseModule("func.func @f(%c: i1) { t.op cf.assert %c, \"\" return }");
      module.runPipeline("canonicalize{" + options + "}");
      return Stream.of("t.op", "cf.assert").filter(name -> !all(module, name).isEmpty()).toList();
    }
  }

  @Test
  void thePassSelectsPatternsByName() {
    assertEquals(List.of(), left(""));
    assertEquals(List.of("t.op"), left("disable-patterns=drop-op"));
    assertEquals(List.of("cf.assert"), left("disable-patterns=t"));
    assertEquals(List.of("t.op"), left("enable-patterns=drop-assert"));
  }

  @Test
  void aNameMustSurviveThePassesOptions() {
    assertMisdefined(
        "no name for a pattern", () -> oneOp(op -> op.namedCanonicalization("a,b", ERASE)));
    assertMisdefined(
        "no name for a pattern",
        () -> Dialect.builder("t").canonicalization("", "", ERASE).build());
  }
}
