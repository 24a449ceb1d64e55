// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.OptionalLong;
import mlir.graft.internal.*;

/** ValueBoundsOpInterface: affine bounds on {@code index} values and sizes, in terms of others. */
public final class ValueBounds {
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetValueBounds());

  /** How a value or a size compares to its bound. */
  public enum Relation {
    LESS(GraftLess),
    LESS_OR_EQUAL(GraftLessOrEqual),
    EQUAL(GraftEqual),
    GREATER_OR_EQUAL(GraftGreaterOrEqual),
    GREATER(GraftGreater);

    private final int raw;

    Relation(int raw) {
      this.raw = raw;
    }
  }

  /**
   * The constraints of a running analysis, and the one value or size that a callback is to bound.
   */
  public static final class Constraints extends View {
    private final long context;

    private Constraints(Scope scope, long raw, long op) {
      super(scope, raw, false);
      this.context = mlirOperationGetContext(op);
    }

    /** The expression for an {@code index} value. */
    public AffineExpr of(Value value) {
      return expression(value, GRAFT_NO_DIMENSION);
    }

    /** The expression for a size of a shaped value. */
    public AffineExpr of(Value shaped, int dimension) {
      return expression(shaped, checked(shaped, dimension));
    }

    public AffineExpr of(long constant) {
      handle();
      return new AffineExpr(scope, mlirAffineConstantExprGet(context, constant));
    }

    /** States that the value or size at hand compares so to {@code bound}. */
    public Constraints add(Relation relation, AffineExpr bound) {
      graftBoundsAdd(handle(), relation.raw, bound.handleIn(scope));
      return this;
    }

    /** MLIR's {@code populateAndCompare}: true only if it is proved. */
    public boolean prove(Value lhs, Relation relation, Value rhs) {
      return compare(lhs, relation, rhs, GRAFT_NO_DIMENSION);
    }

    /** Compares the sizes of two shaped values in one dimension: true only if it is proved. */
    public boolean prove(Value lhs, Relation relation, Value rhs, int dimension) {
      return compare(lhs, relation, rhs, checked(lhs, dimension));
    }

    private AffineExpr expression(Value value, long dimension) {
      long subject = value.handleIn(scope);
      return new AffineExpr(
          scope, scope.get(() -> graftBoundsGetExpression(raw, subject, dimension)));
    }

    private boolean compare(Value lhs, Relation relation, Value rhs, long dimension) {
      long left = lhs.handleIn(scope);
      long right = rhs.handleIn(scope);
      return scope.test(() -> graftBoundsProve(raw, left, relation.raw, right, dimension));
    }
  }

  /** Bounds {@code value}, a result of the op or an argument of a block in its regions. */
  @FunctionalInterface
  public interface OfIndex {
    void bound(Operation op, Value value, Constraints constraints);
  }

  /** Bounds one size of such a value. */
  @FunctionalInterface
  public interface OfSize {
    void bound(Operation op, Value value, int dimension, Constraints constraints);
  }

  /** Either callback is enough. */
  public static final class Model extends OpModel {
    private final GraftValueBoundsModel callbacks;

    private Model(GraftValueBoundsModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddValueBounds));
      this.callbacks = callbacks;
    }

    public Model index(OfIndex callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.boundIndex(
              (scope, op, value, bounds) ->
                  callback.bound(
                      new Operation(scope, op),
                      new Value(scope, value),
                      new Constraints(scope, bounds, op))));
    }

    public Model size(OfSize callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.boundSize(
              (scope, op, value, dimension, bounds) ->
                  callback.bound(
                      new Operation(scope, op),
                      new Value(scope, value),
                      (int) dimension,
                      new Constraints(scope, bounds, op))));
    }
  }

  private ValueBounds() {}

  /** A model with no callback yet. */
  public static Model model() {
    return new Model(new GraftValueBoundsModel());
  }

  /** A constant to which an {@code index} value compares so, if one can be found. */
  public static OptionalLong compute(Value value, Relation relation) {
    return find(value, GRAFT_NO_DIMENSION, relation);
  }

  /** A constant to which one size of a shaped value compares so, if one can be found. */
  public static OptionalLong compute(Value shaped, int dimension, Relation relation) {
    return find(shaped, checked(shaped, dimension), relation);
  }

  private static OptionalLong find(Value value, long dimension, Relation relation) {
    long[] bound = new long[1];
    long found =
        value
            .owner()
            .ask(
                (unused, out) ->
                    graftValueComputeBound(value.raw, dimension, relation.raw, bound, out));
    return found != 0 ? OptionalLong.of(bound[0]) : OptionalLong.empty();
  }

  private static long checked(Value shaped, int dimension) {
    return Lists.index(dimension, shaped.type().asShaped().rank());
  }
}
