// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import mlir.graft.internal.Native;

/** The definition of a dialect. It is immutable, needs no closing, and belongs to no context. */
public final class Dialect extends Definition {
  /** Collects the parts of a dialect. */
  @SuppressWarnings("SameNameButDifferent")
  public static final class Builder {
    private final String name;
    private final List<LongConsumer> steps = new ArrayList<>();

    private Builder(String name) {
      this.name = requireNonNull(name);
    }

    /**
     * Names the dialects whose ops, types or attributes this one's definitions and callbacks
     * create.
     */
    public Builder dependsOn(String... dialects) {
      for (String dependency : List.of(dialects)) {
        steps.add(dialect -> graftDialectAddDependency(dialect, dependency));
      }
      return this;
    }

    /** Defines an op. {@code name} leaves out the dialect's: "div" for {@code calc.div}. */
    public Builder op(String name, Consumer<OpDefinition> define) {
      OpDefinition op = new OpDefinition();
      define.accept(op);
      LongConsumer parts = op.snapshot();
      steps.add(dialect -> parts.accept(graftDialectAddOp(dialect, name)));
      return this;
    }

    /** Gives the dialect an interface, such as {@link Inliner}. */
    public Builder implement(DialectModel model) {
      steps.add(model::addTo);
      return this;
    }

    /** Throws an {@link MlirException} for the first mistake in the definition. */
    public Dialect build() {
      Dialect dialect = new Dialect(name, List.copyOf(steps));
      Errors.check(dialect.withNative(Native::graftDialectVerify));
      return dialect;
    }
  }

  private final String name;
  private final List<LongConsumer> steps;

  private Dialect(String name, List<LongConsumer> steps) {
    this.name = name;
    this.steps = steps;
  }

  public static Builder builder(String name) {
    return new Builder(name);
  }

  public String name() {
    return name;
  }

  @Override
  void register(long registry) {
    Errors.check(withNative(dialect -> graftDialectRegister(dialect, registry)));
  }

  long load(long context) {
    return withNative(dialect -> graftDialectLoad(dialect, context));
  }

  /** Each use gets a native definition of its own, so only contexts keep callbacks alive. */
  private long withNative(LongUnaryOperator use) {
    try (Owned dialect = new Owned(graftDialectCreate(name), Native::graftDialectDestroy)) {
      steps.forEach(step -> step.accept(dialect.raw()));
      return use.applyAsLong(dialect.raw());
    }
  }
}
