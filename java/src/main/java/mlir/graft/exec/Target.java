// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.exec;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import mlir.graft.MlirException;
import mlir.graft.Module;
import mlir.graft.Operation;
import mlir.graft.Pipeline;
import mlir.graft.internal.*;

/**
 * A machine to compile for. It is immutable, needs no closing, and belongs to no context.
 *
 * <p>A copy of the module is lowered, so the module and its views stay as they are. LLVM ends the
 * process if it cannot select an instruction, as for the intrinsic of another target.
 */
public final class Target {
  /** Collects the description of a target. */
  public static final class Builder {
    private String triple = "";
    private String cpu = "";
    private String features = "";
    private int level = 2;
    private Pipeline lowering = Pipeline.builder().addLoweringToLlvm().build();

    private Builder() {}

    /**
     * Sets the architecture and the system. They are this machine's unless set.
     *
     * @param triple as in "aarch64-linux-gnu", or empty for this machine's
     * @return this builder
     */
    public Builder triple(String triple) {
      this.triple = requireNonNull(triple);
      return this;
    }

    /**
     * Sets the CPU. It is the generic one unless set.
     *
     * @param cpu LLVM's name for it, "native" for this machine's with its features, or empty for
     *     the generic one
     * @return this builder
     */
    public Builder cpu(String cpu) {
      this.cpu = requireNonNull(cpu);
      return this;
    }

    /**
     * Sets the features to add to the CPU's or to take away.
     *
     * @param features as in "+avx2,-fma"
     * @return this builder
     */
    public Builder features(String features) {
      this.features = requireNonNull(features);
      return this;
    }

    /**
     * Sets how much LLVM optimises. It is 2 unless set.
     *
     * @param level from 0 to 3
     * @return this builder
     */
    public Builder level(int level) {
      this.level = level;
      return this;
    }

    /**
     * Sets the passes to run in place of {@link Pipeline.Builder#addLoweringToLlvm}.
     *
     * @param lowering must leave only ops that translate to LLVM IR
     * @return this builder
     */
    public Builder lowering(Pipeline lowering) {
      this.lowering = requireNonNull(lowering);
      return this;
    }

    /**
     * Checks the description, and gives its target.
     *
     * @return the target, which later steps do not change
     * @throws MlirException {@code NOT_FOUND} for a name that LLVM does not know; {@code
     *     INVALID_ARGUMENT} for a wrong level, a feature without "+" or "-", or a CPU that does not
     *     suit the triple; {@code UNSUPPORTED} if LLVM cannot compile for the triple
     */
    public Target build() {
      return new Target(this);
    }
  }

  private final String triple;
  private final String cpu;
  private final String features;
  private final int level;
  private final Pipeline lowering;
  private final String normalTriple;

  private Target(Builder builder) {
    triple = builder.triple;
    cpu = builder.cpu;
    features = builder.features;
    level = builder.level;
    lowering = builder.lowering;
    try (Owned target = toNative()) {
      normalTriple = graftTargetGetTriple(target.raw());
    }
  }

  /** {@return a builder that starts with what {@link #host} has} */
  public static Builder builder() {
    return new Builder();
  }

  /** {@return the generic CPU of this machine's triple} */
  public static Target host() {
    return builder().build();
  }

  /**
   * {@return the generic CPU of a triple}
   *
   * @param triple as in "aarch64-linux-gnu", or empty for this machine's
   * @throws MlirException {@code NOT_FOUND} if LLVM does not know it, or {@code UNSUPPORTED} if it
   *     cannot compile for it
   */
  public static Target of(String triple) {
    return builder().triple(triple).build();
  }

  /** {@return the triple in its normal form} */
  public String triple() {
    return normalTriple;
  }

  /**
   * {@return the module as the text of optimised LLVM IR}
   *
   * @param module what to compile, which stays as it is
   * @throws MlirException {@code INVALID_IR} if it is not valid, or cannot be lowered or
   *     translated; {@code INVALID_ARGUMENT} if its data layout is not the target's
   * @throws IllegalStateException if the module is closed, or while MLIR is at work in its context
   */
  public String emitLlvmIr(Module module) {
    return Strings.decode(emit(module, GraftCodeLlvmIr));
  }

  /**
   * {@return the module as LLVM's bitcode}
   *
   * @param module what to compile, which stays as it is
   * @throws MlirException {@code INVALID_IR} if it is not valid, or cannot be lowered or
   *     translated; {@code INVALID_ARGUMENT} if its data layout is not the target's
   * @throws IllegalStateException if the module is closed, or while MLIR is at work in its context
   */
  public byte[] emitBitcode(Module module) {
    return emit(module, GraftCodeBitcode);
  }

  /**
   * {@return the module as assembly}
   *
   * @param module what to compile, which stays as it is
   * @throws MlirException {@code INVALID_IR} if it is not valid, or cannot be lowered or
   *     translated; {@code INVALID_ARGUMENT} if its data layout is not the target's; {@code
   *     UNSUPPORTED} if LLVM writes no assembly for the target
   * @throws IllegalStateException if the module is closed, or while MLIR is at work in its context
   */
  public String emitAssembly(Module module) {
    return Strings.decode(emit(module, GraftCodeAssembly));
  }

  /**
   * {@return the module as a position-independent object file}
   *
   * @param module what to compile, which stays as it is
   * @throws MlirException {@code INVALID_IR} if it is not valid, or cannot be lowered or
   *     translated; {@code INVALID_ARGUMENT} if its data layout is not the target's; {@code
   *     UNSUPPORTED} if LLVM writes no object files for the target
   * @throws IllegalStateException if the module is closed, or while MLIR is at work in its context
   */
  public byte[] emitObject(Module module) {
    return emit(module, GraftCodeObject);
  }

  /** The triple in its normal form. */
  @Override
  public String toString() {
    return normalTriple;
  }

  private byte[] emit(Module module, int kind) {
    Operation root = module.operation();
    long op = ACCESS.handle(root);
    ACCESS.scope(root).checkWritable();
    byte[][] out = new byte[1][];
    try (Owned target = toNative();
        Owned passes = ACCESS.nativePipeline(lowering)) {
      ACCESS.scope(root).call(() -> graftTargetEmit(target.raw(), op, passes.raw(), kind, out));
    }
    return out[0];
  }

  private Owned toNative() {
    long[] target = new long[1];
    Errors.check(graftTargetCreate(triple, cpu, features, level, target));
    return new Owned(target[0], Native::graftTargetDestroy);
  }
}
