// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.BiPredicate;
import mlir.graft.internal.*;

/** The types of the sources of a {@link TypeRule}. */
public final class TypeSources extends View {
  private TypeSources(Scope scope, long raw) {
    super(scope, raw, false);
  }

  /** The C model of a rule. */
  static GraftTypeRuleModel callbacks(TypeRule rule) {
    requireNonNull(rule);
    return new GraftTypeRuleModel()
        .infer(
            (scope, sources, target) ->
                Lists.writeTypes(
                    graftTypeSourcesGetContext(sources),
                    target,
                    rule.infer(new TypeSources(scope, sources))));
  }

  static GraftTypeRuleModel callbacks(TypeRule rule, BiPredicate<Type, Type> matches) {
    requireNonNull(matches);
    return callbacks(rule)
        .matches(
            (scope, inferred, actual, answer) ->
                writeBool(
                    answer, matches.test(new Type(scope, inferred), new Type(scope, actual))));
  }

  /**
   * {@return the context in which to make the inferred types}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Context context() {
    return Context.of(scope, graftTypeSourcesGetContext(handle()));
  }

  /**
   * {@return the types of the source at {@code index}: one, unless it is optional or variadic}
   *
   * @param index the position among the rule's sources, from 0
   * @throws IndexOutOfBoundsException if the rule has no such source
   * @throws IllegalStateException if the view has ended
   */
  public List<Type> get(int index) {
    long list = graftTypeSourcesGet(handle(), index);
    if (list == 0) {
      throw new IndexOutOfBoundsException("the rule has no source " + index);
    }
    return Lists.readTypes(scope, list);
  }

  /**
   * {@return the types of all the sources, one after another}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Type> all() {
    return Lists.readTypes(scope, graftTypeSourcesGetAll(handle()));
  }
}
