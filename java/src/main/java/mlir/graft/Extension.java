// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import mlir.graft.internal.*;

/**
 * Models for what exists already: C++ ops, IRDL ops and ours, and types, attributes and dialects.
 * It is immutable, needs no closing, and belongs to no context.
 */
public final class Extension extends Definition {
  /** Collects the models of an extension. */
  @SuppressWarnings("SameNameButDifferent")
  public static final class Builder extends Steps<Builder> {
    private Builder() {}

    /**
     * Names the dialects whose ops the models create.
     *
     * @param dialects their names, as in {@code arith}
     * @return this builder
     */
    public Builder dependsOn(String... dialects) {
      List<String> names = List.of(dialects);
      return add(extension -> names.forEach(name -> graftExtensionAddDependency(extension, name)));
    }

    /**
     * Gives models to the op of this full name.
     *
     * @param name as in {@code arith.addi}
     * @param extend adds the models, and runs now
     * @return this builder
     */
    public Builder op(String name, Consumer<OpExtension> extend) {
      LongConsumer models = record(new OpExtension(), extend);
      return add(extension -> models.accept(graftExtensionAddOp(extension, name)));
    }

    /**
     * Gives an interface of your own to what is registered under the full name {@code name}, in C++
     * too: {@code arith.addi}, {@code builtin.integer} or {@code arith}, as the interface is for
     * ops, for types or attributes, or for dialects.
     *
     * @param <T> the Java interface that has the methods
     * @param name the full name of an op, a kind or a dialect
     * @param iface the interface or trait, which a dialect declares
     * @param object the implementation, which MLIR's threads may call at once
     * @return this builder
     */
    public <T> Builder implement(String name, UserInterface<?, T> iface, T object) {
      return attach(name, iface, iface.holding(object));
    }

    /**
     * Gives a trait, or an interface of C with all its default methods, to the op, kind or dialect
     * of this full name.
     *
     * @param name the full name of an op, a kind or a dialect
     * @param iface the interface or trait, which a dialect declares
     * @return this builder
     */
    public Builder implement(String name, Interface<?> iface) {
      return attach(name, requireNonNull(iface), Implementation.DEFAULTS);
    }

    /**
     * Gives an interface of C, with methods in Java, to the op, kind or dialect of this full name.
     *
     * @param name the full name of an op, a kind or a dialect
     * @param table the interface and its methods
     * @return this builder
     */
    public Builder implement(String name, NativeTable<?> table) {
      return attach(name, table.iface, table.implementation());
    }

    /**
     * Checks the models so far, and makes an extension of them. Whether the ops exist shows only in
     * a context.
     *
     * @return the extension
     * @throws MlirException for the first mistake in it: {@code ALREADY_EXISTS} for what is given
     *     twice, and mostly {@code INVALID_DEFINITION} for the rest
     */
    public Extension build() {
      Extension extension = new Extension(snapshot());
      extension.shared.check(Native::graftExtensionVerify);
      return extension;
    }

    private Builder attach(String name, Interface<?> iface, Implementation implementation) {
      requireNonNull(name);
      return add(
          extension ->
              implementation.passTo(
                  model ->
                      graftExtensionImplement(
                          extension, iface.subject.raw, name, iface.raw, model)));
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

  /** {@return a builder with no model yet} */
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
