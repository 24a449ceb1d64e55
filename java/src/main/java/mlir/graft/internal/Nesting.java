// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import static mlir.graft.internal.Native.*;

import java.util.Arrays;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.LongSupplier;
import mlir.graft.MlirException;

/**
 * Keeps deeply nested IR from overflowing the native stack, which would end the JVM. MLIR recurses
 * once or more for each level, and a Java thread has room for about 300.
 */
public final class Nesting {
  /** MLIR's own threads have room for several times this. */
  public static final int LIMIT = 1024;

  /** Up to here the caller's stack is enough, also with Java callbacks at each level. */
  public static final int SHALLOW = 32;

  /** It is only reserved, and bytecode is read before its depth is known. */
  private static final long STACK_BYTES = 512L << 20;

  private static final byte[] BYTECODE_MAGIC = {'M', 'L', (byte) 0xEF, 'R'};

  private Nesting() {}

  public static void check(long depth) {
    if (depth > LIMIT) {
      throw Errors.of(
          MlirException.Code.INVALID_ARGUMENT,
          "the IR is nested more than " + LIMIT + " levels deep");
    }
  }

  public static boolean isBytecode(byte[] source) {
    return source.length >= BYTECODE_MAGIC.length
        && Arrays.equals(
            source, 0, BYTECODE_MAGIC.length, BYTECODE_MAGIC, 0, BYTECODE_MAGIC.length);
  }

  /** The depth of the brackets in text. It stops counting beyond the limit. */
  public static int ofText(byte[] text) {
    byte[] open = new byte[LIMIT + 1];
    int depth = 0;
    int deepest = 0;
    for (int i = 0; i < text.length && depth <= LIMIT; i++) {
      switch (text[i]) {
        case '"' -> i = endOfString(text, i);
        case '/' -> i = at(text, i + 1) == '/' ? endOfLine(text, i) : i;
        // Neither of "->" and the "(" around the regions of a generic op changes the level.
        case '-' -> i += at(text, i + 1) == '>' ? 1 : 0;
        case '(', '[', '{', '<' -> {
          if (text[i] != '(' || at(text, i + 1) != '{') {
            open[depth++] = text[i];
            deepest = Math.max(deepest, depth);
          }
        }
        case ')' -> depth = close(open, depth, '(');
        case ']' -> depth = close(open, depth, '[');
        case '}' -> depth = close(open, depth, '{');
        case '>' -> depth -= depth > 0 && open[depth - 1] == '<' ? 1 : 0;
        default -> {}
      }
    }
    return deepest;
  }

  /** The number of ops around {@code op}. */
  public static int around(long op) {
    int depth = 0;
    for (long parent = mlirOperationGetParentOperation(op);
        parent != 0;
        parent = mlirOperationGetParentOperation(parent)) {
      depth++;
    }
    return depth;
  }

  /** Runs native work on a thread with room to spare, and waits for it. */
  public static long withLargeStack(LongSupplier work) {
    try {
      // The work cannot be stopped, so this waits through interrupts.
      return CompletableFuture.supplyAsync(
              work::getAsLong, task -> new Thread(null, task, "mlir-deep", STACK_BYTES).start())
          .join();
    } catch (CompletionException e) {
      Errors.throwIfPresent(e.getCause());
      throw e;
    }
  }

  /** A "<" may have been a comparison, which nothing closes. */
  private static int close(byte[] open, int depth, char bracket) {
    int level = depth;
    while (level > 0 && open[level - 1] == '<') {
      level--;
    }
    return level > 0 && open[level - 1] == bracket ? level - 1 : depth;
  }

  private static int endOfString(byte[] text, int start) {
    int i = start + 1;
    while (i < text.length && text[i] != '"') {
      i += text[i] == '\\' ? 2 : 1;
    }
    return i;
  }

  private static int endOfLine(byte[] text, int start) {
    int i = start;
    while (i < text.length && text[i] != '\n' && text[i] != '\r') {
      i++;
    }
    return i;
  }

  private static byte at(byte[] text, int i) {
    return i < text.length ? text[i] : 0;
  }
}
