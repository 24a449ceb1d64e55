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
 */
public final class Printer extends View {
  Printer(Scope scope, long raw) {
    super(scope, raw, false);
  }

  public Context context() {
    return Context.of(scope, contextHandle());
  }

  /** The op that is being printed. Throws for a type or an attribute. */
  public Operation operation() {
    return Operation.optional(scope, graftPrinterGetOperation(handle()))
        .orElseThrow(() -> new NoSuchElementException("this is printing no op"));
  }

  /** The op's part, or the kind's parameter, of this name. */
  public Slot part(String name) {
    return slot(graftPrinterGetPart(handle(), name));
  }

  /** An argument of a custom directive. */
  public Slot argument(int index) {
    return slot(graftPrinterGetArgument(handle(), index));
  }

  /** Prints {@code text} as it is. */
  public Printer print(String text) {
    graftPrinterPrint(handle(), text);
    return this;
  }

  public Printer print(long number) {
    graftPrinterPrintInteger(handle(), number);
    return this;
  }

  public Printer print(double number) {
    graftPrinterPrintFloat(handle(), number);
    return this;
  }

  public Printer print(Type type) {
    long handle = type.handleFor(contextHandle());
    return run(() -> graftPrinterPrintType(raw, handle));
  }

  public Printer print(Attribute attribute) {
    long handle = attribute.handleFor(contextHandle());
    return run(() -> graftPrinterPrintAttribute(raw, handle));
  }

  /** The name of an operand, or of a region's argument. */
  public Printer print(Value value) {
    graftPrinterPrintValue(handle(), value.handleIn(scope));
    return this;
  }

  /** The name of a successor. */
  public Printer print(Block successor) {
    graftPrinterPrintSuccessor(handle(), successor.handleIn(scope));
    return this;
  }

  /** One of the op's regions. An implicit terminator is left out if parsing would bring it back. */
  public Printer print(Region region) {
    return region(region, true);
  }

  public Printer printWithoutEntryArguments(Region region) {
    return region(region, false);
  }

  public Printer printWithoutType(Attribute attribute) {
    long handle = attribute.handleFor(contextHandle());
    return run(() -> graftPrinterPrintAttributeWithoutType(raw, handle));
  }

  /** An integer of any size. */
  public Printer printWideInteger(BigInteger number) {
    byte[] bytes = WideInts.encode(number);
    graftPrinterPrintWideInteger(handle(), bytes);
    return this;
  }

  /**
   * An integer or a float without its type, such that {@link Parser#parseNumber} reads it exactly.
   */
  public Printer printNumber(Attribute number) {
    long handle = number.handleFor(contextHandle());
    return run(() -> graftPrinterPrintNumber(raw, handle));
  }

  /** Has {@code print} print each element, with commas between them. */
  public <T> Printer printList(List<T> elements, Consumer<? super T> print) {
    String separator = "";
    for (T element : elements) {
      print(separator);
      print.accept(element);
      separator = ", ";
    }
    return this;
  }

  /** In quotes, with escapes. */
  public Printer printString(String string) {
    graftPrinterPrintString(handle(), string);
    return this;
  }

  /** {@code name} leaves out the at sign. */
  public Printer printSymbolName(String name) {
    graftPrinterPrintSymbolName(handle(), name);
    return this;
  }

  /** An {@code array<i64>} of sizes, each followed by {@code x}. */
  public Printer printDimensions(Attribute sizes) {
    graftPrinterPrintDimensions(handle(), sizes.handleFor(contextHandle()));
    return this;
  }

  /**
   * Starts a line, after changing the indentation by {@code levels} for the rest of the callback.
   */
  public Printer printNewline(int levels) {
    graftPrinterPrintNewline(handle(), levels);
    return this;
  }

  /** Gives a region's entry arguments the names of {@code values}. The op must be isolated. */
  public Printer shadowEntryArguments(Region region, List<Value> values) {
    try (Owned list = Owned.valueList(scope, values)) {
      graftPrinterShadowEntryArguments(handle(), region.handleIn(scope), list.raw());
    }
    return this;
  }

  /**
   * {@code attr-dict}, after a space unless it is empty. It leaves out segment sizes, attributes
   * that have their defaults, and those in {@code elided}.
   */
  public Printer printAttributeDictionary(String... elided) {
    return dictionary(false, elided);
  }

  /**
   * {@code attr-dict-with-keyword}, after a space unless it is empty. It leaves out segment sizes,
   * attributes that have their defaults, and those in {@code elided}.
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
