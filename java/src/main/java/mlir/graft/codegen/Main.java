// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import mlir.graft.Context;
import mlir.graft.Definition;
import mlir.graft.Dialect;
import mlir.graft.MlirException;
import mlir.graft.Plugin;
import mlir.graft.TableGen;
import mlir.graft.reflect.DialectDescription;

/** The {@link Generator} as a program, for a build to run. {@code --help} lists its flags. */
public final class Main {
  private static final String USAGE =
      """
      usage: java -cp mlir-graft.jar mlir.graft.codegen.Main --package=NAME --output=FOLDER SOURCE...

      Sources, each of which may be repeated:
        --td=FILE                 the dialects of a .td file, or of llvm-tblgen's JSON
          --include=FOLDER        where it finds what it includes
          --rename=OLD=NEW        imports a dialect under another name
        --plugin=FILE             a shared library
          --dialect=NAME,...      the dialects to take from the plugins
        --json=FILE               a description, as toJson writes it
        --stock=NAME,...          stock dialects
        --java=CLASS#MEMBER       a public static field or method that gives a Dialect

      Other flags:
        --class=DIALECT=NAME      names a dialect's class
      """;

  private static final List<String> FLAGS =
      List.of(
          "package", "output", "td", "include", "rename", "plugin", "dialect", "json", "stock",
          "java", "class");

  /** The values of each flag. */
  private final Map<String, List<String>> flags = new HashMap<>();

  private Main(List<String> arguments) {
    FLAGS.forEach(flag -> flags.put(flag, new ArrayList<>()));
    for (Iterator<String> rest = arguments.iterator(); rest.hasNext(); ) {
      String[] argument = rest.next().split("=", 2);
      List<String> values =
          argument[0].startsWith("--") ? flags.get(argument[0].substring(2)) : null;
      if (values == null) {
        throw new IllegalArgumentException("unknown flag '" + argument[0] + "'; see --help");
      }
      String value = argument.length == 2 ? argument[1] : rest.hasNext() ? rest.next() : "";
      if (value.isEmpty()) {
        throw new IllegalArgumentException(argument[0] + " needs a value");
      }
      values.add(value);
    }
  }

  /**
   * Runs the generator. After an error, it prints that and ends the JVM with status 1.
   *
   * @param arguments the flags, which {@code --help} lists
   */
  public static void main(String[] arguments) {
    if (List.of(arguments).contains("--help")) {
      System.out.print(USAGE);
      return;
    }
    try {
      run(List.of(arguments));
    } catch (IllegalArgumentException | MlirException | IOException e) {
      // The message of a subclass of IOException is only a path.
      System.err.println("error: " + (e instanceof FileSystemException ? e : e.getMessage()));
      System.exit(1);
    }
  }

  static void run(List<String> arguments) throws IOException {
    Main main = new Main(arguments);
    Generator generator = Generator.inPackage(main.one("package"));
    Path output = Path.of(main.one("output"));
    main.pairs("class", generator::className);
    main.describeAll().forEach(generator::add);
    generator.writeTo(output);
  }

  private List<DialectDescription> describeAll() throws IOException {
    needs("include", "td");
    needs("rename", "td");
    needs("plugin", "dialect");
    needs("dialect", "plugin");
    List<DialectDescription> all = new ArrayList<>();
    List<Definition> definitions = new ArrayList<>();
    List<String> names = new ArrayList<>(names("dialect"));
    for (String member : flags.get("java")) {
      Dialect dialect = JavaDialects.find(member);
      all.add(dialect.describe());
      definitions.add(dialect);
    }
    flags.get("plugin").forEach(file -> definitions.add(Plugin.at(Path.of(file))));
    if (!flags.get("td").isEmpty()) {
      TableGen files = readTableGen();
      definitions.add(files);
      names.addAll(files.dialectNames());
    }
    if (!names.isEmpty()) {
      try (Context context = Context.with(definitions.toArray(Definition[]::new))) {
        names.forEach(name -> all.add(context.describeDialect(name)));
      }
    }
    for (String file : flags.get("json")) {
      try {
        all.add(DialectDescription.fromJson(Files.readString(Path.of(file))));
      } catch (MlirException | CharacterCodingException e) {
        throw new IllegalArgumentException("cannot read " + file + ": " + e.getMessage(), e);
      }
    }
    names("stock").forEach(name -> all.add(DialectDescription.ofStock(name)));
    if (all.isEmpty()) {
      throw new IllegalArgumentException("there is no dialect to generate; see --help");
    }
    return all;
  }

  private TableGen readTableGen() {
    TableGen.Builder files = TableGen.builder();
    flags.get("td").forEach(file -> files.file(Path.of(file)));
    flags.get("include").forEach(folder -> files.include(Path.of(folder)));
    pairs("rename", files::rename);
    return files.build();
  }

  private String one(String flag) {
    if (flags.get(flag).size() != 1) {
      throw new IllegalArgumentException("--" + flag + " must be given once; see --help");
    }
    return flags.get(flag).get(0);
  }

  private List<String> names(String flag) {
    return flags.get(flag).stream()
        .flatMap(list -> Stream.of(list.split(",", -1)))
        .map(String::strip)
        .toList();
  }

  private void pairs(String flag, BiConsumer<String, String> use) {
    for (String value : flags.get(flag)) {
      String[] pair = value.split("=", 2);
      if (pair.length != 2) {
        throw new IllegalArgumentException("--" + flag + " takes two names with = between them");
      }
      use.accept(pair[0], pair[1]);
    }
  }

  private void needs(String flag, String other) {
    if (!flags.get(flag).isEmpty() && flags.get(other).isEmpty()) {
      throw new IllegalArgumentException("--" + flag + " needs --" + other);
    }
  }
}
