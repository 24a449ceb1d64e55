// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static mlir.graft.internal.Native.*;

import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/** The arguments of one call, laid out as {@code callWithLoans} in Execution.h takes them. */
final class Arguments {
  /** The bytes of an array that the arguments lie in. Those that share an array share its loan. */
  private static final class Loan {
    final Object array;
    final int elementSize;
    long start = Long.MAX_VALUE;
    long end;

    Loan(Storage storage) {
      array = storage.memory;
      elementSize = storage.element.size;
    }
  }

  private final List<Loan> loans = new ArrayList<>();
  private final LongStream.Builder words = LongStream.builder();

  /** Only their addresses are among the words. */
  private final List<Storage> directBuffers = new ArrayList<>();

  /** Throws an {@link IllegalArgumentException} for a value that does not fit. */
  void add(Slot slot, @Nullable Object value) {
    if (slot.isScalar()) {
      words.add(slot.kind).add(GRAFT_SCALAR_RANK).add(slot.toWord(value));
      return;
    }
    MemRef memref = slot.toMemRef(value);
    Storage storage = memref.storage;
    long place = ((long) storage.start + memref.offset) * storage.element.size;
    words.add(slot.kind).add(memref.rank());
    if (storage.isDirect()) {
      directBuffers.add(storage);
      words.add(-1).add(storage.address() + place);
    } else {
      words.add(lend(storage)).add(place);
    }
    words.add(storage.length - memref.offset);
    LongStream.of(memref.shape).forEach(words);
    LongStream.of(memref.strides).forEach(words);
  }

  /** The caller keeps the function alive. This can be called once. */
  List<Object> call(long function, boolean pins) {
    LongStream.Builder all = LongStream.builder();
    loans.forEach(loan -> all.add(loan.start).add(loan.end).add(loan.elementSize));
    words.build().forEach(all);
    Object[] arrays = loans.stream().map(loan -> loan.array).toArray();
    try (Owned results = new Owned(graftNativeValuesCreate(), Native::graftNativeValuesDestroy)) {
      long copies = callWithLoans(function, arrays, all.build().toArray(), pins, results.raw());
      try {
        return NativeValues.copy(results.raw());
      } finally {
        endLoans(copies);
      }
    } finally {
      Reference.reachabilityFence(directBuffers);
    }
  }

  private int lend(Storage storage) {
    int index = 0;
    while (index < loans.size() && loans.get(index).array != storage.memory) {
      index++;
    }
    if (index == loans.size()) {
      loans.add(new Loan(storage));
    }
    Loan loan = loans.get(index);
    loan.start = Math.min(loan.start, (long) storage.start * loan.elementSize);
    loan.end = Math.max(loan.end, ((long) storage.start + storage.length) * loan.elementSize);
    return index;
  }
}
