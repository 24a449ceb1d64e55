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
    /** {@return the keyword of this constant's case} */
    String keyword();
  }

  /** A Java enum that has its own values. In a bit enum each is 0, one bit or a group of bits. */
  public interface HasValue {
    /** {@return the value of this constant's case} */
    long value();
  }

  private record Case(String keyword, long value) {}

  private final LongSupplier withoutCases;
  private final List<Case> cases;

  private EnumDefinition(LongSupplier withoutCases, List<Case> cases) {
    this.withoutCases = withoutCases;
    this.cases = cases;
  }

  /**
   * {@return an {@code IntEnum} with no case yet}
   *
   * @param width in bits, from 1 to 64
   */
  public static EnumDefinition of(int width) {
    return new EnumDefinition(() -> graftEnumCreate(width), List.of());
  }

  /**
   * {@return an {@code IntEnum} with a case for each constant of a Java enum}
   *
   * @param width in bits, from 1 to 64
   * @param constants the class of the Java enum
   */
  public static EnumDefinition of(int width, Class<? extends Enum<?>> constants) {
    return of(width).withCases(constants, JavaEnums::value);
  }

  /**
   * {@return a {@code BitEnum}, whose values are sets of bits, with no case yet}
   *
   * @param width in bits, from 1 to 64
   * @param separator printed between the bits: "|" or ",", with any spaces around it
   */
  public static EnumDefinition bits(int width, String separator) {
    requireNonNull(separator);
    return new EnumDefinition(() -> graftEnumCreateBits(width, separator), List.of());
  }

  /**
   * {@return a {@code BitEnum} with a case for each constant of a Java enum}
   *
   * @param width in bits, from 1 to 64
   * @param separator printed between the bits: "|" or ",", with any spaces around it
   * @param constants the class of the Java enum
   * @throws IllegalArgumentException if the Java enum has more than 64 constants, and is no {@link
   *     HasValue}
   */
  public static EnumDefinition bits(
      int width, String separator, Class<? extends Enum<?>> constants) {
    return bits(width, separator).withCases(constants, JavaEnums::bits);
  }

  /**
   * {@return this enum with one more case}
   *
   * @param keyword how the case is written
   * @param value what stands for it; in a bit enum 0, one bit, or a group of bits that are cases
   *     too
   */
  public EnumDefinition withCase(String keyword, long value) {
    return with(Stream.of(new Case(requireNonNull(keyword), value)));
  }

  /**
   * {@return this bit enum with {@code printBitEnumPrimaryGroups}} A group is then printed instead
   * of its bits, and not beside them. Of two groups that overlap, the later one is preferred.
   */
  public EnumDefinition preferGroups() {
    return changed(Native::graftEnumPreferGroups);
  }

  /**
   * {@return this enum with the name under which descriptions list it} Without one, it takes that
   * of the first thing that uses it.
   *
   * @param name as in {@code RoundingMode}
   */
  public EnumDefinition withName(String name) {
    requireNonNull(name);
    return changed(raw -> graftEnumSetName(raw, name));
  }

  /**
   * {@return this enum with documentation}
   *
   * @param summary one line of plain text, or empty
   * @param description Markdown, or empty
   */
  public EnumDefinition withDocumentation(String summary, String description) {
    requireNonNull(summary);
    requireNonNull(description);
    return changed(raw -> graftEnumSetDocumentation(raw, summary, description));
  }

  /**
   * {@return the integer attribute that stands for {@code value}} {@link Attribute#of(Context,
   * String, Object...)} gives an enum attribute of its own instead.
   *
   * @param context where to make the attribute
   * @param value that of a case, or in a bit enum any set of its bits
   * @throws MlirException {@code INVALID_ARGUMENT} if the enum lacks the value, or {@code
   *     INVALID_DEFINITION} if the enum has a mistake
   * @throws IllegalStateException if the context is closed, or is not held by this thread
   */
  public Attribute attribute(Context context, long value) {
    long[] made = new long[1];
    Errors.check(use(raw -> graftEnumGetAttribute(raw, context.handle(), value, made)));
    return new Attribute(context.scope, made[0]);
  }

  /**
   * {@return the integer attribute for the case that has the keyword of {@code constant}}
   *
   * @param context where to make the attribute
   * @param constant of any Java enum
   * @throws MlirException {@code INVALID_DEFINITION} if the enum has a mistake
   * @throws IllegalArgumentException if no case has that keyword
   * @throws IllegalStateException if the context is closed, or is not held by this thread
   */
  public Attribute attribute(Context context, Enum<?> constant) {
    return attribute(context, valueOf(constant));
  }

  /**
   * {@return the integer attribute for the bits that have the keywords of {@code constants}}
   *
   * @param context where to make the attribute
   * @param constants of any Java enum; none stands for 0
   * @throws MlirException {@code INVALID_ARGUMENT} if the enum lacks the value that they make
   *     together, or {@code INVALID_DEFINITION} if the enum has a mistake
   * @throws IllegalArgumentException if no case has one of those keywords
   * @throws IllegalStateException if the context is closed, or is not held by this thread
   */
  public Attribute attribute(Context context, Set<? extends Enum<?>> constants) {
    return attribute(
        context, constants.stream().mapToLong(this::valueOf).reduce(0, (a, b) -> a | b));
  }

  /**
   * {@return the value, as it was declared, that an attribute of this enum holds}
   *
   * @param attribute an integer of this enum, or an attribute whose one parameter is this enum
   * @throws MlirException {@code INVALID_ARGUMENT} for any other attribute, or {@code
   *     INVALID_DEFINITION} if the enum has a mistake
   * @throws IllegalStateException if the view of {@code attribute} has ended
   */
  public long enumValue(Attribute attribute) {
    long[] value = new long[1];
    Errors.check(use(raw -> graftEnumGetValue(raw, attribute.handle(), value)));
    return value[0];
  }

  /**
   * {@return the {@link #enumValue} as the constant that has the keyword of its case}
   *
   * @param <E> the Java enum
   * @param attribute an integer of this enum, or an attribute whose one parameter is this enum
   * @param type its class
   * @throws MlirException {@code INVALID_ARGUMENT} for any other attribute, or {@code
   *     INVALID_DEFINITION} if the enum has a mistake
   * @throws IllegalArgumentException if the value is not that of one case, or if no constant has
   *     its keyword
   * @throws IllegalStateException if the view of {@code attribute} has ended
   */
  public <E extends Enum<E>> E enumCase(Attribute attribute, Class<E> type) {
    long value = enumValue(attribute);
    Case found =
        cases.stream()
            .filter(each -> each.value() == value)
            .findFirst()
            .orElseThrow(
                () -> new IllegalArgumentException(attribute.brief() + " is not one case"));
    return JavaEnums.constant(type, found.keyword());
  }

  /**
   * {@return the {@link #enumValue} of a bit enum, as a constant for each bit and none for a group}
   *
   * @param <E> the Java enum
   * @param attribute an integer of this enum, or an attribute whose one parameter is this enum
   * @param type its class
   * @throws MlirException {@code INVALID_ARGUMENT} for any other attribute, or {@code
   *     INVALID_DEFINITION} if the enum has a mistake
   * @throws IllegalArgumentException if a bit that is set has no constant, or if a constant has no
   *     case
   * @throws IllegalStateException if the view of {@code attribute} has ended
   */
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
