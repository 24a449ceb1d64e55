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

  public Context context() {
    return Context.of(scope, contextHandle());
  }

  /** Where the next token starts. */
  public Location location() {
    return new Location(scope, graftParserGetLocation(handle()));
  }

  /** Emits a syntax error at the next token. Throw the result. */
  public RuntimeException error(String message) {
    return errorAt(location(), message);
  }

  public RuntimeException errorAt(Location location, String message) {
    graftParserReject(handle(), location.handleFor(contextHandle()), message);
    return new Syntax.Stop(scope);
  }

  /** The op's part, or the kind's parameter, of this name. */
  public Slot part(String name) {
    return slot(graftParserGetPart(handle(), name));
  }

  /** An argument of a custom directive. */
  public Slot argument(int index) {
    return slot(graftParserGetArgument(handle(), index));
  }

  /** Reads the given keyword, or punctuation such as {@code ->}. */
  public void parseToken(String token) {
    checked(graftParserParseToken(handle(), GraftRequired, token));
  }

  /** The former name of {@link #parseToken}. */
  @Deprecated(since = "0.2")
  public void parse(String token) {
    parseToken(token);
  }

  /** Reads the given keyword or punctuation if it comes next, and says whether it did. */
  public boolean parseOptionalToken(String token) {
    return checked(graftParserParseToken(handle(), GraftOptional, token));
  }

  /** The former name of {@link #parseOptionalToken}. */
  @Deprecated(since = "0.2")
  public boolean parseOptional(String token) {
    return parseOptionalToken(token);
  }

  /** Reads any number of elements between two tokens, with commas between them. */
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

  public String parseKeyword() {
    return text(Native::graftParserParseKeyword, GraftRequired).orElseThrow();
  }

  public Optional<String> parseOptionalKeyword() {
    return text(Native::graftParserParseKeyword, GraftOptional);
  }

  public String parseString() {
    return text(Native::graftParserParseString, GraftRequired).orElseThrow();
  }

  public Optional<String> parseOptionalString() {
    return text(Native::graftParserParseString, GraftOptional);
  }

  /** The result leaves out the at sign. */
  public String parseSymbolName() {
    return text(Native::graftParserParseSymbolName, GraftRequired).orElseThrow();
  }

  public Optional<String> parseOptionalSymbolName() {
    return text(Native::graftParserParseSymbolName, GraftOptional);
  }

  public long parseInteger() {
    return word(Native::graftParserParseInteger, GraftRequired).orElseThrow();
  }

  public OptionalLong parseOptionalInteger() {
    return word(Native::graftParserParseInteger, GraftOptional);
  }

  /** An integer of any size. */
  public BigInteger parseWideInteger() {
    return wideInteger(GraftRequired).orElseThrow();
  }

  /** An integer of any size, if one comes next. */
  public Optional<BigInteger> parseOptionalWideInteger() {
    return wideInteger(GraftOptional);
  }

  /**
   * A number of an integer, index or float type, which the text leaves out. A float is read with
   * all the precision of that type.
   */
  public Attribute parseNumber(Type type) {
    return number(GraftRequired, type).orElseThrow();
  }

  /** What {@link #parseNumber} reads, if a number comes next. */
  public Optional<Attribute> parseOptionalNumber(Type type) {
    return number(GraftOptional, type);
  }

  public double parseFloat() {
    return Double.longBitsToDouble(
        word((parser, unused, out) -> graftParserParseFloat(parser, out), GraftRequired)
            .orElseThrow());
  }

  public Type parseType() {
    return new Type(scope, word(Native::graftParserParseType, GraftRequired).orElseThrow());
  }

  public Optional<Type> parseOptionalType() {
    return Type.optional(scope, word(Native::graftParserParseType, GraftOptional).orElse(0));
  }

  public Attribute parseAttribute() {
    return attribute(GraftRequired, 0).orElseThrow();
  }

  /** The text leaves the attribute's type out. */
  public Attribute parseAttribute(Type type) {
    return attribute(GraftRequired, type.handleFor(contextHandle())).orElseThrow();
  }

  public Optional<Attribute> parseOptionalAttribute() {
    return attribute(GraftOptional, 0);
  }

  public Optional<Attribute> parseOptionalAttribute(Type type) {
    return attribute(GraftOptional, type.handleFor(contextHandle()));
  }

  /** Sizes as a tensor type has them, {@code 4x?x}, as an {@code array<i64>}. */
  public Attribute parseDimensions() {
    return new Attribute(
        scope,
        word((parser, unused, out) -> graftParserParseDimensions(parser, out), GraftRequired)
            .orElseThrow());
  }

  /** This and the rest are for ops. In a type or an attribute they fail the callback. */
  public ValueName parseValueName() {
    return new ValueName(
        scope, word(Native::graftParserParseValueName, GraftRequired).orElseThrow());
  }

  public Optional<ValueName> parseOptionalValueName() {
    OptionalLong name = word(Native::graftParserParseValueName, GraftOptional);
    return name.isPresent()
        ? Optional.of(new ValueName(scope, name.getAsLong()))
        : Optional.empty();
  }

  /**
   * The names before the op's {@code =}, one for each result and without the {@code %}. The results
   * of {@code %x:2} are both called "x".
   */
  public List<String> resultNames() {
    long count = graftParserGetNumResults(handle());
    checked(true);
    return Lists.of(count, i -> graftParserGetResultName(raw, i));
  }

  public void parseSuccessor(Slot into) {
    checked(graftParserParseSuccessor(handle(), GraftRequired, into.handleIn(scope)));
  }

  public boolean parseOptionalSuccessor(Slot into) {
    return checked(graftParserParseSuccessor(handle(), GraftOptional, into.handleIn(scope)));
  }

  /** Adds an argument for the entry block of the next region that is parsed. */
  public void addEntryArgument(ValueName name, Type type) {
    graftParserAddEntryArgument(handle(), name.handleIn(scope), type.handleFor(contextHandle()));
  }

  /**
   * In an op that is isolated from above, entry arguments may shadow outer names. An implicit
   * terminator is added if it is missing.
   */
  public void parseRegion(Slot into) {
    region(GraftRequired, into);
  }

  public boolean parseOptionalRegion(Slot into) {
    return region(GraftOptional, into);
  }

  /** {@code attr-dict}. */
  public void parseAttributeDictionary() {
    read(() -> graftParserParseAttributeDictionary(raw, false));
  }

  /** {@code attr-dict-with-keyword}. */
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
