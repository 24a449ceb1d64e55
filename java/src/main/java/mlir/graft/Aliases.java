// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Optional;
import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * OpAsmDialectInterface: aliases, as in {@code !point = ...}, for the types and attributes of any
 * dialect, builtin ones too, while this one is loaded. For a dialect's own, {@link
 * KindDefinition#alias(String)} is enough.
 */
public final class Aliases {
  /**
   * Gives a dialect aliases. A callback is asked about each type or attribute that is printed and
   * has no alias of its own. MLIR makes the names valid and unique. Either callback is enough.
   */
  public static final class Model extends DialectModel {
    private final GraftAliasesModel callbacks;

    private Model(GraftAliasesModel callbacks) {
      super(callbacks.addedBy(Native::graftDialectAddAliases));
      this.callbacks = callbacks;
    }

    /**
     * Names types.
     *
     * @param callback gives the alias without its {@code !}, or empty for none
     * @return a new model with this callback
     */
    public Model typeAlias(Function<Type, Optional<String>> callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.getTypeAlias(
              (scope, type, name) -> answer(name, callback.apply(new Type(scope, type)))));
    }

    /**
     * Names attributes.
     *
     * @param callback gives the alias without its {@code #}, or empty for none
     * @return a new model with this callback
     */
    public Model attributeAlias(Function<Attribute, Optional<String>> callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.getAttributeAlias(
              (scope, attribute, name) ->
                  answer(name, callback.apply(new Attribute(scope, attribute)))));
    }
  }

  private Aliases() {}

  /** {@return a model with no callback yet} */
  public static Model model() {
    return new Model(new GraftAliasesModel());
  }

  static void answer(long sink, Optional<String> name) {
    Answers.given(name).ifPresent(text -> graftNameSet(sink, text));
  }
}
