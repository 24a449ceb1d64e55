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
 * A pass of your own. It is immutable, and serves any number of contexts and threads.
 *
 * <p>A pipeline can name it in the contexts that are given it, by {@link Context#with} or {@link
 * Context#load(Pass)}, and in {@link Opt#run}. Other contexts may have other passes of that name. A
 * {@link Pipeline} can also hold the pass itself.
 */
public final class Pass extends Definition {
  /**
   * What a pass does to one op: it may change what is nested in it, and its attributes. It runs on
   * several ops at once. Rejecting fails the pass.
   */
  @FunctionalInterface
  public interface Body {
    /**
     * Runs the pass on one op.
     *
     * @param op the op that the pipeline has come to
     * @param rewriter changes what is in {@code op}
     * @param options what the pipeline has set
     * @param verdict fails the pass
     */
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
     * {@return the value that the pipeline has given the option, or else its default}
     *
     * @param <T> the type of its value
     * @param option one that the pass's builder was given
     * @throws IllegalArgumentException unless the pass declares this very option
     * @throws IllegalStateException if the callback has returned
     */
    public <T> T get(PassOption<T> option) {
      requireDeclared(declared, option);
      return option.read.apply(handle());
    }

    /**
     * {@return the text of an option's value}
     *
     * @param name one that the pass declares: any other fails the pass
     * @throws IllegalStateException if the callback has returned
     */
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

    /**
     * Restricts the pass to one kind of op.
     *
     * @param opName its full name, as in {@code func.func}
     * @return this builder
     */
    public Builder anchor(String opName) {
      return add(pass -> graftPassSetAnchor(pass, opName));
    }

    /**
     * Names the dialects whose ops, types or attributes the pass creates.
     *
     * @param dialects are loaded before the pass runs
     * @return this builder
     */
    public Builder dependsOn(String... dialects) {
      List<String> names = List.of(dialects);
      return add(pass -> names.forEach(name -> graftPassAddDependency(pass, name)));
    }

    /**
     * Declares an option, which a pipeline sets as in {@code calc-lower{width=8}}.
     *
     * @param name letters, digits and {@code -}
     * @param help what a tool's {@code --help} says of it
     * @param defaultValue for a pipeline that does not set it
     * @return this builder
     */
    public Builder option(String name, String help, String defaultValue) {
      return add(pass -> graftPassAddOption(pass, name, help, defaultValue));
    }

    /**
     * Declares an option with a type. Several passes may share one.
     *
     * @param option what {@link Options#get(PassOption)} then takes
     * @return this builder
     */
    public Builder option(PassOption<?> option) {
      options.add(requireNonNull(option));
      return add(option.declare);
    }

    /**
     * Finishes the pass. A mistake in it is reported to the context or pipeline that is given it.
     *
     * @param body what the pass does
     * @return a pass that later steps do not change
     */
    public Pass build(Body body) {
      requireNonNull(body);
      Set<PassOption<?>> declared = Set.copyOf(options);
      GraftPassModel callbacks =
          new GraftPassModel()
              .run(
                  (scope, op, rewriter, options, verdict) -> {
                    body.run(
                        new Operation(scope, op),
                        Rewriter.owning(scope, rewriter, op),
                        new Options(scope, options, declared),
                        Verdict.on(scope, verdict, op));
                    Stop.listenAgain();
                  });
      return new Pass(
          argument,
          () -> callbacks.exchange(model -> graftPassCreate(argument, description, model)),
          snapshot(),
          declared);
    }

    @Override
    Builder self() {
      return this;
    }
  }

  final String argument;
  private final LongSupplier create;
  private final LongConsumer parts;
  private final Set<PassOption<?>> options;
  private final Shared shared;

  private Pass(
      String argument, LongSupplier create, LongConsumer parts, Set<PassOption<?>> options) {
    this.argument = argument;
    this.options = options;
    this.create = create;
    this.parts = parts;
    this.shared = new Shared(create, parts, Native::graftPassDestroy);
  }

  /**
   * Starts a pass.
   *
   * @param argument names it in a pipeline, as in {@code calc-lower}
   * @param description what a tool's {@code --help} says of it
   * @return a builder without options
   */
  public static Builder builder(String argument, String description) {
    return new Builder(argument, description);
  }

  @Override
  void register(long registry) {}

  @Override
  void addTo(Context context) {
    context.load(this);
  }

  /** A tool finds its passes in MLIR's one registry. */
  @Override
  void addToProcess() {
    shared.check(Native::graftPassRegister);
  }

  @Override
  Owned share() {
    return shared.acquire();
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
