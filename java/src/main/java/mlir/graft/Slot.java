// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.ArrayList;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import mlir.graft.internal.*;

/**
 * What hand-written syntax fills in when it parses, and reads when it prints: a declared part of an
 * op, a parameter of a kind, or an argument of a custom directive. Putting into it what it cannot
 * hold fails the callback.
 */
public final class Slot extends View {
  private final long context;

  private Slot(Scope scope, long raw, long context) {
    super(scope, raw, false);
    this.context = context;
  }

  static Slot of(Scope scope, long raw, long context) {
    if (raw == 0) {
      throw new Syntax.Stop(scope);
    }
    return new Slot(scope, raw, context);
  }

  public Slot addOperand(Parser.ValueName name) {
    graftSlotAddOperand(handle(), name.handleIn(scope));
    return this;
  }

  /**
   * Starts the next group of a variadic of variadics. The operands that are added from now on
   * belong to it, and its sizes are filled in.
   */
  public Slot beginGroup() {
    graftSlotBeginGroup(handle());
    return this;
  }

  /** Adds the type of the next operand or result, or sets a type attribute or type parameter. */
  public Slot addType(Type type) {
    graftSlotAddType(handle(), type.handleFor(context));
    return this;
  }

  /** On the slot for {@code attr-dict}, it adds the entries of a dictionary. */
  public Slot setAttribute(Attribute attribute) {
    graftSlotSetAttribute(handle(), attribute.handleFor(context));
    return this;
  }

  /** The number of values, types, regions or successors. For an attribute, 1 if it is there. */
  public int size() {
    return (int) graftSlotGetSize(handle());
  }

  /** Only while printing, as are regions. */
  public List<Value> values() {
    return Lists.of(size(), i -> new Value(scope, held(graftSlotGetValue(raw, i), "value")));
  }

  public Value value() {
    return new Value(scope, held(graftSlotGetValue(handle(), 0), "value"));
  }

  public List<Type> types() {
    return Lists.of(size(), i -> new Type(scope, held(graftSlotGetType(raw, i), "type")));
  }

  public Type type() {
    return new Type(scope, held(graftSlotGetType(handle(), 0), "type"));
  }

  /** The sizes of the groups of a variadic of variadics. */
  public List<Integer> groupSizes() {
    Attribute sizes = new Attribute(scope, held(graftSlotGetGroupSizes(handle()), "groups"));
    return sizes.asLongs().stream().map(Long::intValue).toList();
  }

  /** The values of a variadic of variadics, group by group. Only while printing. */
  public List<List<Value>> groups() {
    return grouped(values());
  }

  /** The types of a variadic of variadics, group by group. */
  public List<List<Type>> typeGroups() {
    return grouped(types());
  }

  public Optional<Attribute> findAttribute() {
    return Attribute.optional(scope, graftSlotGetAttribute(handle()));
  }

  public Attribute attribute() {
    return new Attribute(scope, held(graftSlotGetAttribute(handle()), "attribute"));
  }

  public List<Region> regions() {
    return Lists.of(size(), i -> new Region(scope, held(graftSlotGetRegion(raw, i), "region")));
  }

  public List<Block> successors() {
    return Lists.of(
        size(), i -> new Block(scope, held(graftSlotGetSuccessor(raw, i), "successor")));
  }

  private <T> List<List<T>> grouped(List<T> all) {
    List<List<T>> groups = new ArrayList<>();
    int start = 0;
    for (int size : groupSizes()) {
      groups.add(all.subList(start, start + size));
      start += size;
    }
    return List.copyOf(groups);
  }

  private static long held(long item, String what) {
    if (item == 0) {
      throw new NoSuchElementException("the slot holds no " + what);
    }
    return item;
  }
}
