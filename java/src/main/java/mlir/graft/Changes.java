// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.LinkedHashSet;
import java.util.Set;

/**
 * What Java has changed in some IR since it was verified. Passes and C++ interface methods crash on
 * invalid IR, so it is verified before them: all of it before passes, and only the changed ops
 * before a query, which keeps a loop of queries and changes linear.
 */
final class Changes {
  private final Scope scope;
  private final Set<Long> ops = new LinkedHashSet<>();
  private boolean any;

  /** The root, if any op in it may have changed, and otherwise 0. */
  private long everythingIn;

  Changes(Scope scope) {
    this.scope = scope;
  }

  boolean isEmpty() {
    return !any;
  }

  void clear() {
    ops.clear();
    any = false;
    everythingIn = 0;
  }

  /** A change that leaves each op valid, but maybe not their order or their symbols. */
  void addHarmless() {
    any = true;
  }

  void add(long op) {
    any = true;
    ops.add(op);
  }

  void addEverythingIn(long root) {
    any = true;
    everythingIn = root;
  }

  /** Call it once {@code op} has been inserted, or before it is erased: it may end its block. */
  void addPlaceOf(long op) {
    any = true;
    long parent = mlirOperationGetParentOperation(op);
    if (parent != 0
        && mlirOperationGetNextInBlock(op) == 0
        && !graftOperationHasTrait(parent, GraftTraitNoTerminator)) {
      ops.add(parent);
    }
  }

  void forget(long op) {
    ops.remove(op);
  }

  /** Throws unless each changed op is valid. */
  void verify() {
    verifyEverything();
    if (!ops.isEmpty()) {
      // An op's verifier trusts its parent, and the parent's runs that of the op.
      for (long op : ops) {
        if (!hasChangedAncestor(op)) {
          scope.verify(op);
        }
      }
      ops.clear();
    }
  }

  /** For a question that concerns one op, and not those around it. */
  void verifyOnly(long op) {
    verifyEverything();
    if (ops.contains(op)) {
      scope.verify(op);
      ops.remove(op);
    }
  }

  private void verifyEverything() {
    if (everythingIn != 0) {
      scope.verify(everythingIn);
      clear();
    }
  }

  private boolean hasChangedAncestor(long op) {
    long ancestor = mlirOperationGetParentOperation(op);
    while (ancestor != 0 && !ops.contains(ancestor)) {
      ancestor = mlirOperationGetParentOperation(ancestor);
    }
    return ancestor != 0;
  }
}
