// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import mlir.graft.internal.*;

/**
 * A pass that a pipeline can name. Give it to {@link Context#with} or {@link Opt#run}. MLIR keeps
 * one registry of passes, so from then on every context knows it, and its name is taken until the
 * process ends.
 */
public final class Pass extends Definition {
  /**
   * What a pass does to one op: it may change what is nested in it, and its attributes. It runs on
   * several ops at once. Rejecting fails the pass.
   */
  @FunctionalInterface
  public interface Body {
    void run(Operation op, Rewriter rewriter, Options options, Verdict verdict);
  }

  /** The options that a pipeline has given one instance of a pass. */
  public static final class Options extends View {
    private Options(Scope scope, long raw) {
      super(scope, raw, false);
    }

    /** An undeclared name fails the pass. */
    public String get(String name) {
      return graftPassOptionsGet(handle(), name);
    }
  }

  /** Collects the parts of a pass. */
  @SuppressWarnings("SameNameButDifferent")
  public static final class Builder extends Steps<Builder> {
    private final String argument;
    private final String description;

    private Builder(String argument, String description) {
      this.argument = requireNonNull(argument);
      this.description = requireNonNull(description);
    }

    /** Restricts the pass to ops of this full name. */
    public Builder anchor(String opName) {
      return add(pass -> graftPassSetAnchor(pass, opName));
    }

    /** Names the dialects whose ops, types or attributes the pass creates. */
    public Builder dependsOn(String... dialects) {
      List<String> names = List.of(dialects);
      return add(pass -> names.forEach(name -> graftPassAddDependency(pass, name)));
    }

    /** Declares an option, which a pipeline sets as in {@code calc-lower{width=8}}. */
    public Builder option(String name, String help, String defaultValue) {
      return add(pass -> graftPassAddOption(pass, name, help, defaultValue));
    }

    public Pass build(Body body) {
      requireNonNull(body);
      GraftPassModel callbacks =
          new GraftPassModel()
              .run(
                  (scope, op, rewriter, options, verdict) ->
                      body.run(
                          new Operation(scope, op),
                          Rewriter.owning(scope, rewriter, op),
                          new Options(scope, options),
                          Verdict.on(scope, verdict, op)));
      return new Pass(
          () -> callbacks.exchange(model -> graftPassCreate(argument, description, model)),
          snapshot());
    }

    @Override
    Builder self() {
      return this;
    }
  }

  private final LongSupplier create;
  private final LongConsumer parts;
  private boolean registered;

  private Pass(LongSupplier create, LongConsumer parts) {
    this.create = create;
    this.parts = parts;
  }

  /** {@code argument} names the pass in a pipeline, as in {@code calc-lower}. */
  public static Builder builder(String argument, String description) {
    return new Builder(argument, description);
  }

  @Override
  synchronized void register(long unused) {
    if (!registered) {
      try (Owned pass = new Owned(create.getAsLong(), Native::graftPassDestroy)) {
        parts.accept(pass.raw());
        Errors.check(graftPassRegister(pass.raw()));
        registered = true;
      }
    }
  }
}
