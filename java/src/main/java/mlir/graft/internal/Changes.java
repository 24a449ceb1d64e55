// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.internal;

import static mlir.graft.internal.Native.*;

import java.util.LinkedHashSet;
import java.util.Set;

/**
 * What Java has changed in some IR since it was verified. Passes and C++ interface methods crash on
 * invalid IR, so it is verified before them: all of it before passes, and only the changed ops
 * before a query, which keeps a loop of queries and changes linear.
 */
public final class Changes {
  private final Scope scope;
  private final Set<Long> ops = new LinkedHashSet<>();

  /** Those of {@link #ops} in which anything may have changed. */
  private final Set<Long> rewritten = new LinkedHashSet<>();

  private boolean any;

  Changes(Scope scope) {
    this.scope = scope;
  }

  public boolean isEmpty() {
    return !any;
  }

  public void clear() {
    ops.clear();
    rewritten.clear();
    any = false;
  }

  /** A change that leaves each op valid, but maybe not their order or their symbols. */
  public void addHarmless() {
    any = true;
  }

  public void add(long op) {
    any = true;
    ops.add(op);
  }

  /** Call it before MLIR gets to erase what it likes in {@code op}, and after {@link #verify}. */
  public void addAllIn(long op) {
    add(op);
    rewritten.add(op);
  }

  /** Call it once {@code op} has been inserted, or before it leaves: it may end its block. */
  public void addPlaceOf(long op) {
    any = true;
    long parent = mlirOperationGetParentOperation(op);
    if (parent != 0
        && mlirOperationGetNextInBlock(op) == 0
        && !graftOperationHasTrait(parent, GraftTraitNoTerminator)) {
      ops.add(parent);
    }
  }

  public void forget(long op) {
    ops.remove(op);
    rewritten.remove(op);
  }

  /** Throws unless each changed op is valid. */
  public void verify() {
    if (ops.isEmpty()) {
      return;
    }
    // An op's verifier trusts its parent, and the parent's runs that of the op.
    for (long op : ops) {
      if (!hasAncestorIn(ops, op)) {
        scope.verify(op);
      }
    }
    ops.clear();
    rewritten.clear();
  }

  /** For a question that concerns one op, and not those around it. */
  public void verifyOnly(long op) {
    if (ops.contains(op) || (!rewritten.isEmpty() && hasAncestorIn(rewritten, op))) {
      scope.verify(op);
      forget(op);
    }
  }

  private static boolean hasAncestorIn(Set<Long> set, long op) {
    long ancestor = mlirOperationGetParentOperation(op);
    while (ancestor != 0 && !set.contains(ancestor)) {
      ancestor = mlirOperationGetParentOperation(ancestor);
    }
    return ancestor != 0;
  }
}
