// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static mlir.graft.internal.Native.*;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import mlir.graft.MlirException;
import mlir.graft.internal.*;

/** Reads a {@code GraftNativeValues}: each scalar as its box, and each buffer as a MemRef. */
final class NativeValues {
  /** What some JVMs allow at most. */
  private static final int MAX_LENGTH = Integer.MAX_VALUE - 8;

  private interface BufferReader {
    MemRef read(long index, int kind, long[] shape, long[] strides);
  }

  private NativeValues() {}

  /** The buffers are copies, which outlast the list. */
  static List<Object> copy(long list) {
    return read(list, (index, kind, shape, strides) -> copyBuffer(list, index, kind, shape));
  }

  /** The buffers are views, which end with the scope. */
  static List<Object> borrow(long list, Scope scope) {
    return read(
        list,
        (index, kind, shape, strides) -> {
          long[] address = new long[1];
          Errors.check(graftNativeValuesGetData(list, index, kind, address));
          return view(address[0], Primitive.carrying(kind), shape, strides, scope);
        });
  }

  private static List<Object> read(long list, BufferReader buffers) {
    long[] first = new long[1];
    long[] second = new long[1];
    return Lists.of(
        graftNativeValuesGetSize(list),
        index -> {
          Errors.check(graftNativeValuesDescribe(list, index, first, second));
          int kind = (int) first[0];
          int rank = (int) second[0];
          if (rank == GRAFT_SCALAR_RANK) {
            Errors.check(graftNativeValuesGetScalar(list, index, kind, first));
            return Primitive.carrying(kind).fromWord(first[0]);
          }
          long[] shape = new long[rank];
          long[] strides = new long[rank];
          for (int i = 0; i < rank; i++) {
            Errors.check(graftNativeValuesGetDimension(list, index, i, first, second));
            shape[i] = first[0];
            strides[i] = second[0];
          }
          return buffers.read(index, kind, shape, strides);
        });
  }

  private static MemRef copyBuffer(long list, long index, int kind, long[] shape) {
    Primitive element = Primitive.carrying(kind);
    int count = fitting(MemRef.count(shape));
    boolean isBoolean = element == Primitive.BOOLEAN;
    Object array = Array.newInstance(isBoolean ? byte.class : element.type, count);
    Errors.check(Native.copyBuffer(list, index, array, (long) count * element.size));
    return MemRef.shaped(Storage.of(isBoolean ? toBooleans((byte[]) array) : array), shape);
  }

  /** Memory that was never written may hold any byte, and a {@code boolean} only 0 or 1. */
  private static boolean[] toBooleans(byte[] bytes) {
    boolean[] booleans = new boolean[bytes.length];
    for (int i = 0; i < bytes.length; i++) {
      booleans[i] = bytes[i] != 0;
    }
    return booleans;
  }

  private static MemRef view(
      long address, Primitive element, long[] shape, long[] strides, Scope scope) {
    if (MemRef.count(shape) == 0) {
      return new MemRef(Storage.of(Array.newInstance(element.type, 0)), 0, shape, strides, scope);
    }
    // Compiled code may have negative strides.
    long before = 0;
    long after = 0;
    for (int i = 0; i < shape.length; i++) {
      long reach = Math.multiplyExact(shape[i] - 1, strides[i]);
      before += fitting(Math.max(-reach, 0));
      after += fitting(Math.max(reach, 0));
    }
    int size = fitting((before + 1 + after) * element.size);
    ByteBuffer bytes = (ByteBuffer) wrapMemory(address - before * element.size, size);
    Storage storage = Storage.ofBytes(bytes.order(ByteOrder.nativeOrder()), element);
    return new MemRef(storage, (int) before, shape, strides, scope);
  }

  private static int fitting(long length) {
    if (length > MAX_LENGTH) {
      throw Errors.of(
          MlirException.Code.UNSUPPORTED, "the memref is too large for a Java array or buffer");
    }
    return (int) length;
  }
}
