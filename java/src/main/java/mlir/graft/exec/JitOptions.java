// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import mlir.graft.MlirException;
import mlir.graft.Pipeline;
import mlir.graft.internal.*;

/** How a {@link Jit} is compiled. They are immutable, need no closing, and serve many modules. */
public final class JitOptions {
  /** Collects the options. */
  public static final class Builder {
    private final List<LongConsumer> steps = new ArrayList<>();
    private final List<HostFunction> hostFunctions = new ArrayList<>();

    private Builder() {}

    /**
     * Sets how much LLVM optimises. It is 2 unless set.
     *
     * @param level from 0 to 3
     * @return this builder
     */
    public Builder level(int level) {
      return add(options -> graftJitOptionsSetLevel(options, level));
    }

    /**
     * Sets the passes to run in place of {@link Pipeline.Builder#addLoweringToLlvm}.
     *
     * @param lowering must leave only ops that translate to LLVM IR
     * @return this builder
     */
    public Builder lowering(Pipeline lowering) {
      requireNonNull(lowering);
      return add(
          options -> {
            try (Owned passes = ACCESS.nativePipeline(lowering)) {
              graftJitOptionsSetLowering(options, passes.raw());
            }
          });
    }

    /**
     * Adds a shared library that has functions which the module declares. Those of the process,
     * such as {@code malloc}, and of MLIR's {@code mlir_c_runner_utils} need none.
     *
     * @param file the library, on the default file system
     * @return this builder
     * @throws UnsupportedOperationException if the path is of another file system
     */
    public Builder library(Path file) {
      String path = file.toFile().getPath();
      return add(options -> graftJitOptionsAddLibrary(options, path));
    }

    /**
     * Gives a body to the function {@code name}, if the module declares it. It may take scalars and
     * memrefs, and return scalars.
     *
     * @param name its name in the module, without {@code @}
     * @param function runs for each call
     * @return this builder
     */
    public Builder hostFunction(String name, HostFunction function) {
      requireNonNull(name);
      hostFunctions.add(requireNonNull(function));
      return add(
          HostCalls.model(name, function)
              .addedBy((options, model) -> graftJitOptionsAddHostFunction(options, name, model)));
    }

    /**
     * Gives the function {@code name} a body that implements a functional interface, such as {@code
     * LongUnaryOperator}, on primitives and {@link MemRef}s. It is run as a {@link HostFunction}.
     * If its types are not those of the declaration, a call throws {@code CALLBACK_FAILED}.
     *
     * @param <T> the functional interface
     * @param name its name in the module, without {@code @}
     * @param type the class of the interface
     * @param function runs for each call
     * @return this builder
     * @throws IllegalArgumentException unless {@code type} has one abstract method, which this
     *     module may call
     */
    public <T> Builder hostFunction(String name, Class<T> type, T function) {
      return hostFunction(name, HostCalls.of(name, type, requireNonNull(function)));
    }

    /**
     * {@return the options so far} A mistake in them is an {@link MlirException} of {@link
     * Jit#compile}.
     */
    public JitOptions build() {
      return new JitOptions(this);
    }

    private Builder add(LongConsumer step) {
      steps.add(step);
      return this;
    }
  }

  private final List<LongConsumer> steps;
  final List<HostFunction> hostFunctions;

  private JitOptions(Builder builder) {
    steps = List.copyOf(builder.steps);
    hostFunctions = List.copyOf(builder.hostFunctions);
  }

  /** {@return a builder that starts with the stock lowering, at level 2} */
  public static Builder builder() {
    return new Builder();
  }

  Owned toNative() {
    return new Owned(graftJitOptionsCreate(), Native::graftJitOptionsDestroy)
        .filledBy(options -> steps.forEach(step -> step.accept(options)));
  }
}
