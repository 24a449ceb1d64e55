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

  /**
   * Adds the next operand, while parsing.
   *
   * @param name the SSA name that was parsed for it
   * @return this slot
   * @throws IllegalArgumentException if the name belongs to another callback
   * @throws IllegalStateException if the view or {@code name} has ended
   */
  public Slot addOperand(Parser.ValueName name) {
    graftSlotAddOperand(handle(), name.handleIn(scope));
    return this;
  }

  /**
   * Starts the next group of a variadic of variadics. The operands that are added from now on
   * belong to it, and its sizes are filled in.
   *
   * @return this slot
   * @throws IllegalStateException if the view has ended
   */
  public Slot beginGroup() {
    graftSlotBeginGroup(handle());
    return this;
  }

  /**
   * Adds the type of the next operand or result, or sets a type attribute or type parameter.
   *
   * @param type what was parsed for it
   * @return this slot
   * @throws IllegalArgumentException if the type belongs to another context
   * @throws IllegalStateException if the view or {@code type} has ended
   */
  public Slot addType(Type type) {
    graftSlotAddType(handle(), type.handleFor(context));
    return this;
  }

  /**
   * Sets the attribute or the parameter, while parsing. On the slot for {@code attr-dict}, it adds
   * the entries of a dictionary.
   *
   * @param attribute what was parsed for it
   * @return this slot
   * @throws IllegalArgumentException if the attribute belongs to another context
   * @throws IllegalStateException if the view or {@code attribute} has ended
   */
  public Slot setAttribute(Attribute attribute) {
    graftSlotSetAttribute(handle(), attribute.handleFor(context));
    return this;
  }

  /**
   * {@return the number of values, types, regions or successors} For an attribute, 1 if it is
   * there.
   *
   * @throws IllegalStateException if the view has ended
   */
  public int size() {
    return (int) graftSlotGetSize(handle());
  }

  /**
   * {@return the operands or results in the slot} They are there only while printing.
   *
   * @throws NoSuchElementException if the slot holds something else, as it does while parsing
   * @throws IllegalStateException if the view has ended
   */
  public List<Value> values() {
    return Lists.of(size(), i -> new Value(scope, held(graftSlotGetValue(raw, i), "value")));
  }

  /**
   * {@return the first operand or result in the slot} It is there only while printing.
   *
   * @throws NoSuchElementException if the slot holds no value
   * @throws IllegalStateException if the view has ended
   */
  public Value value() {
    return new Value(scope, held(graftSlotGetValue(handle(), 0), "value"));
  }

  /**
   * {@return the types of the slot's operands or results, or the one in its type attribute}
   *
   * @throws NoSuchElementException if the slot holds something that has no type, or none yet
   * @throws IllegalStateException if the view has ended
   */
  public List<Type> types() {
    return Lists.of(size(), i -> new Type(scope, held(graftSlotGetType(raw, i), "type")));
  }

  /**
   * {@return the type of the slot's first operand or result, or the one in its type attribute}
   *
   * @throws NoSuchElementException if the slot holds no type
   * @throws IllegalStateException if the view has ended
   */
  public Type type() {
    return new Type(scope, held(graftSlotGetType(handle(), 0), "type"));
  }

  /**
   * {@return the sizes of the groups of a variadic of variadics}
   *
   * @throws NoSuchElementException if the slot is no variadic of variadics
   * @throws IllegalStateException if the view has ended
   */
  public List<Integer> groupSizes() {
    Attribute sizes = new Attribute(scope, held(graftSlotGetGroupSizes(handle()), "groups"));
    return sizes.asLongs().stream().map(Long::intValue).toList();
  }

  /**
   * {@return the values of a variadic of variadics, group by group} Only while printing.
   *
   * @throws NoSuchElementException if the slot is no variadic of variadics, or holds something else
   *     than values
   * @throws IllegalStateException if the view has ended
   */
  public List<List<Value>> groups() {
    return grouped(values());
  }

  /**
   * {@return the types of a variadic of variadics, group by group}
   *
   * @throws IndexOutOfBoundsException if, while parsing, it has fewer types than its groups have
   *     operands
   * @throws NoSuchElementException if the slot is no variadic of variadics, or holds an operand
   *     that has no type yet
   * @throws IllegalStateException if the view has ended
   */
  public List<List<Type>> typeGroups() {
    return grouped(types());
  }

  /**
   * {@return the attribute or parameter in the slot, if it holds one}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Attribute> findAttribute() {
    return Attribute.optional(scope, graftSlotGetAttribute(handle()));
  }

  /**
   * {@return the attribute or parameter in the slot}
   *
   * @throws NoSuchElementException if it holds none
   * @throws IllegalStateException if the view has ended
   */
  public Attribute attribute() {
    return new Attribute(scope, held(graftSlotGetAttribute(handle()), "attribute"));
  }

  /**
   * {@return the regions in the slot} They are there only while printing.
   *
   * @throws NoSuchElementException if the slot holds something else, as it does while parsing
   * @throws IllegalStateException if the view has ended
   */
  public List<Region> regions() {
    return Lists.of(size(), i -> new Region(scope, held(graftSlotGetRegion(raw, i), "region")));
  }

  /**
   * {@return the successors in the slot} They are there only while printing.
   *
   * @throws NoSuchElementException if the slot holds something else, as it does while parsing
   * @throws IllegalStateException if the view has ended
   */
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
