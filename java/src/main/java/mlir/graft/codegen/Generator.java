// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import mlir.graft.dialects.StockDialects;
import mlir.graft.reflect.DialectDescription;
import org.jspecify.annotations.Nullable;

/**
 * Generates one Java file for each dialect, from its description alone. The file needs only this
 * library to compile.
 *
 * <pre>{@code
 * Generator.inPackage("calc.ir").add(calc.describe()).writeTo(Path.of("target/generated-sources"));
 * }</pre>
 *
 * <p>An op's attribute may be an enum or a kind of another dialect. It then has that dialect's
 * class if both are generated together, or if that is one of the {@link StockDialects}.
 */
public final class Generator {
  private static final Pattern IDENTIFIER = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
  private static final Pattern CLASS_NAME = Pattern.compile("[A-Z][A-Za-z0-9]*");
  private static final String DIALECT_SUFFIX = "Ops";

  private final String packageName;

  /** Both are by the name of a dialect. */
  private final Map<String, DialectDescription> dialects = new TreeMap<>();

  private final Map<String, String> classNames = new TreeMap<>();

  private Generator(String packageName) {
    this.packageName = packageName;
  }

  /**
   * Starts a generator that has no dialect yet.
   *
   * @param name the package of its classes, as in {@code calc.ir}
   * @return the new generator
   * @throws IllegalArgumentException if it is not the name of a package, in ASCII
   */
  public static Generator inPackage(String name) {
    for (String part : name.split("\\.", -1)) {
      if (!IDENTIFIER.matcher(part).matches() || Reserved.KEYWORDS.contains(part)) {
        throw new IllegalArgumentException("'" + name + "' is not the name of a package");
      }
    }
    return new Generator(name);
  }

  /**
   * Adds a dialect. Adding an equal description again does nothing.
   *
   * @param dialect what to generate a class for
   * @return this generator
   * @throws IllegalArgumentException if another of its name has been added
   */
  public Generator add(DialectDescription dialect) {
    if (!dialects.computeIfAbsent(dialect.name(), name -> dialect).equals(dialect)) {
      throw new IllegalArgumentException("two dialects are named '" + dialect.name() + "'");
    }
    return this;
  }

  /**
   * Chooses the name of a dialect's class, which is otherwise spelled from the dialect's.
   *
   * @param dialect the name of a dialect, which may be added later
   * @param name the simple name of its class
   * @return this generator
   * @throws IllegalArgumentException unless {@code name} is an ASCII capital and then letters and
   *     digits, or if it would hide a class of {@code java.lang} or one that generated code uses
   */
  public Generator className(String dialect, String name) {
    if (!CLASS_NAME.matcher(name).matches() || Reserved.CLASSES.contains(name)) {
      throw new IllegalArgumentException(
          "the class of '" + dialect + "' cannot be named '" + name + "'");
    }
    classNames.put(dialect, name);
    return this;
  }

  /**
   * Generates the files, and writes none.
   *
   * @return the text of each, by its path below the root of the sources
   * @throws IllegalArgumentException if a {@link #className} is for no dialect or is given twice,
   *     or if an op does not declare the attribute that divides its variadic of variadics
   */
  public Map<Path, String> generate() {
    Map<String, Outline> outlines = outlines();
    List<Outline> generated = List.copyOf(outlines.values());
    Function<String, Optional<Outline>> find =
        name -> Optional.ofNullable(outlines.computeIfAbsent(name, Generator::outlineInJar));
    Map<Path, String> files = new TreeMap<>();
    for (Outline outline : generated) {
      files.put(
          Path.of(packageName.replace('.', '/'), outline.className + ".java"),
          DialectWriter.write(outline, new Mappings(outline, find)));
    }
    return Collections.unmodifiableMap(files);
  }

  /**
   * Writes the files. One that would not change is not touched, so that a build does not compile it
   * again.
   *
   * @param root the root of the sources, below which the package's folders are made
   * @return the paths of all the files
   * @throws IOException if a file cannot be read or written; or if one that was not generated is in
   *     the way, and then nothing is written
   * @throws IllegalArgumentException if {@link #generate} refuses the dialects or the names of
   *     their classes
   */
  public List<Path> writeTo(Path root) throws IOException {
    Map<Path, String> files = generate();
    Map<Path, String> changed = new TreeMap<>();
    for (Map.Entry<Path, String> file : files.entrySet()) {
      Path path = root.resolve(file.getKey());
      String old = Files.exists(path) ? Files.readString(path, ISO_8859_1) : "";
      if (!old.isEmpty() && !old.startsWith(Source.MARK)) {
        throw new IOException(path + " is in the way, and was not generated");
      }
      if (!old.equals(file.getValue())) {
        changed.put(path, file.getValue());
      }
    }
    for (Map.Entry<Path, String> file : changed.entrySet()) {
      Files.createDirectories(file.getKey().getParent());
      Files.writeString(file.getKey(), file.getValue());
    }
    return files.keySet().stream().map(root::resolve).toList();
  }

  private Map<String, Outline> outlines() {
    Names names = Names.ofTopLevelClasses();
    Set<String> chosen = new HashSet<>();
    classNames.forEach(
        (dialect, name) -> {
          if (!dialects.containsKey(dialect)) {
            throw new IllegalArgumentException(
                "there is no dialect '" + dialect + "' to name, only " + dialects.keySet());
          }
          if (!chosen.add(name.toLowerCase(Locale.ROOT))) {
            throw new IllegalArgumentException("two classes are named '" + name + "'");
          }
          names.take(name);
        });
    Map<String, Outline> outlines = new TreeMap<>();
    dialects.forEach(
        (name, dialect) -> {
          String className =
              classNames.containsKey(name)
                  ? classNames.get(name)
                  : names.className(name, DIALECT_SUFFIX);
          outlines.put(name, new Outline(dialect, packageName, className));
        });
    return outlines;
  }

  private static @Nullable Outline outlineInJar(String dialect) {
    if (!StockDialects.NAMES.contains(dialect)) {
      return null;
    }
    return new Outline(
        DialectDescription.ofStock(dialect),
        StockDialects.class.getPackageName(),
        Names.ofTopLevelClasses().className(dialect, DIALECT_SUFFIX));
  }
}
