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
   * {@return the table of the symbols that are directly in {@code op}}
   *
   * @param op a module, or another op that holds symbols
   * @throws MlirException {@code UNSUPPORTED} unless the op has {@link Trait#SYMBOL_TABLE}
   * @throws IllegalStateException if {@code op} has ended, or while a data flow is being solved
   */
  public static SymbolTable of(Operation op) {
    return new SymbolTable(op);
  }

  /**
   * {@return the symbol of this name, or empty if there is none}
   *
   * @param name its name, without {@code @}
   * @throws MlirException {@code STALE} if the table's op has been moved, or is being rewritten
   * @throws IllegalStateException if the table has ended
   */
  public Optional<Operation> lookup(String name) {
    long raw = table.handle();
    return Operation.optional(scope, scope.ask(out -> graftSymbolTableLookup(raw, name, out)));
  }

  /**
   * Follows a reference such as {@code @a::@b}.
   *
   * @param reference a symbol reference, whose first name is looked up in this table
   * @return the symbol, or empty if the reference leads nowhere
   * @throws MlirException {@code INVALID_ARGUMENT} if the attribute is no symbol reference, or
   *     {@code STALE} if the table's op has been moved, or is being rewritten
   * @throws IllegalArgumentException if the attribute belongs to another context
   * @throws IllegalStateException if the table or {@code reference} has ended
   */
  public Optional<Operation> resolve(Attribute reference) {
    long raw = table.handle();
    long path = reference.handleFor(table.root.contextHandle());
    return Operation.optional(scope, scope.ask(out -> graftSymbolTableResolve(raw, path, out)));
  }

  /**
   * {@return the ops whose attributes name {@code symbol}, or a symbol nested in it} Those around
   * the table count, unless the symbol is private. The first call after a change reads all of the
   * table.
   *
   * @param symbol a symbol of this table
   * @throws MlirException {@code INVALID_ARGUMENT} if the symbol is not in this table, or if its
   *     uses may lie outside the op that the pass runs on; {@code UNSUPPORTED} if an unregistered
   *     op with a region may hide uses; {@code STALE} if the table's op has been moved, or is being
   *     rewritten
   * @throws IllegalArgumentException if the symbol belongs to another module or callback
   * @throws IllegalStateException if the table or {@code symbol} has ended
   */
  public List<Operation> users(Operation symbol) {
    long raw = table.handle();
    long op = symbol.handleIn(scope);
    try (Owned users = Owned.operationList()) {
      scope.call(() -> graftSymbolTableGetUsers(raw, op, users.raw()));
      return Lists.readOperations(scope, users.raw());
    }
  }

  /**
   * {@return {@code wanted} if no symbol has that name, and otherwise a free one, as {@code
   * wanted_0}}
   *
   * @param wanted a name, without {@code @}
   * @throws MlirException {@code INVALID_ARGUMENT} if the name is empty, or {@code STALE} if the
   *     table's op has been moved, or is being rewritten
   * @throws IllegalStateException if the table has ended
   */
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
   * @param symbol an op with a {@code sym_name}
   * @param rewriter makes the changes
   * @return the name that it has now
   * @throws MlirException {@code UNSUPPORTED} if the op is no symbol; {@code INVALID_ARGUMENT} if
   *     it cannot be moved there; {@code STALE} if the table's op has been moved, or is being
   *     rewritten
   * @throws IllegalArgumentException if the symbol or the rewriter belongs to another module or
   *     callback, or if the table's op is out of the rewriter's reach
   * @throws IllegalStateException if the table or an argument has ended, or while a data flow is
   *     being solved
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
   * values stay. If another symbol has its old name too, as after a copy, all uses stay with that
   * one.
   *
   * @param symbol a symbol of this table
   * @param name its new name, without {@code @}
   * @param rewriter makes the changes
   * @throws MlirException {@code ALREADY_EXISTS} if the name is taken; {@code INVALID_ARGUMENT} if
   *     it is empty, if the symbol is not in this table, or if a user is out of the rewriter's
   *     reach; {@code UNSUPPORTED} if an unregistered op with a region may hide uses; {@code STALE}
   *     if the table's op has been moved, or is being rewritten
   * @throws IllegalArgumentException if the symbol or the rewriter belongs to another module or
   *     callback, or if the symbol is out of the rewriter's reach
   * @throws IllegalStateException if the table or an argument has ended, or while a data flow is
   *     being solved
   */
  public void rename(Operation symbol, String name, Rewriter rewriter) {
    long raw = table.handle();
    long op = symbol.handleIn(scope);
    rewriter.within(symbol);
    rewriter.changeBlocks(writer -> graftSymbolTableRename(raw, writer, op, name));
  }

  /**
   * Frees the table now. It does nothing the second time.
   *
   * @throws IllegalStateException on a thread that may not use the table's op, or while MLIR is at
   *     work
   */
  @Override
  public void close() {
    table.close();
  }
}
