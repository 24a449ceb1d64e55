// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Changes IR. Whatever it changes is verified before passes or queries see it. */
public final class Rewriter {
  final Scope scope;
  private final long raw;

  Rewriter(Scope scope, long raw) {
    this.scope = scope;
    this.raw = raw;
  }

  /** Builds right before {@code op}. */
  public Builder before(Operation op) {
    return builder(op, blockOf(op), op);
  }

  /** Builds before what now follows {@code op}. */
  public Builder after(Operation op) {
    Block block = blockOf(op);
    return builder(
        op, block, Operation.optional(scope, mlirOperationGetNextInBlock(op.raw)).orElse(null));
  }

  /** Builds before what now starts the block. */
  public Builder atStart(Block block) {
    long first = mlirBlockGetFirstOperation(block.handleIn(scope));
    return builder(block.parent(), block, Operation.optional(scope, first).orElse(null));
  }

  public Builder atEnd(Block block) {
    block.handleIn(scope);
    return builder(block.parent(), block, null);
  }

  /** Appends an empty block to a region. */
  public Block addBlock(Region region, List<Type> arguments) {
    region.handleIn(scope);
    return builder(region.parent(), null, null).addBlock(region, arguments);
  }

  public void setOperand(Operation op, int index, Value value) {
    long operand = value.handleIn(scope);
    long position = Lists.index(index, op.operandCount());
    modify(op, () -> mlirOperationSetOperand(op.raw, position, operand));
  }

  /** Sets an inherent or discardable attribute. */
  public void setAttribute(Operation op, String name, Attribute value) {
    modify(op, () -> op.setAttribute(name, value));
  }

  public void removeAttribute(Operation op, String name) {
    modify(op, () -> mlirOperationRemoveAttributeByName(op.raw, name));
  }

  public void replaceAllUses(Value from, Value to) {
    from.handleIn(scope);
    to.handleIn(scope);
    if (from.equals(to)) {
      return;
    }
    if (!from.type().equals(to.type())) {
      from.users().forEach(user -> scope.changes().add(user.raw));
    }
    scope.changes().addHarmless();
    mlirRewriterBaseReplaceAllUsesWith(raw, from.raw, to.raw);
  }

  /** Puts one value in the place of each result, and erases the op. */
  public void replace(Operation op, List<Value> values) {
    blockOf(op);
    List<Value> replacements = List.copyOf(values);
    List<Value> results = op.results();
    if (replacements.size() != results.size()) {
      throw new IllegalArgumentException(
          "'" + op.name() + "' has " + results.size() + " results, not " + replacements.size());
    }
    replacements.forEach(value -> value.handleIn(scope));
    for (int i = 0; i < results.size(); i++) {
      replaceAllUses(results.get(i), replacements.get(i));
    }
    erase(op);
  }

  /** Erases an op whose values nothing else uses, and ends the views of it and of all in it. */
  public void erase(Operation op) {
    blockOf(op);
    Set<Operation> doomed = new HashSet<>(op.subtree());
    for (Operation each : doomed) {
      requireUsedWithin(doomed, each.results());
      for (Region region : each.regions()) {
        region.blocks().forEach(block -> requireUsedWithin(doomed, block.arguments()));
      }
    }
    scope.changes().addPlaceOf(op.raw);
    for (Operation each : doomed) {
      scope.changes().forget(each.raw);
      scope.endViewsOf(each.raw, "the op has been erased");
    }
    mlirRewriterBaseEraseOp(raw, op.raw);
  }

  /** Makes a change to one op, and tells whoever listens. */
  void modify(Operation op, Runnable change) {
    mlirRewriterBaseStartOpModification(raw, op.handleIn(scope));
    try {
      change.run();
    } finally {
      mlirRewriterBaseFinalizeOpModification(raw, op.raw);
      scope.changes().add(op.raw);
    }
  }

  /** The same through an interface, which trusts the op to be valid. */
  void modifyThrough(Operation op, LongUnaryOperator change) {
    op.handleIn(scope);
    op.verifiedHandle();
    modify(op, () -> scope.call(() -> change.applyAsLong(op.raw)));
  }

  private static void requireUsedWithin(Set<Operation> ops, List<Value> values) {
    for (Value value : values) {
      for (Operation user : value.users()) {
        if (!ops.contains(user)) {
          throw new IllegalArgumentException(value + " is still used by '" + user.name() + "'");
        }
      }
    }
  }

  private Block blockOf(Operation op) {
    op.handleIn(scope);
    return op.block()
        .orElseThrow(() -> new IllegalArgumentException("the module itself is in no block"));
  }

  private Builder builder(Operation near, @Nullable Block block, @Nullable Operation next) {
    return new Builder(scope, raw, near.location().raw, block, next);
  }
}
