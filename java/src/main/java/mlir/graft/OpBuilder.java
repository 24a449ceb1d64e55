// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * An op that is about to be built. An op defined through this library takes its operands and
 * results either all by name or all by position. Unless they are given, even as none, the results
 * are inferred where the op can do that.
 */
public final class OpBuilder {
  private record Part<T>(@Nullable String name, T item) {}

  private record Body(List<Type> arguments, @Nullable BiConsumer<Builder, Block> fill) {}

  private final Builder builder;
  private final String name;
  private final List<Part<Value>> operands = new ArrayList<>();
  private final List<Part<Type>> results = new ArrayList<>();
  private final Map<String, Attribute> attributes = new LinkedHashMap<>();
  private final List<Block> successors = new ArrayList<>();
  private final List<Body> regions = new ArrayList<>();

  private boolean resultsGiven;

  OpBuilder(Builder builder, String name) {
    this.builder = builder;
    this.name = requireNonNull(name);
  }

  public OpBuilder operands(Value... values) {
    return operands(List.of(values));
  }

  public OpBuilder operands(List<Value> values) {
    values.forEach(value -> operands.add(new Part<>(null, value)));
    return this;
  }

  /** Appends to the operand of this name. Segment sizes are filled in. */
  public OpBuilder operands(String name, List<Value> values) {
    values.forEach(value -> operand(name, value));
    return this;
  }

  public OpBuilder operand(String name, Value value) {
    operands.add(new Part<>(requireNonNull(name), value));
    return this;
  }

  public OpBuilder results(Type... types) {
    return results(List.of(types));
  }

  public OpBuilder results(List<Type> types) {
    resultsGiven = true;
    types.forEach(type -> results.add(new Part<>(null, type)));
    return this;
  }

  /** Appends to the result of this name. Segment sizes are filled in. */
  public OpBuilder results(String name, List<Type> types) {
    resultsGiven = true;
    types.forEach(type -> result(name, type));
    return this;
  }

  public OpBuilder result(String name, Type type) {
    results.add(new Part<>(requireNonNull(name), type));
    return this;
  }

  /** Sets an inherent or discardable attribute. */
  public OpBuilder attribute(String name, Attribute value) {
    attributes.put(name, value);
    return this;
  }

  /** Appends a successor, which must be in the op's own region. */
  public OpBuilder successor(Block block) {
    successors.add(block);
    return this;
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
      describe(state);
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
        Block block = builder.addBlock(op.region(i), body.arguments());
        body.fill().accept(builder.atEnd(block), block);
      }
    }
    return op;
  }

  private void describe(long state) {
    long context = builder.contextHandle();
    for (Part<Value> operand : operands) {
      long value = operand.item().handleIn(builder.scope);
      if (operand.name() == null) {
        graftOpStateAddOperand(state, value);
      } else {
        graftOpStateAddNamedOperand(state, operand.name(), value);
      }
    }
    for (Part<Type> result : results) {
      long type = result.item().handleFor(context);
      if (result.name() == null) {
        graftOpStateAddResult(state, type);
      } else {
        graftOpStateAddNamedResult(state, result.name(), type);
      }
    }
    if (resultsGiven) {
      graftOpStateSkipInference(state);
    }
    attributes.forEach(
        (key, value) -> graftOpStateSetAttribute(state, key, value.handleFor(context)));
    for (Block successor : successors) {
      long block = successor.handleIn(builder.scope);
      // A block elsewhere could be erased while this op still points at it.
      if (successor.regionHandle() != builder.regionHandle()) {
        throw new IllegalArgumentException("a successor of '" + name + "' is in another region");
      }
      graftOpStateAddSuccessor(state, block);
    }
    graftOpStateAddRegions(state, regions.size());
  }
}
