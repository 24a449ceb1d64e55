// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.LongFunction;

/**
 * An option of a {@link Pass}, with a type. {@link Pass.Builder#option(PassOption)} declares it,
 * {@link Pass.Options#get(PassOption)} reads it, and a pipeline sets it in text or with {@link
 * #is}. A pipeline that gives it a wrong value does not parse. A wrong name or default is an {@link
 * MlirException} when the pass is registered or added to a pipeline.
 *
 * @param <T> the class of its values
 */
public final class PassOption<T> {
  /** An option and a value for it, for {@link Pipeline.Builder#add(Pass, Setting...)}. */
  public static final class Setting {
    final PassOption<?> option;
    private final String value;

    private Setting(PassOption<?> option, String value) {
      this.option = option;
      this.value = value;
    }

    /** {@return the setting as it stands between the braces of a pipeline: {@code width=8}} */
    @Override
    public String toString() {
      return option.name + "=" + value;
    }
  }

  private final String name;
  final LongConsumer declare;
  final LongFunction<T> read;
  private final Function<T, String> spell;

  private PassOption(
      String name, LongConsumer declare, LongFunction<T> read, Function<T, String> spell) {
    this.name = requireNonNull(name);
    this.declare = declare;
    this.read = read;
    this.spell = spell;
  }

  /**
   * {@return an option that is text, without white space at its ends}
   *
   * @param name what a pipeline calls it: a letter, and then letters, digits and {@code -}
   * @param help says what the option does
   * @param defaultValue its value where a pipeline does not set it
   */
  public static PassOption<String> ofString(String name, String help, String defaultValue) {
    requireNonNull(help);
    requireNonNull(defaultValue);
    return new PassOption<>(
        name,
        pass -> graftPassAddOption(pass, name, help, defaultValue),
        options -> graftPassOptionsGet(options, name),
        PassOption::quote);
  }

  /**
   * {@return a flag, which {@code {name}} and {@code {name=true}} set, and {@code {name=false}}
   * clears}
   *
   * @param name what a pipeline calls it: a letter, and then letters, digits and {@code -}
   * @param help says what the option does
   * @param defaultValue its value where a pipeline does not set it
   */
  public static PassOption<Boolean> ofBoolean(String name, String help, boolean defaultValue) {
    requireNonNull(help);
    return new PassOption<>(
        name,
        pass -> graftPassAddBoolOption(pass, name, help, defaultValue),
        options -> graftPassOptionsGetBool(options, name),
        String::valueOf);
  }

  /**
   * {@return an option that is a decimal {@code int} within inclusive bounds}
   *
   * @param name what a pipeline calls it: a letter, and then letters, digits and {@code -}
   * @param help says what the option does
   * @param defaultValue its value where a pipeline does not set it
   * @param minimum the least value that it may have
   * @param maximum the greatest value that it may have
   */
  public static PassOption<Integer> ofInt(
      String name, String help, int defaultValue, int minimum, int maximum) {
    PassOption<Long> wide = ofLong(name, help, defaultValue, minimum, maximum);
    return new PassOption<>(
        name, wide.declare, options -> wide.read.apply(options).intValue(), String::valueOf);
  }

  /**
   * {@return an option that is a decimal {@code long} within inclusive bounds}
   *
   * @param name what a pipeline calls it: a letter, and then letters, digits and {@code -}
   * @param help says what the option does
   * @param defaultValue its value where a pipeline does not set it
   * @param minimum the least value that it may have
   * @param maximum the greatest value that it may have
   */
  public static PassOption<Long> ofLong(
      String name, String help, long defaultValue, long minimum, long maximum) {
    requireNonNull(help);
    return new PassOption<>(
        name,
        pass -> graftPassAddIntOption(pass, name, help, defaultValue, minimum, maximum),
        options -> graftPassOptionsGetInt(options, name),
        String::valueOf);
  }

  /**
   * {@return an option that is a finite number}
   *
   * @param name what a pipeline calls it: a letter, and then letters, digits and {@code -}
   * @param help says what the option does
   * @param defaultValue its value where a pipeline does not set it
   */
  public static PassOption<Double> ofDouble(String name, String help, double defaultValue) {
    requireNonNull(help);
    return new PassOption<>(
        name,
        pass -> graftPassAddFloatOption(pass, name, help, defaultValue),
        options -> graftPassOptionsGetFloat(options, name),
        String::valueOf);
  }

  /**
   * {@return an option that is a choice among the constants of an enum} Each is spelled as its name
   * in lower case, unless it is an {@link EnumDefinition.HasKeyword}.
   *
   * @param <E> the enum
   * @param name what a pipeline calls it: a letter, and then letters, digits and {@code -}
   * @param help says what the option does
   * @param defaultValue its value where a pipeline does not set it
   */
  public static <E extends Enum<E>> PassOption<E> ofEnum(String name, String help, E defaultValue) {
    requireNonNull(help);
    List<E> constants = List.of(defaultValue.getDeclaringClass().getEnumConstants());
    String[] choices = constants.stream().map(JavaEnums::keyword).toArray(String[]::new);
    int defaultIndex = constants.indexOf(defaultValue);
    return new PassOption<>(
        name,
        pass -> graftPassAddChoiceOption(pass, name, help, choices.length, choices, defaultIndex),
        options -> constants.get((int) graftPassOptionsGetInt(options, name)),
        JavaEnums::keyword);
  }

  /** {@return the option's name in a pipeline} */
  public String name() {
    return name;
  }

  /**
   * {@return this option with a value}
   *
   * @param value what to set it to; a number's bounds are checked when the pipeline is built
   * @throws IllegalArgumentException for text that a pipeline cannot spell: with white space at an
   *     end, with a NUL, or with both kinds of quotation mark
   */
  public Setting is(T value) {
    return new Setting(this, spell.apply(requireNonNull(value)));
  }

  /** MLIR has no escapes, and trims what it finds between quotation marks. */
  private static String quote(String text) {
    String mark = text.contains("\"") ? "'" : "\"";
    if (text.contains(mark) || text.contains("\0") || !text.equals(text.strip())) {
      throw new IllegalArgumentException("a pipeline cannot spell the text [" + text + "]");
    }
    return mark + text + mark;
  }
}
