// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import mlir.graft.internal.*;

/**
 * An affine map, as in {@code (d0, d1)[s0] -> (d0 + s0, d1)}. {@link Attribute#ofAffineMap} makes
 * an attribute of it. {@link AffineExpr} says which expressions are unsound.
 */
public final class AffineMap extends Uniqued {
  AffineMap(Scope scope, long raw) {
    super(scope, raw);
  }

  /**
   * {@return the map with these results}
   *
   * @param context owns it
   * @param dimensionCount from 0 to 65,536
   * @param symbolCount from 0 to 65,536
   * @param results may be empty
   * @throws IllegalArgumentException if a count is out of range, or if a result is unsound, needs
   *     more dimensions or symbols, or belongs to another context
   * @throws IllegalStateException if the context is closed, or a view has ended
   */
  public static AffineMap of(
      Context context, int dimensionCount, int symbolCount, List<AffineExpr> results) {
    return of(
        context.scope, context.handle(), new AffineInputs(dimensionCount, symbolCount), results);
  }

  private static AffineMap of(
      Scope scope, long context, AffineInputs inputs, List<AffineExpr> results) {
    long[] handles = inputs.handlesFor(context, results);
    scope.check();
    return new AffineMap(
        scope,
        mlirAffineMapGet(context, inputs.dimensions(), inputs.symbols(), handles.length, handles));
  }

  /**
   * {@return the map whose results are its dimensions, as in {@code (d0, d1) -> (d0, d1)}}
   *
   * @param context owns it
   * @param dimensionCount from 0 to 65,536
   * @throws IllegalArgumentException if the count is out of range
   * @throws IllegalStateException if the context is closed
   */
  public static AffineMap identity(Context context, int dimensionCount) {
    return minorIdentity(context, dimensionCount, dimensionCount);
  }

  /**
   * {@return the map whose results are its last dimensions, as in {@code (d0, d1) -> (d1)}}
   *
   * @param context owns it
   * @param dimensionCount from 0 to 65,536
   * @param resultCount at most that many
   * @throws IllegalArgumentException if a count is out of range
   * @throws IllegalStateException if the context is closed
   */
  public static AffineMap minorIdentity(Context context, int dimensionCount, int resultCount) {
    if (AffineInputs.count(resultCount) > AffineInputs.count(dimensionCount)) {
      throw new IllegalArgumentException(
          dimensionCount + " dimensions are too few for " + resultCount + " results");
    }
    return new AffineMap(
        context.scope,
        mlirAffineMapMinorIdentityGet(context.handle(), dimensionCount, resultCount));
  }

  /**
   * {@return the map whose results are its dimensions in another order}
   *
   * @param context owns it
   * @param positions the dimension of each result, so 1, 0 for {@code (d0, d1) -> (d1, d0)}
   * @throws IllegalArgumentException unless each dimension occurs once
   * @throws IllegalStateException if the context is closed
   */
  public static AffineMap permutation(Context context, int... positions) {
    List<AffineExpr> results =
        Arrays.stream(positions).mapToObj(each -> AffineExpr.dimension(context, each)).toList();
    AffineMap map = of(context, results.size(), 0, results);
    if (!map.isPermutation()) {
      throw new IllegalArgumentException(map.brief() + " is no permutation");
    }
    return map;
  }

  /**
   * {@return the map from nothing to a number, as in {@code () -> (4)}}
   *
   * @param context owns it
   * @param value the one result
   * @throws IllegalStateException if the context is closed
   */
  public static AffineMap constant(Context context, long value) {
    return new AffineMap(context.scope, mlirAffineMapConstantGet(context.handle(), value));
  }

  /**
   * {@return the number of dimensions}
   *
   * @throws IllegalStateException if the view has ended
   */
  public int dimensionCount() {
    return (int) mlirAffineMapGetNumDims(handle());
  }

  /**
   * {@return the number of symbols}
   *
   * @throws IllegalStateException if the view has ended
   */
  public int symbolCount() {
    return (int) mlirAffineMapGetNumSymbols(handle());
  }

  /**
   * {@return the number of results}
   *
   * @throws IllegalStateException if the view has ended
   */
  public int resultCount() {
    return (int) mlirAffineMapGetNumResults(handle());
  }

  /**
   * {@return the results, in order}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<AffineExpr> results() {
    return Lists.of(resultCount(), i -> new AffineExpr(scope, mlirAffineMapGetResult(raw, i)));
  }

  /**
   * {@return one of the results}
   *
   * @param index from 0
   * @throws IndexOutOfBoundsException if there is no such result
   * @throws IllegalStateException if the view has ended
   */
  public AffineExpr result(int index) {
    return new AffineExpr(scope, mlirAffineMapGetResult(raw, Lists.index(index, resultCount())));
  }

  /**
   * {@return whether the results are the dimensions, in order}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isIdentity() {
    return mlirAffineMapIsIdentity(handle());
  }

  /**
   * {@return whether there are no symbols, and the results are the last dimensions, in order}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isMinorIdentity() {
    return mlirAffineMapIsMinorIdentity(handle());
  }

  /**
   * {@return whether there are no symbols, and the results are the dimensions, each once}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isPermutation() {
    return mlirAffineMapIsPermutation(handle());
  }

  /**
   * {@return whether there are no symbols, and the results are dimensions, each at most once}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean isProjectedPermutation() {
    return mlirAffineMapIsProjectedPermutation(handle());
  }

  /**
   * {@return the result, if there is only one and it is a constant}
   *
   * @throws IllegalStateException if the view has ended
   */
  public OptionalLong findSingleConstant() {
    return mlirAffineMapIsSingleConstant(handle())
        ? OptionalLong.of(mlirAffineMapGetSingleConstantResult(raw))
        : OptionalLong.empty();
  }

  /**
   * {@return the map with the same inputs and some of the results}
   *
   * @param indices of the results, in any order
   * @throws IndexOutOfBoundsException if there is no such result
   * @throws IllegalStateException if the view has ended
   */
  public AffineMap subMap(int... indices) {
    int count = resultCount();
    long[] positions = Arrays.stream(indices).mapToLong(each -> Lists.index(each, count)).toArray();
    return new AffineMap(scope, mlirAffineMapGetSubMap(raw, positions.length, positions));
  }

  /**
   * {@return the map that applies {@code inner} and then this} It has the dimensions of {@code
   * inner}, and the symbols of this followed by those of {@code inner}.
   *
   * @param inner has a result for each dimension of this
   * @throws IllegalArgumentException if {@code inner} has another number of results or belongs to
   *     another context, or if an expression is unsound
   * @throws IllegalStateException if a view has ended
   */
  public AffineMap compose(AffineMap inner) {
    long context = contextHandle();
    inner.handleFor(context);
    if (inner.resultCount() != dimensionCount()) {
      throw new IllegalArgumentException(
          inner.brief() + " has not one result for each dimension of " + brief());
    }
    int symbols = symbolCount();
    AffineInputs inputs = new AffineInputs(inner.dimensionCount(), symbols + inner.symbolCount());
    AffineMap shifted =
        of(
            scope,
            context,
            inputs,
            inner.results().stream().map(each -> each.shiftSymbols(0, symbols)).toList());
    return of(
        scope, context, inputs, results().stream().map(each -> each.compose(shifted)).toList());
  }

  /**
   * {@return this map with an expression replaced, wherever it occurs}
   *
   * @param from is matched as a whole part of a result
   * @param to takes its place
   * @param dimensionCount of the new map
   * @param symbolCount of the new map
   * @throws IllegalArgumentException if a count is out of range or too low, or if an expression is
   *     unsound or belongs to another context
   * @throws IllegalStateException if a view has ended
   */
  public AffineMap replace(AffineExpr from, AffineExpr to, int dimensionCount, int symbolCount) {
    long context = contextHandle();
    AffineInputs inputs = new AffineInputs(dimensionCount, symbolCount);
    long replacement = inputs.handlesFor(context, List.of(to))[0];
    results().forEach(AffineExpr::inputs);
    AffineMap made =
        new AffineMap(
            scope,
            mlirAffineMapReplace(
                raw, from.handleFor(context), replacement, dimensionCount, symbolCount));
    inputs.handlesFor(context, made.results());
    return made;
  }

  @Override
  public String toString() {
    return plainText(out -> mlirAffineMapPrint(raw, out));
  }

  @Override
  long contextHandle() {
    return mlirAffineMapGetContext(handle());
  }
}
