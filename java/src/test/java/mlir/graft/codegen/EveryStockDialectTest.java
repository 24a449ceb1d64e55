// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import static org.junit.jupiter.api.Assertions.assertAll;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mlir.graft.Builder;
import mlir.graft.Context;
import mlir.graft.Module;
import mlir.graft.Operation;
import mlir.graft.reflect.DialectDescription;
import mlir.graft.typed.OpClass;
import mlir.graft.typed.TypedOp;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

/** Generates and compiles every stock dialect, and tries the classes on the real ops. */
@Tag("slow")
class EveryStockDialectTest {
  private static final Path CASES =
      Path.of(System.getProperty("graft.root"), "tests/tablegen/stock-cases.jsonl");
  private static final Pattern VALID_CASE =
      Pattern.compile(".*\"variant\":\"(?!invalid).*\"program\":\"(.*)\"}");

  /** By the name of the op. */
  private static final Map<String, Class<? extends TypedOp>> CLASSES = new TreeMap<>();

  private static URLClassLoader loader;
  private static Context context;

  @BeforeAll
  static void compile(@TempDir Path folder) throws Exception {
    List<DialectDescription> dialects =
        DialectDescription.stockNames().stream().map(DialectDescription::ofStock).toList();
    Generator generator = Generator.inPackage("stock");
    dialects.forEach(generator::add);
    List<Path> files = generator.writeTo(folder);
    String[] flags =
        Stream.concat(Stream.of(Javac.STRICT), Stream.of("-parameters")).toArray(String[]::new);
    assertEquals(List.of(), Javac.compile(folder, files, flags));

    loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, Generator.class.getClassLoader());
    for (Path file : files) {
      String name = "stock." + file.getFileName().toString().replace(".java", "");
      Stream.of(loader.loadClass(name).getClasses())
          .filter(TypedOp.class::isAssignableFrom)
          .map(nested -> nested.asSubclass(TypedOp.class))
          .forEach(op -> CLASSES.put(OpClass.of(op).name(), op));
    }
    assertEquals(dialects.stream().mapToInt(each -> each.ops().size()).sum(), CLASSES.size());
    context = Context.with();
    // MLIR has the files of this one, and does not register it.
    CLASSES.keySet().removeIf(name -> name.startsWith("vcix."));
    CLASSES.keySet().forEach(name -> context.loadDialect(name.substring(0, name.indexOf('.'))));
  }

  @AfterAll
  static void close() throws IOException {
    context.close();
    loader.close();
  }

  @Test
  void eachClassHasThePartsOfItsOp() {
    Module module = context.newModule();
    Builder builder = module.rewriter().atEnd(module.body());
    List<Executable> checks = new ArrayList<>();
    CLASSES.forEach(
        (name, op) ->
            checks.add(() -> assertTrue(builder.op(name).results(List.of()).build().is(op))));
    assertAll(checks);
  }

  @Test
  void whatAViewReadsItsBuilderBuildsAgain() throws IOException {
    List<Executable> checks = new ArrayList<>();
    for (String line : Files.readAllLines(CASES)) {
      Matcher valid = VALID_CASE.matcher(line);
      if (valid.matches()) {
        Module module = context.parseModule(valid.group(1).translateEscapes());
        module.walk(op -> checks.add(() -> assertAll(op.name(), () -> copy(op, module))));
      }
    }
    assertTrue(checks.size() > 3000);
    assertAll(checks);
  }

  private static void copy(Operation op, Module module) throws ReflectiveOperationException {
    Reflected original = Reflected.read(op.as(CLASSES.get(op.name())));
    if (op.regions().isEmpty()) {
      TypedOp copy = original.build(module.rewriter().before(op));
      assertEquals(op.operands(), copy.operation().operands());
      assertEquals(op.resultTypes(), copy.operation().resultTypes());
      assertEquals(op.successors(), copy.operation().successors());
      // A name with a dot is that of a discardable attribute.
      op.attributes().keySet().stream()
          .filter(name -> !name.contains("."))
          .forEach(
              name -> assertEquals(op.attribute(name), copy.operation().attribute(name), name));
      module.rewriter().erase(copy);
    }
  }
}
