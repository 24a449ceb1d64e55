// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import mlir.graft.internal.*;

/**
 * DataLayoutTypeInterface: the size and the alignment of a type. An instance is the rules in force
 * at some op: MLIR's defaults, and the {@code dlti.dl_spec} of the ops around it.
 *
 * <p>A type gets a layout from {@link TypeDefinition#dataLayout} or from a {@link #model}. A buffer
 * of a type without one is never moved to the stack. Any other pass that needs that layout fails
 * with an error.
 */
public final class DataLayout {
  private final Function<Type, Optional<TypeLayout>> rules;

  private DataLayout(Function<Type, Optional<TypeLayout>> rules) {
    this.rules = rules;
  }

  /**
   * A model that works out the layout of each type of a kind.
   *
   * <pre>{@code
   * DataLayout.model((pair, layout) -> layout.query(pair.parameters().get("element").asType())
   *     .map(element -> new TypeLayout(2 * element.sizeInBits(), element.alignment())))
   * }</pre>
   *
   * @param layout is given the type, and the rules that answer for the types that it is made of. An
   *     empty answer says that this type has no layout. Alignments that no {@link TypeLayout} can
   *     have fail the callback.
   * @return the model, for a {@link TypeDefinition}
   */
  public static TypeModel model(BiFunction<Type, DataLayout, Optional<TypeLayout>> layout) {
    requireNonNull(layout);
    GraftDataLayoutModel callbacks =
        new GraftDataLayoutModel()
            .getLayout(
                (scope, type, rules, size, alignment, preferred) -> {
                  long context = mlirTypeGetContext(type);
                  DataLayout lent = new DataLayout(part -> ask(scope, context, rules, part));
                  Answers.given(layout.apply(new Type(scope, type), lent))
                      .ifPresent(
                          answer -> {
                            writeWord(size, answer.sizeInBits());
                            writeWord(alignment, answer.alignment());
                            writeWord(preferred, answer.preferredAlignment());
                          });
                });
    return new TypeModel(callbacks.addedBy(Native::graftKindDefinitionAddDataLayout));
  }

  /**
   * {@return the rules at {@code op}} They need no closing, last as long as that view does, and
   * follow changes to the IR.
   *
   * @param op the place at which layouts are wanted
   * @throws IllegalStateException if the view of {@code op} has ended
   */
  public static DataLayout at(Operation op) {
    long context = op.contextHandle();
    return new DataLayout(
        type -> {
          // The native rules point at ops and cache their answers, so none outlives a query.
          try (Owned rules =
              new Owned(
                  op.scope.apply(Native::graftDataLayoutCreate, op.handle()),
                  Native::graftDataLayoutDestroy)) {
            return ask(op.scope, context, rules.raw(), type);
          }
        });
  }

  /**
   * {@return the layout of a type, or empty for one without a fixed layout, such as a tensor or a
   * scalable vector}
   *
   * @param type any type, a C++ one too
   * @throws MlirException {@code CALLBACK_FAILED} if a model gives a wrong answer, or {@code
   *     INVALID_ARGUMENT} if the layout depends on itself or on types more than 64 levels deep
   * @throws IllegalArgumentException if the type belongs to another context
   * @throws IllegalStateException if the view of the op or of the type has ended, or the callback
   *     that was given these rules has returned
   */
  public Optional<TypeLayout> query(Type type) {
    return rules.apply(type);
  }

  private static Optional<TypeLayout> ask(Scope scope, long context, long rules, Type type) {
    scope.check();
    long asked = type.handleFor(context);
    long[] size = new long[1];
    long[] alignment = new long[1];
    long[] preferred = new long[1];
    boolean[] lacksLayout = new boolean[1];
    scope.call(
        () -> {
          long error = graftDataLayoutQuery(rules, asked, size, alignment, preferred);
          if (error == 0 || graftErrorGetCode(error) != GraftErrorUnsupported) {
            return error;
          }
          graftErrorDestroy(error);
          lacksLayout[0] = true;
          return 0;
        });
    return lacksLayout[0]
        ? Optional.empty()
        : Optional.of(new TypeLayout(size[0], alignment[0], preferred[0]));
  }
}
