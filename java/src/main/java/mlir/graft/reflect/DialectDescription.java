// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.reflect;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/**
 * All that a dialect declares. {@link mlir.graft.Dialect#describe}, {@link
 * mlir.graft.Context#describeDialect} and {@link #ofStock} give one. It belongs to no context, and
 * equals any other with the same JSON.
 */
public final class DialectDescription extends Documented {
  private final String json;
  private final long version;
  private final List<String> dependencies;
  private final List<String> implemented;
  private final List<OpDescription> ops;
  private final List<KindDescription> types;
  private final List<KindDescription> attributes;
  private final List<EnumDescription> enums;
  private final List<InterfaceDescription> interfaces;
  private final List<PatternDescription> canonicalizations;
  private final boolean hasMaterializer;
  private final boolean hasAttributeVerifier;
  private final List<HoleDescription> holes;

  private DialectDescription(Entry entry, String json) {
    super(entry);
    this.json = json;
    version = entry.number("version");
    dependencies = entry.strings("dependencies");
    implemented = entry.strings("implements");
    ops = entry.list("ops", OpDescription::new);
    types = entry.list("types", KindDescription::new);
    attributes = entry.list("attributes", KindDescription::new);
    enums = entry.list("enums", EnumDescription::new);
    interfaces = entry.list("interfaces", InterfaceDescription::new);
    canonicalizations = entry.list("canonicalizations", PatternDescription::new);
    hasMaterializer = entry.flag("hasMaterializer");
    hasAttributeVerifier = entry.flag("hasAttributeVerifier");
    holes = entry.list("holes", HoleDescription::new);
  }

  /**
   * Reads what {@link #toJson} has written, in this release or an earlier one, or in C or Rust.
   *
   * @param json the whole text
   * @return the description that it holds
   * @throws mlir.graft.MlirException {@code INVALID_ARGUMENT} if the text is no description, and
   *     {@code UNSUPPORTED} if its format is a later one
   */
  public static DialectDescription fromJson(String json) {
    try (Owned description = parse(json)) {
      return read(description.raw());
    }
  }

  /**
   * {@return the names of the dialects of the MLIR that the library was built for, in the order of
   * the alphabet}
   */
  public static List<String> stockNames() {
    return Lists.of(graftGetNumStockDialects(), Native::graftGetStockDialectName);
  }

  /**
   * Describes a stock dialect, as its {@code .td} files do. It needs no context.
   *
   * @param name as in {@code arith}
   * @return its description
   * @throws mlir.graft.MlirException {@code NOT_FOUND} unless it is among the {@link #stockNames}
   */
  public static DialectDescription ofStock(String name) {
    try (Owned description = make(out -> graftDescribeStockDialect(name, out))) {
      return read(description.raw());
    }
  }

  /** {@return the version of the dialect that bytecode records} */
  public long version() {
    return version;
  }

  /** {@return the names of the dialects that are loaded with it} */
  public List<String> dependencies() {
    return dependencies;
  }

  /**
   * {@return the names of the interfaces that it has, MLIR's and anyone's, and of the traits that
   * dialects declare}
   */
  public List<String> implemented() {
    return implemented;
  }

  /** {@return its ops} */
  public List<OpDescription> ops() {
    return ops;
  }

  /** {@return its kinds of types} */
  public List<KindDescription> types() {
    return types;
  }

  /** {@return its kinds of attributes} */
  public List<KindDescription> attributes() {
    return attributes;
  }

  /** {@return the enums that its ops and kinds use} */
  public List<EnumDescription> enums() {
    return enums;
  }

  /** {@return the interfaces and traits that it declares} */
  public List<InterfaceDescription> interfaces() {
    return interfaces;
  }

  /** {@return the canonicalizations that belong to the dialect, and to none of its ops} */
  public List<PatternDescription> canonicalizations() {
    return canonicalizations;
  }

  /** {@return whether it builds the constants that its folders give} */
  public boolean hasMaterializer() {
    return hasMaterializer;
  }

  /** {@return whether it verifies the discardable attributes whose names start with its own} */
  public boolean hasAttributeVerifier() {
    return hasAttributeVerifier;
  }

  /** {@return its holes, filled or not} Only a dialect from {@link mlir.graft.TableGen} has any. */
  public List<HoleDescription> holes() {
    return holes;
  }

  /** {@return those of its {@link #holes} that have been neither filled nor closed} */
  public List<HoleDescription> openHoles() {
    return holes.stream().filter(hole -> !hole.isFilled()).toList();
  }

  /**
   * {@return the op of this name, if the dialect has one}
   *
   * @param name the full name, as in {@code arith.addi}
   */
  public Optional<OpDescription> findOp(String name) {
    return named(ops, name);
  }

  /**
   * {@return the kind of type of this name, if the dialect has one}
   *
   * @param name the full name, as in {@code llvm.ptr}
   */
  public Optional<KindDescription> findType(String name) {
    return named(types, name);
  }

  /**
   * {@return the kind of attribute of this name, if the dialect has one}
   *
   * @param name the full name, as in {@code arith.fastmath}
   */
  public Optional<KindDescription> findAttribute(String name) {
    return named(attributes, name);
  }

  /**
   * {@return the enum of this name, if it is among the dialect's {@link #enums}}
   *
   * @param name as in {@code CmpIPredicate}
   */
  public Optional<EnumDescription> findEnum(String name) {
    return named(enums, name);
  }

  /**
   * {@return the interface or trait of this name, if the dialect declares one}
   *
   * @param name the full name, which starts with the dialect's
   */
  public Optional<InterfaceDescription> findInterface(String name) {
    return named(interfaces, name);
  }

  /** {@return the description as versioned JSON} */
  public String toJson() {
    return json;
  }

  /** {@return a reference in Markdown, like that of {@code mlir-tblgen --gen-dialect-doc}} */
  public String toMarkdown() {
    try (Owned description = parse(json)) {
      return Printed.text(out -> graftDescriptionWriteMarkdown(description.raw(), out));
    }
  }

  /**
   * {@return the open holes as text, by the op or kind that has them, as {@code --td-report} lists
   * them}
   */
  public String toHoleReport() {
    try (Owned description = parse(json)) {
      return Printed.text(out -> graftDescriptionWriteHoles(description.raw(), out));
    }
  }

  @Override
  @SuppressWarnings("exports")
  public boolean equals(@Nullable Object other) {
    return other instanceof DialectDescription description && json.equals(description.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  private static DialectDescription read(long description) {
    return new DialectDescription(
        new Entry(graftDescriptionGetRoot(description)),
        Printed.text(out -> graftDescriptionWriteJson(description, out)));
  }

  private static Owned parse(String json) {
    return make(out -> graftDescriptionParse(json, out));
  }

  /** Runs a C function that gives a description through its out-parameter. */
  private static Owned make(ToLongFunction<long[]> function) {
    long[] description = new long[1];
    Errors.check(function.applyAsLong(description));
    return new Owned(description[0], Native::graftDescriptionDestroy);
  }

  private static <T extends Documented> Optional<T> named(List<T> all, String name) {
    requireNonNull(name);
    return all.stream().filter(each -> each.name().equals(name)).findFirst();
  }
}
