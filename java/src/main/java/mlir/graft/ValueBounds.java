// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.OptionalLong;
import mlir.graft.internal.*;

/** ValueBoundsOpInterface: affine bounds on {@code index} values and sizes, in terms of others. */
public final class ValueBounds {
  /** ValueBoundsOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetValueBounds());

  /** How a value or a size compares to its bound. */
  public enum Relation {
    /** It is less than the bound. */
    LESS(GraftLess),

    /** It is at most the bound. */
    LESS_OR_EQUAL(GraftLessOrEqual),

    /** It is the bound. */
    EQUAL(GraftEqual),

    /** It is at least the bound. */
    GREATER_OR_EQUAL(GraftGreaterOrEqual),

    /** It is greater than the bound. */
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

    /**
     * {@return the expression for an {@code index} value}
     *
     * @param value a value of type {@code index}; any other fails the callback
     * @throws IllegalArgumentException if the value belongs to another callback
     * @throws IllegalStateException if the view or {@code value} has ended
     */
    public AffineExpr of(Value value) {
      return expression(value, GRAFT_NO_DIMENSION);
    }

    /**
     * {@return the expression for a size of a shaped value}
     *
     * @param shaped a value of a ranked type
     * @param dimension the position of the size, from 0
     * @throws IllegalArgumentException if the value belongs to another callback
     * @throws IndexOutOfBoundsException if the value has no such dimension
     * @throws IllegalStateException if the view or {@code shaped} has ended, or if its type is not
     *     shaped and ranked
     */
    public AffineExpr of(Value shaped, int dimension) {
      return expression(shaped, checked(shaped, dimension));
    }

    /**
     * {@return the expression for a constant}
     *
     * @param constant its value
     * @throws IllegalStateException if the view has ended
     */
    public AffineExpr of(long constant) {
      handle();
      return new AffineExpr(scope, mlirAffineConstantExprGet(context, constant));
    }

    /**
     * States that the value or size at hand compares so to {@code bound}. That takes effect once
     * the callback has succeeded.
     *
     * @param relation how it compares, with the bound on the right
     * @param bound made of the expressions that these constraints gave
     * @return these constraints
     * @throws IllegalArgumentException if the bound belongs to another callback
     * @throws IllegalStateException if the view or {@code bound} has ended
     */
    public Constraints add(Relation relation, AffineExpr bound) {
      graftBoundsAdd(handle(), relation.raw, bound.handleIn(scope));
      return this;
    }

    /**
     * Compares two {@code index} values, as MLIR's {@code populateAndCompare} does. A value of
     * another type fails the callback.
     *
     * @param lhs the value on the left
     * @param relation how {@code lhs} is to compare to {@code rhs}
     * @param rhs the value on the right
     * @return true only if it is proved
     * @throws IllegalArgumentException if a value belongs to another callback
     * @throws IllegalStateException if the view or a value has ended
     */
    public boolean prove(Value lhs, Relation relation, Value rhs) {
      return compare(lhs, relation, rhs, GRAFT_NO_DIMENSION);
    }

    /**
     * Compares the sizes of two shaped values in one dimension.
     *
     * @param lhs the value on the left, of a ranked type
     * @param relation how {@code lhs} is to compare to {@code rhs}
     * @param rhs the value on the right; one that cannot have the dimension fails the callback
     * @param dimension the position of the size, from 0
     * @return true only if it is proved
     * @throws IllegalArgumentException if a value belongs to another callback
     * @throws IndexOutOfBoundsException if {@code lhs} has no such dimension
     * @throws IllegalStateException if the view or a value has ended, or if the type of {@code lhs}
     *     is not shaped and ranked
     */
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

  /**
   * Bounds an {@code index} value that is a result of the op, or an argument of a block in its
   * regions.
   */
  @FunctionalInterface
  public interface OfIndex {
    /**
     * States what is known of one {@code index} value.
     *
     * @param op the op that has this model
     * @param value a result of the op, or an argument of a block in its regions
     * @param constraints takes the bounds
     */
    void bound(Operation op, Value value, Constraints constraints);
  }

  /** Bounds one size of a shaped result of the op, or of an argument of a block in its regions. */
  @FunctionalInterface
  public interface OfSize {
    /**
     * States what is known of one size of a shaped value.
     *
     * @param op the op that has this model
     * @param value a result of the op, or an argument of a block in its regions
     * @param dimension the position of the size, from 0
     * @param constraints takes the bounds
     */
    void bound(Operation op, Value value, int dimension, Constraints constraints);
  }

  /** Lets an op bound its values. Either callback is enough. */
  public static final class Model extends OpModel {
    private final GraftValueBoundsModel callbacks;

    private Model(GraftValueBoundsModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddValueBounds));
      this.callbacks = callbacks;
    }

    /**
     * Bounds the op's {@code index} values.
     *
     * @param callback states the bounds of one value
     * @return a new model with that callback
     */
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

    /**
     * Bounds the sizes of the op's shaped values.
     *
     * @param callback states the bounds of one size
     * @return a new model with that callback
     */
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

  /** {@return a model with no callback yet} It needs at least one. */
  public static Model model() {
    return new Model(new GraftValueBoundsModel());
  }

  /**
   * {@return a constant to which an {@code index} value compares so, if one can be found}
   *
   * @param value a value of type {@code index}
   * @param relation how the value compares, with the constant on the right
   * @throws MlirException {@code INVALID_ARGUMENT} if the value is no {@code index}, {@code
   *     INVALID_IR} if an op on which it depends is not valid, or {@code CALLBACK_FAILED} if a
   *     model gives a wrong answer
   * @throws IllegalStateException if {@code value} has ended
   */
  public static OptionalLong compute(Value value, Relation relation) {
    return find(value, GRAFT_NO_DIMENSION, relation);
  }

  /**
   * {@return a constant to which one size of a shaped value compares so, if one can be found}
   *
   * @param shaped a value of a ranked type
   * @param dimension the position of the size, from 0
   * @param relation how the size compares, with the constant on the right
   * @throws MlirException {@code INVALID_IR} if an op on which it depends is not valid, or {@code
   *     CALLBACK_FAILED} if a model gives a wrong answer
   * @throws IndexOutOfBoundsException if the value has no such dimension
   * @throws IllegalStateException if {@code shaped} has ended, or if its type is not shaped and
   *     ranked
   */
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
