// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;

/** The type conversions of a {@link Conversion}, as one of its patterns sees them. */
public final class TypeConverter extends View {
  private final Rewriter rewriter;
  private final long context;

  TypeConverter(Rewriter rewriter, long raw, long context) {
    super(rewriter.scope, raw, false);
    this.rewriter = rewriter;
    this.context = context;
  }

  public Type convertType(Type type) {
    long original = type.handleFor(context);
    long converter = handle();
    long[] converted = new long[1];
    scope.call(() -> graftConverterConvertType(converter, original, converted));
    return new Type(scope, converted[0]);
  }

  /** The former name of {@link #convertType}. */
  @Deprecated(since = "0.2")
  public Type convert(Type type) {
    return convertType(type);
  }

  public List<Type> convertTypes(List<Type> types) {
    return types.stream().map(this::convert).toList();
  }

  /** The former name of {@link #convertTypes}. */
  @Deprecated(since = "0.2")
  public List<Type> convert(List<Type> types) {
    return convertTypes(types);
  }

  /**
   * Converts the types of the region's entry arguments. The entry block is replaced by a new one.
   */
  public void convertRegion(Region region) {
    long converter = handle();
    List<View> replaced = region.isEmpty() ? List.of() : region.entryBlock().withArguments();
    rewriter.change(region.parent(), () -> graftConverterConvertRegion(converter, region.raw));
    scope.erasures().add(addresses(replaced));
  }

  /** The former name of {@link #convertRegion}. */
  @Deprecated(since = "0.2")
  public void convertEntryArguments(Region region) {
    convertRegion(region);
  }

  /**
   * Converts the types of a block's arguments, as a pattern for a branch must for its successors.
   * If any changes, the block is replaced by a new one, to which its predecessors then lead. That
   * ends the views of the old block and of its arguments, but not those of the ops in it.
   *
   * @return the new block, or {@code block} if no type changes
   * @throws IllegalArgumentException if the block is outside the op that is being converted, or
   *     belongs to another callback
   * @throws IllegalStateException if the block has been replaced or erased
   * @throws MlirException if the conversion of a type fails
   */
  public Block convertBlock(Block block) {
    long converter = handle();
    List<View> replaced = block.withArguments();
    long[] converted = new long[1];
    rewriter.change(
        block.parent(), () -> graftConverterConvertBlock(converter, block.raw, converted));
    if (converted[0] == block.raw) {
      return block;
    }
    scope.erasures().add(addresses(replaced));
    return new Block(scope, converted[0]);
  }
}
