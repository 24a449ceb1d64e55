// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.reflect;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Optional;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/**
 * All that a dialect declares. {@link mlir.graft.Dialect#describe} and {@link
 * mlir.graft.Context#describeDialect} give one. It belongs to no context, and equals any other with
 * the same JSON.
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
  }

  /**
   * Reads what {@link #toJson} has written, in this release or an earlier one, or in C or Rust.
   *
   * @throws mlir.graft.MlirException {@code INVALID_ARGUMENT} if the text is no description, and
   *     {@code UNSUPPORTED} if its format is a later one
   */
  public static DialectDescription fromJson(String json) {
    try (Owned description = parse(json)) {
      return new DialectDescription(
          new Entry(graftDescriptionGetRoot(description.raw())),
          Printed.text(out -> graftDescriptionWriteJson(description.raw(), out)));
    }
  }

  /** The version of the dialect that bytecode records. */
  public long version() {
    return version;
  }

  /** The names of the dialects that are loaded with it. */
  public List<String> dependencies() {
    return dependencies;
  }

  /**
   * The names of the interfaces that it has, MLIR's and anyone's, and of the traits that dialects
   * declare.
   */
  public List<String> implemented() {
    return implemented;
  }

  /** Its ops. */
  public List<OpDescription> ops() {
    return ops;
  }

  /** Its kinds of types. */
  public List<KindDescription> types() {
    return types;
  }

  /** Its kinds of attributes. */
  public List<KindDescription> attributes() {
    return attributes;
  }

  /** The enums that its ops and kinds use. */
  public List<EnumDescription> enums() {
    return enums;
  }

  /** The interfaces and traits that it declares. */
  public List<InterfaceDescription> interfaces() {
    return interfaces;
  }

  /** The canonicalizations that belong to the dialect, and to none of its ops. */
  public List<PatternDescription> canonicalizations() {
    return canonicalizations;
  }

  /** The op of this full name. */
  public Optional<OpDescription> findOp(String name) {
    return named(ops, name);
  }

  /** The kind of type of this full name. */
  public Optional<KindDescription> findType(String name) {
    return named(types, name);
  }

  /** The kind of attribute of this full name. */
  public Optional<KindDescription> findAttribute(String name) {
    return named(attributes, name);
  }

  /** The enum of this name. */
  public Optional<EnumDescription> findEnum(String name) {
    return named(enums, name);
  }

  /** The interface or trait of this full name. */
  public Optional<InterfaceDescription> findInterface(String name) {
    return named(interfaces, name);
  }

  /** The description as versioned JSON. */
  public String toJson() {
    return json;
  }

  /** A reference like that of {@code mlir-tblgen --gen-dialect-doc}. */
  public String toMarkdown() {
    try (Owned description = parse(json)) {
      return Printed.text(out -> graftDescriptionWriteMarkdown(description.raw(), out));
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof DialectDescription description && json.equals(description.json);
  }

  @Override
  public int hashCode() {
    return json.hashCode();
  }

  private static Owned parse(String json) {
    long[] description = new long[1];
    Errors.check(graftDescriptionParse(json, description));
    return new Owned(description[0], Native::graftDescriptionDestroy);
  }

  private static <T extends Documented> Optional<T> named(List<T> all, String name) {
    requireNonNull(name);
    return all.stream().filter(each -> each.name().equals(name)).findFirst();
  }
}
