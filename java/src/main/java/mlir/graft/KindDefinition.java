// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.function.BiConsumer;
import java.util.function.Consumer;
import mlir.graft.internal.*;

/**
 * A kind of type or attribute under definition. An instance is a list of parameters, each an
 * attribute. MLIR walks and replaces them, so a symbol that one of them names stays alive.
 *
 * <p>The default syntax is {@code !dialect.name<first, second>}. It spells a parameter as briefly
 * as its constraint allows: an enum as a keyword, a number of a fixed type without that type, and
 * an array element by element.
 *
 * @param <S> the subclass, so that calls chain
 */
public abstract sealed class KindDefinition<S extends KindDefinition<S>> extends Steps<S>
    permits TypeDefinition, AttributeDefinition {
  KindDefinition() {}

  public final S parameter(String name, AttributeConstraint value) {
    return declare(Native::graftKindDefinitionAddParameter, name, value::create);
  }

  /** One that may be left out, as may all that follow it. Trailing defaults are not printed. */
  public final S parameter(String name, AttributeConstraint value, String defaultText) {
    requireNonNull(defaultText);
    return declare(
        (kind, part, constraint) ->
            graftKindDefinitionAddParameterWithDefault(kind, part, constraint, defaultText),
        name,
        value::create);
  }

  /** One that is a type, which is passed around as a type attribute. */
  public final S typeParameter(String name, TypeConstraint type) {
    return declare(Native::graftKindDefinitionAddTypeParameter, name, type::create);
  }

  /** Adds a check that runs whenever an instance is parsed or asked for, after the constraints. */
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
   * Hand-written syntax for all that follows the name, apart from a self type. MLIR wants it to be
   * empty, or enclosed in angle brackets.
   */
  public final S syntax(Consumer<Parser> parse, Consumer<Printer> print) {
    return add(Native::graftKindDefinitionSetSyntax, Syntax.callbacks(parse, print));
  }
}
