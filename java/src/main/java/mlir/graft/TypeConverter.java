// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import mlir.graft.internal.*;
import mlir.graft.typed.TypedOp;
import org.jspecify.annotations.Nullable;

/**
 * The type conversions of a {@link Conversion}, as one of its callbacks sees them. A {@link
 * TypeExpansion} may only convert types and get the context, and gets an {@link
 * IllegalStateException} for all else.
 */
public final class TypeConverter extends View {
  /** Null in a callback on types. */
  private final @Nullable Rewriter rewriter;

  private final long context;

  TypeConverter(Rewriter rewriter, long raw, long context) {
    super(rewriter.scope, raw, false);
    this.rewriter = rewriter;
    this.context = context;
  }

  TypeConverter(Scope scope, long raw, long context) {
    super(scope, raw, false);
    this.rewriter = null;
    this.context = context;
  }

  /**
   * {@return the context of the IR, in which to make the types that stand for others}
   *
   * @throws IllegalStateException if the callback has returned
   */
  public Context context() {
    scope.check();
    return Context.of(scope, context);
  }

  /**
   * Converts a type that becomes exactly one.
   *
   * @param type a type before the conversion
   * @return the one type that stands for it
   * @throws MlirException {@code INVALID_ARGUMENT} if it becomes none or several, or {@code
   *     CALLBACK_FAILED} if its conversion fails
   * @throws IllegalArgumentException if the type belongs to another context
   * @throws IllegalStateException if the view or {@code type} has ended
   */
  public Type convertType(Type type) {
    long original = type.handleFor(context);
    long converter = handle();
    long[] converted = new long[1];
    scope.call(() -> graftConverterConvertType(converter, original, converted));
    return new Type(scope, converted[0]);
  }

  /**
   * The former name of {@link #convertType}.
   *
   * @param type a type before the conversion
   * @return the one type that stands for it
   * @throws MlirException {@code INVALID_ARGUMENT} if it becomes none or several, or {@code
   *     CALLBACK_FAILED} if its conversion fails
   * @throws IllegalArgumentException if the type belongs to another context
   * @throws IllegalStateException if the view or {@code type} has ended
   * @deprecated Use {@link #convertType}.
   */
  @Deprecated(since = "0.2")
  public Type convert(Type type) {
    return convertType(type);
  }

  /**
   * Converts types that each become exactly one.
   *
   * @param types types before the conversion
   * @return the type that stands for each, in order
   * @throws MlirException {@code INVALID_ARGUMENT} if one becomes none or several, or {@code
   *     CALLBACK_FAILED} if its conversion fails
   * @throws IllegalArgumentException if a type belongs to another context
   * @throws IllegalStateException if the view or a type has ended
   */
  public List<Type> convertTypes(List<Type> types) {
    return types.stream().map(this::convert).toList();
  }

  /**
   * The former name of {@link #convertTypes}.
   *
   * @param types types before the conversion
   * @return the type that stands for each, in order
   * @throws MlirException {@code INVALID_ARGUMENT} if one becomes none or several, or {@code
   *     CALLBACK_FAILED} if its conversion fails
   * @throws IllegalArgumentException if a type belongs to another context
   * @throws IllegalStateException if the view or a type has ended
   * @deprecated Use {@link #convertTypes}.
   */
  @Deprecated(since = "0.2")
  public List<Type> convert(List<Type> types) {
    return convertTypes(types);
  }

  /**
   * {@return the types that stand for {@code type}: none, one or several}
   *
   * @param type a type before the conversion
   * @throws MlirException {@code CALLBACK_FAILED} if its conversion fails
   * @throws IllegalArgumentException if the type belongs to another context
   * @throws IllegalStateException if the view or {@code type} has ended
   */
  public List<Type> expandType(Type type) {
    return expandTypes(List.of(type));
  }

  /**
   * {@return the types that stand for each of {@code types}, in one list}
   *
   * @param types types before the conversion
   * @throws MlirException {@code CALLBACK_FAILED} if the conversion of one fails
   * @throws IllegalArgumentException if a type belongs to another context
   * @throws IllegalStateException if the view or a type has ended
   */
  public List<Type> expandTypes(List<Type> types) {
    long[] originals = Uniqued.handlesFor(context, types);
    long converter = handle();
    try (Owned expanded = Owned.typeList()) {
      for (long original : originals) {
        scope.call(() -> graftConverterExpandType(converter, original, expanded.raw()));
      }
      return Lists.readTypes(scope, expanded.raw());
    }
  }

  /**
   * {@return the values that stand for an operand of the op that is being converted}
   *
   * @param operand one of that op's, as in {@code types.values(add.lhs())}
   * @throws MlirException {@code INVALID_ARGUMENT} if it is no operand of that op
   * @throws IllegalArgumentException if it belongs to another callback
   * @throws IllegalStateException if the view or {@code operand} has ended, or in a callback on
   *     types
   */
  public List<Value> values(Value operand) {
    return values(List.of(operand));
  }

  /**
   * {@return the values that stand for each of these operands of the op that is being converted, in
   * one list}
   *
   * @param operands some of that op's, in any order
   * @throws MlirException {@code INVALID_ARGUMENT} if one is no operand of that op
   * @throws IllegalArgumentException if one belongs to another callback
   * @throws IllegalStateException if the view or an operand has ended, or in a callback on types
   */
  public List<Value> values(List<Value> operands) {
    List<Value> copy = List.copyOf(operands);
    long converter = handle();
    rewriter();
    try (Owned values = Owned.valueList()) {
      for (Value operand : copy) {
        long original = operand.handleIn(scope);
        scope.call(() -> graftConverterGetValues(converter, original, values.raw()));
      }
      return Lists.readValues(scope, values.raw());
    }
  }

  /**
   * Replaces each result of {@code op} by its own list of values, and erases the op.
   *
   * @param op the op to replace, whose view ends
   * @param values for each result, those that stand for it
   * @throws MlirException {@code INVALID_ARGUMENT} if there is not a list for each result, or if a
   *     value is one that the op defines or that may not be used there
   * @throws IllegalArgumentException if the op is out of the pattern's reach, or if it or a value
   *     belongs to another callback
   * @throws IllegalStateException if the view or an argument has ended, or in a callback on types
   */
  public void replaceOp(Operation op, List<List<Value>> values) {
    List<List<Value>> groups = copyOf(values);
    long converter = handle();
    try (Owned list = Owned.valueList(scope, flatten(groups));
        Owned counts = countsOf(groups)) {
      rewriter()
          .remove(op, () -> graftConverterReplaceOp(converter, op.raw, list.raw(), counts.raw()));
    }
  }

  /**
   * Replaces each result of a typed op by its own list of values, and erases the op.
   *
   * @param op the op to replace, whose view ends
   * @param values for each result, those that stand for it
   * @throws MlirException {@code INVALID_ARGUMENT} if there is not a list for each result, or if a
   *     value is one that the op defines or that may not be used there
   * @throws IllegalArgumentException if the op is out of the pattern's reach, or if it or a value
   *     belongs to another callback
   * @throws IllegalStateException if the view or an argument has ended, or in a callback on types
   */
  public void replaceOp(TypedOp op, List<List<Value>> values) {
    replaceOp(op.operation(), values);
  }

  /**
   * Replaces the one result of {@code op} by all these values, or by none, and erases the op.
   *
   * @param op the op to replace, whose view ends
   * @param values those that stand for the result
   * @throws MlirException {@code INVALID_ARGUMENT} if the op has not exactly one result, or if a
   *     value is one that the op defines or that may not be used there
   * @throws IllegalArgumentException if the op is out of the pattern's reach, or if it or a value
   *     belongs to another callback
   * @throws IllegalStateException if the view or an argument has ended, or in a callback on types
   */
  public void replaceOp(Operation op, Value... values) {
    replaceOp(op, List.of(List.of(values)));
  }

  /**
   * Replaces the one result of a typed op by all these values, or by none, and erases the op.
   *
   * @param op the op to replace, whose view ends
   * @param values those that stand for the result
   * @throws MlirException {@code INVALID_ARGUMENT} if the op has not exactly one result, or if a
   *     value is one that the op defines or that may not be used there
   * @throws IllegalArgumentException if the op is out of the pattern's reach, or if it or a value
   *     belongs to another callback
   * @throws IllegalStateException if the view or an argument has ended, or in a callback on types
   */
  public void replaceOp(TypedOp op, Value... values) {
    replaceOp(op.operation(), values);
  }

  /**
   * Converts the types of the region's entry arguments. The entry block is replaced by a new one.
   * That ends the views of the old block and of its arguments.
   *
   * @param region a region in the op that is being converted; one without blocks stays as it is
   * @throws MlirException {@code CALLBACK_FAILED} if the conversion of a type fails
   * @throws IllegalArgumentException if the region is outside the op that is being converted, or
   *     belongs to another callback
   * @throws IllegalStateException if the view or {@code region} has ended, or in a callback on
   *     types
   */
  public void convertRegion(Region region) {
    long converter = handle();
    List<View> replaced = region.isEmpty() ? List.of() : region.entryBlock().withArguments();
    rewriter().change(region.parent(), () -> graftConverterConvertRegion(converter, region.raw));
    scope.erasures().add(addresses(replaced));
  }

  /**
   * The former name of {@link #convertRegion}.
   *
   * @param region a region in the op that is being converted; one without blocks stays as it is
   * @throws MlirException {@code CALLBACK_FAILED} if the conversion of a type fails
   * @throws IllegalArgumentException if the region is outside the op that is being converted, or
   *     belongs to another callback
   * @throws IllegalStateException if the view or {@code region} has ended, or in a callback on
   *     types
   * @deprecated Use {@link #convertRegion}.
   */
  @Deprecated(since = "0.2")
  public void convertEntryArguments(Region region) {
    convertRegion(region);
  }

  /**
   * Converts the types of a block's arguments, as a pattern for a branch must for its successors.
   * If any changes, the block is replaced by a new one, to which its predecessors then lead. That
   * ends the views of the old block and of its arguments, but not those of the ops in it.
   *
   * @param block a block in the op that is being converted
   * @return the new block, or {@code block} if no type changes
   * @throws MlirException {@code CALLBACK_FAILED} if the conversion of a type fails
   * @throws IllegalArgumentException if the block is outside the op that is being converted, or
   *     belongs to another callback
   * @throws IllegalStateException if the view has ended, if the block has been replaced or erased,
   *     or in a callback on types
   */
  public Block convertBlock(Block block) {
    long converter = handle();
    return replaceBlock(block, (old, out) -> graftConverterConvertBlock(converter, old, out));
  }

  /**
   * Gives any block other arguments. It is replaced by a new one, to which its predecessors then
   * lead. That ends the views of the old block and of its arguments, but not those of its ops.
   *
   * @param block a block in the op that is being converted
   * @param replacements for each old argument, the types of those that stand for it
   * @param added the types of further arguments, which come last
   * @return the new block
   * @throws MlirException {@code INVALID_ARGUMENT} if there is not a list for each old argument, or
   *     if the block keeps its types but not each argument in its place
   * @throws IllegalArgumentException if the block is outside the op that is being converted, or
   *     belongs to another callback, or if a type belongs to another context
   * @throws IllegalStateException if the view or an argument has ended, or in a callback on types
   */
  public Block setBlockSignature(Block block, List<List<Type>> replacements, List<Type> added) {
    List<List<Type>> groups = copyOf(replacements);
    long converter = handle();
    try (Owned types = Owned.typeList();
        Owned counts = countsOf(groups)) {
      Lists.writeTypes(context, types.raw(), flatten(groups));
      Lists.writeTypes(context, types.raw(), added);
      return replaceBlock(
          block,
          (old, out) ->
              graftConverterSetBlockSignature(converter, old, types.raw(), counts.raw(), out));
    }
  }

  private Block replaceBlock(Block block, Operation.Query replace) {
    List<View> replaced = block.withArguments();
    long[] converted = new long[1];
    rewriter().change(block.parent(), () -> replace.ask(block.raw, converted));
    if (converted[0] == block.raw) {
      return block;
    }
    scope.erasures().add(addresses(replaced));
    return new Block(scope, converted[0]);
  }

  private Rewriter rewriter() {
    if (rewriter == null) {
      throw new IllegalStateException("a callback on types may only convert types");
    }
    return rewriter;
  }

  private static <T> List<List<T>> copyOf(List<List<T>> groups) {
    return groups.stream().<List<T>>map(List::copyOf).toList();
  }

  private static <T> List<T> flatten(List<List<T>> groups) {
    return groups.stream().flatMap(List::stream).toList();
  }

  private static Owned countsOf(List<? extends List<?>> groups) {
    Owned counts = Owned.indexList();
    groups.forEach(group -> graftIndexListAppendConstant(counts.raw(), group.size()));
    return counts;
  }
}
