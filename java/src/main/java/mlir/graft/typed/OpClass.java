// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.typed;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;
import static mlir.graft.internal.SharedSecrets.ACCESS;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import mlir.graft.Adaptor;
import mlir.graft.Attribute;
import mlir.graft.Block;
import mlir.graft.Builder;
import mlir.graft.MlirException;
import mlir.graft.Operation;
import mlir.graft.Region;
import mlir.graft.Value;
import mlir.graft.internal.Errors;
import mlir.graft.internal.Lists;
import mlir.graft.internal.Scope;

/**
 * What a generated class knows of its op. Each {@code index} is that of a part's declaration among
 * those of its sort.
 *
 * @param <T> the generated class
 */
public final class OpClass<T extends TypedOp> {
  private static final Registry<OpClass<?>> REGISTRY = new Registry<>();
  private static final int SIGNATURE_LINES = 5;

  final Parts operands;
  final Parts results;
  final Parts regions;
  final Parts successors;
  final List<String> attributes;

  private final Class<T> type;
  private final String name;
  private final Function<Operation, T> constructor;

  /** Native copies, which are kept for good. */
  private final long nativeName;

  private final long nativeSignature;

  private OpClass(
      Class<T> type, String name, String signature, Function<Operation, T> constructor) {
    String[] lines = signature.split("\n", -1);
    if (lines.length != SIGNATURE_LINES) {
      throw new IllegalArgumentException("this is not the signature of an op: " + signature);
    }
    this.type = type;
    this.name = name;
    this.constructor = requireNonNull(constructor);
    operands = new Parts(name, GraftPartOperand, lines[0]);
    results = new Parts(name, GraftPartResult, lines[1]);
    regions = new Parts(name, GraftPartRegion, lines[2]);
    successors = new Parts(name, GraftPartSuccessor, lines[3]);
    attributes = Parts.entries(lines[4]);
    nativeName = internString(name);
    nativeSignature = internString(signature);
  }

  /**
   * Registers a generated class, which calls this once as it is initialised.
   *
   * @param <T> the generated class
   * @param type that class
   * @param name the full name of the op
   * @param signature what C's {@code graftOperationGetPartSignature} gives for the op
   * @param constructor makes a view
   * @return what the class reads and builds its ops with
   * @throws IllegalArgumentException if {@code signature} is none, or the class is registered
   *     already
   */
  public static <T extends TypedOp> OpClass<T> register(
      Class<T> type, String name, String signature, Function<Operation, T> constructor) {
    OpClass<T> made = new OpClass<>(type, name, signature, constructor);
    REGISTRY.add(type, made);
    return made;
  }

  /**
   * {@return what a generated class has registered}
   *
   * @param <T> the generated class
   * @param type that class
   * @throws IllegalArgumentException if it is not a generated class
   */
  @SuppressWarnings("unchecked") // register ties the two.
  public static <T extends TypedOp> OpClass<T> of(Class<T> type) {
    return (OpClass<T>) REGISTRY.find(type);
  }

  /** {@return the full name of the op} */
  public String name() {
    return name;
  }

  /**
   * {@return whether an op has this class's name}
   *
   * @param op any op
   * @throws MlirException {@code INVALID_ARGUMENT} if it does, and declares other parts
   * @throws IllegalStateException if {@code op} has ended
   */
  public boolean isInstance(Operation op) {
    return countResults(op) >= 0;
  }

  /** Negative if {@code op} has another name. */
  private int countResults(Operation op) {
    int match = matchOp(ACCESS.handle(op), nativeName, nativeSignature);
    if (match < 0) {
      throw mismatch();
    }
    return match - 1;
  }

  private T view(Operation op, int resultCount) {
    T view = constructor.apply(op);
    ((TypedOp) view).resultCount = resultCount;
    return view;
  }

  /**
   * Views an op as this class, if it has this class's name.
   *
   * @param op any op
   * @return the view, or empty if it has another name
   * @throws MlirException {@code INVALID_ARGUMENT} if it has this name, and declares other parts
   * @throws IllegalStateException if {@code op} has ended
   */
  public Optional<T> tryCast(Operation op) {
    int resultCount = countResults(op);
    return resultCount < 0 ? Optional.empty() : Optional.of(view(op, resultCount));
  }

  /**
   * Views an op as this class.
   *
   * @param op one that has this class's name
   * @return the view
   * @throws MlirException {@code INVALID_ARGUMENT} if it has this name, and declares other parts
   * @throws IllegalStateException if {@code op} has ended or has another name
   */
  public T cast(Operation op) {
    int resultCount = countResults(op);
    if (resultCount < 0) {
      throw new IllegalStateException("'" + op.name() + "' is not '" + name + "'");
    }
    return view(op, resultCount);
  }

  /**
   * Starts an op. Outside a callback, this loads its dialect.
   *
   * @param builder where the op goes
   * @return a draft that has no parts yet
   * @throws IllegalStateException if {@code builder} has ended
   */
  public OpDraft<T> draft(Builder builder) {
    ACCESS.loadDialectOf(builder, name);
    return new OpDraft<>(this, builder);
  }

  /**
   * {@return a single operand that only single ones precede}
   *
   * @param view the op
   * @param index which declaration, from 0, and so also the operand's position
   * @throws MlirException {@code INVALID_IR} if the op is malformed, so that the part cannot be
   *     found
   * @throws IllegalStateException if the view has ended
   */
  public Value leadingOperand(T view, int index) {
    Operation op = view.operation();
    long found = findOperand(ACCESS.handle(op), index);
    if (found == 0) {
      throw operands.misfit();
    }
    return ACCESS.value(ACCESS.scope(op), found);
  }

  /**
   * {@return the value of any single operand}
   *
   * @param view the op
   * @param index which declaration, from 0
   * @throws IndexOutOfBoundsException if none is declared at {@code index}
   * @throws MlirException {@code INVALID_IR} if the op is malformed, so that the part cannot be
   *     found
   * @throws IllegalStateException if the view has ended
   */
  public Value operand(T view, int index) {
    Operation op = view.operation();
    return ACCESS.value(ACCESS.scope(op), operands.value(ACCESS.handle(op), index));
  }

  /**
   * {@return the values of any operand}
   *
   * @param view the op
   * @param index which declaration, from 0
   * @throws IndexOutOfBoundsException if none is declared at {@code index}
   * @throws MlirException {@code INVALID_IR} if the op is malformed, so that the part cannot be
   *     found
   * @throws IllegalStateException if the view has ended
   */
  public List<Value> operands(T view, int index) {
    return all(
        view,
        operands,
        index,
        (scope, op, i) -> ACCESS.value(scope, mlirOperationGetOperand(op, i)));
  }

  /**
   * {@return a single operand of an adaptor that only single ones precede} It is here so that a
   * view and its adaptor have the same code.
   *
   * @param view the adaptor
   * @param index which declaration, from 0
   * @throws IndexOutOfBoundsException if none is declared at {@code index}
   * @throws MlirException {@code INVALID_IR} if the op is malformed, so that the part cannot be
   *     found
   * @throws IllegalStateException if the view has ended
   */
  public Value leadingOperand(TypedAdaptor view, int index) {
    return operand(view, index);
  }

  /**
   * {@return the value of a single operand of an adaptor}
   *
   * @param view the adaptor
   * @param index which declaration, from 0
   * @throws IndexOutOfBoundsException if none is declared at {@code index}
   * @throws MlirException {@code INVALID_IR} if the op is malformed, so that the part cannot be
   *     found
   * @throws IllegalStateException if the view has ended
   */
  public Value operand(TypedAdaptor view, int index) {
    return operands(view, index).get(0);
  }

  /**
   * {@return the values of any operand of an adaptor}
   *
   * @param view the adaptor
   * @param index which declaration, from 0
   * @throws MlirException {@code INVALID_IR} if the op is malformed, so that the part cannot be
   *     found
   * @throws IllegalStateException if the view has ended
   */
  public List<Value> operands(TypedAdaptor view, int index) {
    Scope scope = ACCESS.scope(view.adaptor());
    long adaptor = ACCESS.handle(view.adaptor());
    Parts.Span span = operands.fitting(peekAdaptorRange(adaptor, index), index);
    return Lists.of(
        span.count(),
        i -> ACCESS.value(scope, graftAdaptorGetOperandAt(adaptor, span.start() + i)));
  }

  /**
   * Divides the values of a variadic of variadics.
   *
   * @param values those of all its groups, in order
   * @param sizes how many each group has
   * @return the groups
   * @throws MlirException {@code INVALID_IR} if a size is negative, or their sum is not the number
   *     of values
   */
  public List<List<Value>> groups(List<Value> values, List<Integer> sizes) {
    if (sizes.stream().anyMatch(size -> size < 0)
        || sizes.stream().mapToLong(size -> size).sum() != values.size()) {
      throw operands.misfit();
    }
    List<List<Value>> groups = new ArrayList<>();
    int start = 0;
    for (int size : sizes) {
      groups.add(values.subList(start, start + size));
      start += size;
    }
    return List.copyOf(groups);
  }

  /**
   * {@return a single result that only single ones precede}
   *
   * @param view the op
   * @param index which declaration, from 0, and so also the result's position
   * @throws MlirException {@code INVALID_IR} if the op is malformed, so that the part cannot be
   *     found
   * @throws IllegalStateException if the view has ended
   */
  public Value leadingResult(T view, int index) {
    Operation op = view.operation();
    long handle = ACCESS.handle(op);
    if (index < 0 || index >= ((TypedOp) view).resultCount) {
      throw results.misfit();
    }
    return ACCESS.value(ACCESS.scope(op), mlirOperationGetResult(handle, index));
  }

  /**
   * {@return the value of any single result}
   *
   * @param view the op
   * @param index which declaration, from 0
   * @throws IndexOutOfBoundsException if none is declared at {@code index}
   * @throws MlirException {@code INVALID_IR} if the op is malformed, so that the part cannot be
   *     found
   * @throws IllegalStateException if the view has ended
   */
  public Value result(T view, int index) {
    Operation op = view.operation();
    return ACCESS.value(ACCESS.scope(op), results.value(ACCESS.handle(op), index));
  }

  /**
   * {@return the values of any result}
   *
   * @param view the op
   * @param index which declaration, from 0
   * @throws IndexOutOfBoundsException if none is declared at {@code index}
   * @throws MlirException {@code INVALID_IR} if the op is malformed, so that the part cannot be
   *     found
   * @throws IllegalStateException if the view has ended
   */
  public List<Value> results(T view, int index) {
    return all(
        view, results, index, (scope, op, i) -> ACCESS.value(scope, mlirOperationGetResult(op, i)));
  }

  /**
   * {@return a single region}
   *
   * @param view the op
   * @param index which declaration, from 0
   * @throws IndexOutOfBoundsException if none is declared at {@code index}
   * @throws MlirException {@code INVALID_IR} if the op is malformed, so that the part cannot be
   *     found
   * @throws IllegalStateException if the view has ended
   */
  public Region region(T view, int index) {
    Operation op = view.operation();
    return op.region(regions.locate(ACCESS.handle(op), index).start());
  }

  /**
   * {@return the regions of any region part}
   *
   * @param view the op
   * @param index which declaration, from 0
   * @throws IndexOutOfBoundsException if none is declared at {@code index}
   * @throws MlirException {@code INVALID_IR} if the op is malformed, so that the part cannot be
   *     found
   * @throws IllegalStateException if the view has ended
   */
  public List<Region> regions(T view, int index) {
    return all(
        view,
        regions,
        index,
        (scope, op, i) -> ACCESS.region(scope, mlirOperationGetRegion(op, i)));
  }

  /**
   * {@return the block of a single successor}
   *
   * @param view the op
   * @param index which declaration, from 0
   * @throws IndexOutOfBoundsException if none is declared at {@code index}
   * @throws MlirException {@code INVALID_IR} if the op is malformed, so that the part cannot be
   *     found
   * @throws IllegalStateException if the view has ended
   */
  public Block successor(T view, int index) {
    return successors(view, index).get(0);
  }

  /**
   * {@return the blocks of any successor}
   *
   * @param view the op
   * @param index which declaration, from 0
   * @throws IndexOutOfBoundsException if none is declared at {@code index}
   * @throws MlirException {@code INVALID_IR} if the op is malformed, so that the part cannot be
   *     found
   * @throws IllegalStateException if the view has ended
   */
  public List<Block> successors(T view, int index) {
    return all(
        view,
        successors,
        index,
        (scope, op, i) -> ACCESS.block(scope, mlirOperationGetSuccessor(op, i)));
  }

  /**
   * {@return the one value of an optional part, if it is there}
   *
   * @param <E> the class of the value
   * @param atMostOne all the values of the part
   */
  public static <E> Optional<E> optional(List<E> atMostOne) {
    return atMostOne.isEmpty() ? Optional.empty() : Optional.of(atMostOne.get(0));
  }

  /**
   * {@return the value of an attribute, or else its default, or else empty}
   *
   * @param <V> the class of the value
   * @param view the op
   * @param index which declaration, from 0
   * @param codec reads it
   * @throws MlirException if none is declared at {@code index}, and {@code INVALID_IR} if the codec
   *     cannot read it
   * @throws IllegalStateException if the view has ended
   */
  public <V> Optional<V> findAttribute(T view, int index, Codec<V> codec) {
    Operation op = view.operation();
    long found = peekDeclaredAttribute(ACCESS.handle(op), index);
    if (found == -1) {
      return op.declaredAttribute(index).map(attribute -> read(attribute, index, codec));
    }
    return found == 0
        ? Optional.empty()
        : Optional.of(read(ACCESS.attribute(ACCESS.scope(op), found), index, codec));
  }

  /**
   * {@return the value of an attribute that is required, or has a default}
   *
   * @param <V> the class of the value
   * @param view the op
   * @param index which declaration, from 0
   * @param codec reads it
   * @throws MlirException if none is declared at {@code index}, and {@code INVALID_IR} if it is
   *     missing or the codec cannot read it
   * @throws IllegalStateException if the view has ended
   */
  public <V> V attribute(T view, int index, Codec<V> codec) {
    return present(findAttribute(view, index, codec), index);
  }

  /**
   * {@return the value of an adaptor's attribute, or else its default, or else empty}
   *
   * @param <V> the class of the value
   * @param view the adaptor
   * @param index which declaration, from 0
   * @param codec reads it
   * @throws MlirException if none is declared at {@code index}, and {@code INVALID_IR} if the codec
   *     cannot read it
   * @throws IllegalStateException if the view has ended
   */
  public <V> Optional<V> findAttribute(TypedAdaptor view, int index, Codec<V> codec) {
    return view.adaptor().declaredAttribute(index).map(found -> read(found, index, codec));
  }

  /**
   * {@return the value of an adaptor's attribute that is required, or has a default}
   *
   * @param <V> the class of the value
   * @param view the adaptor
   * @param index which declaration, from 0
   * @param codec reads it
   * @throws MlirException if none is declared at {@code index}, and {@code INVALID_IR} if it is
   *     missing or the codec cannot read it
   * @throws IllegalStateException if the view has ended
   */
  public <V> V attribute(TypedAdaptor view, int index, Codec<V> codec) {
    return present(findAttribute(view, index, codec), index);
  }

  void check(Adaptor adaptor) {
    if (!adaptorHasSignature(ACCESS.handle(adaptor), nativeSignature)) {
      throw Errors.of(
          MlirException.Code.INVALID_ARGUMENT,
          "this adaptor has other parts than " + type.getCanonicalName());
    }
  }

  /** A state without a signature has a mistake, which building reports. */
  void check(long state) {
    if (!stateHasSignature(state, nativeSignature)
        && !graftOpStateGetPartSignature(state).isEmpty()) {
      throw mismatch();
    }
  }

  private interface Element<E> {
    E at(Scope scope, long op, long position);
  }

  private <E> List<E> all(T view, Parts parts, int index, Element<E> element) {
    Scope scope = ACCESS.scope(view.operation());
    long op = ACCESS.handle(view.operation());
    Parts.Span span = parts.locate(op, index);
    return Lists.of(span.count(), i -> element.at(scope, op, span.start() + i));
  }

  private <V> V read(Attribute attribute, int index, Codec<V> codec) {
    V value = codec.read(attribute);
    if (value == null) {
      throw invalid(index, "cannot be " + ACCESS.brief(attribute));
    }
    return value;
  }

  private <V> V present(Optional<V> found, int index) {
    if (found.isEmpty()) {
      throw invalid(index, "is missing");
    }
    return found.get();
  }

  private MlirException invalid(int attribute, String complaint) {
    return Errors.of(
        MlirException.Code.INVALID_IR,
        "the attribute '" + attributes.get(attribute) + "' of this '" + name + "' " + complaint);
  }

  private MlirException mismatch() {
    return Errors.of(
        MlirException.Code.INVALID_ARGUMENT,
        "this context's '"
            + name
            + "' is not the op that "
            + type.getCanonicalName()
            + " was generated from; generate it again");
  }
}
