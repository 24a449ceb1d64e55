// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Optional;
import mlir.graft.internal.*;

/** SymbolUserOpInterface: checking the symbols that an op names. */
public final class SymbolUsers {
  /** SymbolUserOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetSymbolUser());

  /**
   * Checks the symbols that an op names. It runs when the enclosing symbol table is verified: the
   * one time at which a look-up cannot race with passes on other functions.
   */
  @FunctionalInterface
  public interface UseVerifier {
    /**
     * Checks the symbols that one op names.
     *
     * @param op the user of the symbols
     * @param symbols looks them up
     * @param verdict takes the rejection, if there is one
     */
    void verify(Operation op, Tables symbols, Verdict verdict);
  }

  /** A cache of symbol tables, which makes repeated look-ups cheap. */
  public static final class Tables {
    private final Scope scope;
    private final long raw;

    Tables(Scope scope, long raw) {
      this.scope = scope;
      this.raw = raw;
    }

    /**
     * Finds the op that {@code symbol} names in the symbol table nearest to {@code from}.
     *
     * @param from the op from which the symbol is named
     * @param symbol a reference such as {@code @a} or {@code @a::@b}
     * @return the op, or empty if there is none
     * @throws IllegalArgumentException if {@code symbol} is no symbol reference or belongs to
     *     another context, or if {@code from} belongs to another callback
     * @throws IllegalStateException if {@code from} or {@code symbol} has ended
     */
    public Optional<Operation> lookup(Operation from, Attribute symbol) {
      from.handleIn(scope);
      long name = symbol.handleFor(from.contextHandle());
      if (!symbol.isSymbol()) {
        throw new IllegalArgumentException(symbol.brief() + " is not a symbol reference");
      }
      return Operation.optional(
          scope, scope.apply(op -> graftSymbolTablesLookup(raw, op, name), from.handle()));
    }

    /**
     * The former name of {@link #lookup}.
     *
     * @param from the op from which the symbol is named
     * @param symbol a reference such as {@code @a} or {@code @a::@b}
     * @return the op, or empty if there is none
     * @throws IllegalArgumentException if {@code symbol} is no symbol reference or belongs to
     *     another context, or if {@code from} belongs to another callback
     * @throws IllegalStateException if {@code from} or {@code symbol} has ended
     * @deprecated Use {@link #lookup}.
     */
    @Deprecated(since = "0.2")
    public Optional<Operation> lookUp(Operation from, Attribute symbol) {
      return lookup(from, symbol);
    }
  }

  private SymbolUsers() {}

  /**
   * {@return the model of an op that names symbols}
   *
   * @param verifier checks them; on a call, it runs before the check of the callee's signature
   */
  public static OpModel model(UseVerifier verifier) {
    requireNonNull(verifier);
    return OpModel.of(
        Native::graftOpDefinitionAddSymbolUser,
        new GraftSymbolUserModel()
            .verifySymbolUses(
                (scope, op, tables, verdict) ->
                    verifier.verify(
                        new Operation(scope, op),
                        new Tables(scope, tables),
                        Verdict.on(scope, verdict, op))));
  }
}
