// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static mlir.graft.internal.Native.*;

import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.stream.LongStream;
import mlir.graft.internal.Errors;
import org.jspecify.annotations.Nullable;

/** An argument or a result in the signature of a compiled function, and what Java has for it. */
final class Slot {
  /** The {@code GraftScalar} of it, or of its elements. */
  final int kind;

  final Primitive carrier;
  private final int rank;

  /** Of an argument, with -1 for a size that its type leaves open. */
  private final long[] staticShape;

  private Slot(long kind, long rank, long[] staticShape) {
    this.kind = (int) kind;
    this.carrier = Primitive.carrying(this.kind);
    this.rank = (int) rank;
    this.staticShape = staticShape;
  }

  static Slot ofArgument(long function, long index) {
    long[] kind = new long[1];
    long[] rank = new long[1];
    Errors.check(graftJitFunctionDescribeArgument(function, index, kind, rank));
    return new Slot(
        kind[0],
        rank[0],
        LongStream.range(0, rank[0])
            .map(dimension -> graftJitFunctionGetStaticSize(function, index, dimension))
            .toArray());
  }

  static Slot ofResult(long function, long index) {
    long[] kind = new long[1];
    long[] rank = new long[1];
    Errors.check(graftJitFunctionDescribeResult(function, index, kind, rank));
    return new Slot(kind[0], rank[0], new long[0]);
  }

  boolean isScalar() {
    return rank == GRAFT_SCALAR_RANK;
  }

  /** What {@link JitFunction#call} gives for it, without the box. */
  Class<?> type() {
    return isScalar() ? carrier.type : MemRef.class;
  }

  /** Whether a parameter of this type can be passed for it. */
  boolean accepts(Class<?> type) {
    return type == type()
        || (!isScalar()
            && (isFlat() || isStatic())
            && (type == Buffer.class
                || ByteBuffer.class.isAssignableFrom(type)
                || Storage.elementOf(type) == carrier));
  }

  /** Throws an {@link IllegalArgumentException} for a value that does not fit. */
  long toWord(@Nullable Object value) {
    Primitive given = Primitive.ofValue(value);
    // The bits of a short float or of an address are no number to widen.
    if (given == null || (given != carrier && !(kind == carrier.kind && carrier.widens(given)))) {
      throw new IllegalArgumentException("expected " + carrier + ", not " + describe(value));
    }
    return carrier.toWord(value);
  }

  /** Throws an {@link IllegalArgumentException} for wrong elements. C checks the layout. */
  MemRef toMemRef(@Nullable Object value) {
    if (value instanceof MemRef memref) {
      memref.checkAlive();
      requireElements(memref.storage);
      return memref;
    }
    if (value == null || Storage.elementOf(value.getClass()) == null) {
      throw new IllegalArgumentException(
          "expected an array, a buffer or a MemRef of " + carrier + ", not " + describe(value));
    }
    Storage storage =
        value instanceof ByteBuffer bytes ? Storage.ofBytes(bytes, carrier) : Storage.of(value);
    requireElements(storage);
    if (isFlat()) {
      return MemRef.shaped(storage, new long[] {storage.length});
    }
    if (!isStatic()) {
      throw new IllegalArgumentException(
          "its type leaves a size open, so give it a shape with MemRef.of");
    }
    if (MemRef.count(staticShape) != storage.length) {
      throw new IllegalArgumentException(
          "expected " + MemRef.count(staticShape) + " elements, not " + storage.length);
    }
    return MemRef.shaped(storage, staticShape);
  }

  static String describe(@Nullable Object value) {
    return value == null ? "null" : value.getClass().getSimpleName();
  }

  private boolean isFlat() {
    return rank == 1 || rank == GRAFT_ANY_RANK;
  }

  private boolean isStatic() {
    return Arrays.stream(staticShape).allMatch(size -> size >= 0);
  }

  private void requireElements(Storage storage) {
    if (storage.element != carrier) {
      throw new IllegalArgumentException(
          "expected elements of " + carrier + ", not of " + storage.element);
    }
  }
}
