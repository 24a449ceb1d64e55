// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import java.math.BigInteger;
import java.util.Optional;
import java.util.function.ToLongFunction;

/** Numbers of any width as C passes them: two's complement, the least significant byte first. */
public final class WideInts {
  /** Enough for an unsigned number of 128 bits, so that most take one call. */
  private static final int USUAL_SIZE = 17;

  private WideInts() {}

  public static byte[] encode(BigInteger number) {
    byte[] bytes = number.toByteArray();
    return reversed(bytes, bytes.length);
  }

  /**
   * Runs a C function that returns the size of a number, or 0 for none, and writes it if it fits.
   * The result has the most significant byte first.
   */
  public static Optional<byte[]> read(ToLongFunction<byte[]> function) {
    byte[] bytes = new byte[USUAL_SIZE];
    int size = (int) function.applyAsLong(bytes);
    if (size > bytes.length) {
      bytes = new byte[size];
      size = (int) function.applyAsLong(bytes);
    }
    return size == 0 ? Optional.empty() : Optional.of(reversed(bytes, size));
  }

  private static byte[] reversed(byte[] bytes, int size) {
    byte[] reversed = new byte[size];
    for (int i = 0; i < size; i++) {
      reversed[i] = bytes[size - 1 - i];
    }
    return reversed;
  }
}
