// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package tensor;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import mlir.graft.Context;
import mlir.graft.DenseElements;
import mlir.graft.ShapedType;
import mlir.graft.Type;

/**
 * Takes a {@code float[]} to a new one, once, by {@code copy} or through a {@code dense} or a
 * {@code resource} attribute. It prints the nanoseconds, and the peak bytes above what the JVM held
 * with an empty context, both arrays included.
 *
 * <p>Usage: {@code bench-tensor-java WAY BYTES}
 */
public final class Tensor {
  private Tensor() {}

  public static void main(String[] arguments) throws IOException {
    String way = arguments[0];
    try (Context context = Context.with()) {
      // Loads and links the code.
      carry(context, way, filled(1000));
      long own = memory("VmRSS");
      float[] source = filled(Integer.parseInt(arguments[1]) / Float.BYTES);
      long start = System.nanoTime();
      float[] result = carry(context, way, source);
      long elapsed = System.nanoTime() - start;
      long peak = memory("VmHWM");
      if (!Arrays.equals(source, result)) {
        throw new IllegalStateException("the elements have changed");
      }
      System.out.println(elapsed + " " + (peak - own));
    }
  }

  private static float[] carry(Context context, String way, float[] source) {
    Type type = ShapedType.tensor(context.parseType("f32"), source.length);
    return switch (way) {
      case "copy" -> source.clone();
      case "dense" -> DenseElements.dense(type).from(source).asElements().toFloats();
      case "resource" -> DenseElements.resource(type, "data").from(source).asElements().toFloats();
      default -> throw new IllegalArgumentException("there is no way '" + way + "'");
    };
  }

  private static float[] filled(int length) {
    float[] elements = new float[length];
    for (int i = 0; i < length; i++) {
      elements[i] = (float) i;
    }
    return elements;
  }

  private static long memory(String field) throws IOException {
    String line =
        Files.readAllLines(Path.of("/proc/self/status")).stream()
            .filter(each -> each.startsWith(field))
            .findFirst()
            .orElseThrow();
    return 1024 * Long.parseLong(line.replaceAll("\\D", ""));
  }
}
