// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.math.BigInteger;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import mlir.graft.internal.*;

/**
 * The printer that hand-written syntax is given. It adds no spaces of its own. MLIR may print one
 * op several times.
 *
 * <p>An argument that does not fit fails the callback, and nothing more is printed. So do values,
 * successors, regions and attribute dictionaries in a type or an attribute.
 */
public final class Printer extends View {
  Printer(Scope scope, long raw) {
    super(scope, raw, false);
  }

  /**
   * {@return the context of what is being printed}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Context context() {
    return Context.of(scope, contextHandle());
  }

  /**
   * {@return the op that is being printed}
   *
   * @throws NoSuchElementException for a type or an attribute
   * @throws IllegalStateException if the view has ended
   */
  public Operation operation() {
    return Operation.optional(scope, graftPrinterGetOperation(handle()))
        .orElseThrow(() -> new NoSuchElementException("this is printing no op"));
  }

  /**
   * {@return the slot of one of the op's parts, or of the kind's parameters}
   *
   * @param name the name that it is declared with
   * @throws RuntimeException to fail the callback, if there is none of this name; let it pass
   * @throws IllegalStateException if the view has ended
   */
  public Slot part(String name) {
    return slot(graftPrinterGetPart(handle(), name));
  }

  /**
   * {@return the slot of an argument of a custom directive}
   *
   * @param index counts from 0
   * @throws RuntimeException to fail the callback, if there is no such argument; let it pass
   * @throws IllegalStateException if the view has ended
   */
  public Slot argument(int index) {
    return slot(graftPrinterGetArgument(handle(), index));
  }

  /**
   * Prints {@code text} as it is.
   *
   * @param text keywords, punctuation or spaces
   * @return this printer
   * @throws IllegalStateException if the view has ended
   */
  public Printer print(String text) {
    graftPrinterPrint(handle(), text);
    return this;
  }

  /**
   * Prints a character as it is, and not its number.
   *
   * @param character such as a comma
   * @return this printer
   * @throws IllegalStateException if the view has ended
   */
  public Printer print(char character) {
    return print(String.valueOf(character));
  }

  /**
   * Prints an integer in decimal.
   *
   * @param number what {@link Parser#parseInteger} is to read back
   * @return this printer
   * @throws IllegalStateException if the view has ended
   */
  public Printer print(long number) {
    graftPrinterPrintInteger(handle(), number);
    return this;
  }

  /**
   * Prints a float.
   *
   * @param number what {@link Parser#parseFloat} is to read back
   * @return this printer
   * @throws IllegalStateException if the view has ended
   */
  public Printer print(double number) {
    graftPrinterPrintFloat(handle(), number);
    return this;
  }

  /**
   * Prints a type.
   *
   * @param type what {@link Parser#parseType} is to read back
   * @return this printer
   * @throws IllegalArgumentException if the argument belongs to another context
   * @throws IllegalStateException if the view or the argument has ended
   */
  public Printer print(Type type) {
    long handle = type.handleFor(contextHandle());
    return run(() -> graftPrinterPrintType(raw, handle));
  }

  /**
   * Prints an attribute, with its type.
   *
   * @param attribute what {@link Parser#parseAttribute()} is to read back
   * @return this printer
   * @throws IllegalArgumentException if the argument belongs to another context
   * @throws IllegalStateException if the view or the argument has ended
   */
  public Printer print(Attribute attribute) {
    long handle = attribute.handleFor(contextHandle());
    return run(() -> graftPrinterPrintAttribute(raw, handle));
  }

  /**
   * Prints the name of a value, such as {@code %0}.
   *
   * @param value an operand, or a region's argument
   * @return this printer
   * @throws IllegalArgumentException if the argument belongs to another module or callback
   * @throws IllegalStateException if the view or the argument has ended
   */
  public Printer print(Value value) {
    graftPrinterPrintValue(handle(), value.handleIn(scope));
    return this;
  }

  /**
   * Prints the name of a block, such as {@code ^bb1}.
   *
   * @param successor a block that the op branches to
   * @return this printer
   * @throws IllegalArgumentException if the argument belongs to another module or callback
   * @throws IllegalStateException if the view or the argument has ended
   */
  public Printer print(Block successor) {
    graftPrinterPrintSuccessor(handle(), successor.handleIn(scope));
    return this;
  }

  /**
   * Prints a region, with the arguments of its entry block. An implicit terminator is left out if
   * parsing would bring it back.
   *
   * @param region one of the op's own
   * @return this printer
   * @throws IllegalArgumentException if the argument belongs to another module or callback
   * @throws IllegalStateException if the view or the argument has ended
   */
  public Printer print(Region region) {
    return region(region, true);
  }

  /**
   * Prints a region without the arguments of its entry block, for syntax that prints those itself.
   * An implicit terminator is left out if parsing would bring it back.
   *
   * @param region one of the op's own
   * @return this printer
   * @throws IllegalArgumentException if the argument belongs to another module or callback
   * @throws IllegalStateException if the view or the argument has ended
   */
  public Printer printWithoutEntryArguments(Region region) {
    return region(region, false);
  }

  /**
   * Prints an attribute without its type.
   *
   * @param attribute what {@link Parser#parseAttribute(Type)} is to read back
   * @return this printer
   * @throws IllegalArgumentException if the argument belongs to another context
   * @throws IllegalStateException if the view or the argument has ended
   */
  public Printer printWithoutType(Attribute attribute) {
    long handle = attribute.handleFor(contextHandle());
    return run(() -> graftPrinterPrintAttributeWithoutType(raw, handle));
  }

  /**
   * Prints an integer of any size.
   *
   * @param number what {@link Parser#parseWideInteger} is to read back
   * @return this printer
   * @throws IllegalStateException if the view has ended
   */
  public Printer printWideInteger(BigInteger number) {
    byte[] bytes = WideInts.encode(number);
    graftPrinterPrintWideInteger(handle(), bytes);
    return this;
  }

  /**
   * Prints a number without its type, such that {@link Parser#parseNumber} reads it exactly.
   *
   * @param number an integer or a float; any other attribute fails the callback
   * @return this printer
   * @throws IllegalArgumentException if the argument belongs to another context
   * @throws IllegalStateException if the view or the argument has ended
   */
  public Printer printNumber(Attribute number) {
    long handle = number.handleFor(contextHandle());
    return run(() -> graftPrinterPrintNumber(raw, handle));
  }

  /**
   * Has {@code print} print each element, with commas between them.
   *
   * @param <T> the class of the elements
   * @param elements what to print, with no brackets around it
   * @param print prints one element
   * @return this printer
   * @throws IllegalStateException if the view has ended
   */
  public <T> Printer printList(List<T> elements, Consumer<? super T> print) {
    String separator = "";
    for (T element : elements) {
      print(separator);
      print.accept(element);
      separator = ", ";
    }
    return this;
  }

  /**
   * Prints a string in quotes, with escapes.
   *
   * @param string any text
   * @return this printer
   * @throws IllegalStateException if the view has ended
   */
  public Printer printString(String string) {
    graftPrinterPrintString(handle(), string);
    return this;
  }

  /**
   * Prints the name of a symbol, after an at sign.
   *
   * @param name leaves out the at sign; an empty one fails the callback
   * @return this printer
   * @throws IllegalStateException if the view has ended
   */
  public Printer printSymbolName(String name) {
    graftPrinterPrintSymbolName(handle(), name);
    return this;
  }

  /**
   * Prints sizes as a tensor type has them, each followed by {@code x}.
   *
   * @param sizes an {@code array<i64>}; any other attribute fails the callback
   * @return this printer
   * @throws IllegalArgumentException if {@code sizes} belongs to another context
   * @throws IllegalStateException if the view or {@code sizes} has ended
   */
  public Printer printDimensions(Attribute sizes) {
    graftPrinterPrintDimensions(handle(), sizes.handleFor(contextHandle()));
    return this;
  }

  /**
   * Starts a line, after changing the indentation by {@code levels} for the rest of the callback.
   *
   * @param levels how many to add, or to take back if negative; a total below 0 or above 1024 fails
   *     the callback
   * @return this printer
   * @throws IllegalStateException if the view has ended
   */
  public Printer printNewline(int levels) {
    graftPrinterPrintNewline(handle(), levels);
    return this;
  }

  /**
   * Gives a region's entry arguments the names of other values. The op must be isolated from above.
   *
   * @param region one of the op's own
   * @param values one for each entry argument
   * @return this printer
   * @throws IllegalArgumentException if the region or a value belongs to another module or callback
   * @throws IllegalStateException if the view, the region or a value has ended
   */
  public Printer shadowEntryArguments(Region region, List<Value> values) {
    try (Owned list = Owned.valueList(scope, values)) {
      graftPrinterShadowEntryArguments(handle(), region.handleIn(scope), list.raw());
    }
    return this;
  }

  /**
   * Prints {@code attr-dict}, after a space unless it is empty. It leaves out segment sizes,
   * attributes that have their defaults, and those in {@code elided}.
   *
   * @param elided the names of the attributes that the callback prints itself
   * @return this printer
   * @throws IllegalStateException if the view has ended
   */
  public Printer printAttributeDictionary(String... elided) {
    return dictionary(false, elided);
  }

  /**
   * Prints {@code attr-dict-with-keyword}, after a space unless it is empty. It leaves out segment
   * sizes, attributes that have their defaults, and those in {@code elided}.
   *
   * @param elided the names of the attributes that the callback prints itself
   * @return this printer
   * @throws IllegalStateException if the view has ended
   */
  public Printer printAttributeDictionaryWithKeyword(String... elided) {
    return dictionary(true, elided);
  }

  private long contextHandle() {
    return graftPrinterGetContext(handle());
  }

  private Slot slot(long slot) {
    return Slot.of(scope, slot, contextHandle());
  }

  private Printer region(Region region, boolean withEntryArguments) {
    long handle = region.handleIn(scope);
    return run(() -> graftPrinterPrintRegion(raw, handle, withEntryArguments));
  }

  private Printer dictionary(boolean withKeyword, String... elided) {
    for (String name : elided) {
      graftPrinterElideAttribute(handle(), name);
    }
    return run(() -> graftPrinterPrintAttributeDictionary(raw, withKeyword));
  }

  /** For what may run the syntax callbacks of other ops, types and attributes. */
  private Printer run(Runnable print) {
    handle();
    scope.run(print);
    return this;
  }
}
