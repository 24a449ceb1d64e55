// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static java.lang.invoke.MethodType.methodType;
import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import mlir.graft.MlirException;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/**
 * A function of a {@link Jit}, for any number of threads. It keeps the code from the collector, and
 * throws {@link IllegalStateException} once the {@code Jit} is closed.
 *
 * <p>{@code i1} is a {@code boolean}, {@code i8} to {@code i64} are {@code byte} to {@code long},
 * {@code index} and a pointer are {@code long}s, {@code f32} is a {@code float} and {@code f64} a
 * {@code double}. {@code f16} and {@code bf16} are the bits in a {@code short}.
 *
 * <p>A memref is a {@link MemRef}. If it has rank 1, no rank or a static shape, an array or a
 * buffer serves too, and a direct {@code ByteBuffer} holds elements of any type. An array is pinned
 * for the call, which holds up the collector. If the module has a host function or the function
 * returns a memref, the code works on a copy instead, and what it changes is written back. A direct
 * buffer is never copied, so the memory segment of one must stay open until the call returns.
 */
public final class JitFunction {
  /** How many scalars {@code callScalars} in Execution.h has room for. */
  private static final int WORDS = 8;

  private static final MethodHandle CALL_WORDS =
      find("callWords", methodType(long.class, Collections.nCopies(WORDS, long.class)));
  private static final MethodHandle CALL_MANY_WORDS =
      find("callManyWords", methodType(long.class, long[].class));
  private static final MethodHandle CALL = find("call", methodType(Object.class, Object[].class));

  private final Code code;
  private final String name;
  private final long raw;
  private final String signature;
  private final List<Slot> arguments;
  private final List<Slot> results;
  private final int numArguments;
  private final int numResults;

  /** Whether the arguments are words, and the result is at most one. */
  private final boolean isScalar;

  /** No Java may run while an array is pinned, and a returned memref may be a view of one. */
  private final boolean pins;

  /** The caller has entered the code. */
  JitFunction(Code code, String name, long raw) {
    this.code = code;
    this.name = name;
    this.raw = raw;
    signature = graftJitFunctionGetSignature(raw);
    arguments = Lists.of(graftJitFunctionGetNumArguments(raw), i -> Slot.ofArgument(raw, i));
    results = Lists.of(graftJitFunctionGetNumResults(raw), i -> Slot.ofResult(raw, i));
    numArguments = arguments.size();
    numResults = results.size();
    boolean returnsScalars = results.stream().allMatch(Slot::isScalar);
    isScalar = returnsScalars && numResults <= 1 && arguments.stream().allMatch(Slot::isScalar);
    pins = returnsScalars && !graftJitFunctionMayCallHost(raw);
  }

  /** {@return the function's name in the module} */
  public String name() {
    return name;
  }

  /** {@return the function's type, as in {@code (memref<?xf32>, i32) -> f32}} */
  public String signature() {
    return signature;
  }

  /**
   * Checks the arguments, and calls the function. An integer or a {@code float} may stand for a
   * wider one. What a host function throws comes back itself.
   *
   * @param values for each argument, the box of a scalar, or a {@link MemRef}, an array or a buffer
   * @return null for no result, the box of a scalar, a {@link MemRef} with a copy of a memref's
   *     elements, or a {@code List} of several such
   * @throws MlirException {@code INVALID_ARGUMENT} if the arguments do not fit the signature, or if
   *     a buffer is read-only or not in the native byte order; {@code TRAP} if an assertion fails;
   *     {@code CALLBACK_FAILED} if a host function does not fit its declaration; {@code
   *     UNSUPPORTED} if a memref is too large for a Java array or buffer
   * @throws IllegalStateException if the {@link Jit} is closed, or if the memory of a buffer or a
   *     {@code MemRef} has been freed
   */
  @SuppressWarnings("exports")
  public @Nullable Object call(Object... values) {
    if (values.length != numArguments) {
      throw misfit("expected " + numArguments + " arguments, not " + values.length);
    }
    if (isScalar) {
      long word = callScalars(toWords(values));
      return numResults == 0 ? null : results.get(0).carrier.fromWord(word);
    }
    Arguments laidOut = toArguments(values);
    int stripe = code.enter();
    try {
      List<Object> returned = laidOut.call(raw, pins);
      return numResults == 0 ? null : numResults == 1 ? returned.get(0) : returned;
    } finally {
      code.leave(stripe);
    }
  }

  /**
   * Implements a functional interface by this function. Its method is checked once, as by {@link
   * #handle}, and a call on primitives alone then allocates nothing.
   *
   * @param <T> the functional interface
   * @param type its class
   * @return an instance whose method calls this function, and fails as {@link #call} does
   * @throws MlirException {@code INVALID_ARGUMENT} if the method does not fit the signature
   * @throws IllegalArgumentException if {@code type} is no functional interface, or if it is of
   *     another class loader or hidden in another module; see {@link #bind(Class,
   *     MethodHandles.Lookup)}
   */
  public <T> T bind(Class<T> type) {
    return Bindings.bind(type, () -> Bindings.lookupFor(type), this::handle);
  }

  /**
   * Implements a functional interface that only its own module or class loader can reach.
   *
   * @param <T> the functional interface
   * @param type its class
   * @param lookup {@code MethodHandles.lookup()}, from a class that could implement {@code type}
   * @return an instance whose method calls this function, and fails as {@link #call} does
   * @throws MlirException {@code INVALID_ARGUMENT} if the method does not fit the signature
   * @throws IllegalArgumentException if {@code type} is no functional interface, or is out of the
   *     reach of {@code lookup}
   */
  public <T> T bind(Class<T> type, MethodHandles.Lookup lookup) {
    requireNonNull(lookup);
    return Bindings.bind(type, () -> lookup, this::handle);
  }

  /**
   * {@return this function as a method handle, which fails as {@link #call} does}
   *
   * @param type has exactly the primitive of each scalar, and the class of a {@link MemRef}, an
   *     array or a buffer for each memref; it returns {@code void}, a primitive, a {@code MemRef},
   *     or a {@code List} of several results
   * @throws MlirException {@code INVALID_ARGUMENT} if the type does not fit the signature
   */
  public MethodHandle handle(MethodType type) {
    Class<?> returned =
        numResults == 0 ? void.class : numResults == 1 ? results.get(0).type() : List.class;
    if (type.returnType() != returned
        || type.parameterCount() != numArguments
        || !IntStream.range(0, numArguments)
            .allMatch(i -> arguments.get(i).accepts(type.parameterType(i)))) {
      MethodType fitting =
          methodType(returned, arguments.stream().<Class<?>>map(Slot::type).toList());
      throw misfit("expected a method such as " + fitting + ", not " + type);
    }
    MethodHandle handle =
        isScalar ? scalarHandle() : CALL.bindTo(this).asCollector(Object[].class, numArguments);
    return handle.asType(type);
  }

  /** The function's name and type, as in {@code @sum : (memref<?xf32>) -> f32}. */
  @Override
  public String toString() {
    return "@" + name + " : " + signature;
  }

  private MethodHandle scalarHandle() {
    MethodHandle onWords =
        numArguments > WORDS
            ? CALL_MANY_WORDS.bindTo(this).asCollector(long[].class, numArguments)
            : MethodHandles.insertArguments(
                CALL_WORDS.bindTo(this),
                numArguments,
                Collections.nCopies(WORDS - numArguments, 0L).toArray());
    MethodHandle handle =
        MethodHandles.filterArguments(
            onWords,
            0,
            arguments.stream().map(slot -> slot.carrier.encoder()).toArray(MethodHandle[]::new));
    return numResults == 0
        ? handle
        : MethodHandles.filterReturnValue(handle, results.get(0).carrier.decoder());
  }

  private long[] toWords(Object[] values) {
    long[] words = new long[Math.max(numArguments, WORDS)];
    for (int i = 0; i < numArguments; i++) {
      try {
        words[i] = arguments.get(i).toWord(values[i]);
      } catch (IllegalArgumentException e) {
        throw misfit(i, e);
      }
    }
    return words;
  }

  private Arguments toArguments(Object[] values) {
    Arguments laidOut = new Arguments();
    for (int i = 0; i < numArguments; i++) {
      try {
        laidOut.add(arguments.get(i), values[i]);
      } catch (IllegalArgumentException e) {
        throw misfit(i, e);
      }
    }
    return laidOut;
  }

  private long callScalars(long[] w) {
    return w.length > WORDS
        ? callManyWords(w)
        : callWords(w[0], w[1], w[2], w[3], w[4], w[5], w[6], w[7]);
  }

  private long callWords(long a, long b, long c, long d, long e, long f, long g, long h) {
    int stripe = code.enter();
    try {
      return Native.callScalars(raw, numArguments, numResults, a, b, c, d, e, f, g, h);
    } finally {
      code.leave(stripe);
    }
  }

  private long callManyWords(long[] words) {
    int stripe = code.enter();
    try {
      return callManyScalars(raw, words, numResults);
    } finally {
      code.leave(stripe);
    }
  }

  private MlirException misfit(int index, IllegalArgumentException why) {
    return misfit("argument " + index + ": " + why.getMessage());
  }

  private MlirException misfit(String why) {
    return Errors.of(MlirException.Code.INVALID_ARGUMENT, "cannot call " + this + ": " + why);
  }

  private static MethodHandle find(String method, MethodType type) {
    try {
      return MethodHandles.lookup().findVirtual(JitFunction.class, method, type).asFixedArity();
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("the jar of mlir-graft is incomplete", e);
    }
  }
}
