// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import mlir.graft.internal.*;

/**
 * The dialects of TableGen files. It is immutable, needs no closing, and belongs to no context.
 *
 * <p>Whatever is C++ in the files is a <em>hole</em>, which has a name and is cautious while it is
 * open. {@link Context#with} and {@link Opt#run} take all the dialects, with their holes open.
 * {@link Dialect.Builder#importTableGen} takes one, so that they can be filled:
 *
 * <pre>{@code
 * Dialect calc = Dialect.builder("calc")
 *     .importTableGen(TableGen.read(Path.of("Calc.td")))
 *     .fillTypePredicate("predicate:isSmall($_self)", type -> type.width() <= 32)
 *     .refuseOpenHoles()
 *     .build();
 * }</pre>
 *
 * @see mlir.graft.reflect.DialectDescription#holes
 */
public final class TableGen extends Definition {
  /** Collects files. Includes and renames hold for all of them, in whatever order they come. */
  @SuppressWarnings("SameNameButDifferent")
  public static final class Builder {
    private final List<LongConsumer> settings = new ArrayList<>();
    private final List<LongUnaryOperator> sources = new ArrayList<>();

    private Builder() {}

    /**
     * Adds a folder in which the files find what they include.
     *
     * @param folder is searched beside a file's own folder and MLIR's
     * @return this builder
     */
    public Builder include(Path folder) {
      String name = folder.toString();
      settings.add(tablegen -> graftTableGenAddInclude(tablegen, name));
      return this;
    }

    /**
     * Has a dialect imported, with its types and attributes, under another name. A stock dialect is
     * imported only so.
     *
     * @param name the one in the files
     * @param newName the one in the IR
     * @return this builder
     */
    public Builder rename(String name, String newName) {
      requireNonNull(name);
      requireNonNull(newName);
      settings.add(tablegen -> graftTableGenRename(tablegen, name, newName));
      return this;
    }

    /**
     * Adds a file for {@code llvm-tblgen --dump-json} to read. The program is that of the MLIR that
     * the library was built for, or else what the environment's {@code MLIR_GRAFT_TBLGEN} names.
     *
     * @param file is that program's output if its name ends in {@code .json}
     * @return this builder
     */
    public Builder file(Path file) {
      String name = file.toString();
      sources.add(tablegen -> graftTableGenAddFile(tablegen, name));
      return this;
    }

    /**
     * Adds records without running {@code llvm-tblgen}.
     *
     * @param json what its {@code --dump-json} has written
     * @return this builder
     */
    public Builder json(String json) {
      requireNonNull(json);
      sources.add(tablegen -> graftTableGenAddJson(tablegen, json));
      return this;
    }

    /**
     * Reads the files, which are not needed afterwards. The records of one dialect merge.
     *
     * @return their dialects
     * @throws MlirException {@code NOT_FOUND} for a missing file, folder or {@code llvm-tblgen},
     *     and for a rename that fits no dialect; {@code ALREADY_EXISTS} if a name is taken; {@code
     *     INVALID_DEFINITION} for a TableGen error, and for a file that defines nothing; and {@code
     *     INVALID_ARGUMENT} for JSON that is not that program's
     */
    public TableGen build() {
      long raw = graftTableGenCreate();
      try {
        settings.forEach(setting -> setting.accept(raw));
        sources.forEach(source -> check(source, raw));
        long[] count = new long[1];
        check(tablegen -> graftTableGenCountDialects(tablegen, count), raw);
        return new TableGen(raw, Lists.of(count[0], i -> graftTableGenGetDialectName(raw, i)));
      } catch (RuntimeException | Error e) {
        graftTableGenDestroy(raw);
        throw e;
      }
    }
  }

  /** The records hold no callbacks, so unlike a dialect they can be left to the collector. */
  private final long raw;

  private final List<String> dialectNames;

  private TableGen(long raw, List<String> dialectNames) {
    this.raw = raw;
    this.dialectNames = dialectNames;
    sweepTableGens();
    keepTableGen(this, raw);
  }

  /** {@return a builder, for files that need includes or renames, and for JSON in a string} */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Reads files that need no includes but their own folder's and MLIR's.
   *
   * @param files TableGen, or JSON where a name ends in {@code .json}
   * @return their dialects
   * @throws MlirException as {@link Builder#build} does
   */
  public static TableGen read(Path... files) {
    Builder builder = builder();
    List.of(files).forEach(builder::file);
    return builder.build();
  }

  /**
   * {@return the dialects that have ops, types or attributes in the files} They are renamed, and in
   * the order of the alphabet. A stock one is among them only if it has been renamed.
   */
  public List<String> dialectNames() {
    return dialectNames;
  }

  void importInto(long dialect) {
    use(tablegen -> graftDialectImportTableGen(dialect, tablegen));
  }

  @Override
  void register(long registry) {
    use(tablegen -> graftTableGenRegister(tablegen, registry));
  }

  @Override
  void addTo(Context context) {
    dialectNames.forEach(context::loadDialect);
  }

  /** The lock also keeps this object from the collector. */
  private synchronized void use(LongUnaryOperator function) {
    check(function, raw);
  }

  /** The importer recurses as deep as the files nest, and the caller's stack may be small. */
  private static void check(LongUnaryOperator function, long raw) {
    Errors.check(Nesting.withLargeStack(() -> function.applyAsLong(raw)));
  }
}
