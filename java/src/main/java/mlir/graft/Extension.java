// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import mlir.graft.internal.Native;

/**
 * Models for ops that exist already: C++ ops, IRDL ops and ours. It is immutable, needs no closing,
 * and belongs to no context.
 */
public final class Extension extends Definition {
  /** Collects the models of an extension. */
  @SuppressWarnings("SameNameButDifferent")
  public static final class Builder {
    private final List<LongConsumer> steps = new ArrayList<>();

    private Builder() {}

    /** Names the dialects whose ops the models create. */
    public Builder dependsOn(String... dialects) {
      for (String dependency : List.of(dialects)) {
        steps.add(extension -> graftExtensionAddDependency(extension, dependency));
      }
      return this;
    }

    /** Gives models to the op of this full name. */
    public Builder op(String name, Consumer<OpExtension> extend) {
      OpExtension op = new OpExtension();
      extend.accept(op);
      LongConsumer models = op.snapshot();
      steps.add(extension -> models.accept(graftExtensionAddOp(extension, name)));
      return this;
    }

    /** Throws an {@link MlirException} for the first mistake in the extension. */
    public Extension build() {
      Extension extension = new Extension(List.copyOf(steps));
      Errors.check(extension.withNative(Native::graftExtensionVerify));
      return extension;
    }
  }

  private final List<LongConsumer> steps;

  private Extension(List<LongConsumer> steps) {
    this.steps = steps;
  }

  public static Builder builder() {
    return new Builder();
  }

  @Override
  void register(long registry) {
    Errors.check(withNative(extension -> graftExtensionRegister(extension, registry)));
  }

  long apply(long context) {
    return withNative(extension -> graftExtensionApply(extension, context));
  }

  private long withNative(LongUnaryOperator use) {
    try (Owned extension = new Owned(graftExtensionCreate(), Native::graftExtensionDestroy)) {
      steps.forEach(step -> step.accept(extension.raw()));
      return use.applyAsLong(extension.raw());
    }
  }
}
