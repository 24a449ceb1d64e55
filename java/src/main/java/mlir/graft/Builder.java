// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Optional;
import java.util.function.LongBinaryOperator;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/**
 * Adds ops at one place, and can do nothing else to the IR. A callback that builds is given one; a
 * {@link Rewriter} makes others. The dialects of the ops must be loaded.
 */
public final class Builder {
  final Scope scope;
  private final long rewriter;
  private final long location;

  /** Null for the place that MLIR chose. */
  private final @Nullable Block block;

  /** Null for the end of the block. */
  private final @Nullable Operation next;

  Builder(
      Scope scope, long rewriter, long location, @Nullable Block block, @Nullable Operation next) {
    this.scope = scope;
    this.rewriter = rewriter;
    this.location = location;
    this.block = block;
    this.next = next;
  }

  /** The builder that a callback is given along with {@code op}. */
  static Builder lent(Scope scope, long rewriter, long op) {
    return lentAt(scope, rewriter, mlirOperationGetLocation(op));
  }

  static Builder lentAt(Scope scope, long rewriter, long location) {
    return new Builder(scope, rewriter, location, null, null);
  }

  /** The context of the IR, in which to make types and attributes for new ops. */
  public Context context() {
    return Context.of(scope, contextHandle());
  }

  /** The location that new ops get. At first it is that of the op at hand. */
  public Location location() {
    scope.check();
    return new Location(scope, location);
  }

  /** A builder for the same place, whose ops get another location. */
  public Builder at(Location location) {
    return new Builder(scope, rewriter, location.handleFor(contextHandle()), block, next);
  }

  /**
   * A builder for the place right before {@code op}, which must be in a region around this one's
   * place. The location stays.
   */
  public Builder before(Operation op) {
    op.handleIn(scope);
    long parent = mlirOperationGetParentOperation(op.raw);
    for (long around = graftRegionGetParentOperation(regionHandle());
        around != parent;
        around = mlirOperationGetParentOperation(around)) {
      // What is built beyond an isolated op cannot be used at this place.
      if (around == 0 || graftOperationHasTrait(around, GraftTraitIsolatedFromAbove)) {
        throw new IllegalArgumentException(
            "'" + op.name() + "' is in no region around this builder's place, within its function");
      }
    }
    return new Builder(scope, rewriter, location, op.block().orElseThrow(), op);
  }

  /** Starts the op of this full name. */
  public OpBuilder op(String name) {
    return new OpBuilder(this, name);
  }

  /** Builds an {@code arith.constant}, and throws unless {@code arith} is loaded. */
  public Value constant(Attribute value) {
    long attribute = value.handleFor(contextHandle());
    return value((builder, out) -> graftBuildConstant(builder, location, attribute, out));
  }

  /**
   * Builds an integer or index {@code arith.constant}, and throws unless {@code arith} is loaded.
   */
  public Value constant(Type type, long value) {
    return constant(Attribute.ofInteger(type, value));
  }

  /**
   * Builds an op that has the value {@code constant} and the type of {@code like}, at the location
   * of that. It asks the dialect that defines {@code like}, then those of the type and the
   * constant, then {@code arith}. It is empty if all decline.
   *
   * @throws MlirException if a {@link Materializer} fails
   */
  public Optional<Value> constantLike(Value like, Attribute constant) {
    long model = like.handleIn(scope);
    long attribute = constant.handleFor(contextHandle());
    long[] result = new long[1];
    call(builder -> graftBuildConstantLike(builder, model, attribute, result));
    return Value.optional(scope, result[0]);
  }

  /** Builds an index constant, and a {@code tensor.dim} or {@code memref.dim} of it. */
  public Value dim(Value shaped, int dimension) {
    long source = shaped.handleIn(scope);
    return value((builder, out) -> graftBuildDim(builder, location, source, dimension, out));
  }

  /** A constant if the dimension is static, and otherwise a new {@link #dim}. */
  public Index size(Value shaped, int dimension) {
    long position = Lists.index(dimension, shaped.type().asShaped().rank());
    long source = shaped.handleIn(scope);
    long[] constant = new long[1];
    long[] value = new long[1];
    call(builder -> graftBuildSize(builder, location, source, position, constant, value));
    return value[0] != 0 ? Index.of(new Value(scope, value[0])) : Index.of(constant[0]);
  }

  /** The {@link #size} of each dimension in turn. */
  public List<Index> sizes(Value shaped) {
    return Lists.of(shaped.type().asShaped().rank(), i -> size(shaped, (int) i));
  }

  /** Builds a {@code tensor.extract_slice} or a {@code memref.subview} of full rank. */
  public Value slice(Value source, Tile tile) {
    try (Owned box = new Owned(graftTileCreate(), Native::graftTileDestroy)) {
      tile.write(scope, box.raw());
      long shaped = source.handleIn(scope);
      return value((builder, out) -> graftBuildSlice(builder, location, shaped, box.raw(), out));
    }
  }

  /**
   * Builds a copy of {@code op} and of all in it, which uses the same values from outside. The op
   * may be in another module of this context, if it uses none.
   *
   * @throws MlirException if the copy would use a value or a block of another module
   * @throws IllegalArgumentException if the op belongs to another context
   */
  public Operation cloneOp(Operation op) {
    return cloneOp(op, new Mapping());
  }

  /**
   * Builds a copy of {@code op} and of all in it, which uses what {@code mapping} has in place of
   * the values and blocks from outside. Each op, block and value is then mapped to its copy. The op
   * may be in another module of this context.
   *
   * @throws MlirException if the copy would use a value or a block of another module, or if you
   *     have mapped an argument of a block in the op
   * @throws IllegalArgumentException if the op belongs to another context, or if something that it
   *     uses is mapped into another module than this builder's
   */
  public Operation cloneOp(Operation op, Mapping mapping) {
    makeRoomFor(ofThisContext(op));
    try (Mapping.Copy copy = mapping.begin(op.allViews(), scope)) {
      Operation made =
          built((builder, out) -> graftRewriterClone(builder, op.raw, copy.raw(), out));
      copy.record();
      return made;
    }
  }

  /** Builds a copy of {@code op}, with its regions, on as many other operands and result types. */
  public Operation cloneOp(Operation op, List<Value> operands, List<Type> resultTypes) {
    try (Owned values = Owned.valueList(scope, operands);
        Owned types = Owned.typeList()) {
      Lists.writeTypes(contextHandle(), types.raw(), resultTypes);
      long original = op.handleIn(scope);
      makeRoomFor(op);
      return built(
          (builder, out) -> graftBuildClone(builder, original, values.raw(), types.raw(), out));
    }
  }

  /** The former name of {@link #cloneOp(Operation, List, List)}. */
  @Deprecated(since = "0.2")
  public Operation copy(Operation op, List<Value> operands, List<Type> resultTypes) {
    return cloneOp(op, operands, resultTypes);
  }

  /** For an op that may be in another module. */
  Operation ofThisContext(Operation op) {
    if (op.contextHandle() != contextHandle()) {
      throw new IllegalArgumentException("'" + op.name() + "' belongs to another context");
    }
    return op;
  }

  /** Throws if what is nested in {@code op} would be too deep here. */
  void makeRoomFor(Operation op) {
    scope.reach(
        graftOperationGetDepth(graftRegionGetParentOperation(regionHandle()))
            + graftOperationGetNesting(op.handle()));
  }

  /** Runs a C function that builds a value. */
  Value value(Operation.Query build) {
    long[] result = new long[1];
    call(builder -> build.ask(builder, result));
    return new Value(scope, result[0]);
  }

  /** Runs a C function that builds an op, which may not be valid. */
  Operation built(Operation.Query build) {
    long[] result = new long[1];
    call(builder -> build.ask(builder, result));
    return new Operation(scope, result[0]);
  }

  long contextHandle() {
    scope.check();
    return mlirLocationGetContext(location);
  }

  Builder atEnd(Block other) {
    return new Builder(scope, rewriter, location, other, null);
  }

  Block appendBlock(Region region, List<Type> arguments) {
    long[] added = new long[1];
    try (Owned types = Owned.typeList()) {
      Lists.writeTypes(contextHandle(), types.raw(), arguments);
      long parent = region.handleIn(scope);
      scope.reach(graftOperationGetDepth(region.parent().raw));
      keepingPlace(() -> graftRewriterAppendBlock(rewriter, parent, types.raw(), location, added));
    }
    return new Block(scope, added[0]);
  }

  /** The region in which new ops land. */
  long regionHandle() {
    scope.check();
    long target;
    if (next != null) {
      target = mlirOperationGetBlock(next.handle());
    } else {
      target = block != null ? block.handle() : mlirRewriterBaseGetInsertionBlock(rewriter);
    }
    return target == 0 ? 0 : mlirBlockGetParentRegion(target);
  }

  /** Runs a query that builds what it needs to answer about {@code op}. */
  void query(Operation op, LongBinaryOperator query) {
    long handle = op.handleIn(scope);
    call(builder -> query.applyAsLong(handle, builder));
  }

  /** Runs a function of the native builder, which points at this one's place for that time. */
  void call(LongUnaryOperator function) {
    scope.checkWritable();
    if (block == null) {
      scope.call(() -> function.applyAsLong(rewriter));
      return;
    }
    long toBlock = block.handle();
    long beforeOp = next == null ? 0 : next.handle();
    keepingPlace(
        () -> {
          point(toBlock, beforeOp);
          return function.applyAsLong(rewriter);
        });
  }

  private void keepingPlace(LongSupplier work) {
    scope.checkWritable();
    long savedBlock = mlirRewriterBaseGetInsertionBlock(rewriter);
    long savedNext = savedBlock == 0 ? 0 : mlirRewriterBaseGetOperationAfterInsertion(rewriter);
    try {
      scope.call(work);
    } finally {
      point(savedBlock, savedNext);
    }
  }

  private void point(long toBlock, long beforeOp) {
    if (beforeOp != 0) {
      mlirRewriterBaseSetInsertionPointBefore(rewriter, beforeOp);
    } else if (toBlock != 0) {
      mlirRewriterBaseSetInsertionPointToEnd(rewriter, toBlock);
    } else {
      mlirRewriterBaseClearInsertionPoint(rewriter);
    }
  }
}
