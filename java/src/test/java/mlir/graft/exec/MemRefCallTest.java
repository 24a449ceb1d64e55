// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static mlir.graft.Fixtures.assertContains;
import static mlir.graft.Fixtures.assertFails;
import static mlir.graft.Fixtures.executeJava;
import static mlir.graft.exec.Compiled.assertMisfit;
import static mlir.graft.exec.Compiled.compile;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.lang.invoke.MethodType;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnJre;
import org.junit.jupiter.api.condition.JRE;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class MemRefCallTest {
  private interface Scale {
    void of(IntBuffer values, int factor);
  }

  private interface Copy {
    MemRef of(MemRef values);
  }

  private static final String SOURCE =
      """
      func.func @scale(%m: memref<?xi32>, %k: i32) {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %n = memref.dim %m, %c0 : memref<?xi32>
        scf.for %i = %c0 to %n step %c1 {
          %x = memref.load %m[%i] : memref<?xi32>
          %y = arith.muli %x, %k : i32
          memref.store %y, %m[%i] : memref<?xi32>
        }
        return
      }
      !any = memref<?x?x?xi32, strided<[?, ?, ?], offset: ?>>
      func.func @dense(%m: !any) -> memref<?x?x?xi32> {
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c2 = arith.constant 2 : index
        %a = memref.dim %m, %c0 : !any
        %b = memref.dim %m, %c1 : !any
        %c = memref.dim %m, %c2 : !any
        %out = memref.alloc(%a, %b, %c) : memref<?x?x?xi32>
        linalg.copy ins(%m : !any) outs(%out : memref<?x?x?xi32>)
        return %out : memref<?x?x?xi32>
      }
      func.func @column(%m: memref<2x3xf64>) -> memref<2xf64, strided<[3], offset: 1>> {
        %v = memref.subview %m[0, 1] [2, 1] [1, 1]
            : memref<2x3xf64> to memref<2xf64, strided<[3], offset: 1>>
        return %v : memref<2xf64, strided<[3], offset: 1>>
      }
      func.func @aliased(%a: memref<i32>, %b: memref<i32>) -> i32 {
        %seven = arith.constant 7 : i32
        memref.store %seven, %a[] : memref<i32>
        %x = memref.load %b[] : memref<i32>
        return %x : i32
      }
      func.func @rank(%m: memref<*xf32>) -> index {
        %rank = memref.rank %m : memref<*xf32>
        return %rank : index
      }
      func.func @flags(%m: memref<?xi1>) -> memref<?xi1> { return %m : memref<?xi1> }
      """;

  private static final String CALLS_HOST =
      """
      func.func private @host()
      func.func @callHost() {
        call @host() : () -> ()
        return
      }
      """;

  /** The first pins arrays, and the second copies them. */
  private static List<Jit> jits;

  @BeforeAll
  static void compileBoth() {
    jits =
        List.of(
            compile(SOURCE, JitOptions.builder().level(1)),
            compile(
                SOURCE + CALLS_HOST,
                JitOptions.builder().level(0).hostFunction("host", arguments -> null)));
  }

  @AfterAll
  static void close() {
    jits.forEach(Jit::close);
  }

  private static JitFunction function(String name) {
    return jits.get(0).function(name);
  }

  private static ByteBuffer direct(int... values) {
    ByteBuffer bytes = ByteBuffer.allocateDirect(4 * values.length).order(ByteOrder.nativeOrder());
    bytes.asIntBuffer().put(values);
    return bytes;
  }

  @Test
  void codeWritesToArraysAndBuffers() {
    for (Jit jit : jits) {
      JitFunction scale = jit.function("scale");
      int[] array = {1, 2, 3, 4};
      scale.call(array, 2);
      scale.call(MemRef.of(array, 1), 5);
      scale.bind(Scale.class).of(IntBuffer.wrap(array, 1, 2), -1);
      assertArrayEquals(new int[] {10, -4, -6, 8}, array);

      ByteBuffer bytes = direct(1, 2, 3, 4);
      scale.call(bytes.asIntBuffer().position(3), 2);
      scale.call(bytes.position(4).limit(12), -1);
      assertArrayEquals(
          new int[] {1, -2, -3, 8}, MemRef.of(bytes.clear().asIntBuffer()).toIntArray());

      assertNull(scale.call(new int[0], 2));
      assertNull(scale.call(direct(), 2));
    }
  }

  @Test
  void argumentsThatShareAnArrayAlias() {
    for (Jit jit : jits) {
      int[] array = {0, 1, 2};
      JitFunction aliased = jit.function("aliased");
      assertEquals(7, aliased.call(IntBuffer.wrap(array, 1, 1), IntBuffer.wrap(array, 1, 1)));
      assertEquals(0, aliased.call(IntBuffer.wrap(array, 2, 1), IntBuffer.wrap(array, 0, 1)));
      assertArrayEquals(new int[] {0, 7, 7}, array);
    }
  }

  @Test
  void randomViewsReadAsInJava() {
    Random random = new Random(1);
    int[] data = random.ints(100).toArray();
    Copy dense = function("dense").bind(Copy.class);
    for (int round = 0; round < 200; round++) {
      long[] shape = random.longs(3, 0, 4).toArray();
      long[] strides = random.longs(3, 0, 15).toArray();
      int offset = random.nextInt(10);
      IntStream.Builder elements = IntStream.builder();
      for (int i = 0; i < shape[0]; i++) {
        for (int j = 0; j < shape[1]; j++) {
          for (int k = 0; k < shape[2]; k++) {
            elements.add(data[(int) (offset + i * strides[0] + j * strides[1] + k * strides[2])]);
          }
        }
      }
      int[] expected = elements.build().toArray();
      MemRef whole = random.nextBoolean() ? MemRef.of(data) : MemRef.of(direct(data).asIntBuffer());
      MemRef view = whole.strided(offset, shape, strides);
      MemRef copy = dense.of(view);
      assertArrayEquals(shape, copy.shape());
      assertArrayEquals(expected, copy.toIntArray());
      assertArrayEquals(expected, view.toIntArray());
    }
  }

  @Test
  void aReturnedViewOfAnArgumentIsACopy() {
    double[] matrix = {1, 2, 3, 4, 5, 6};
    MemRef column = (MemRef) function("column").call(matrix);
    Arrays.fill(matrix, 0);
    assertArrayEquals(new double[] {2, 5}, column.toDoubleArray());
    assertEquals(5, column.getDouble(1));

    ByteBuffer bytes = ByteBuffer.allocateDirect(2).put(1, (byte) 2);
    assertArrayEquals(
        new boolean[] {false, true}, ((MemRef) function("flags").call(bytes)).toBooleanArray());
  }

  @Test
  void aMemRefWithoutARankTakesAny() {
    JitFunction rank = function("rank");
    assertEquals(1L, rank.call(new float[4]));
    assertEquals(5L, rank.call(MemRef.of(new float[4], 1, 2, 1, 2, 1)));
    assertEquals(0L, rank.call(MemRef.of(new float[4]).strided(3, new long[0], new long[0])));
  }

  @Test
  void argumentsAreCheckedAgainstTheSignature() {
    JitFunction scale = function("scale");
    assertMisfit("elements of int, not of long", () -> scale.call(new long[1], 1));
    assertMisfit("not of float", () -> scale.call(MemRef.of(new float[1]), 1));
    assertMisfit("not Integer", () -> scale.call(1, 1));
    assertMisfit("not null", () -> scale.call(null, 1));
    assertMisfit("", () -> scale.call(MemRef.of(new int[4], 2, 2), 1));
    assertMisfit(
        "", () -> scale.call(MemRef.of(new int[4]).strided(0, new long[] {2}, new long[] {2}), 1));
    assertMisfit("6 elements, not 5", () -> function("column").call(new double[5]));
    assertMisfit("", () -> function("column").call(MemRef.of(new double[6], 3, 2)));
    assertMisfit("MemRef.of", () -> function("dense").call(new int[1]));
    assertMisfit("(MemRef)MemRef", () -> function("dense").bind(Scale.class));
    assertMisfit(
        "not (long[],int)",
        () -> scale.handle(MethodType.methodType(void.class, long[].class, int.class)));
  }

  @Test
  void aBufferMustSuitNativeCode() {
    JitFunction scale = function("scale");
    ByteOrder foreign =
        ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN
            ? ByteOrder.LITTLE_ENDIAN
            : ByteOrder.BIG_ENDIAN;
    assertMisfit("read-only", () -> scale.call(direct(1).asReadOnlyBuffer(), 1));
    assertMisfit("read-only", () -> scale.call(IntBuffer.allocate(1).asReadOnlyBuffer(), 1));
    assertMisfit("nativeOrder", () -> scale.call(direct(1).order(foreign), 1));
    assertMisfit("nativeOrder", () -> scale.call(direct(1).order(foreign).asIntBuffer(), 1));
    assertMisfit("whole number", () -> scale.call(direct(1, 2).limit(7), 1));
    assertMisfit("align", () -> scale.call(direct(1, 2).position(1).limit(5), 1));
    assertMisfit(
        "not direct", () -> scale.call(ByteBuffer.allocate(4).order(ByteOrder.nativeOrder()), 1));
  }

  /** Only Java 17 has memory segments under these names, and only with a flag. */
  @Test
  @EnabledOnJre(JRE.JAVA_17)
  void aBufferThatHasBeenFreedIsRefused(@TempDir Path folder) throws Exception {
    String program =
        """
        import jdk.incubator.foreign.*;
        import mlir.graft.Context;
        import mlir.graft.exec.*;

        class Freed {
          public static void main(String[] arguments) {
            JitFunction scale =
                Jit.compile(Context.with().parseModule(arguments[0])).function("scale");
            ResourceScope scope = ResourceScope.newConfinedScope();
            var bytes = MemorySegment.allocateNative(16, scope).asByteBuffer();
            MemRef values = MemRef.of(bytes.order(java.nio.ByteOrder.nativeOrder()).asIntBuffer());
            System.out.println("open: " + scale.call(values, 2));
            scope.close();
            scale.call(values, 2);
          }
        }
        """;
    Path source = Files.writeString(folder.resolve("Freed.java"), program);
    String output =
        executeJava(folder, "--add-modules=jdk.incubator.foreign", source.toString(), SOURCE)
            .output();
    assertContains("open: null", output);
    assertContains("IllegalStateException: Already closed", output);
  }

  @Test
  void aViewStaysWithinItsElements() {
    MemRef whole = MemRef.of(new int[6], 2, 3);
    List<Executable> mistakes =
        List.of(
            () -> MemRef.of(new int[6], 7),
            () -> MemRef.of(new int[6], -1),
            () -> MemRef.of(new int[6], 1L << 32, 1L << 32),
            () -> whole.strided(6, new long[0], new long[0]),
            () -> whole.strided(-1, new long[] {1}, new long[] {1}),
            () -> whole.strided(5, new long[] {2}, new long[] {-1}),
            () -> whole.strided(0, new long[] {5}, new long[] {1L << 62}),
            () -> whole.strided(0, new long[] {1}, new long[0]));
    mistakes.forEach(mistake -> assertFails(IllegalArgumentException.class, "no view", mistake));
    assertThrows(IndexOutOfBoundsException.class, () -> whole.getLong(0, 3));
    assertThrows(IndexOutOfBoundsException.class, () -> whole.setLong(1, 0));
    assertFails(IllegalStateException.class, "int[2, 3]", () -> whole.getDouble(0, 0));
    assertFails(IllegalStateException.class, "not longs", whole::toLongArray);
  }
}
