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
 *
 * <p>A builder ends with its callback or its module, and with the view of the op or the block at
 * which it points. It cannot build while a data-flow analysis is being solved, nor beyond what its
 * callback may change.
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

  /**
   * {@return the context of the IR, in which to make types and attributes for new ops}
   *
   * @throws IllegalStateException if this builder's callback or module has ended
   */
  public Context context() {
    return Context.of(scope, contextHandle());
  }

  /**
   * {@return the location that new ops get} At first it is that of the op at hand.
   *
   * @throws IllegalStateException if this builder's callback or module has ended
   */
  public Location location() {
    scope.check();
    return new Location(scope, location);
  }

  /**
   * {@return a builder for the same place, whose ops get another location}
   *
   * @param location what they get
   * @throws IllegalArgumentException if {@code location} belongs to another context
   * @throws IllegalStateException if this builder or an argument has ended
   */
  public Builder at(Location location) {
    return new Builder(scope, rewriter, location.handleFor(contextHandle()), block, next);
  }

  /**
   * {@return a builder for the place right before {@code op}} The location stays.
   *
   * @param op an op in a region around this builder's place, with no isolated op between them
   * @throws IllegalArgumentException if {@code op} is anywhere else, or belongs to another module
   *     or callback
   * @throws IllegalStateException if this builder or an argument has ended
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

  /**
   * Starts the op of this full name.
   *
   * @param name as in {@code arith.addi}
   * @return a builder of that op, which adds nothing until it is told to build
   */
  public OpBuilder op(String name) {
    return new OpBuilder(this, name);
  }

  /**
   * Builds an {@code arith.constant}.
   *
   * @param value a typed attribute, such as a signless integer or a float
   * @return the result of the new op
   * @throws MlirException {@code NOT_FOUND} unless {@code arith} is loaded, or {@code
   *     INVALID_ARGUMENT} if that op cannot hold the attribute
   * @throws IllegalArgumentException if {@code value} belongs to another context
   * @throws IllegalStateException if this builder or an argument has ended
   */
  public Value constant(Attribute value) {
    long attribute = value.handleFor(contextHandle());
    return value((builder, out) -> graftBuildConstant(builder, location, attribute, out));
  }

  /**
   * Builds an integer or index {@code arith.constant}.
   *
   * @param type a signless integer type, or {@code index}
   * @param value the number, which wraps to the type's width
   * @return the result of the new op
   * @throws MlirException {@code NOT_FOUND} unless {@code arith} is loaded, or {@code
   *     INVALID_ARGUMENT} if the type is signed or unsigned
   * @throws IllegalArgumentException if {@code type} is neither an integer type nor {@code index},
   *     or belongs to another context
   * @throws IllegalStateException if this builder or an argument has ended
   */
  public Value constant(Type type, long value) {
    return constant(Attribute.ofInteger(type, value));
  }

  /**
   * Builds an op that has the value {@code constant} and the type of {@code like}, at the location
   * of that. It asks the dialect that defines {@code like}, then those of the type and the
   * constant, then {@code arith}, {@code complex} and {@code func} if they are loaded.
   *
   * @param like the value that the constant is to stand for
   * @param constant what that value is known to be
   * @return the result of the new op, or empty if all decline
   * @throws MlirException {@code CALLBACK_FAILED} if a {@link Materializer} gives a wrong answer
   * @throws IllegalArgumentException if {@code like} belongs to another module or callback, or
   *     {@code constant} to another context
   * @throws IllegalStateException if this builder or an argument has ended
   */
  public Optional<Value> constantLike(Value like, Attribute constant) {
    long model = like.handleIn(scope);
    long attribute = constant.handleFor(contextHandle());
    long[] result = new long[1];
    call(builder -> graftBuildConstantLike(builder, model, attribute, result));
    return Value.optional(scope, result[0]);
  }

  /**
   * Builds an index constant, and a {@code tensor.dim} or {@code memref.dim} of it.
   *
   * @param shaped a tensor or a memref
   * @param dimension counts from 0
   * @return the size, as an {@code index}
   * @throws MlirException {@code INVALID_ARGUMENT} if the value is neither or has no such
   *     dimension, or {@code NOT_FOUND} if a dialect that it needs is not loaded
   * @throws IllegalArgumentException if {@code shaped} belongs to another module or callback
   * @throws IllegalStateException if this builder or an argument has ended
   */
  public Value dim(Value shaped, int dimension) {
    long source = shaped.handleIn(scope);
    return value((builder, out) -> graftBuildDim(builder, location, source, dimension, out));
  }

  /**
   * {@return the size of a dimension: a constant if it is static, and otherwise a new {@link #dim}}
   *
   * @param shaped a value of a ranked type
   * @param dimension counts from 0
   * @throws MlirException {@code INVALID_ARGUMENT} if a size is not static and the value is neither
   *     a tensor nor a memref, or {@code NOT_FOUND} if a dialect that it needs is not loaded
   * @throws IllegalArgumentException if {@code shaped} belongs to another module or callback
   * @throws IllegalStateException if this builder or {@code shaped} has ended, or if its type is
   *     not shaped or has no rank
   * @throws IndexOutOfBoundsException if there is no such dimension
   */
  public Index size(Value shaped, int dimension) {
    long position = Lists.index(dimension, shaped.type().asShaped().rank());
    long source = shaped.handleIn(scope);
    long[] constant = new long[1];
    long[] value = new long[1];
    call(builder -> graftBuildSize(builder, location, source, position, constant, value));
    return value[0] != 0 ? Index.of(new Value(scope, value[0])) : Index.of(constant[0]);
  }

  /**
   * {@return the {@link #size} of each dimension in turn}
   *
   * @param shaped a value of a ranked type
   * @throws MlirException {@code INVALID_ARGUMENT} if a size is not static and the value is neither
   *     a tensor nor a memref, or {@code NOT_FOUND} if a dialect that it needs is not loaded
   * @throws IllegalArgumentException if {@code shaped} belongs to another module or callback
   * @throws IllegalStateException if this builder or {@code shaped} has ended, or if its type is
   *     not shaped or has no rank
   */
  public List<Index> sizes(Value shaped) {
    return Lists.of(shaped.type().asShaped().rank(), i -> size(shaped, (int) i));
  }

  /**
   * Builds a {@code tensor.extract_slice} or a {@code memref.subview} of full rank.
   *
   * @param source a ranked tensor or a strided memref
   * @param tile the part to take
   * @return the result of the new op
   * @throws MlirException {@code INVALID_ARGUMENT} if the value is neither or the tile does not fit
   *     it, or {@code NOT_FOUND} if the new op's dialect is not loaded
   * @throws IllegalArgumentException if {@code source} or a value of the tile belongs to another
   *     module or callback
   * @throws IllegalStateException if this builder or one of the values has ended
   */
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
   * @param op the original
   * @return the copy
   * @throws MlirException {@code INVALID_ARGUMENT} if the copy would use a value of another module
   *     or a block of another region, or be nested too deeply; {@code STALE} if a running
   *     conversion has replaced or erased part of the op
   * @throws IllegalArgumentException if the op belongs to another context
   * @throws IllegalStateException if this builder or {@code op} has ended
   */
  public Operation cloneOp(Operation op) {
    return cloneOp(op, new Mapping());
  }

  /**
   * Builds a copy of {@code op} and of all in it, which uses what {@code mapping} has in place of
   * the values and blocks from outside. Each op, block and value is then mapped to its copy. The op
   * may be in another module of this context.
   *
   * @param op the original
   * @param mapping gives the stand-ins, and takes the copies
   * @return the copy
   * @throws MlirException {@code INVALID_ARGUMENT} if the copy would use a value of another module
   *     or a block of another region, if it would be nested too deeply, or if you have mapped an
   *     argument of a block in the op; {@code STALE} if a running conversion has replaced or erased
   *     part of the op
   * @throws IllegalArgumentException if the op belongs to another context, or if something that it
   *     uses is mapped into another module than this builder's
   * @throws IllegalStateException if this builder, {@code op}, or an entry of the mapping that it
   *     needs has ended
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

  /**
   * Builds a copy of {@code op}, with its regions, on as many other operands and result types.
   *
   * @param op the original
   * @param operands one for each of the original's
   * @param resultTypes one for each of the original's results
   * @return the copy
   * @throws MlirException {@code INVALID_ARGUMENT} if a list has another length, or if the copy
   *     would be nested too deeply
   * @throws IllegalArgumentException if {@code op} or an operand belongs to another module or
   *     callback, or a type to another context
   * @throws IllegalStateException if this builder or an argument has ended
   */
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

  /**
   * The former name of {@link #cloneOp(Operation, List, List)}.
   *
   * @param op the original
   * @param operands one for each of the original's
   * @param resultTypes one for each of the original's results
   * @return the copy
   * @throws MlirException {@code INVALID_ARGUMENT} if a list has another length, or if the copy
   *     would be nested too deeply
   * @throws IllegalArgumentException if {@code op} or an operand belongs to another module or
   *     callback, or a type to another context
   * @throws IllegalStateException if this builder or an argument has ended
   * @deprecated Use {@link #cloneOp(Operation, List, List)}.
   */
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

  /** Builds a {@code GraftOpState}, which it consumes even if it throws. */
  Operation build(long state) {
    long[] answer = new long[1];
    try {
      scope.checkWritable();
      long toBlock = block == null ? 0 : block.handle();
      long beforeOp = next == null ? 0 : next.handle();
      scope.call(
          () -> {
            answer[0] = buildAt(state, rewriter, toBlock, beforeOp);
            return answer[0] % 2 == 0 ? 0 : answer[0] - 1;
          });
    } finally {
      if (answer[0] == 0) {
        graftOpStateDestroy(state);
      }
    }
    return new Operation(scope, answer[0]);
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
          pointAt(rewriter, toBlock, beforeOp);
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
      pointAt(rewriter, savedBlock, savedNext);
    }
  }
}
