// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.execute;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mlir.graft.internal.Callbacks;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import twin.Twin;

/**
 * Makes each callback of the twin dialect throw, and then give no answer, on a conformance case
 * that reaches it. The callbacks are found by reflection, so a new one is covered too.
 */
class FaultTest {
  private record Case(String name, String source, String pipeline) {}

  private static final Path CASES =
      Path.of(System.getProperty("graft.root"), "tests", "conformance", "cases");

  private final Definition[] twin = Twin.definitions();
  private final List<String> callbacks = new ArrayList<>();
  private final Map<String, Case> firstCaseOf = new ConcurrentHashMap<>();
  private volatile @Nullable Case current;
  private volatile @Nullable String victim;
  private volatile Runnable fault = () -> {};

  @TempDir Path folder;

  @Test
  void everyCallbackMayThrowOrSayNothing() throws Exception {
    intercept(twin, Collections.newSetFromMap(new IdentityHashMap<>()));
    for (Case each : cases()) {
      current = each;
      run(each);
    }
    assertTrue(firstCaseOf.size() > 90, () -> "only " + firstCaseOf.size() + " callbacks ran");

    new TreeMap<>(firstCaseOf)
        .forEach(
            (callback, each) -> {
              victim = callback;
              RuntimeException boom = new ArithmeticException();
              fault =
                  () -> {
                    throw boom;
                  };
              assertSame(
                  boom,
                  assertThrows(
                      ArithmeticException.class, () -> run(each), callback + " in " + each.name()));
              assertContains(": error: ", boom.getSuppressed()[0].getMessage());

              fault = () -> {};
              try {
                run(each);
              } catch (MlirException refused) {
                // One that was thrown in another callback has MLIR's account as a suppressed one.
                MlirException account =
                    refused.getSuppressed().length == 0
                        ? refused
                        : (MlirException) refused.getSuppressed()[0];
                assertFalse(account.diagnostics().isEmpty(), callback + " in " + each.name());
              }
            });
  }

  private void run(Case each) {
    try (Context context = Context.with(twin)) {
      context.onDiagnostic(unused -> {});
      Module module = context.parseModule(each.source());
      module.runPipeline(each.pipeline());
      module.verify();
      assertFalse(module.toString().isEmpty());
    }
  }

  /** The cases that succeed, with twins in them, apart from those that need the test dialect. */
  private List<Case> cases() throws Exception {
    List<Case> cases = new ArrayList<>();
    try (Stream<Path> files = Files.list(CASES)) {
      for (Path file : files.sorted().toList()) {
        for (String text : Files.readString(file).split("// -----\n", -1)) {
          if (text.contains("// expected-error") || text.contains("// INVALID:")) {
            continue;
          }
          // A pass's name belongs to the process, in which the C plugin registers this one.
          if (text.contains("twin-answers") || field(text, "MODE").equals("answers")) {
            continue;
          }
          String twins = field(text, "TWINS");
          String source =
              twins.isEmpty() || field(text, "MODE").equals("syntax") ? text : generic(text);
          for (String name : twins.isEmpty() ? new String[0] : twins.split(" ", -1)) {
            source =
                source.replaceAll(
                    "(?<![\\w.#!%])" + Pattern.quote(name) + "(?![\\w.])",
                    name.replaceFirst("^[#!]?", "$0twin."));
          }
          if (!Pattern.compile("[\"!#]test\\.").matcher(source).find()) {
            cases.add(new Case(field(text, "CASE"), source, field(text, "PIPELINE")));
          }
        }
      }
    }
    return cases;
  }

  private String generic(String text) throws Exception {
    Path file = Files.writeString(folder.resolve("case.mlir"), text);
    return execute(
            List.of(
                System.getProperty("graft.llvm.bin") + "/mlir-opt",
                "--mlir-print-op-generic",
                file.toString()))
        .output();
  }

  private static String field(String text, String name) {
    Matcher matcher = Pattern.compile("^// " + name + ": *(.*)$", Pattern.MULTILINE).matcher(text);
    return matcher.find() ? matcher.group(1) : "";
  }

  /** Puts a proxy in the place of each callback that {@code object} leads to. */
  private void intercept(@Nullable Object object, Set<Object> seen)
      throws ReflectiveOperationException {
    if (object == null || !seen.add(object)) {
      return;
    }
    if (object instanceof Object[] || object instanceof List) {
      for (Object element : object instanceof List<?> list ? list.toArray() : (Object[]) object) {
        intercept(element, seen);
      }
    } else if (object.getClass().getPackageName().startsWith("mlir.graft")) {
      for (Field field : fieldsOf(object.getClass())) {
        if (!Modifier.isStatic(field.getModifiers())) {
          field.setAccessible(true);
          if (object instanceof Callbacks && field.get(object) instanceof Object[] fields) {
            Arrays.setAll(fields, i -> fields[i] == null ? null : proxy(fields[i]));
          } else {
            intercept(field.get(object), seen);
          }
        }
      }
    }
  }

  private static List<Field> fieldsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>(List.of(type.getDeclaredFields()));
    if (type.getSuperclass().getPackageName().startsWith("mlir.graft")) {
      fields.addAll(fieldsOf(type.getSuperclass()));
    }
    return fields;
  }

  private Object proxy(Object callback) {
    String key = callbacks.size() + " " + callback.getClass().getName();
    callbacks.add(key);
    return Proxy.newProxyInstance(
        getClass().getClassLoader(),
        callback.getClass().getInterfaces(),
        (self, method, arguments) -> {
          if (key.equals(victim)) {
            fault.run();
            return null;
          }
          if (victim == null) {
            firstCaseOf.putIfAbsent(key, requireNonNull(current));
          }
          try {
            return method.invoke(callback, arguments);
          } catch (InvocationTargetException e) {
            throw e.getCause();
          }
        });
  }
}
