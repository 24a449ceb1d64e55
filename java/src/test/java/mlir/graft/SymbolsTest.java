// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.AttributeConstraint.FLAT_SYMBOL_REF_ATTR;
import static mlir.graft.AttributeConstraint.I64_ATTR;
import static mlir.graft.AttributeConstraint.UNIT_ATTR;
import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertInvalid;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SymbolsTest {
  private final Context context =
      Context.with(
          Dialect.builder("t")
              .op(
                  "global",
                  op ->
                      op.optionalAttribute("value", I64_ATTR)
                          .optionalAttribute("keep", UNIT_ATTR)
                          .implement(
                              Symbols.model()
                                  .declarationIf(global -> !global.hasAttribute("value"))
                                  .discardableIf(
                                      global ->
                                          !global.hasAttribute("keep")
                                              && Symbols.visibility(global)
                                                  != Symbols.Visibility.PUBLIC)))
              .op(
                  "use",
                  op ->
                      op.attribute("global", FLAT_SYMBOL_REF_ATTR)
                          .implement(
                              SymbolUsers.model(
                                  (use, symbols, verdict) -> {
                                    if (symbols.lookup(use, use.attribute("global")).isEmpty()) {
                                      verdict.reject("names no global");
                                    }
                                  })))
              .build());
  private final Module module =
      context.parseModule(
          """
      "t.global"() <{sym_name = "used", sym_visibility = "private"}> : () -> ()
      "t.global"() <{sym_name = "kept", sym_visibility = "private", keep}> : () -> ()
      "t.global"() <{sym_name = "unused", sym_visibility = "nested"}> : () -> ()
      "t.global"() <{sym_name = "öffentlich", value = 1}> : () -> ()
      "t.use"() <{global = @used}> : () -> ()
      """);

  @AfterEach
  void close() {
    context.close();
  }

  private List<String> names() {
    return all(module, "t.global").stream().map(Symbols::name).toList();
  }

  @Test
  void symbolDceAsksTheModel() {
    module.runPipeline("symbol-dce");
    assertEquals(List.of("used", "kept", "öffentlich"), names());
    Symbols.setVisibility(
        all(module, "t.global").get(2), module.rewriter(), Symbols.Visibility.PRIVATE);
    module.runPipeline("symbol-dce");
    assertEquals(List.of("used", "kept"), names());
  }

  @Test
  void symbolsAreQueriedAndLookedUp() {
    Operation use = only(module, "t.use");
    Operation unused = Symbols.lookup(use, context.parseAttribute("@unused")).orElseThrow();
    assertEquals(Symbols.Visibility.NESTED, Symbols.visibility(unused));
    assertTrue(Symbols.isDeclaration(unused));
    assertTrue(use.hasInterface(SymbolUsers.INTERFACE));
    assertEquals(Optional.empty(), Symbols.lookup(use, context.parseAttribute("@absent")));
    assertThrows(
        IllegalArgumentException.class, () -> Symbols.lookup(use, context.parseAttribute("1")));
    assertUnsupported(() -> Symbols.name(use));
  }

  @Test
  void symbolsAndTheirUsesAreVerified() {
    assertInvalid(
        "cannot have public visibility",
        () -> context.parseModule("\"t.global\"() <{sym_name = \"g\"}> : () -> ()"));
    module.rewriter().erase(all(module, "t.global").get(0));
    assertInvalid("'t.use' op names no global", () -> module.runPipeline("cse"));
  }

  @Test
  void anAttachedSymbolUserIsVerified() {
    context.apply(
        Extension.builder()
            .op(
                "t.global",
                op ->
                    op.implement(
                        SymbolUsers.model(
                            (global, symbols, verdict) -> verdict.reject("is refused"))))
            .build());
    assertInvalid("'t.global' op is refused", module.operation()::verifyAttachedModels);
  }
}
