// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.assertRefused;
import static mlir.graft.Fixtures.assertUnsupported;
import static mlir.graft.Fixtures.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class SymbolTableTest {
  private final Context context = Context.with();
  private final Module module =
      context.parseModule(
          """
          func.func private @leaf()
          func.func @main() {
            call @leaf() : () -> ()
            return
          }
          module @inner {
            func.func private @leaf()
          }
          """);
  private final Rewriter rewriter = module.rewriter();
  private final SymbolTable table = SymbolTable.of(module.operation());
  private final List<Operation> functions = all(module, "func.func");

  @AfterEach
  void close() {
    context.close();
  }

  @Test
  void findsSymbolsAndTheirUsers() {
    assertEquals(Optional.of(functions.get(0)), table.lookup("leaf"));
    assertEquals(Optional.empty(), table.lookup("none"));
    assertEquals(
        Optional.of(functions.get(2)), table.resolve(context.parseAttribute("@inner::@leaf")));
    assertEquals(Optional.empty(), table.resolve(context.parseAttribute("@main::@leaf")));
    assertEquals(all(module, "func.call"), table.users(functions.get(0)));
    assertEquals("free", table.uniqueName("free"));
    assertEquals(Optional.empty(), table.lookup(table.uniqueName("leaf")));
  }

  @Test
  void renamingChangesTheUses() {
    table.rename(functions.get(0), "twig", rewriter);
    assertEquals("twig", only(module, "func.call").attribute("callee").asSymbol());
    assertEquals(Optional.of(functions.get(0)), table.lookup("twig"));
    assertEquals(Optional.empty(), table.lookup("leaf"));
    assertRefused(
        MlirException.Code.ALREADY_EXISTS,
        "main",
        () -> table.rename(functions.get(0), "main", rewriter));
    module.verify();
  }

  @Test
  void anInsertedSymbolGetsAFreeName() {
    String name = table.insert(functions.get(2), rewriter);
    assertEquals(Optional.of(functions.get(2)), table.lookup(name));
    assertEquals(Optional.of(functions.get(0)), table.lookup("leaf"));
    assertEquals(Optional.of(module.operation()), functions.get(2).parent());
    module.verify();
  }

  @Test
  void followsRewritersAndPasses() {
    assertTrue(table.lookup("main").isPresent());
    rewriter.erase(functions.get(1));
    assertEquals(Optional.empty(), table.lookup("main"));
    assertTrue(table.lookup("leaf").isPresent());
    module.runPipeline("symbol-dce");
    assertEquals(Optional.empty(), table.lookup("leaf"));
  }

  @Test
  void endsWithItsOpOrWhenClosed() {
    Operation inner = table.lookup("inner").orElseThrow();
    SymbolTable nested = SymbolTable.of(inner);
    rewriter.erase(inner);
    assertFails(IllegalStateException.class, "erased", () -> nested.lookup("leaf"));
    table.close();
    table.close();
    assertFails(IllegalStateException.class, "is closed", () -> table.lookup("leaf"));
    module.close();
    nested.close();
  }

  @Test
  void wrongOpsAreRefused() {
    assertUnsupported(() -> SymbolTable.of(functions.get(1)));
    assertThrows(MlirException.class, () -> table.insert(only(module, "func.call"), rewriter));
    assertThrows(MlirException.class, () -> table.rename(functions.get(2), "x", rewriter));
    assertThrows(MlirException.class, () -> table.resolve(Attribute.unit(context)));
    Module other = module.copy();
    assertThrows(IllegalArgumentException.class, () -> table.users(all(other, "func.func").get(0)));
    assertThrows(
        IllegalArgumentException.class,
        () -> table.rename(functions.get(0), "x", other.rewriter()));
  }
}
