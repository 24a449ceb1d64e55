// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Strings as UTF-8, for the generated layer. */
public final class Strings {
  private static final int MAX_INTERNED = 1 << 14;
  private static final int MAX_INTERNED_LENGTH = 256;
  private static final Map<String, Long> INTERNED = new ConcurrentHashMap<>();

  private Strings() {}

  public static byte[] encode(String text) {
    return text.getBytes(UTF_8);
  }

  static byte[][] encode(String[] texts) {
    byte[][] encoded = new byte[texts.length][];
    for (int i = 0; i < texts.length; i++) {
      encoded[i] = encode(texts[i]);
    }
    return encoded;
  }

  public static String decode(byte[] bytes) {
    return new String(bytes, UTF_8);
  }

  /** The address of a native copy of the name of an op's part, for the very next native call. */
  static long intern(String name) {
    Long address = INTERNED.get(name);
    if (address != null) {
      return address;
    }
    // A copy is kept as long as the class loader, and names may come from the input.
    return INTERNED.size() < MAX_INTERNED && name.length() <= MAX_INTERNED_LENGTH
        ? INTERNED.computeIfAbsent(name, Native::internString)
        : Native.lendString(name);
  }
}
