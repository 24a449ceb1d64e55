// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import mlir.graft.internal.*;

/**
 * The parser that hand-written syntax is given.
 *
 * <p>Where something is malformed, or required and missing, a method emits a syntax error and ends
 * the callback with an exception, which should be let pass. That is an ordinary answer, and no
 * failure of the callback.
 *
 * <p>A mistake of the callback's own, such as an unknown name, ends it in the same way, and does
 * fail it. After either, every method that reads throws again. Value names, result names,
 * successors, regions and attribute dictionaries are for ops: in a type or an attribute they fail
 * the callback.
 */
public final class Parser extends View {
  /**
   * An SSA name, such as {@code %x}. It becomes an operand through a slot, or names an argument.
   */
  public static final class ValueName extends View {
    private ValueName(Scope scope, long raw) {
      super(scope, raw, false);
    }
  }

  /** A C function that may read one thing into its out-parameter. */
  private interface Reader<T> {
    boolean read(long parser, int presence, T out);
  }

  Parser(Scope scope, long raw) {
    super(scope, raw, false);
  }

  /**
   * {@return the context, in which to make types and attributes}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Context context() {
    return Context.of(scope, contextHandle());
  }

  /**
   * {@return where the next token starts}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Location location() {
    return new Location(scope, graftParserGetLocation(handle()));
  }

  /**
   * Emits a syntax error at the next token. Throw the result.
   *
   * @param message says what is wrong with the text
   * @return the exception that ends the callback
   * @throws IllegalStateException if the view has ended
   */
  public RuntimeException error(String message) {
    return errorAt(location(), message);
  }

  /**
   * Emits a syntax error at a given place. Throw the result.
   *
   * @param location the place, such as an earlier {@link #location()}
   * @param message says what is wrong with the text
   * @return the exception that ends the callback
   * @throws IllegalArgumentException if {@code location} belongs to another context
   * @throws IllegalStateException if the view or {@code location} has ended
   */
  public RuntimeException errorAt(Location location, String message) {
    graftParserReject(handle(), location.handleFor(contextHandle()), message);
    return new Syntax.Stop(scope);
  }

  /**
   * {@return the slot of one of the op's parts, or of the kind's parameters}
   *
   * @param name the name that it is declared with
   * @throws RuntimeException to end the callback, if there is none of this name
   * @throws IllegalStateException if the view has ended
   */
  public Slot part(String name) {
    return slot(graftParserGetPart(handle(), name));
  }

  /**
   * {@return the slot of an argument of a custom directive}
   *
   * @param index counts from 0
   * @throws RuntimeException to end the callback, if there is no such argument
   * @throws IllegalStateException if the view has ended
   */
  public Slot argument(int index) {
    return slot(graftParserGetArgument(handle(), index));
  }

  /**
   * Reads the given keyword, or punctuation such as {@code ->}.
   *
   * @param token a keyword, or one of {@code -> : , = < > ( ) { } [ ] ? + - * / | ...}
   * @throws RuntimeException to end the callback, if it does not come next, or is no such token
   * @throws IllegalStateException if the view has ended
   */
  public void parseToken(String token) {
    checked(graftParserParseToken(handle(), GraftRequired, token));
  }

  /**
   * The former name of {@link #parseToken}.
   *
   * @param token a keyword or punctuation
   * @deprecated Use {@link #parseToken}.
   */
  @Deprecated(since = "0.2")
  public void parse(String token) {
    parseToken(token);
  }

  /**
   * Reads the given keyword or punctuation, if it comes next.
   *
   * @param token a keyword, or one of {@code -> : , = < > ( ) { } [ ] ? + - * / | ...}
   * @return whether it did
   * @throws RuntimeException to end the callback, if it is no such token
   * @throws IllegalStateException if the view has ended
   */
  public boolean parseOptionalToken(String token) {
    return checked(graftParserParseToken(handle(), GraftOptional, token));
  }

  /**
   * The former name of {@link #parseOptionalToken}.
   *
   * @param token a keyword or punctuation
   * @return whether it came next
   * @deprecated Use {@link #parseOptionalToken}.
   */
  @Deprecated(since = "0.2")
  public boolean parseOptional(String token) {
    return parseOptionalToken(token);
  }

  /**
   * Reads any number of elements between two tokens, with commas between them.
   *
   * @param <T> the class of the elements
   * @param open the token before the first, such as {@code [}
   * @param element reads one element
   * @param close the token after the last
   * @return the elements, in order
   * @throws RuntimeException to end the callback, if one of the two tokens is missing or unknown
   * @throws IllegalStateException if the view has ended
   */
  public <T> List<T> parseList(String open, Supplier<T> element, String close) {
    parse(open);
    if (parseOptional(close)) {
      return List.of();
    }
    List<T> elements = new ArrayList<>();
    do {
      elements.add(element.get());
    } while (parseOptional(","));
    parse(close);
    return Collections.unmodifiableList(elements);
  }

  /**
   * Reads any keyword.
   *
   * @return its text
   * @throws RuntimeException to end the callback, if none comes next
   * @throws IllegalStateException if the view has ended
   */
  public String parseKeyword() {
    return text(Native::graftParserParseKeyword, GraftRequired).orElseThrow();
  }

  /**
   * Reads any keyword, if one comes next.
   *
   * @return its text, or empty
   * @throws RuntimeException to end the callback, if there has been a syntax error or a mistake
   * @throws IllegalStateException if the view has ended
   */
  public Optional<String> parseOptionalKeyword() {
    return text(Native::graftParserParseKeyword, GraftOptional);
  }

  /**
   * Reads a string in quotes.
   *
   * @return its text, with the escapes resolved
   * @throws RuntimeException to end the callback, if none comes next
   * @throws IllegalStateException if the view has ended
   */
  public String parseString() {
    return text(Native::graftParserParseString, GraftRequired).orElseThrow();
  }

  /**
   * Reads a string in quotes, if one comes next.
   *
   * @return its text with the escapes resolved, or empty
   * @throws RuntimeException to end the callback, if there has been a syntax error or a mistake
   * @throws IllegalStateException if the view has ended
   */
  public Optional<String> parseOptionalString() {
    return text(Native::graftParserParseString, GraftOptional);
  }

  /**
   * Reads the name of a symbol.
   *
   * @return the name, without the at sign
   * @throws RuntimeException to end the callback, if none comes next
   * @throws IllegalStateException if the view has ended
   */
  public String parseSymbolName() {
    return text(Native::graftParserParseSymbolName, GraftRequired).orElseThrow();
  }

  /**
   * Reads the name of a symbol, if one comes next.
   *
   * @return the name without the at sign, or empty
   * @throws RuntimeException to end the callback, if there has been a syntax error or a mistake
   * @throws IllegalStateException if the view has ended
   */
  public Optional<String> parseOptionalSymbolName() {
    return text(Native::graftParserParseSymbolName, GraftOptional);
  }

  /**
   * Reads an integer of 64 bits.
   *
   * @return its value
   * @throws RuntimeException to end the callback, if none comes next, or it is too large
   * @throws IllegalStateException if the view has ended
   */
  public long parseInteger() {
    return word(Native::graftParserParseInteger, GraftRequired).orElseThrow();
  }

  /**
   * Reads an integer of 64 bits, if one comes next.
   *
   * @return its value, or empty
   * @throws RuntimeException to end the callback, if it is malformed or too large
   * @throws IllegalStateException if the view has ended
   */
  public OptionalLong parseOptionalInteger() {
    return word(Native::graftParserParseInteger, GraftOptional);
  }

  /**
   * Reads an integer of any size.
   *
   * @return its value
   * @throws RuntimeException to end the callback, if none comes next
   * @throws IllegalStateException if the view has ended
   */
  public BigInteger parseWideInteger() {
    return wideInteger(GraftRequired).orElseThrow();
  }

  /**
   * Reads an integer of any size, if one comes next.
   *
   * @return its value, or empty
   * @throws RuntimeException to end the callback, if it is malformed
   * @throws IllegalStateException if the view has ended
   */
  public Optional<BigInteger> parseOptionalWideInteger() {
    return wideInteger(GraftOptional);
  }

  /**
   * Reads a number whose type the text leaves out. A float is read with all the precision of that
   * type.
   *
   * @param type an integer, index or float type; any other fails the callback
   * @return an attribute of {@code type}
   * @throws IllegalArgumentException if {@code type} belongs to another context
   * @throws RuntimeException to end the callback, if no number of that type comes next
   * @throws IllegalStateException if the view or {@code type} has ended
   */
  public Attribute parseNumber(Type type) {
    return number(GraftRequired, type).orElseThrow();
  }

  /**
   * Reads a number whose type the text leaves out, if one comes next. A float is read with all the
   * precision of that type.
   *
   * @param type an integer, index or float type; any other fails the callback
   * @return an attribute of {@code type}, or empty
   * @throws IllegalArgumentException if {@code type} belongs to another context
   * @throws RuntimeException to end the callback, if the number is not of that type
   * @throws IllegalStateException if the view or {@code type} has ended
   */
  public Optional<Attribute> parseOptionalNumber(Type type) {
    return number(GraftOptional, type);
  }

  /**
   * Reads a float of 64 bits.
   *
   * @return its value
   * @throws RuntimeException to end the callback, if none comes next
   * @throws IllegalStateException if the view has ended
   */
  public double parseFloat() {
    return Double.longBitsToDouble(
        word((parser, unused, out) -> graftParserParseFloat(parser, out), GraftRequired)
            .orElseThrow());
  }

  /**
   * Reads a type.
   *
   * @return the type
   * @throws RuntimeException to end the callback, if none comes next, or it is malformed
   * @throws IllegalStateException if the view has ended
   */
  public Type parseType() {
    return new Type(scope, word(Native::graftParserParseType, GraftRequired).orElseThrow());
  }

  /**
   * Reads a type, if one comes next.
   *
   * @return the type, or empty
   * @throws RuntimeException to end the callback, if it is malformed
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Type> parseOptionalType() {
    return Type.optional(scope, word(Native::graftParserParseType, GraftOptional).orElse(0));
  }

  /**
   * Reads an attribute.
   *
   * @return the attribute
   * @throws RuntimeException to end the callback, if none comes next, or it is malformed
   * @throws IllegalStateException if the view has ended
   */
  public Attribute parseAttribute() {
    return attribute(GraftRequired, 0).orElseThrow();
  }

  /**
   * Reads an attribute whose type the text leaves out.
   *
   * @param type the attribute's type
   * @return the attribute
   * @throws IllegalArgumentException if {@code type} belongs to another context
   * @throws RuntimeException to end the callback, if none comes next, or it is malformed
   * @throws IllegalStateException if the view or {@code type} has ended
   */
  public Attribute parseAttribute(Type type) {
    return attribute(GraftRequired, type.handleFor(contextHandle())).orElseThrow();
  }

  /**
   * Reads an attribute, if one comes next.
   *
   * @return the attribute, or empty
   * @throws RuntimeException to end the callback, if it is malformed
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Attribute> parseOptionalAttribute() {
    return attribute(GraftOptional, 0);
  }

  /**
   * Reads an attribute whose type the text leaves out, if one comes next.
   *
   * @param type the attribute's type
   * @return the attribute, or empty
   * @throws IllegalArgumentException if {@code type} belongs to another context
   * @throws RuntimeException to end the callback, if it is malformed
   * @throws IllegalStateException if the view or {@code type} has ended
   */
  public Optional<Attribute> parseOptionalAttribute(Type type) {
    return attribute(GraftOptional, type.handleFor(contextHandle()));
  }

  /**
   * Reads sizes as a tensor type has them: {@code 4x?x}.
   *
   * @return an {@code array<i64>}, with {@link ShapedType#DYNAMIC} for each {@code ?}
   * @throws RuntimeException to end the callback, if they are malformed
   * @throws IllegalStateException if the view has ended
   */
  public Attribute parseDimensions() {
    return new Attribute(
        scope,
        word((parser, unused, out) -> graftParserParseDimensions(parser, out), GraftRequired)
            .orElseThrow());
  }

  /**
   * Reads an SSA name, such as {@code %x}.
   *
   * @return the name, for {@link Slot#addOperand} or {@link #addEntryArgument}
   * @throws RuntimeException to end the callback, if none comes next, or this is parsing no op
   * @throws IllegalStateException if the view has ended
   */
  public ValueName parseValueName() {
    return new ValueName(
        scope, word(Native::graftParserParseValueName, GraftRequired).orElseThrow());
  }

  /**
   * Reads an SSA name, such as {@code %x}, if one comes next.
   *
   * @return the name, or empty
   * @throws RuntimeException to end the callback, if it is malformed, or this is parsing no op
   * @throws IllegalStateException if the view has ended
   */
  public Optional<ValueName> parseOptionalValueName() {
    OptionalLong name = word(Native::graftParserParseValueName, GraftOptional);
    return name.isPresent()
        ? Optional.of(new ValueName(scope, name.getAsLong()))
        : Optional.empty();
  }

  /**
   * {@return the names before the op's {@code =}, one for each result and without the {@code %}}
   * The results of {@code %x:2} are both called "x".
   *
   * @throws RuntimeException to end the callback, if this is parsing no op
   * @throws IllegalStateException if the view has ended
   */
  public List<String> resultNames() {
    long count = graftParserGetNumResults(handle());
    checked(true);
    return Lists.of(count, i -> graftParserGetResultName(raw, i));
  }

  /**
   * Reads the name of a block, such as {@code ^next}.
   *
   * @param into the slot of a successor, which gets the block
   * @throws IllegalArgumentException if {@code into} belongs to another callback
   * @throws RuntimeException to end the callback, if none comes next, the slot takes no successor,
   *     or this is parsing no op
   * @throws IllegalStateException if the view or {@code into} has ended
   */
  public void parseSuccessor(Slot into) {
    checked(graftParserParseSuccessor(handle(), GraftRequired, into.handleIn(scope)));
  }

  /**
   * Reads the name of a block, such as {@code ^next}, if one comes next.
   *
   * @param into the slot of a successor, which gets the block
   * @return whether one did
   * @throws IllegalArgumentException if {@code into} belongs to another callback
   * @throws RuntimeException to end the callback, if the slot takes no successor, or this is
   *     parsing no op
   * @throws IllegalStateException if the view or {@code into} has ended
   */
  public boolean parseOptionalSuccessor(Slot into) {
    return checked(graftParserParseSuccessor(handle(), GraftOptional, into.handleIn(scope)));
  }

  /**
   * Adds an argument for the entry block of the next region that is parsed.
   *
   * @param name what the region calls it; one with a result number, as in {@code %x#1}, is a syntax
   *     error
   * @param type the argument's type
   * @throws IllegalArgumentException if {@code name} belongs to another callback, or {@code type}
   *     to another context
   * @throws IllegalStateException if the view or an argument has ended
   */
  public void addEntryArgument(ValueName name, Type type) {
    graftParserAddEntryArgument(handle(), name.handleIn(scope), type.handleFor(contextHandle()));
  }

  /**
   * Reads a region. In an op that is isolated from above, entry arguments may shadow outer names.
   * An implicit terminator is added if it is missing.
   *
   * @param into the slot of a region, which gets the blocks
   * @throws IllegalArgumentException if {@code into} belongs to another callback
   * @throws RuntimeException to end the callback, if none comes next, it is malformed, the slot
   *     takes no region, or this is parsing no op
   * @throws IllegalStateException if the view or {@code into} has ended
   */
  public void parseRegion(Slot into) {
    region(GraftRequired, into);
  }

  /**
   * Reads a region, if one comes next. In an op that is isolated from above, entry arguments may
   * shadow outer names. An implicit terminator is added if it is missing.
   *
   * @param into the slot of a region, which gets the blocks
   * @return whether one did
   * @throws IllegalArgumentException if {@code into} belongs to another callback
   * @throws RuntimeException to end the callback, if it is malformed, the slot takes no region, or
   *     this is parsing no op
   * @throws IllegalStateException if the view or {@code into} has ended
   */
  public boolean parseOptionalRegion(Slot into) {
    return region(GraftOptional, into);
  }

  /**
   * Reads the op's attributes in braces, if they come next: {@code attr-dict}.
   *
   * @throws RuntimeException to end the callback, if they are malformed, or this is parsing no op
   * @throws IllegalStateException if the view has ended
   */
  public void parseAttributeDictionary() {
    read(() -> graftParserParseAttributeDictionary(raw, false));
  }

  /**
   * Reads the keyword {@code attributes} and the op's attributes in braces, if they come next:
   * {@code attr-dict-with-keyword}.
   *
   * @throws RuntimeException to end the callback, if they are malformed, or this is parsing no op
   * @throws IllegalStateException if the view has ended
   */
  public void parseAttributeDictionaryWithKeyword() {
    read(() -> graftParserParseAttributeDictionary(raw, true));
  }

  private long contextHandle() {
    return graftParserGetContext(handle());
  }

  private Slot slot(long slot) {
    checked(true);
    return Slot.of(scope, slot, contextHandle());
  }

  private Optional<String> text(Reader<byte[][]> reader, int presence) {
    byte[][] out = new byte[1][];
    return checked(reader.read(handle(), presence, out))
        ? Optional.of(Strings.decode(out[0]))
        : Optional.empty();
  }

  private OptionalLong word(Reader<long[]> reader, int presence) {
    long[] out = new long[1];
    return read(() -> reader.read(raw, presence, out))
        ? OptionalLong.of(out[0])
        : OptionalLong.empty();
  }

  private Optional<Attribute> attribute(int presence, long type) {
    return Attribute.optional(
        scope,
        word(
                (parser, wanted, out) -> graftParserParseAttribute(parser, wanted, type, out),
                presence)
            .orElse(0));
  }

  private Optional<BigInteger> wideInteger(int presence) {
    return Attribute.optional(scope, word(Native::graftParserParseWideInteger, presence).orElse(0))
        .map(Attribute::asBigInteger);
  }

  private Optional<Attribute> number(int presence, Type type) {
    long handle = type.handleFor(contextHandle());
    return Attribute.optional(
        scope,
        word((parser, wanted, out) -> graftParserParseNumber(parser, wanted, handle, out), presence)
            .orElse(0));
  }

  private boolean region(int presence, Slot into) {
    long slot = into.handleIn(scope);
    return read(() -> graftParserParseRegion(raw, presence, slot));
  }

  /** For what may run the syntax callbacks of other ops, types and attributes. */
  private boolean read(BooleanSupplier reader) {
    return checked(scope.test(reader));
  }

  private boolean checked(boolean found) {
    if (graftParserHasFailed(raw)) {
      throw new Syntax.Stop(scope);
    }
    return found;
  }
}
