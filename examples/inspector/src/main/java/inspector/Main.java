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
import mlir.graft.Context;
import mlir.graft.Definition;
import mlir.graft.MlirException;
import mlir.graft.Plugin;

/** Says of each op in a file what MLIR's passes may do with it, and why. */
public final class Main {
  private static final String USAGE =
      "usage: inspector [--format text|json|dot] [--plugin LIBRARY]... [--allow-unregistered] FILE";
  private static final Map<String, Function<List<Report>, String>> FORMATS =
      Map.of("text", Text::of, "json", Json::of, "dot", Graph::of);

  private String format = "text";
  private boolean allowUnregistered;
  private final List<Definition> plugins = new ArrayList<>();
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
      switch (argument) {
        case "--format" -> format = valueOf(arguments);
        case "--plugin" -> plugins.add(Plugin.at(Path.of(valueOf(arguments))));
        case "--allow-unregistered" -> allowUnregistered = true;
        default -> {
          require(!argument.startsWith("--"));
          files.add(Path.of(argument));
        }
      }
    }
    require(files.size() == 1 && FORMATS.containsKey(format));
  }

  private String inspect() {
    try (Context context = Context.with(plugins.toArray(new Definition[0]))) {
      context.allowUnregisteredDialects(allowUnregistered);
      return FORMATS.get(format).apply(Inspection.of(context.parseModule(files.get(0))));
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
