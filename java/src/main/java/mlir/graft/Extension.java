// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import mlir.graft.internal.*;

/**
 * Models for ops that exist already: C++ ops, IRDL ops and ours. It is immutable, needs no closing,
 * and belongs to no context.
 */
public final class Extension extends Definition {
  /** Collects the models of an extension. */
  @SuppressWarnings("SameNameButDifferent")
  public static final class Builder extends Steps<Builder> {
    private Builder() {}

    /** Names the dialects whose ops the models create. */
    public Builder dependsOn(String... dialects) {
      List<String> names = List.of(dialects);
      return add(extension -> names.forEach(name -> graftExtensionAddDependency(extension, name)));
    }

    /** Gives models to the op of this full name. */
    public Builder op(String name, Consumer<OpExtension> extend) {
      LongConsumer models = record(new OpExtension(), extend);
      return add(extension -> models.accept(graftExtensionAddOp(extension, name)));
    }

    /** Throws an {@link MlirException} for the first mistake in the extension. */
    public Extension build() {
      Extension extension = new Extension(snapshot());
      extension.shared.check(Native::graftExtensionVerify);
      return extension;
    }

    @Override
    Builder self() {
      return this;
    }
  }

  private final Shared shared;

  private Extension(LongConsumer parts) {
    this.shared = new Shared(Native::graftExtensionCreate, parts, Native::graftExtensionDestroy);
  }

  public static Builder builder() {
    return new Builder();
  }

  @Override
  void register(long registry) {
    shared.check(extension -> graftExtensionRegister(extension, registry));
  }

  @Override
  Owned share() {
    return shared.acquire();
  }
}
