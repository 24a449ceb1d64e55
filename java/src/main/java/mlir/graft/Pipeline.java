// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.LongConsumer;
import mlir.graft.internal.*;

/**
 * A sequence of passes. It is immutable, needs no closing and belongs to no context, and several
 * threads may run it at once.
 */
public final class Pipeline {
  /** Collects the steps of a pipeline, in order. */
  @SuppressWarnings("SameNameButDifferent")
  public static final class Builder extends Steps<Builder> {
    private Builder() {}

    /**
     * Appends registered passes, given as for {@code mlir-opt} without the outer {@code
     * builtin.module(...)}: {@code "cse,func.func(canonicalize)"}.
     */
    public Builder add(String text) {
      return add(parsing(text));
    }

    /**
     * Appends a pass that need not be registered, and whose name others may have. One with an
     * anchor runs on the op if that has the name, and otherwise on those of its children that do.
     *
     * @throws IllegalArgumentException for an option that the pass does not declare
     */
    public Builder add(Pass pass, PassOption.Setting... settings) {
      return add(pass, pass.spell(List.of(settings)));
    }

    /**
     * Appends a pass that need not be registered, with options as between the braces of a pipeline:
     * {@code "width=8 fast"}.
     */
    public Builder add(Pass pass, String options) {
      requireNonNull(pass);
      requireNonNull(options);
      return add(pipeline -> pass.check(raw -> graftPipelineAddPass(pipeline, raw, options)));
    }

    /** Appends the steps of another pipeline. */
    public Builder add(Pipeline other) {
      return add(other.steps);
    }

    /**
     * Appends a pipeline to run on each child that is called {@code opName}, several at once. The
     * name "any" stands for each child that is isolated from above.
     */
    public Builder addNested(String opName, Pipeline nested) {
      requireNonNull(opName);
      requireNonNull(nested);
      return add(
          pipeline -> {
            try (Owned inner = nested.toNative()) {
              Errors.check(graftPipelineAddNested(pipeline, opName, inner.raw()));
            }
          });
    }

    /**
     * Appends the stock passes that lower a module on buffers to the {@code llvm} dialect: {@code
     * linalg}, {@code affine}, {@code scf}, {@code vector}, and all that {@code convert-to-llvm}
     * knows, dialects with {@link ConvertToLlvm} too.
     */
    public Builder addLoweringToLlvm() {
      return add(Native::graftPipelineAddLoweringToLlvm);
    }

    /**
     * Checks the steps so far, and gives their pipeline.
     *
     * @throws MlirException for text that does not parse, an unknown pass, a wrong option, or a
     *     mistake in the definition of a pass
     */
    public Pipeline build() {
      return new Pipeline(snapshot()).checked();
    }

    @Override
    Builder self() {
      return this;
    }
  }

  private final LongConsumer steps;

  private Pipeline(LongConsumer steps) {
    this.steps = steps;
  }

  /** Starts a pipeline without passes. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * The registered passes that {@code text} names, as for {@code mlir-opt} without the outer {@code
   * builtin.module(...)}: {@code "cse,func.func(canonicalize)"}.
   *
   * @throws MlirException {@code INVALID_ARGUMENT} if the text does not parse, or has an unknown
   *     pass or a wrong option
   */
  public static Pipeline parse(String text) {
    return unchecked(text).checked();
  }

  /** For a single run, which reports what {@link #parse} would. */
  static Pipeline unchecked(String text) {
    return new Pipeline(parsing(text));
  }

  /**
   * Runs the passes. They do not say what they erase, so this ends the views of all that is in the
   * module. What a callback throws comes back itself.
   *
   * @throws MlirException if the module is not valid or a pass fails; see {@link
   *     MlirException#pass}
   */
  public void run(Module module) {
    run(module, RunOptions.NONE);
  }

  /**
   * Runs the passes, watched and limited as {@code options} say. This ends the views of all that is
   * in the module. What a callback throws comes back itself.
   *
   * @throws MlirException if the module is not valid, if a pass fails, or with {@code CANCELLED} or
   *     {@code TIMED_OUT}; what passes have finished stays done
   */
  public void run(Module module, RunOptions options) {
    Operation root = module.operation();
    try (Owned pipeline = toNative();
        Owned settings = options.toNative()) {
      root.surrender("passes have run since this view was made; get it from the module again");
      root.call(op -> graftPipelineRun(pipeline.raw(), op, settings.raw()));
    }
  }

  /** Its text, with all the options of each pass. */
  @Override
  public String toString() {
    try (Owned pipeline = toNative()) {
      return Printed.text(out -> Errors.check(graftPipelinePrint(pipeline.raw(), out)));
    }
  }

  /** Each use has its own, as one that lasted would keep its callbacks from the collector. */
  Owned toNative() {
    return new Owned(graftPipelineCreate(), Native::graftPipelineDestroy).filledBy(steps);
  }

  private Pipeline checked() {
    toNative().close();
    return this;
  }

  private static LongConsumer parsing(String text) {
    requireNonNull(text);
    return pipeline -> Errors.check(graftPipelineAddText(pipeline, text));
  }
}
