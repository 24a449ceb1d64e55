// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import mlir.graft.internal.*;

/**
 * SymbolOpInterface. A symbol's name is its string attribute {@code sym_name}, and its visibility
 * the optional one {@code sym_visibility}. The queries throw for an op that is no symbol.
 */
public final class Symbols {
  /** SymbolOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetSymbol());

  /** From where a symbol may be named. */
  public enum Visibility {
    /** From anywhere, also from outside the IR that can be seen. */
    PUBLIC(GraftVisibilityPublic),

    /** Only from within its own symbol table. */
    PRIVATE(GraftVisibilityPrivate),

    /**
     * From its own symbol table and those around it, but not from outside the IR that can be seen.
     */
    NESTED(GraftVisibilityNested);

    private final int raw;

    Visibility(int raw) {
      this.raw = raw;
    }
  }

  /**
   * Makes an op a symbol, and declares the two attributes unless the op does. An op whose {@code
   * sym_name} is declared optional is a symbol only when it has one.
   */
  public static final class Model extends OpModel {
    private final GraftSymbolModel callbacks;

    private Model(GraftSymbolModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddSymbol));
      this.callbacks = callbacks;
    }

    /**
     * Says which ops are declarations. By default only a function without a body is one. A
     * declaration cannot be public.
     *
     * @param condition says whether the op only declares its symbol
     * @return a new model with that callback
     */
    public Model declarationIf(Predicate<Operation> condition) {
      return new Model(callbacks.isDeclaration(Predicates.ofOp(condition)::call));
    }

    /**
     * Says whether the symbol may be erased once unused. By default it may if it is not public.
     *
     * @param condition says whether the op may be erased
     * @return a new model with that callback
     */
    public Model discardableIf(Predicate<Operation> condition) {
      return new Model(callbacks.canDiscardOnUseEmpty(Predicates.ofOp(condition)::call));
    }

    /**
     * Says from where the symbol may be named. By default that is what {@code sym_visibility} says.
     * That attribute cannot then hide the symbol more than this does, and a pass sets it only if
     * this follows.
     *
     * @param callback gives the op's visibility
     * @return a new model with that callback
     */
    public Model visibility(Function<Operation, Visibility> callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.getVisibility(
              (scope, op, answer) ->
                  writeInt(answer, Answers.given(callback.apply(new Operation(scope, op))).raw)));
    }
  }

  private Symbols() {}

  /** {@return a model with all the defaults} */
  public static Model model() {
    return new Model(new GraftSymbolModel());
  }

  /**
   * {@return the symbol's name, without {@code @}}
   *
   * @param op a symbol
   * @throws MlirException {@code UNSUPPORTED} if the op is no symbol, or {@code INVALID_IR} if it
   *     is not valid
   * @throws IllegalStateException if {@code op} has ended
   */
  public static String name(Operation op) {
    byte[][] name = new byte[1][];
    op.call(raw -> graftOperationGetSymbolName(raw, name));
    return Strings.decode(name[0]);
  }

  /**
   * {@return from where the symbol may be named}
   *
   * @param op a symbol
   * @throws MlirException {@code UNSUPPORTED} if the op is no symbol, {@code INVALID_IR} if it is
   *     not valid, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static Visibility visibility(Operation op) {
    return Enums.decode(
        Visibility.values(),
        visibility -> visibility.raw,
        op.ask(Native::graftOperationGetVisibility));
  }

  /**
   * Changes from where a symbol may be named.
   *
   * @param op a symbol
   * @param rewriter makes the change
   * @param visibility what it is to have
   * @throws MlirException {@code UNSUPPORTED} if the op is no symbol or decides on another
   *     visibility by itself, {@code INVALID_IR} if it is not valid, or {@code CALLBACK_FAILED} if
   *     its model gives a wrong answer
   * @throws IllegalArgumentException if the op belongs to another module or callback than the
   *     rewriter, or is out of its reach
   * @throws IllegalStateException if {@code op} or {@code rewriter} has ended, or while a data flow
   *     is being solved
   */
  public static void setVisibility(Operation op, Rewriter rewriter, Visibility visibility) {
    rewriter.modifyThrough(op, raw -> graftOperationSetVisibility(raw, visibility.raw));
  }

  /**
   * {@return whether the op only declares its symbol, as a function without a body does}
   *
   * @param op a symbol
   * @throws MlirException {@code UNSUPPORTED} if the op is no symbol, {@code INVALID_IR} if it is
   *     not valid, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static boolean isDeclaration(Operation op) {
    return op.ask(Native::graftOperationIsDeclaration) != 0;
  }

  /**
   * Finds the op that {@code symbol} names in the symbol table nearest to {@code from}. A callback
   * should look symbols up only through {@link SymbolUsers}.
   *
   * @param from the op from which the symbol is named
   * @param symbol a reference such as {@code @a} or {@code @a::@b}
   * @return the op, or empty if there is none
   * @throws MlirException {@code INVALID_IR} if the op of that table is not valid
   * @throws IllegalArgumentException if {@code symbol} is no symbol reference, or belongs to
   *     another context
   * @throws IllegalStateException if {@code from} or {@code symbol} has ended
   */
  public static Optional<Operation> lookup(Operation from, Attribute symbol) {
    return new SymbolUsers.Tables(from.scope, 0).lookup(from, symbol);
  }

  /**
   * The former name of {@link #lookup}.
   *
   * @param from the op from which the symbol is named
   * @param symbol a reference such as {@code @a} or {@code @a::@b}
   * @return the op, or empty if there is none
   * @throws MlirException {@code INVALID_IR} if the op of that table is not valid
   * @throws IllegalArgumentException if {@code symbol} is no symbol reference, or belongs to
   *     another context
   * @throws IllegalStateException if {@code from} or {@code symbol} has ended
   * @deprecated Use {@link #lookup}.
   */
  @Deprecated(since = "0.2")
  public static Optional<Operation> lookUp(Operation from, Attribute symbol) {
    return lookup(from, symbol);
  }
}
