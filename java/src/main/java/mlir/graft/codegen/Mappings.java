// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.codegen;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import mlir.graft.reflect.AttributeDescription;
import mlir.graft.reflect.ConstraintDescription;
import mlir.graft.reflect.EnumDescription;
import mlir.graft.reflect.KindDescription;

/** Chooses the Java value for each constraint of one dialect. What has none is an attribute. */
final class Mappings {
  private static final Pattern INTEGER = Pattern.compile("([su]?)i([0-9]{1,8})");
  private static final Failure OUT_OF_RANGE = Failure.refused("if a number does not fit its type");
  private static final Failure NO_SUCH_ENUM =
      Failure.refused("if the context lacks the enum's attribute or this case of it");
  private static final Failure BAD_ELEMENT =
      Failure.illegalArgument("if it holds a type or an attribute of another context");
  private static final Failure BAD_ENTRY =
      Failure.illegalArgument("if a key is empty, or an attribute belongs to another context");

  private final Outline home;

  /** By the name of a dialect. */
  private final Function<String, Optional<Outline>> outlines;

  Mappings(Outline home, Function<String, Optional<Outline>> outlines) {
    this.home = home;
    this.outlines = outlines;
  }

  /** ODS's {@code UnitProp} is a unit attribute that may also be written as a bool. */
  Mapping of(AttributeDescription declared) {
    ConstraintDescription constraint = declared.constraint();
    boolean isUnitProperty =
        declared.isOptional()
            && declared.defaultText().isEmpty()
            && constraint.form().equals("anyOf")
            && constraint.children().stream()
                .map(each -> each.form() + " " + each.name().orElse(""))
                .toList()
                .equals(List.of("builtin Unit", "builtin Bool"));
    return isUnitProperty ? Mapping.UNIT : of(constraint);
  }

  private Mapping of(ConstraintDescription constraint) {
    String name = constraint.name().orElse("");
    return switch (constraint.form()) {
      case "builtin" -> builtin(name);
      case "integer" -> integer(constraint.text().orElse(""));
      case "enum" -> enumeration(home, name, "");
      case "kind" -> attributeKind(name);
      case "typeOf" ->
          constraint.children().stream()
              .findFirst()
              .flatMap(this::typeKind)
              .orElse(builtin("Type"));
      case "arrayOf" -> listOf(first(constraint));
      case "confined", "allOf" -> first(constraint);
      default -> Mapping.ATTRIBUTE;
    };
  }

  /** The spelling of the only type that meets a constraint. */
  static Optional<String> onlyType(ConstraintDescription constraint) {
    return switch (constraint.form()) {
      case "integer", "exactly" -> constraint.text();
      case "builtin" ->
          constraint
              .name()
              .filter(Set.of("Index", "F16", "BF16", "F32", "F64", "None")::contains)
              .map(name -> name.toLowerCase(Locale.ROOT));
      default -> Optional.empty();
    };
  }

  private Mapping first(ConstraintDescription constraint) {
    return constraint.children().stream()
        .map(this::of)
        .filter(each -> !each.equals(Mapping.ATTRIBUTE))
        .findFirst()
        .orElse(Mapping.ATTRIBUTE);
  }

  private static Mapping builtin(String name) {
    return switch (name) {
      case "Unit" -> Mapping.UNIT;
      case "Bool" -> new Mapping("boolean", "Codec.BOOL");
      case "Index" -> new Mapping("long", "Codec.ofLong(\"index\")");
      case "F32" -> new Mapping("float", "Codec.F32");
      case "F64" -> new Mapping("double", "Codec.F64");
      case "String", "SymbolName" -> new Mapping("String", "Codec.STRING");
      case "FlatSymbolRef" -> new Mapping("String", "Codec.SYMBOL");
      case "Type" -> new Mapping("Type", "Codec.TYPE");
      case "Array" -> listOf(Mapping.ATTRIBUTE);
      case "Dictionary" -> new Mapping("Map<String, Attribute>", "Codec.DICTIONARY", BAD_ENTRY);
      case "DenseBoolArray" -> new Mapping("List<Boolean>", "Codec.BOOL_ARRAY");
      case "DenseI8Array" -> new Mapping("List<Byte>", "Codec.I8_ARRAY");
      case "DenseI16Array" -> new Mapping("List<Short>", "Codec.I16_ARRAY");
      case "DenseI32Array" -> new Mapping("List<Integer>", "Codec.I32_ARRAY");
      case "DenseI64Array" -> new Mapping("List<Long>", "Codec.I64_ARRAY");
      default -> Mapping.ATTRIBUTE;
    };
  }

  private static Mapping integer(String type) {
    Matcher match = INTEGER.matcher(type);
    if (!match.matches()) {
      return Mapping.ATTRIBUTE;
    }
    if (type.equals("i1")) {
      return builtin("Bool");
    }
    int signedBits = Integer.parseInt(match.group(2)) + (match.group(1).equals("u") ? 1 : 0);
    String argument = "(" + Text.literal(type) + ")";
    if (signedBits <= Integer.SIZE) {
      return new Mapping("int", "Codec.ofInt" + argument, OUT_OF_RANGE);
    }
    return signedBits <= Long.SIZE
        ? new Mapping("long", "Codec.ofLong" + argument, OUT_OF_RANGE)
        : new Mapping("BigInteger", "Codec.ofBigInteger" + argument, OUT_OF_RANGE);
  }

  private static Mapping listOf(Mapping element) {
    // An element cannot be absent, as a unit that is false would be.
    Mapping each = element.equals(Mapping.UNIT) ? Mapping.ATTRIBUTE : element;
    List<Failure> failures = new ArrayList<>(each.failures());
    if (failures.stream().noneMatch(other -> other.exception() == BAD_ELEMENT.exception())) {
      failures.add(BAD_ELEMENT);
    }
    return new Mapping(
        "List<" + each.boxed() + ">", "Codec.listOf(" + each.codec() + ")", failures);
  }

  /** {@code more} is the codec's further argument, if the enum has an attribute of its own. */
  private Mapping enumeration(Outline owner, String name, String more) {
    Optional<EnumDescription> found = owner.dialect.findEnum(name);
    if (found.isEmpty()) {
      return Mapping.ATTRIBUTE;
    }
    String type = owner.nameOf(found.get(), home);
    String arguments = "(" + type + ".class, " + found.get().width() + more + ")";
    List<Failure> failures = more.isEmpty() ? List.of() : List.of(NO_SUCH_ENUM);
    return found.get().isBits()
        ? new Mapping("Set<" + type + ">", "Codec.ofFlags" + arguments, failures)
        : new Mapping(type, "Codec.ofEnum" + arguments, failures);
  }

  private Mapping attributeKind(String name) {
    Optional<Outline> owner = ownerOf(name);
    Optional<KindDescription> kind = owner.flatMap(found -> found.dialect.findAttribute(name));
    if (kind.isEmpty()) {
      return Mapping.ATTRIBUTE;
    }
    if (owner.get().attributes.contains(kind.get())) {
      return view(owner.get(), kind.get(), "ofAttribute");
    }
    List<AttributeDescription> parameters = kind.get().parameters();
    // The library makes a stock one from its format.
    return kind.get().format().isPresent()
            && parameters.size() == 1
            && parameters.get(0).constraint().form().equals("enum")
        ? enumeration(
            owner.get(),
            parameters.get(0).constraint().name().orElse(""),
            ", " + Text.literal(name))
        : Mapping.ATTRIBUTE;
  }

  private Optional<Mapping> typeKind(ConstraintDescription constraint) {
    String name = constraint.form().equals("kind") ? constraint.name().orElse("") : "";
    return ownerOf(name)
        .flatMap(
            owner ->
                owner
                    .dialect
                    .findType(name)
                    .filter(owner.types::contains)
                    .map(kind -> view(owner, kind, "ofType")));
  }

  private Mapping view(Outline owner, KindDescription kind, String factory) {
    String type = owner.nameOf(kind, home);
    return new Mapping(type, "Codec." + factory + "(" + type + ".class)");
  }

  private Optional<Outline> ownerOf(String kind) {
    return outlines.apply(kind.substring(0, Math.max(kind.indexOf('.'), 0)));
  }
}
