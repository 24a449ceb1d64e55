// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongConsumer;
import mlir.graft.internal.Native;
import mlir.graft.internal.Owned;
import org.jspecify.annotations.Nullable;

/**
 * An op that is about to be built. A stock op, or one defined through this library, takes its
 * operands and results either all by name or declared index, or all by position. Unless they are
 * given, even as none, the results are inferred where the op can do that.
 */
public final class OpBuilder {
  private record Body(List<Type> arguments, @Nullable BiConsumer<Builder, Block> fill) {}

  private final Builder builder;
  private final String name;

  /** Each adds to a native op state. They wait, as a view may end before the op is built. */
  private final List<LongConsumer> parts = new ArrayList<>();

  private final List<Body> regions = new ArrayList<>();

  OpBuilder(Builder builder, String name) {
    this.builder = builder;
    this.name = requireNonNull(name);
  }

  public OpBuilder operands(Value... values) {
    return operands(List.of(values));
  }

  public OpBuilder operands(List<Value> values) {
    values.forEach(value -> add(state -> graftOpStateAddOperand(state, handle(value))));
    return this;
  }

  /** Appends to the operand of this name. Segment sizes are filled in. */
  public OpBuilder operands(String name, List<Value> values) {
    requirePart(GraftPartOperand, name);
    values.forEach(value -> operand(name, value));
    return this;
  }

  /** Appends groups to the variadic of variadics {@code name}. Their sizes are filled in. */
  public OpBuilder groups(String name, List<? extends List<Value>> groups) {
    requirePart(GraftPartOperand, name);
    for (List<Value> group : groups) {
      List<Value> values = List.copyOf(group);
      add(
          state -> {
            try (Owned list = Owned.valueList(builder.scope, values)) {
              graftOpStateAddOperandGroup(state, name, list.raw());
            }
          });
    }
    return this;
  }

  public OpBuilder operand(String name, Value value) {
    requireNonNull(name);
    return add(state -> graftOpStateAddNamedOperand(state, name, handle(value)));
  }

  /** Appends to the operand that is declared at {@code index}. Segment sizes are filled in. */
  public OpBuilder declaredOperands(int index, Value... values) {
    return declaredOperands(index, List.of(values));
  }

  /** Appends to the operand that is declared at {@code index}. Segment sizes are filled in. */
  public OpBuilder declaredOperands(int index, List<Value> values) {
    values.forEach(
        value -> add(state -> graftOpStateAddDeclaredOperand(state, index, handle(value))));
    return this;
  }

  public OpBuilder results(Type... types) {
    return results(List.of(types));
  }

  public OpBuilder results(List<Type> types) {
    types.forEach(type -> add(state -> graftOpStateAddResult(state, handle(type))));
    return add(Native::graftOpStateSkipInference);
  }

  /** Appends to the result of this name. Segment sizes are filled in. */
  public OpBuilder results(String name, List<Type> types) {
    requirePart(GraftPartResult, name);
    types.forEach(type -> result(name, type));
    return add(Native::graftOpStateSkipInference);
  }

  public OpBuilder result(String name, Type type) {
    requireNonNull(name);
    return add(state -> graftOpStateAddNamedResult(state, name, handle(type)));
  }

  /** Appends to the result that is declared at {@code index}. Segment sizes are filled in. */
  public OpBuilder declaredResults(int index, Type... types) {
    return declaredResults(index, List.of(types));
  }

  /** Appends to the result that is declared at {@code index}. Segment sizes are filled in. */
  public OpBuilder declaredResults(int index, List<Type> types) {
    types.forEach(type -> add(state -> graftOpStateAddDeclaredResult(state, index, handle(type))));
    return add(Native::graftOpStateSkipInference);
  }

  /** Sets an inherent or discardable attribute. Building throws if a C++ op cannot hold it. */
  public OpBuilder attribute(String name, Attribute value) {
    return add(state -> graftOpStateSetAttribute(state, name, handle(value)));
  }

  /** Sets the attribute that is declared at {@code index}. */
  public OpBuilder declaredAttribute(int index, Attribute value) {
    return add(state -> graftOpStateSetDeclaredAttribute(state, index, handle(value)));
  }

  /** Appends a successor, which must be in the op's own region. */
  public OpBuilder successor(Block block) {
    return add(
        state -> {
          long successor = block.handleIn(builder.scope);
          // A block elsewhere could be erased while this op still points at it.
          if (block.regionHandle() != builder.regionHandle()) {
            throw new IllegalArgumentException(
                "a successor of '" + name + "' is in another region");
          }
          graftOpStateAddSuccessor(state, successor);
        });
  }

  /** Appends a region without blocks. */
  public OpBuilder emptyRegion() {
    regions.add(new Body(List.of(), null));
    return this;
  }

  /** Appends a region of one block, which {@code fill} fills once the op exists. */
  public OpBuilder region(List<Type> arguments, BiConsumer<Builder, Block> fill) {
    regions.add(new Body(List.copyOf(arguments), requireNonNull(fill)));
    return this;
  }

  /**
   * Creates and inserts the op. In a callback, one that is no terminator and has no regions is
   * verified at once.
   */
  public Operation build() {
    long state = graftOpStateCreate(name, builder.location().raw);
    boolean[] consumed = new boolean[1];
    Operation op;
    try {
      parts.forEach(part -> part.accept(state));
      graftOpStateAddRegions(state, regions.size());
      op =
          builder.built(
              (rewriter, out) -> {
                consumed[0] = true;
                return graftOpStateBuild(state, rewriter, out);
              });
    } finally {
      if (!consumed[0]) {
        graftOpStateDestroy(state);
      }
    }
    for (int i = 0; i < regions.size(); i++) {
      Body body = regions.get(i);
      if (body.fill() != null) {
        Block block = builder.appendBlock(op.region(i), body.arguments());
        body.fill().accept(builder.atEnd(block), block);
      }
    }
    return op;
  }

  OpBuilder add(LongConsumer part) {
    parts.add(part);
    return this;
  }

  /** A part that is given nothing must be declared all the same. */
  private void requirePart(int kind, String part) {
    requireNonNull(part);
    add(state -> graftOpStateRequirePart(state, kind, part));
  }

  private long handle(Value value) {
    return value.handleIn(builder.scope);
  }

  private long handle(Uniqued uniqued) {
    return uniqued.handleFor(builder.contextHandle());
  }
}
