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

    /** How much LLVM optimises, from 0 to 3. It is 2 unless set. */
    public Builder level(int level) {
      return add(options -> graftJitOptionsSetLevel(options, level));
    }

    /** The passes to run in place of {@link Pipeline.Builder#addLoweringToLlvm}. */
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
     */
    public Builder library(Path file) {
      String path = file.toFile().getPath();
      return add(options -> graftJitOptionsAddLibrary(options, path));
    }

    /**
     * Gives a body to the function {@code name}, if the module declares it. It may take scalars and
     * memrefs, and return scalars.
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
     * @throws IllegalArgumentException unless {@code type} has one abstract method, which this
     *     module may call
     */
    public <T> Builder hostFunction(String name, Class<T> type, T function) {
      return hostFunction(name, HostCalls.of(name, type, requireNonNull(function)));
    }

    /** The options so far. A mistake in them is an {@link MlirException} of {@link Jit#compile}. */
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

  /** Starts with the stock lowering, at level 2. */
  public static Builder builder() {
    return new Builder();
  }

  Owned toNative() {
    return new Owned(graftJitOptionsCreate(), Native::graftJitOptionsDestroy)
        .filledBy(options -> steps.forEach(step -> step.accept(options)));
  }
}
