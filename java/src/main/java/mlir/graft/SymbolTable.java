// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.Optional;
import mlir.graft.internal.*;

/**
 * The symbols of one op, such as a module, with lookups in constant time. It follows the changes to
 * the IR.
 *
 * <p>It lasts as long as the view of its op, and is freed with that op's module or callback; {@link
 * #close} frees it earlier. A table that has ended throws {@link IllegalStateException}, and one
 * that is given an op of another module or callback {@link IllegalArgumentException}.
 */
public final class SymbolTable implements AutoCloseable {
  private final Held table;
  private final Scope scope;

  private SymbolTable(Operation op) {
    this.table =
        new Held(
            "symbol table",
            op,
            out -> graftSymbolTableCreate(op.raw, out),
            Native::graftSymbolTableDestroy);
    this.scope = op.scope;
  }

  /**
   * The table of the symbols that are directly in {@code op}.
   *
   * @throws MlirException {@code UNSUPPORTED} unless the op has {@link Trait#SYMBOL_TABLE}
   */
  public static SymbolTable of(Operation op) {
    return new SymbolTable(op);
  }

  /** The symbol of this name, which is given without {@code @}. It is empty if there is none. */
  public Optional<Operation> lookup(String name) {
    long raw = table.handle();
    return Operation.optional(scope, scope.ask(out -> graftSymbolTableLookup(raw, name, out)));
  }

  /**
   * Follows a reference such as {@code @a::@b}. It is empty if that leads nowhere.
   *
   * @throws MlirException if the attribute is no symbol reference
   */
  public Optional<Operation> resolve(Attribute reference) {
    long raw = table.handle();
    long path = reference.handleFor(table.root.contextHandle());
    return Operation.optional(scope, scope.ask(out -> graftSymbolTableResolve(raw, path, out)));
  }

  /**
   * The ops whose attributes name {@code symbol}, or a symbol nested in it. Those around the table
   * count, unless the symbol is private. The first call after a change reads all of the table.
   *
   * @throws MlirException if the symbol is not in this table, and {@code UNSUPPORTED} if an
   *     unregistered op with a region may hide uses
   */
  public List<Operation> users(Operation symbol) {
    long raw = table.handle();
    long op = symbol.handleIn(scope);
    try (Owned users = Owned.operationList()) {
      scope.call(() -> graftSymbolTableGetUsers(raw, op, users.raw()));
      return Lists.readOperations(scope, users.raw());
    }
  }

  /** {@code wanted} if no symbol has that name, and otherwise a free one, as {@code wanted_0}. */
  public String uniqueName(String wanted) {
    long raw = table.handle();
    byte[][] unique = new byte[1][];
    scope.call(() -> graftSymbolTableGetUniqueName(raw, wanted, unique));
    return Strings.decode(unique[0]);
  }

  /**
   * Moves {@code symbol} to the end of this table, unless it is in it already. If another symbol
   * has its name it gets a unique one. No use is changed, as those name the other.
   *
   * @return the name that it has now
   * @throws MlirException if the op is no symbol, or cannot be moved there
   */
  public String insert(Operation symbol, Rewriter rewriter) {
    long raw = table.handle();
    long op = symbol.handleIn(scope);
    rewriter.within(table.root);
    scope.reach(graftOperationGetDepth(table.root.raw) + graftOperationGetNesting(op));
    byte[][] given = new byte[1][];
    rewriter.changeBlocks(writer -> graftSymbolTableInsert(raw, writer, op, given));
    return Strings.decode(given[0]);
  }

  /**
   * Renames {@code symbol}, and its uses in the attributes of its users. Uses in the types of
   * values stay.
   *
   * @throws MlirException {@code ALREADY_EXISTS} if the name is taken; also if the symbol is not in
   *     this table, or if a user is out of the rewriter's reach
   */
  public void rename(Operation symbol, String name, Rewriter rewriter) {
    long raw = table.handle();
    long op = symbol.handleIn(scope);
    rewriter.within(symbol);
    rewriter.changeBlocks(writer -> graftSymbolTableRename(raw, writer, op, name));
  }

  /** Frees the table now. It does nothing the second time, and throws on another thread. */
  @Override
  public void close() {
    table.close();
  }
}
