// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Map;
import java.util.function.ToLongBiFunction;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/** Sends an op's text or bytecode to a stream, through Streams.h. */
final class Streams {
  /** Takes the chunks in order. */
  private interface Target {
    void take(byte[] chunk) throws IOException;
  }

  /** What Streams.cpp writes to. It calls only {@link #write(byte[])}. */
  private static final class Chunks extends OutputStream {
    private final Target target;

    Chunks(Target target) {
      this.target = target;
    }

    @Override
    public void write(byte[] chunk) throws IOException {
      target.take(chunk);
    }

    @Override
    public void write(byte[] bytes, int start, int length) throws IOException {
      write(Arrays.copyOfRange(bytes, start, start + length));
    }

    @Override
    public void write(int single) throws IOException {
      write(new byte[] {(byte) single});
    }
  }

  private Streams() {}

  static void print(Operation op, Appendable out, PrintOptions options) throws IOException {
    requireNonNull(out);
    writeText(op, new Chunks(chunk -> out.append(Strings.decode(chunk))), options);
  }

  static void writeText(Operation op, OutputStream out, PrintOptions options) throws IOException {
    try (Owned flags = op.printingFlags(options)) {
      send(
          op,
          out,
          (stream, thrown) -> {
            streamText(op.raw, flags.raw(), stream, thrown);
            return 0;
          });
    }
  }

  static void writeBytecode(Operation op, OutputStream out, Map<String, Long> versions)
      throws IOException {
    Map<String, Long> copy = Map.copyOf(versions);
    String[] dialects = copy.keySet().stream().sorted().toArray(String[]::new);
    long[] numbers = Arrays.stream(dialects).mapToLong(copy::get).toArray();
    op.verify();
    send(
        op,
        out,
        (stream, thrown) ->
            streamBytecode(op.raw, dialects.length, dialects, numbers, stream, thrown));
  }

  /** What the stream threw comes first, as all that went wrong later was for nobody to read. */
  private static void send(
      Operation op, OutputStream out, ToLongBiFunction<OutputStream, Object[]> function)
      throws IOException {
    requireNonNull(out);
    Throwable[] thrown = new Throwable[1];
    try {
      op.call(unused -> function.applyAsLong(out, thrown));
    } catch (RuntimeException | Error later) {
      if (thrown[0] == null) {
        throw later;
      }
      if (!thrown[0].equals(later)) {
        thrown[0].addSuppressed(later);
      }
    }
    rethrow(thrown[0]);
  }

  private static void rethrow(@Nullable Throwable thrown) throws IOException {
    if (thrown instanceof IOException failure) {
      throw failure;
    }
    if (thrown instanceof RuntimeException || thrown instanceof Error) {
      Errors.throwIfPresent(thrown);
    }
    if (thrown != null) {
      // Other languages of the JVM throw checked exceptions without declaring them.
      throw new IOException(thrown);
    }
  }
}
