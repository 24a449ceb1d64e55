// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import mlir.graft.Attribute;
import mlir.graft.Block;
import mlir.graft.Builder;
import mlir.graft.OpBuilder;
import mlir.graft.Type;
import mlir.graft.Value;

/**
 * An op that generated code is about to build. Each {@code index} is as in {@link OpClass}. A part
 * that is given again replaces the earlier one.
 *
 * @param <T> the generated class
 */
public final class OpDraft<T extends TypedOp> {
  private record Body(List<Type> arguments, BiConsumer<Builder, Block> fill) {}

  private final OpClass<T> opClass;
  private final Builder builder;

  private final Map<Integer, Consumer<OpBuilder>> operands = new TreeMap<>();
  private final Map<Integer, List<Type>> results = new TreeMap<>();
  private final Map<Integer, List<Block>> successors = new TreeMap<>();
  private final Map<Integer, List<Body>> regions = new TreeMap<>();
  private final Map<String, Attribute> attributes = new LinkedHashMap<>();
  private boolean isBuilt;

  OpDraft(OpClass<T> opClass, Builder builder) {
    this.opClass = opClass;
    this.builder = builder;
  }

  /**
   * Sets the values of an operand.
   *
   * @param index which declaration, from 0
   * @param values one for a single operand, and at most one for an optional one
   * @throws IllegalStateException if the op has been built
   */
  public void operands(int index, List<Value> values) {
    checkOpen();
    List<Value> copy = List.copyOf(values);
    operands.put(index, op -> op.declaredOperands(index, copy));
  }

  /**
   * Sets the groups of a variadic of variadics. Their sizes are filled in.
   *
   * @param index which declaration of an operand, from 0
   * @param groups the values of each
   * @throws IllegalStateException if the op has been built
   */
  public void groups(int index, List<? extends List<Value>> groups) {
    checkOpen();
    List<List<Value>> copy = groups.stream().<List<Value>>map(List::copyOf).toList();
    operands.put(index, op -> op.groups(opClass.operands.name(index), copy));
  }

  /**
   * Sets the types of a result. If none are set, they are inferred.
   *
   * @param index which declaration, from 0
   * @param types one for each value of the result
   * @throws IllegalStateException if the op has been built
   */
  public void results(int index, List<Type> types) {
    checkOpen();
    results.put(index, List.copyOf(types));
  }

  /**
   * Sets the type of a result that can have only one.
   *
   * @param index which declaration, from 0
   * @param text spells the type, as in {@code i1}
   * @throws mlir.graft.MlirException {@code INVALID_IR} if it does not parse
   * @throws IllegalStateException if the op has been built, or the builder has ended
   */
  public void fixedResult(int index, String text) {
    results(index, List.of(builder.context().parseType(text)));
  }

  /**
   * Sets the blocks of a successor.
   *
   * @param index which declaration, from 0
   * @param blocks blocks of the region in which the op is built
   * @throws IllegalStateException if the op has been built
   */
  public void successors(int index, List<Block> blocks) {
    checkOpen();
    successors.put(index, List.copyOf(blocks));
  }

  /**
   * Gives a single region its first block, or a variadic one another region of one block.
   *
   * @param index which declaration, from 0
   * @param arguments the types of the block's arguments
   * @param fill fills the block, with its terminator, once the op exists
   * @throws IndexOutOfBoundsException if none is declared at {@code index}
   * @throws IllegalStateException if the op has been built
   */
  public void region(int index, List<Type> arguments, BiConsumer<Builder, Block> fill) {
    checkOpen();
    if (opClass.regions.isSingle(index)) {
      regions.remove(index);
    }
    regions
        .computeIfAbsent(index, unused -> new ArrayList<>())
        .add(new Body(List.copyOf(arguments), requireNonNull(fill)));
  }

  /**
   * Sets a declared attribute.
   *
   * @param <V> the class of the value
   * @param index which declaration, from 0
   * @param codec makes the attribute
   * @param value what it is to hold; false removes a unit attribute
   * @throws IndexOutOfBoundsException if none is declared at {@code index}
   * @throws mlir.graft.MlirException if a number does not fit its type, or the context cannot make
   *     the attribute of an enum
   * @throws IllegalArgumentException if a list or a dictionary holds something of another context,
   *     or a key is empty
   * @throws IllegalStateException if the op has been built, or the builder or a view in {@code
   *     value} has ended
   */
  public <V> void attribute(int index, Codec<V> codec, V value) {
    checkOpen();
    String name = opClass.attributes.get(index);
    Attribute made = codec.write(builder.context(), requireNonNull(value, name));
    if (made == null) {
      attributes.remove(name);
    } else {
      attributes.put(name, made);
    }
  }

  void attribute(String name, Attribute value) {
    checkOpen();
    attributes.put(requireNonNull(name), requireNonNull(value));
  }

  /**
   * Creates and inserts the op, and then fills its regions. In a callback, one that is no
   * terminator and has no regions is verified at once.
   *
   * @return a view of the new op
   * @throws mlir.graft.MlirException if its dialect is not loaded, its parts are not those that the
   *     context declares, its types cannot be inferred, or it is verified and fails
   * @throws IllegalArgumentException if a part belongs to another module, callback or context, or a
   *     successor is in another region
   * @throws IndexOutOfBoundsException if groups were set for an operand that is not declared
   * @throws IllegalStateException if this has been called before, or the builder or a part has
   *     ended
   */
  public T build() {
    checkOpen();
    isBuilt = true;
    OpBuilder op = builder.op(opClass.name());
    ACCESS.addStep(op, opClass::check);
    operands.forEach((index, add) -> add.accept(op));
    results.forEach(op::declaredResults);
    attributes.forEach(op::attribute);
    successors.forEach((index, blocks) -> blocks.forEach(op::successor));
    for (int i = 0; i < opClass.regions.size(); i++) {
      if (regions.containsKey(i)) {
        regions.get(i).forEach(body -> op.region(body.arguments(), body.fill()));
      } else if (opClass.regions.isSingle(i)) {
        op.emptyRegion();
      }
    }
    return opClass.cast(op.build());
  }

  private void checkOpen() {
    if (isBuilt) {
      throw new IllegalStateException("this '" + opClass.name() + "' has been built already");
    }
  }
}
