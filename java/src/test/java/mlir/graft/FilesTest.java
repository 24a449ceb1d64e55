// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files as people save them give what a clean one does. */
class FilesTest {
  private static final String PROGRAM =
      "// größe\nfunc.func private @\"größe𝄞\"() attributes {t.s = \"𝄞\"}\n";
  private static final String IRDL = "// 𝄞\nirdl.dialect @t {\n  irdl.operation @op\n}\n";

  @TempDir Path folder;

  private List<Path> variantsOf(String text) throws IOException {
    List<Path> files = new ArrayList<>();
    for (String variant :
        List.of(text, "\uFEFF" + text, text.replace("\n", "\r\n"), text.stripTrailing())) {
      files.add(Files.writeString(folder.resolve(files.size() + " größe 𝄞.mlir"), variant));
    }
    return files;
  }

  @Test
  void aModule() throws IOException {
    try (Context context = Context.with()) {
      String clean = context.parseModule(PROGRAM).toString();
      for (Path file : variantsOf(PROGRAM)) {
        Module module = context.parseModule(file);
        assertEquals("größe𝄞", Symbols.name(only(module, "func.func")));
        assertEquals(file + ":2:1", only(module, "func.func").location().toString());
        for (Module same :
            List.of(
                module,
                context.parseModule(Files.readAllBytes(file)),
                context.parseModule(Files.readString(file)),
                context.parseModule(module.toBytecode()))) {
          assertEquals(clean, same.toString());
        }
      }
    }
  }

  @Test
  void irdl() throws IOException {
    for (Path file : variantsOf(IRDL)) {
      try (Context imported = Context.with(Dialect.builder("t").importIrdl(file).build());
          Context loaded = Context.with()) {
        loaded.loadIrdl(Files.readString(file));
        assertEquals(
            loaded.parseModule("\"t.op\"() : () -> ()").toString(),
            imported.parseModule("\"t.op\"() : () -> ()").toString());
      }
    }
  }

  @Test
  void aPlugin() throws IOException {
    Path link =
        Files.createSymbolicLink(
            folder.resolve("größe 𝄞.so"), Path.of(System.getProperty("graft.plugin")));
    try (Context context = Context.with(Plugin.at(link))) {
      assertTrue(context.opHasTrait("twin.arith.addi", Trait.COMMUTATIVE));
    }
    Files.delete(link);
  }
}
