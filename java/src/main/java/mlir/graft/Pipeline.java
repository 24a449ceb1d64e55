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
 *
 * <p>Its text may name stock passes, a plugin's, and those that some context has been given. Such a
 * name means the pass of the context that the pipeline runs in.
 */
public final class Pipeline {
  /** Collects the steps of a pipeline, in order. */
  @SuppressWarnings("SameNameButDifferent")
  public static final class Builder extends Steps<Builder> {
    private Builder() {}

    /**
     * Appends passes by their names.
     *
     * @param text as for {@code mlir-opt} without the outer {@code builtin.module(...)}: {@code
     *     "cse,func.func(canonicalize)"}
     * @return this builder
     */
    public Builder add(String text) {
      return add(parsing(text));
    }

    /**
     * Appends a pass that no context needs to have, and whose name others may have. One with an
     * anchor runs on the op if that has the name, and otherwise on those of its children that do.
     *
     * @param pass runs in any context
     * @param settings for options that are not to have their defaults
     * @return this builder
     * @throws IllegalArgumentException for an option that the pass does not declare
     */
    public Builder add(Pass pass, PassOption.Setting... settings) {
      return add(pass, pass.spell(List.of(settings)));
    }

    /**
     * Appends a pass that no context needs to have, with options in text.
     *
     * @param pass runs in any context
     * @param options as between the braces of a pipeline: {@code "width=8 fast"}
     * @return this builder
     */
    public Builder add(Pass pass, String options) {
      requireNonNull(pass);
      requireNonNull(options);
      return add(pipeline -> pass.check(raw -> graftPipelineAddPass(pipeline, raw, options)));
    }

    /**
     * Appends the steps of another pipeline.
     *
     * @param other stays as it is
     * @return this builder
     */
    public Builder add(Pipeline other) {
      return add(other.steps);
    }

    /**
     * Appends a pipeline to run on children of the op, several at once.
     *
     * @param opName the children's full name, or "any" for each that is isolated from above
     * @param nested what to run on each
     * @return this builder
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
     *
     * @return this builder
     */
    public Builder addLoweringToLlvm() {
      return add(Native::graftPipelineAddLoweringToLlvm);
    }

    /**
     * Checks the steps so far, and gives their pipeline.
     *
     * @return a pipeline that later steps do not change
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

  /** {@return a builder without passes} */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Makes a pipeline of passes by their names.
   *
   * @param text as for {@code mlir-opt} without the outer {@code builtin.module(...)}: {@code
   *     "cse,func.func(canonicalize)"}
   * @return the pipeline
   * @throws MlirException {@code INVALID_ARGUMENT} if the text does not parse, or has an unknown
   *     pass or a wrong option. The options of a context's pass are checked by each run.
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
   * @param module is changed in place
   * @throws MlirException if the module is not valid, if its context lacks a pass, or if one fails:
   *     see {@link MlirException#pass}. It is {@code CANCELLED} if this thread is interrupted,
   *     which it stays, or if the context is closed meanwhile. What passes have finished stays
   *     done.
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public void run(Module module) {
    run(module, RunOptions.NONE);
  }

  /**
   * Runs the passes, watched and limited. This ends the views of all that is in the module. What a
   * callback throws comes back itself.
   *
   * @param module is changed in place
   * @param options how to watch the run, and when to stop it
   * @throws MlirException if the module is not valid, if its context lacks a pass, or if one fails:
   *     see {@link MlirException#pass}. It is {@code CANCELLED} if this thread is interrupted,
   *     which it stays, or if the context is closed meanwhile. The options can also make it {@code
   *     CANCELLED} or {@code TIMED_OUT}. What passes have finished stays done.
   * @throws IllegalStateException if the module is closed or at work, or another thread's
   */
  public void run(Module module, RunOptions options) {
    Operation root = module.operation();
    Custody custody = root.scope.custody();
    try (Owned pipeline = toNative();
        Owned settings = options.toNative()) {
      root.surrender("passes have run since this view was made; get it from the module again");
      Stop stop = new Stop();
      try (stop) {
        stop.addTo(settings.raw());
        options.cancellation.add(stop);
        custody.setRun(stop);
        root.call(op -> graftPipelineRun(pipeline.raw(), op, settings.raw()));
      } finally {
        custody.setRun(null);
        options.cancellation.remove(stop);
        module.measureAgain();
      }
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
