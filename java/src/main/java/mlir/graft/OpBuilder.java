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
 * given, even as none, the results are inferred where the op can do that. {@link #build} reports
 * the mistakes of all the steps.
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

  /**
   * Appends operands by position.
   *
   * @param values values of the builder's module, in order
   * @return this builder
   */
  public OpBuilder operands(Value... values) {
    return operands(List.of(values));
  }

  /**
   * Appends operands by position.
   *
   * @param values values of the builder's module, in order
   * @return this builder
   */
  public OpBuilder operands(List<Value> values) {
    values.forEach(value -> add(state -> graftOpStateAddOperand(state, handle(value))));
    return this;
  }

  /**
   * Appends to the operand of this name. Segment sizes are filled in.
   *
   * @param name the name that the op declares
   * @param values values of the builder's module, in order
   * @return this builder
   */
  public OpBuilder operands(String name, List<Value> values) {
    requirePart(GraftPartOperand, name);
    values.forEach(value -> operand(name, value));
    return this;
  }

  /**
   * Appends groups to the variadic of variadics {@code name}. Their sizes are filled in.
   *
   * @param name the name that the op declares
   * @param groups the values of each group, in order
   * @return this builder
   */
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

  /**
   * Appends one value to the operand of this name. Segment sizes are filled in.
   *
   * @param name the name that the op declares
   * @param value a value of the builder's module
   * @return this builder
   */
  public OpBuilder operand(String name, Value value) {
    requireNonNull(name);
    return add(state -> graftOpStateAddNamedOperand(state, name, handle(value)));
  }

  /**
   * Appends to the operand that is declared at {@code index}. Segment sizes are filled in.
   *
   * @param index counts the op's declared operands, from 0
   * @param values values of the builder's module, in order
   * @return this builder
   */
  public OpBuilder declaredOperands(int index, Value... values) {
    return declaredOperands(index, List.of(values));
  }

  /**
   * Appends to the operand that is declared at {@code index}. Segment sizes are filled in.
   *
   * @param index counts the op's declared operands, from 0
   * @param values values of the builder's module, in order
   * @return this builder
   */
  public OpBuilder declaredOperands(int index, List<Value> values) {
    List<Value> copy = List.copyOf(values);
    return add(
        state -> {
          for (int i = 0; i < copy.size(); i++) {
            graftOpStateAddDeclaredOperand(state, index, handle(copy.get(i)));
          }
        });
  }

  /**
   * Appends results by position. The results are then not inferred, even if none is given.
   *
   * @param types one for each new result, in order
   * @return this builder
   */
  public OpBuilder results(Type... types) {
    return results(List.of(types));
  }

  /**
   * Appends results by position. The results are then not inferred, even if none is given.
   *
   * @param types one for each new result, in order
   * @return this builder
   */
  public OpBuilder results(List<Type> types) {
    types.forEach(type -> add(state -> graftOpStateAddResult(state, handle(type))));
    return add(Native::graftOpStateSkipInference);
  }

  /**
   * Appends to the result of this name. Segment sizes are filled in. The results are then not
   * inferred, even if none is given.
   *
   * @param name the name that the op declares
   * @param types one for each new result, in order
   * @return this builder
   */
  public OpBuilder results(String name, List<Type> types) {
    requirePart(GraftPartResult, name);
    types.forEach(type -> result(name, type));
    return add(Native::graftOpStateSkipInference);
  }

  /**
   * Appends one type to the result of this name. Segment sizes are filled in. The results are then
   * not inferred.
   *
   * @param name the name that the op declares
   * @param type that of the new result
   * @return this builder
   */
  public OpBuilder result(String name, Type type) {
    requireNonNull(name);
    return add(state -> graftOpStateAddNamedResult(state, name, handle(type)));
  }

  /**
   * Appends to the result that is declared at {@code index}. Segment sizes are filled in. The
   * results are then not inferred, even if none is given.
   *
   * @param index counts the op's declared results, from 0
   * @param types one for each new result, in order
   * @return this builder
   */
  public OpBuilder declaredResults(int index, Type... types) {
    return declaredResults(index, List.of(types));
  }

  /**
   * Appends to the result that is declared at {@code index}. Segment sizes are filled in. The
   * results are then not inferred, even if none is given.
   *
   * @param index counts the op's declared results, from 0
   * @param types one for each new result, in order
   * @return this builder
   */
  public OpBuilder declaredResults(int index, List<Type> types) {
    types.forEach(type -> add(state -> graftOpStateAddDeclaredResult(state, index, handle(type))));
    return add(Native::graftOpStateSkipInference);
  }

  /**
   * Sets an inherent or discardable attribute. Building throws if a C++ op cannot hold it.
   *
   * @param name the attribute's key, which is not empty
   * @param value replaces any that was set before
   * @return this builder
   */
  public OpBuilder attribute(String name, Attribute value) {
    return add(state -> setStateAttribute(state, name, handle(value)));
  }

  /**
   * Sets the attribute that is declared at {@code index}.
   *
   * @param index counts the op's declared attributes, from 0
   * @param value replaces any that was set before
   * @return this builder
   */
  public OpBuilder declaredAttribute(int index, Attribute value) {
    return add(state -> graftOpStateSetDeclaredAttribute(state, index, handle(value)));
  }

  /**
   * Appends a successor, which must be in the op's own region.
   *
   * @param block where the op may branch to
   * @return this builder
   */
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

  /**
   * Appends a region without blocks.
   *
   * @return this builder
   */
  public OpBuilder emptyRegion() {
    regions.add(new Body(List.of(), null));
    return this;
  }

  /**
   * Appends a region of one block, which {@code fill} fills once the op exists.
   *
   * @param arguments the types of the block's arguments
   * @param fill is given a builder at the end of the block, and the block
   * @return this builder
   */
  public OpBuilder region(List<Type> arguments, BiConsumer<Builder, Block> fill) {
    regions.add(new Body(List.copyOf(arguments), requireNonNull(fill)));
    return this;
  }

  /**
   * Creates and inserts the op, and then fills its regions. In a callback, one that is no
   * terminator and has no regions is verified at once. If filling a region throws, the op has been
   * inserted already.
   *
   * @return the new op
   * @throws MlirException {@code NOT_FOUND} if the dialect is not loaded, or there is no op or part
   *     of a given name; {@code INVALID_ARGUMENT} if a declared index is out of range, an attribute
   *     has no name, the operands or results do not fit their declarations, or the IR would be
   *     nested too deep; or {@code INVALID_IR} if the result types cannot be inferred, a C++ op
   *     cannot hold an attribute, or the op is verified and is not valid
   * @throws IllegalArgumentException if a value or a block belongs to another module or callback, a
   *     type or an attribute to another context, or a successor to another region
   * @throws IllegalStateException if the builder's place or a view that was given has ended, or
   *     while a data-flow analysis is being solved
   */
  public Operation build() {
    long state = createState(name, builder.location().raw);
    try {
      for (LongConsumer part : parts) {
        part.accept(state);
      }
    } catch (RuntimeException | Error e) {
      graftOpStateDestroy(state);
      throw e;
    }
    if (!regions.isEmpty()) {
      graftOpStateAddRegions(state, regions.size());
    }
    Operation op = builder.build(state);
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
