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

    /** Tries {@code pattern} on the ops of this full name, or on all if the name is empty. */
    public Builder add(String opName, RewritePattern pattern) {
      return add(opName, 1, pattern);
    }

    /** Patterns of a higher benefit, from 0 to 65534, are tried first. The default is 1. */
    public Builder add(String opName, int benefit, RewritePattern pattern) {
      requireNonNull(opName);
      steps.add(
          callbacks(pattern)
              .addedBy((set, model) -> graftPatternSetAdd(set, opName, benefit, model)));
      return this;
    }

    /**
     * Tries {@code pattern} on the ops that have an interface or a trait of your own.
     *
     * @throws IllegalArgumentException for one of MLIR's interfaces
     */
    public Builder add(Interface<Operation> root, RewritePattern pattern) {
      return add(root, 1, pattern);
    }

    /**
     * Tries {@code pattern} on the ops that have an interface, with a benefit from 0 to 65534.
     *
     * @throws IllegalArgumentException for one of MLIR's interfaces
     */
    public Builder add(Interface<Operation> root, int benefit, RewritePattern pattern) {
      return add(root.declaredName(), benefit, pattern);
    }

    /** Tries {@code pattern} on the ops of a generated class, such as {@code Arith.Addi}. */
    public <T extends TypedOp> Builder add(Class<T> root, TypedRewritePattern<T> pattern) {
      return add(root, 1, pattern);
    }

    /** Tries {@code pattern} on the ops of a generated class, with a benefit from 0 to 65534. */
    public <T extends TypedOp> Builder add(
        Class<T> root, int benefit, TypedRewritePattern<T> pattern) {
      requireNonNull(pattern);
      OpClass<T> opClass = OpClass.of(root);
      return add(
          opClass.name(), benefit, (op, rewriter) -> pattern.rewrite(opClass.cast(op), rewriter));
    }

    /** Throws an {@link MlirException} for the first mistake in the set. */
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

  public static Builder builder() {
    return new Builder();
  }

  /**
   * Applies the patterns, and folds, in the regions of {@code op}, which must be isolated from
   * above. This ends the views of all that is nested in it.
   *
   * @return false if MLIR's limit was reached while things still changed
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
