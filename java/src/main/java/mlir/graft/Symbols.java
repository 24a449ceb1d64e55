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
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetSymbol());

  /** From where a symbol may be named. */
  public enum Visibility {
    PUBLIC(GraftVisibilityPublic),
    PRIVATE(GraftVisibilityPrivate),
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

    /** By default only a function without a body is one. A declaration cannot be public. */
    public Model declarationIf(Predicate<Operation> condition) {
      return new Model(callbacks.isDeclaration(Predicates.ofOp(condition)::call));
    }

    /** Whether it may be erased once unused. By default, if it is not public. */
    public Model discardableIf(Predicate<Operation> condition) {
      return new Model(callbacks.canDiscardOnUseEmpty(Predicates.ofOp(condition)::call));
    }

    /**
     * By default what {@code sym_visibility} says. That attribute cannot then hide the symbol more
     * than this does, and a pass sets it only if this follows.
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

  /** A model with all the defaults. */
  public static Model model() {
    return new Model(new GraftSymbolModel());
  }

  public static String name(Operation op) {
    byte[][] name = new byte[1][];
    op.call(raw -> graftOperationGetSymbolName(raw, name));
    return Strings.decode(name[0]);
  }

  public static Visibility visibility(Operation op) {
    return Enums.decode(
        Visibility.values(),
        visibility -> visibility.raw,
        op.ask(Native::graftOperationGetVisibility));
  }

  public static void setVisibility(Operation op, Rewriter rewriter, Visibility visibility) {
    rewriter.modifyThrough(op, raw -> graftOperationSetVisibility(raw, visibility.raw));
  }

  public static boolean isDeclaration(Operation op) {
    return op.ask(Native::graftOperationIsDeclaration) != 0;
  }

  /**
   * The op that {@code symbol} names in the symbol table nearest to {@code from}. A callback should
   * look symbols up only through {@link SymbolUsers}.
   */
  public static Optional<Operation> lookup(Operation from, Attribute symbol) {
    return new SymbolUsers.Tables(from.scope, 0).lookup(from, symbol);
  }

  /** The former name of {@link #lookup}. */
  @Deprecated(since = "0.2")
  public static Optional<Operation> lookUp(Operation from, Attribute symbol) {
    return lookup(from, symbol);
  }
}
