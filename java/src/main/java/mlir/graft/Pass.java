// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import mlir.graft.internal.*;

/**
 * A pass that a pipeline can name. Give it to {@link Context#with} or {@link Opt#run}. MLIR keeps
 * one registry of passes, so from then on every context knows it, and its name is taken until the
 * process ends. A {@link Pipeline} can also hold the pass itself, which takes no name.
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
    private final Set<PassOption<?>> declared;

    private Options(Scope scope, long raw, Set<PassOption<?>> declared) {
      super(scope, raw, false);
      this.declared = declared;
    }

    /**
     * The value that the pipeline has given the option, or else its default.
     *
     * @throws IllegalArgumentException unless the pass declares this very option
     */
    public <T> T get(PassOption<T> option) {
      requireDeclared(declared, option);
      return option.read.apply(handle());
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
    private final Set<PassOption<?>> options = new HashSet<>();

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

    /** Declares an option with a type. Several passes may share one. */
    public Builder option(PassOption<?> option) {
      options.add(requireNonNull(option));
      return add(option.declare);
    }

    public Pass build(Body body) {
      requireNonNull(body);
      Set<PassOption<?>> declared = Set.copyOf(options);
      GraftPassModel callbacks =
          new GraftPassModel()
              .run(
                  (scope, op, rewriter, options, verdict) ->
                      body.run(
                          new Operation(scope, op),
                          Rewriter.owning(scope, rewriter, op),
                          new Options(scope, options, declared),
                          Verdict.on(scope, verdict, op)));
      return new Pass(
          () -> callbacks.exchange(model -> graftPassCreate(argument, description, model)),
          snapshot(),
          declared);
    }

    @Override
    Builder self() {
      return this;
    }
  }

  private final LongSupplier create;
  private final LongConsumer parts;
  private final Set<PassOption<?>> options;
  private boolean registered;

  private Pass(LongSupplier create, LongConsumer parts, Set<PassOption<?>> options) {
    this.options = options;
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
      check(Native::graftPassRegister);
      registered = true;
    }
  }

  /** Runs a C function on a native copy of the pass, and throws its error. */
  void check(LongUnaryOperator function) {
    try (Owned pass = new Owned(create.getAsLong(), Native::graftPassDestroy)) {
      parts.accept(pass.raw());
      Errors.check(function.applyAsLong(pass.raw()));
    }
  }

  /** The settings as between the braces of a pipeline. */
  String spell(List<PassOption.Setting> settings) {
    settings.forEach(setting -> requireDeclared(options, setting.option));
    return settings.stream().map(Object::toString).collect(Collectors.joining(" "));
  }

  private static void requireDeclared(Set<PassOption<?>> declared, PassOption<?> option) {
    if (!declared.contains(option)) {
      throw new IllegalArgumentException(
          "the pass does not declare this option '" + option.name() + "'");
    }
  }
}
