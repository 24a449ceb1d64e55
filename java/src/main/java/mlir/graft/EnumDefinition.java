// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import mlir.graft.internal.*;

/**
 * An enum or a bit enum. {@link AttributeConstraint#fromEnum} makes it a constraint on integers,
 * and {@link Dialect.Builder#enumAttribute} an attribute of its own. It is immutable and belongs to
 * no context. Whatever uses it reports its first mistake.
 *
 * <p>A keyword is any text, the empty one too. A value is given and read as it was declared,
 * whatever the width: 200 at 8 bits is 200.
 *
 * <p>The constant of a Java enum stands for the case whose keyword is its name in lower case. Its
 * value is its ordinal, or in a bit enum the bit at its ordinal. {@link HasKeyword} and {@link
 * HasValue} change these.
 */
public final class EnumDefinition {
  /** A Java enum that spells its own keywords. */
  public interface HasKeyword {
    String keyword();
  }

  /** A Java enum that has its own values. In a bit enum each is 0, one bit or a group of bits. */
  public interface HasValue {
    long value();
  }

  private record Case(String keyword, long value) {}

  private final LongSupplier withoutCases;
  private final List<Case> cases;

  private EnumDefinition(LongSupplier withoutCases, List<Case> cases) {
    this.withoutCases = withoutCases;
    this.cases = cases;
  }

  /** {@code IntEnum} of 1 to 64 bits, with no case yet. */
  public static EnumDefinition of(int width) {
    return new EnumDefinition(() -> graftEnumCreate(width), List.of());
  }

  /** {@code IntEnum} of 1 to 64 bits, with a case for each constant of a Java enum. */
  public static EnumDefinition of(int width, Class<? extends Enum<?>> constants) {
    return of(width).withCases(constants, JavaEnums::value);
  }

  /**
   * {@code BitEnum}, whose values are sets of bits, with no case yet.
   *
   * @param separator printed between the bits: "|" or ",", with any spaces around it
   */
  public static EnumDefinition bits(int width, String separator) {
    requireNonNull(separator);
    return new EnumDefinition(() -> graftEnumCreateBits(width, separator), List.of());
  }

  /**
   * {@code BitEnum} with a case for each constant of a Java enum.
   *
   * @param separator printed between the bits: "|" or ",", with any spaces around it
   */
  public static EnumDefinition bits(
      int width, String separator, Class<? extends Enum<?>> constants) {
    return bits(width, separator).withCases(constants, JavaEnums::bits);
  }

  /**
   * This enum with one more case. In a bit enum, {@code value} is 0, one bit, or a group of bits
   * that are cases too.
   */
  public EnumDefinition withCase(String keyword, long value) {
    return with(Stream.of(new Case(requireNonNull(keyword), value)));
  }

  /**
   * This bit enum with {@code printBitEnumPrimaryGroups}: a group is printed instead of its bits,
   * and not beside them. Of two groups that overlap, the later one is preferred.
   */
  public EnumDefinition preferGroups() {
    return changed(Native::graftEnumPreferGroups);
  }

  /**
   * This enum with the name under which descriptions list it, as in {@code RoundingMode}. Without
   * one, it takes that of the first thing that uses it.
   */
  public EnumDefinition withName(String name) {
    requireNonNull(name);
    return changed(raw -> graftEnumSetName(raw, name));
  }

  /** This enum, documented with one line of plain text and with Markdown. Either may be empty. */
  public EnumDefinition withDocumentation(String summary, String description) {
    requireNonNull(summary);
    requireNonNull(description);
    return changed(raw -> graftEnumSetDocumentation(raw, summary, description));
  }

  /**
   * The integer attribute that stands for {@code value}. {@link Attribute#of(Context, String,
   * Object...)} gives an enum attribute of its own instead.
   *
   * @throws MlirException if the enum lacks the value
   */
  public Attribute attribute(Context context, long value) {
    long[] made = new long[1];
    Errors.check(use(raw -> graftEnumGetAttribute(raw, context.handle(), value, made)));
    return new Attribute(context.scope, made[0]);
  }

  /** The integer attribute for the case that has the keyword of {@code constant}. */
  public Attribute attribute(Context context, Enum<?> constant) {
    return attribute(context, valueOf(constant));
  }

  /** The integer attribute for the bits that have the keywords of {@code constants}. */
  public Attribute attribute(Context context, Set<? extends Enum<?>> constants) {
    return attribute(
        context, constants.stream().mapToLong(this::valueOf).reduce(0, (a, b) -> a | b));
  }

  /**
   * Reads an integer of this enum, or an attribute whose one parameter is this enum.
   *
   * @throws MlirException for any other attribute
   */
  public long enumValue(Attribute attribute) {
    long[] value = new long[1];
    Errors.check(use(raw -> graftEnumGetValue(raw, attribute.handle(), value)));
    return value[0];
  }

  /** The {@link #enumValue} as the constant that has the keyword of its case. */
  public <E extends Enum<E>> E enumCase(Attribute attribute, Class<E> type) {
    long value = enumValue(attribute);
    Case found =
        cases.stream()
            .filter(each -> each.value() == value)
            .findFirst()
            .orElseThrow(() -> new IllegalArgumentException(attribute + " is not one case"));
    return JavaEnums.constant(type, found.keyword());
  }

  /** The {@link #enumValue} of a bit enum, as a constant for each bit and none for a group. */
  public <E extends Enum<E>> EnumSet<E> enumSet(Attribute attribute, Class<E> type) {
    return JavaEnums.set(type, enumValue(attribute), this::valueOf);
  }

  /** Lends a native enum to a function. */
  long use(LongUnaryOperator function) {
    try (Owned made = new Owned(withoutCases.getAsLong(), Native::graftEnumDestroy)) {
      cases.forEach(each -> graftEnumAddCase(made.raw(), each.keyword(), each.value()));
      return function.applyAsLong(made.raw());
    }
  }

  private EnumDefinition changed(LongConsumer change) {
    return new EnumDefinition(
        () -> {
          long raw = withoutCases.getAsLong();
          change.accept(raw);
          return raw;
        },
        cases);
  }

  private long valueOf(Enum<?> constant) {
    String keyword = JavaEnums.keyword(constant);
    return cases.stream()
        .filter(each -> each.keyword().equals(keyword))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("the enum has no case '" + keyword + "'"))
        .value();
  }

  private EnumDefinition withCases(Class<? extends Enum<?>> type, ToLongFunction<Enum<?>> value) {
    return with(
        Arrays.stream(type.getEnumConstants())
            .map(constant -> new Case(JavaEnums.keyword(constant), value.applyAsLong(constant))));
  }

  private EnumDefinition with(Stream<Case> more) {
    return new EnumDefinition(withoutCases, Stream.concat(cases.stream(), more).toList());
  }
}
