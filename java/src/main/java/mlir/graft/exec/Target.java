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

    /** As in "aarch64-linux-gnu". It is this machine's unless set. */
    public Builder triple(String triple) {
      this.triple = requireNonNull(triple);
      return this;
    }

    /** "native" is this machine's CPU, with its features. It is the generic one unless set. */
    public Builder cpu(String cpu) {
      this.cpu = requireNonNull(cpu);
      return this;
    }

    /** The features to add to the CPU's or to take away, as in "+avx2,-fma". */
    public Builder features(String features) {
      this.features = requireNonNull(features);
      return this;
    }

    /** How much LLVM optimises, from 0 to 3. It is 2 unless set. */
    public Builder level(int level) {
      this.level = level;
      return this;
    }

    /** The passes to run in place of {@link Pipeline.Builder#addLoweringToLlvm}. */
    public Builder lowering(Pipeline lowering) {
      this.lowering = requireNonNull(lowering);
      return this;
    }

    /**
     * Checks the description, and gives its target.
     *
     * @throws MlirException {@code NOT_FOUND} for a name that LLVM does not know, and {@code
     *     INVALID_ARGUMENT} for a wrong level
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

  /** Starts with what {@link #host} has. */
  public static Builder builder() {
    return new Builder();
  }

  /** The generic CPU of this machine's triple. */
  public static Target host() {
    return builder().build();
  }

  /**
   * The generic CPU of a triple such as "aarch64-linux-gnu".
   *
   * @throws MlirException {@code NOT_FOUND} if LLVM does not know it
   */
  public static Target of(String triple) {
    return builder().triple(triple).build();
  }

  /** The triple in its normal form. */
  public String triple() {
    return normalTriple;
  }

  /**
   * The module as the text of optimised LLVM IR.
   *
   * @throws MlirException if it is not valid, or cannot be lowered or translated
   */
  public String emitLlvmIr(Module module) {
    return Strings.decode(emit(module, GraftCodeLlvmIr));
  }

  /**
   * The module as LLVM's bitcode.
   *
   * @throws MlirException if it is not valid, or cannot be lowered or translated
   */
  public byte[] emitBitcode(Module module) {
    return emit(module, GraftCodeBitcode);
  }

  /**
   * The module as assembly.
   *
   * @throws MlirException if it is not valid, or cannot be lowered or translated
   */
  public String emitAssembly(Module module) {
    return Strings.decode(emit(module, GraftCodeAssembly));
  }

  /**
   * The module as a position-independent object file.
   *
   * @throws MlirException if it is not valid, or cannot be lowered or translated
   */
  public byte[] emitObject(Module module) {
    return emit(module, GraftCodeObject);
  }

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
