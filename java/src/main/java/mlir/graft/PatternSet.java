// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import mlir.graft.internal.*;
import mlir.graft.typed.OpClass;
import mlir.graft.typed.TypedOp;
import mlir.graft.typed.TypedRewritePattern;

/** Rewrite patterns to apply yourself. The set is immutable, and belongs to no context. */
public final class PatternSet {
  /** Collects the patterns of a set. */
  @SuppressWarnings("SameNameButDifferent")
  public static final class Builder {
    private final List<LongConsumer> steps = new ArrayList<>();

    private Builder() {}

    /**
     * Tries {@code pattern} on the ops of one name, or on all, with a benefit of 1.
     *
     * @param opName a full name, as in {@code arith.addi}, or empty for all ops
     * @param pattern rewrites one op, or declines
     * @return this builder
     */
    public Builder add(String opName, RewritePattern pattern) {
      return add(opName, 1, pattern);
    }

    /**
     * Tries {@code pattern} on the ops of one name, or on all, with a benefit other than the
     * default of 1.
     *
     * @param opName a full name, as in {@code arith.addi}, or empty for all ops
     * @param benefit from 0 to 65534; patterns of a higher one are tried first
     * @param pattern rewrites one op, or declines
     * @return this builder
     */
    public Builder add(String opName, int benefit, RewritePattern pattern) {
      requireNonNull(opName);
      steps.add(
          callbacks(pattern)
              .addedBy((set, model) -> graftPatternSetAdd(set, opName, benefit, model)));
      return this;
    }

    /**
     * Tries {@code pattern} on the ops that have an interface or a trait of your own. Its benefit
     * is 1.
     *
     * @param root an interface or a trait that a dialect declares
     * @param pattern rewrites one op, or declines
     * @return this builder
     * @throws IllegalArgumentException for one of MLIR's interfaces
     */
    public Builder add(Interface<Operation> root, RewritePattern pattern) {
      return add(root, 1, pattern);
    }

    /**
     * Tries {@code pattern} on the ops that have an interface or a trait of your own, with a
     * benefit other than the default of 1.
     *
     * @param root an interface or a trait that a dialect declares
     * @param benefit from 0 to 65534; patterns of a higher one are tried first
     * @param pattern rewrites one op, or declines
     * @return this builder
     * @throws IllegalArgumentException for one of MLIR's interfaces
     */
    public Builder add(Interface<Operation> root, int benefit, RewritePattern pattern) {
      return add(root.declaredName(), benefit, pattern);
    }

    /**
     * Tries {@code pattern} on the ops of a generated class, such as {@code Arith.Addi}. Its
     * benefit is 1.
     *
     * @param <T> the generated class
     * @param root the class of the ops to try it on
     * @param pattern rewrites one op, or declines
     * @return this builder
     * @throws IllegalArgumentException if {@code root} is not a generated class
     */
    public <T extends TypedOp> Builder add(Class<T> root, TypedRewritePattern<T> pattern) {
      return add(root, 1, pattern);
    }

    /**
     * Tries {@code pattern} on the ops of a generated class, with a benefit other than the default
     * of 1.
     *
     * @param <T> the generated class
     * @param root the class of the ops to try it on
     * @param benefit from 0 to 65534; patterns of a higher one are tried first
     * @param pattern rewrites one op, or declines
     * @return this builder
     * @throws IllegalArgumentException if {@code root} is not a generated class
     */
    public <T extends TypedOp> Builder add(
        Class<T> root, int benefit, TypedRewritePattern<T> pattern) {
      requireNonNull(pattern);
      OpClass<T> opClass = OpClass.of(root);
      return add(
          opClass.name(), benefit, (op, rewriter) -> pattern.rewrite(opClass.cast(op), rewriter));
    }

    /**
     * {@return a set of the patterns so far}
     *
     * @throws MlirException {@code INVALID_DEFINITION} for the first mistake in the set: a benefit
     *     out of range, or a name that is not of the form {@code dialect.op}
     */
    public PatternSet build() {
      PatternSet set = new PatternSet(List.copyOf(steps));
      Errors.check(set.withNative(Native::graftPatternSetVerify));
      return set;
    }
  }

  private final List<LongConsumer> steps;

  private PatternSet(List<LongConsumer> steps) {
    this.steps = steps;
  }

  /** {@return a builder with no pattern yet} */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Applies the patterns, and folds, in the regions of {@code op}, which must be isolated from
   * above. This ends the views of all that is nested in it.
   *
   * @param op the op whose contents are rewritten
   * @param rewriter that of the op's module, or of a pass that runs on or around it
   * @return false if MLIR's limit was reached while things still changed
   * @throws MlirException {@code INVALID_ARGUMENT} if {@code op} is not isolated from above, {@code
   *     NOT_FOUND} if a pattern is for an op that the context does not know, {@code INVALID_IR} if
   *     {@code op} does not verify, or the failure of a pattern or a folder
   * @throws IllegalArgumentException if {@code op} is out of the rewriter's reach
   * @throws IllegalStateException if {@code op} has ended, if the rewriter is that of a pattern, an
   *     interface's callback or a transform op, or while a data-flow analysis is being solved
   */
  public boolean applyGreedily(Operation op, Rewriter rewriter) {
    long[] converged = new long[1];
    rewriter.drive(op, raw -> withNative(set -> graftPatternSetApplyGreedily(set, raw, converged)));
    return converged[0] != 0;
  }

  void addTo(long set) {
    steps.forEach(step -> step.accept(set));
  }

  static GraftPatternModel callbacks(RewritePattern pattern) {
    requireNonNull(pattern);
    return new GraftPatternModel()
        .rewrite(
            (scope, op, rewriter) ->
                pattern.rewrite(new Operation(scope, op), Rewriter.lent(scope, rewriter)));
  }

  private long withNative(LongUnaryOperator use) {
    try (Owned set = new Owned(graftPatternSetCreate(), Native::graftPatternSetDestroy)) {
      addTo(set.raw());
      return use.applyAsLong(set.raw());
    }
  }
}
