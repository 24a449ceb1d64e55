// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import mlir.graft.internal.*;
import org.jspecify.annotations.Nullable;

/**
 * A kind of type or attribute under definition. An instance is a list of parameters, each an
 * attribute. MLIR walks and replaces them. So {@code symbol-dce} keeps a symbol that an instance
 * names in an op's attributes, but does not see one that only the type of a value names.
 *
 * <p>The default syntax is {@code !dialect.name<first, second>}. It spells a parameter as briefly
 * as its constraint allows: an enum as a keyword, a number of a fixed type without that type, and
 * an array element by element.
 *
 * <p>An instance nests at most 4,096 types and attributes deep. Written out without aliases, it has
 * at most 16,777,216 of them.
 *
 * @param <S> the subclass, so that calls chain
 */
public abstract sealed class KindDefinition<S extends KindDefinition<S>> extends Steps<S>
    permits TypeDefinition, AttributeDefinition {
  /** C takes the callbacks for both names as one model. */
  private @Nullable GraftKindNamesModel names;

  KindDefinition() {}

  /**
   * Adds a parameter that every instance has.
   *
   * @param name that of the parameter
   * @param value what its value must meet
   * @return this definition
   */
  public final S parameter(String name, AttributeConstraint value) {
    return declare(Native::graftKindDefinitionAddParameter, name, value::create);
  }

  /**
   * Adds a parameter with a default, as ODS's {@code DefaultValuedParameter}. The default syntax
   * does not print trailing defaults, and needs the parameters that may be left out to come last.
   *
   * @param name that of the parameter
   * @param value what its value must meet
   * @param defaultText the default in MLIR's syntax
   * @return this definition
   */
  public final S parameter(String name, AttributeConstraint value, String defaultText) {
    requireNonNull(defaultText);
    return declare(
        (kind, part, constraint) ->
            graftKindDefinitionAddParameterWithDefault(kind, part, constraint, defaultText),
        name,
        value::create);
  }

  /**
   * Adds a parameter that may be absent, as ODS's {@code OptionalParameter}. For a type, the
   * constraint is {@link AttributeConstraint#typeOf}.
   *
   * @param name that of the parameter
   * @param value what its value must meet
   * @return this definition
   */
  public final S optionalParameter(String name, AttributeConstraint value) {
    return declare(Native::graftKindDefinitionAddOptionalParameter, name, value::create);
  }

  /**
   * Adds a parameter that is a type, which is passed around as a type attribute.
   *
   * @param name that of the parameter
   * @param type what that type must meet
   * @return this definition
   */
  public final S typeParameter(String name, TypeConstraint type) {
    return declare(Native::graftKindDefinitionAddTypeParameter, name, type::create);
  }

  /**
   * Adds a check that runs whenever an instance is parsed or asked for, after the constraints.
   *
   * @param verifier is given the parameters, and a verdict that takes a rejection
   * @return this definition
   */
  public final S verifier(BiConsumer<Parameters, Verdict> verifier) {
    requireNonNull(verifier);
    return add(
        Native::graftKindDefinitionAddVerifier,
        new GraftKindVerifierModel()
            .verify(
                (scope, parameters, verdict) ->
                    verifier.accept(
                        new Parameters(scope, parameters),
                        new Verdict(scope, verdict, graftParametersGetContext(parameters)))));
  }

  /**
   * Sets ODS's declarative format for all that follows the name, apart from a self type. A
   * parameter that is constrained by {@link AttributeConstraint#arrayOf} is written without
   * brackets.
   *
   * @param format as a {@code .td} file's {@code assemblyFormat} spells it
   * @return this definition
   */
  public final S format(String format) {
    requireNonNull(format);
    return add(kind -> graftKindDefinitionSetFormat(kind, format));
  }

  /**
   * Defines {@code custom<name>(...)} for the kind's format.
   *
   * @param name what stands between the angle brackets
   * @param parse reads the directive's text into its arguments
   * @param print writes what {@code parse} reads
   * @return this definition
   */
  public final S directive(String name, Consumer<Parser> parse, Consumer<Printer> print) {
    requireNonNull(name);
    return add(
        (kind, model) -> graftKindDefinitionAddDirective(kind, name, model),
        Syntax.callbacks(parse, print));
  }

  /**
   * Sets hand-written syntax for all that follows the name, apart from a self type. Its brackets
   * must be balanced.
   *
   * @param parse reads the text into the parameters
   * @param print writes what {@code parse} reads
   * @return this definition
   */
  public final S syntax(Consumer<Parser> parse, Consumer<Printer> print) {
    return add(Native::graftKindDefinitionSetSyntax, Syntax.callbacks(parse, print));
  }

  /**
   * Prints every instance through an alias, as in {@code !point = ...}, which MLIR makes unique.
   * Without one, a recursive type has its name as its alias, and a large instance its kind's.
   *
   * @param alias the name, without its {@code !} or {@code #}
   * @return this definition
   */
  public final S alias(String alias) {
    requireNonNull(alias);
    return add(kind -> graftKindDefinitionSetAlias(kind, alias));
  }

  /**
   * Gives an instance an alias by its parameters. An empty answer leaves it the fixed one, if any.
   *
   * @param alias gives the name, without its {@code !} or {@code #}
   * @return this definition
   */
  public final S alias(Function<Parameters, Optional<String>> alias) {
    Upcalls.Of2 callback = naming(alias);
    return changeNames(model -> model.getAlias(callback::call));
  }

  /**
   * Documents the kind.
   *
   * @param summary one line of plain text, or empty
   * @param description Markdown, or empty
   * @return this definition
   */
  public final S documentation(String summary, String description) {
    return document(Native::graftKindDefinitionSetDocumentation, summary, description);
  }

  static Upcalls.Of2 naming(Function<Parameters, Optional<String>> callback) {
    requireNonNull(callback);
    return (scope, parameters, name) ->
        Aliases.answer(name, callback.apply(new Parameters(scope, parameters)));
  }

  final S changeNames(UnaryOperator<GraftKindNamesModel> change) {
    names = change.apply(names != null ? names : new GraftKindNamesModel());
    return self();
  }

  @Override
  final LongConsumer snapshot() {
    return names == null
        ? super.snapshot()
        : super.snapshot().andThen(names.addedBy(Native::graftKindDefinitionAddNames));
  }
}
