// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package inspector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import mlir.graft.Context;
import mlir.graft.Definition;
import mlir.graft.MlirException;
import mlir.graft.Plugin;
import mlir.graft.TableGen;
import mlir.graft.reflect.DialectDescription;

/** Says of each op in a file what MLIR's passes may do with it, and why. */
public final class Main {
  private static final String USAGE =
      """
      usage: inspector [--format text|json|dot] [--plugin LIBRARY]... [--allow-unregistered] [IMPORT]... FILE
             inspector --td-report IMPORT...
      IMPORT is --td-file FILE, --td-include FOLDER or --td-rename OLD=NEW""";
  private static final Map<String, Function<List<Report>, String>> FORMATS =
      Map.of("text", Text::of, "json", Json::of, "dot", Graph::of);

  private String format = "text";
  private boolean allowUnregistered;
  private boolean reportHoles;
  private final List<Definition> definitions = new ArrayList<>();
  private final TableGen.Builder imports = TableGen.builder();
  private final List<Path> files = new ArrayList<>();

  private Main() {}

  public static void main(String[] arguments) {
    // Names from the IR are Unicode, whatever the locale.
    PrintStream out = new PrintStream(new FileOutputStream(FileDescriptor.out), true, UTF_8);
    try {
      out.print(run(arguments));
    } catch (IllegalArgumentException | MlirException e) {
      System.err.println(e.getMessage());
      System.exit(1);
    }
  }

  static String run(String... arguments) {
    Main main = new Main();
    main.read(new ArrayDeque<>(List.of(arguments)));
    return main.inspect();
  }

  private void read(Deque<String> arguments) {
    while (!arguments.isEmpty()) {
      String argument = arguments.remove();
      if (!argument.startsWith("--")) {
        files.add(Path.of(argument));
      } else if (argument.equals("--allow-unregistered")) {
        allowUnregistered = true;
      } else if (argument.equals("--td-report")) {
        reportHoles = true;
      } else {
        String[] parts = argument.split("=", 2);
        set(parts[0], parts.length == 2 ? parts[1] : valueOf(arguments));
      }
    }
    require((reportHoles || files.size() == 1) && FORMATS.containsKey(format));
  }

  private void set(String option, String value) {
    switch (option) {
      case "--format" -> format = value;
      case "--plugin" -> definitions.add(Plugin.at(Path.of(value)));
      case "--td-file" -> imports.file(Path.of(value));
      case "--td-include" -> imports.include(Path.of(value));
      case "--td-rename" -> {
        String[] names = value.split("=", 2);
        require(names.length == 2);
        imports.rename(names[0], names[1]);
      }
      default -> throw new IllegalArgumentException(USAGE);
    }
  }

  private String inspect() {
    TableGen imported = imports.build();
    definitions.add(imported);
    try (Context context = Context.with(definitions.toArray(new Definition[0]))) {
      List<DialectDescription> dialects =
          imported.dialectNames().stream().map(context::describeDialect).toList();
      if (reportHoles) {
        require(!dialects.isEmpty());
        return dialects.stream()
            .map(DialectDescription::toHoleReport)
            .collect(Collectors.joining());
      }
      context.allowUnregisteredDialects(allowUnregistered);
      return FORMATS.get(format).apply(Inspection.of(context.parseModule(files.get(0)), dialects));
    }
  }

  private static String valueOf(Deque<String> arguments) {
    require(!arguments.isEmpty());
    return arguments.remove();
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException(USAGE);
    }
  }
}
