// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.LongBinaryOperator;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import mlir.graft.internal.*;
import mlir.graft.typed.OpClass;
import mlir.graft.typed.TypedOp;

/**
 * A view of an op. Operands, results, regions and successors can be had by position, and by name or
 * declared index if the op is a stock one or was defined through this library. A stock op has the
 * names of its {@code .td} file.
 */
public final class Operation extends View {
  /** A C function of one handle and one out-parameter. */
  interface Query {
    long ask(long handle, long[] answer);
  }

  /** A C query that gives a range. */
  interface RangeQuery {
    long ask(long op, long[] start, long[] count);
  }

  Operation(Scope scope, long raw) {
    super(scope, raw);
  }

  static Optional<Operation> optional(Scope scope, long raw) {
    return raw == 0 ? Optional.empty() : Optional.of(new Operation(scope, raw));
  }

  /**
   * {@return the full name, as in {@code arith.addi}}
   *
   * @throws IllegalStateException if the view has ended
   */
  public String name() {
    return mlirIdentifierStr(mlirOperationGetName(handle()));
  }

  /**
   * {@return whether the op has this name} It is faster than comparing {@link #name}.
   *
   * @param name a full name, as in {@code arith.addi}
   * @throws IllegalStateException if the view has ended
   */
  public boolean is(String name) {
    return Native.isNamed(handle(), name);
  }

  /**
   * {@return whether this is the op of a generated class}
   *
   * @param type such as {@code Scf.For.class}
   * @throws MlirException if it has that op's name, and declares other parts
   * @throws IllegalStateException if the view has ended
   */
  public boolean is(Class<? extends TypedOp> type) {
    return OpClass.of(type).isInstance(this);
  }

  /**
   * {@return this op as a generated class}
   *
   * @param <T> the generated class
   * @param type such as {@code Scf.For.class}
   * @throws MlirException if it has that name, and declares other parts
   * @throws IllegalStateException if it has another name, or if the view has ended
   */
  public <T extends TypedOp> T as(Class<T> type) {
    return OpClass.of(type).cast(this);
  }

  /**
   * {@return this op as a generated class, unless it has another name}
   *
   * @param <T> the generated class
   * @param type such as {@code Scf.For.class}
   * @throws MlirException if it has that name, and declares other parts
   * @throws IllegalStateException if the view has ended
   */
  public <T extends TypedOp> Optional<T> tryAs(Class<T> type) {
    return OpClass.of(type).tryCast(this);
  }

  /**
   * {@return the context that owns this op}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Context context() {
    return Context.of(scope, contextHandle());
  }

  /**
   * {@return where this op came from}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Location location() {
    return new Location(scope, mlirOperationGetLocation(handle()));
  }

  /**
   * {@return the op whose region holds this one, if there is one}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Operation> parent() {
    return optional(scope, mlirOperationGetParentOperation(handle()));
  }

  /**
   * {@return the block that holds this op, if there is one}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Block> block() {
    long block = mlirOperationGetBlock(handle());
    return block == 0 ? Optional.empty() : Optional.of(new Block(scope, block));
  }

  /**
   * {@return the op after this one in its block} It is empty for the last.
   *
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Operation> next() {
    return optional(scope, mlirOperationGetNextInBlock(handle()));
  }

  /**
   * {@return whether this op comes earlier in its block than another}
   *
   * @param other an op of the same block
   * @throws IllegalArgumentException if the two are not in one block
   * @throws IllegalStateException if a view has ended
   */
  public boolean isBeforeInBlock(Operation other) {
    long block = mlirOperationGetBlock(handle());
    if (block == 0 || block != mlirOperationGetBlock(other.handle())) {
      throw new IllegalArgumentException(
          "'" + name() + "' and '" + other.name() + "' are not in one block");
    }
    return mlirOperationIsBeforeInBlock(raw, other.raw);
  }

  /**
   * {@return the values that this op, or an op in it, uses and that are defined outside it, each
   * once}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Value> capturedValues() {
    try (Owned values = Owned.valueList()) {
      Errors.check(graftOperationGetCapturedValues(handle(), values.raw()));
      return Lists.readValues(scope, values.raw());
    }
  }

  /**
   * {@return the number of operands, with each value of a variadic one counted}
   *
   * @throws IllegalStateException if the view has ended
   */
  public int operandCount() {
    return (int) mlirOperationGetNumOperands(handle());
  }

  /**
   * {@return all the operands, in order}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Value> operands() {
    return Lists.of(operandCount(), this::operandAt);
  }

  /**
   * {@return the values of a variadic or optional operand}
   *
   * @param name as it is declared
   * @throws MlirException if the op declares no such operand, or its counts do not fit its
   *     definition
   * @throws IllegalStateException if the view has ended
   */
  public List<Value> operands(String name) {
    return part(GraftPartOperand, name, this::operandAt);
  }

  /**
   * {@return the values of a variadic of variadics, group by group}
   *
   * @param name as it is declared
   * @throws MlirException if the op declares no such operand, or if its sizes do not add up
   * @throws IllegalStateException if the view has ended
   */
  public List<List<Value>> groups(String name) {
    long[] groups = new long[1];
    Errors.check(graftOperationGetNumGroups(handle(), name, groups));
    return Lists.of(
        groups[0],
        i ->
            Range.read((start, count) -> graftOperationGetGroupRange(raw, name, i, start, count))
                .map(this::operandAt));
  }

  /**
   * {@return one of the operands}
   *
   * @param index among all the values, from 0
   * @throws IndexOutOfBoundsException if there is no such operand
   * @throws IllegalStateException if the view has ended
   */
  public Value operand(int index) {
    long found = Native.findOperand(handle(), index);
    return found != 0 ? new Value(scope, found) : operandAt(Lists.index(index, operandCount()));
  }

  /**
   * {@return the first value of a declared operand}
   *
   * @param name as it is declared
   * @throws NoSuchElementException if the operand is absent
   * @throws MlirException if the op declares no such operand, or its counts do not fit its
   *     definition
   * @throws IllegalStateException if the view has ended
   */
  public Value operand(String name) {
    return new Value(
        scope, present(graftOperationGetOperand(handle(), name), GraftPartOperand, name));
  }

  /**
   * {@return the first value of a declared operand, unless it is absent}
   *
   * @param name as it is declared
   * @throws MlirException if the op declares no such operand, or its counts do not fit its
   *     definition
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Value> findOperand(String name) {
    return operands(name).stream().findFirst();
  }

  /**
   * {@return where a declared operand lies among all}
   *
   * @param name as it is declared
   * @throws MlirException if the op declares no such operand, or its counts do not fit its
   *     definition
   * @throws IllegalStateException if the view has ended
   */
  public Range operandRange(String name) {
    return range(GraftPartOperand, name);
  }

  /**
   * {@return the values of a declared operand}
   *
   * @param index among the declared operands, from 0
   * @throws MlirException if the op is neither stock nor defined through this library, or if it
   *     declares fewer
   * @throws IllegalStateException if the view has ended
   */
  public List<Value> declaredOperands(int index) {
    return declared(GraftPartOperand, index, this::operandAt);
  }

  /**
   * {@return the type of each operand}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Type> operandTypes() {
    return Lists.of(operandCount(), i -> operandAt(i).type());
  }

  /**
   * {@return the number of results, with each value of a variadic one counted}
   *
   * @throws IllegalStateException if the view has ended
   */
  public int resultCount() {
    return (int) mlirOperationGetNumResults(handle());
  }

  /**
   * {@return all the results, in order}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Value> results() {
    return Lists.of(resultCount(), this::resultAt);
  }

  /**
   * {@return the values of a variadic or optional result}
   *
   * @param name as it is declared
   * @throws MlirException if the op declares no such result, or its counts do not fit its
   *     definition
   * @throws IllegalStateException if the view has ended
   */
  public List<Value> results(String name) {
    return part(GraftPartResult, name, this::resultAt);
  }

  /**
   * {@return the only result}
   *
   * @throws NoSuchElementException if there are more, or none
   * @throws IllegalStateException if the view has ended
   */
  public Value result() {
    long found = Native.findOnlyResult(handle());
    if (found == 0) {
      throw new NoSuchElementException("'" + name() + "' has " + resultCount() + " results");
    }
    return new Value(scope, found);
  }

  /**
   * {@return one of the results}
   *
   * @param index among all the values, from 0
   * @throws IndexOutOfBoundsException if there is no such result
   * @throws IllegalStateException if the view has ended
   */
  public Value result(int index) {
    long found = Native.findResult(handle(), index);
    return found != 0 ? new Value(scope, found) : resultAt(Lists.index(index, resultCount()));
  }

  /**
   * {@return the first value of a declared result}
   *
   * @param name as it is declared
   * @throws NoSuchElementException if the result is absent
   * @throws MlirException if the op declares no such result, or its counts do not fit its
   *     definition
   * @throws IllegalStateException if the view has ended
   */
  public Value result(String name) {
    return new Value(
        scope, present(graftOperationGetResult(handle(), name), GraftPartResult, name));
  }

  /**
   * {@return the first value of a declared result, unless it is absent}
   *
   * @param name as it is declared
   * @throws MlirException if the op declares no such result, or its counts do not fit its
   *     definition
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Value> findResult(String name) {
    return results(name).stream().findFirst();
  }

  /**
   * {@return where a declared result lies among all}
   *
   * @param name as it is declared
   * @throws MlirException if the op declares no such result, or its counts do not fit its
   *     definition
   * @throws IllegalStateException if the view has ended
   */
  public Range resultRange(String name) {
    return range(GraftPartResult, name);
  }

  /**
   * {@return the values of a declared result}
   *
   * @param index among the declared results, from 0
   * @throws MlirException if the op is neither stock nor defined through this library, or if it
   *     declares fewer
   * @throws IllegalStateException if the view has ended
   */
  public List<Value> declaredResults(int index) {
    return declared(GraftPartResult, index, this::resultAt);
  }

  /**
   * {@return the type of each result}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Type> resultTypes() {
    return Lists.of(resultCount(), i -> resultAt(i).type());
  }

  /**
   * {@return all the regions, in order}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Region> regions() {
    return Lists.of(mlirOperationGetNumRegions(handle()), this::regionAt);
  }

  /**
   * {@return the regions of a variadic region part}
   *
   * @param name as it is declared
   * @throws MlirException if the op declares no such region, or its counts do not fit its
   *     definition
   * @throws IllegalStateException if the view has ended
   */
  public List<Region> regions(String name) {
    return part(GraftPartRegion, name, this::regionAt);
  }

  /**
   * {@return one of the regions}
   *
   * @param index among all, from 0
   * @throws IndexOutOfBoundsException if there is no such region
   * @throws IllegalStateException if the view has ended
   */
  public Region region(int index) {
    return regionAt(Lists.index(index, mlirOperationGetNumRegions(handle())));
  }

  /**
   * {@return the first region of a declared region part}
   *
   * @param name as it is declared
   * @throws NoSuchElementException if the part has no region
   * @throws MlirException if the op declares no such region, or its counts do not fit its
   *     definition
   * @throws IllegalStateException if the view has ended
   */
  public Region region(String name) {
    return new Region(
        scope, present(graftOperationGetRegion(handle(), name), GraftPartRegion, name));
  }

  /**
   * {@return the regions of a declared region part}
   *
   * @param index among the declared region parts, from 0
   * @throws MlirException if the op is neither stock nor defined through this library, or if it
   *     declares fewer
   * @throws IllegalStateException if the view has ended
   */
  public List<Region> declaredRegions(int index) {
    return declared(GraftPartRegion, index, this::regionAt);
  }

  /**
   * {@return all the blocks that this op may branch to, in order}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Block> successors() {
    return Lists.of(mlirOperationGetNumSuccessors(handle()), this::successorAt);
  }

  /**
   * {@return the blocks of a declared successor}
   *
   * @param name as it is declared
   * @throws MlirException if the op declares no such successor, or its counts do not fit its
   *     definition
   * @throws IllegalStateException if the view has ended
   */
  public List<Block> successors(String name) {
    return part(GraftPartSuccessor, name, this::successorAt);
  }

  /**
   * {@return the blocks of a declared successor}
   *
   * @param index among the declared successors, from 0
   * @throws MlirException if the op is neither stock nor defined through this library, or if it
   *     declares fewer
   * @throws IllegalStateException if the view has ended
   */
  public List<Block> declaredSuccessors(int index) {
    return declared(GraftPartSuccessor, index, this::successorAt);
  }

  /**
   * {@return an inherent or discardable attribute, or else its declared default}
   *
   * @param name its key in the generic form
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Attribute> findAttribute(String name) {
    return Attribute.optional(scope, graftOperationGetAttribute(handle(), name));
  }

  /**
   * {@return an inherent or discardable attribute, or else its declared default}
   *
   * @param name its key in the generic form
   * @throws NoSuchElementException if there is neither
   * @throws IllegalStateException if the view has ended
   */
  public Attribute attribute(String name) {
    return findAttribute(name)
        .orElseThrow(
            () -> new NoSuchElementException("'" + name() + "' has no attribute '" + name + "'"));
  }

  /**
   * {@return a declared attribute, or else its default} It is empty if an optional one is absent.
   *
   * @param index among the declared attributes, from 0
   * @throws MlirException if the op is neither stock nor defined through this library, or if it
   *     declares fewer
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Attribute> declaredAttribute(int index) {
    long[] found = new long[1];
    Errors.check(graftOperationGetDeclaredAttribute(handle(), index, found));
    return Attribute.optional(scope, found[0]);
  }

  /**
   * {@return the value, as it was declared, of an attribute that is an enum of this library in
   * either form}
   *
   * @param name of the attribute
   * @throws MlirException if the attribute is absent and has no default, or is no such enum
   * @throws IllegalStateException if the view has ended
   */
  public long enumValue(String name) {
    long[] value = new long[1];
    Errors.check(graftOperationGetEnum(handle(), name, value, new byte[1][]));
    return value[0];
  }

  /**
   * {@return the keyword of the {@link #enumValue}, or those of its bits with the separator between
   * them}
   *
   * @param name of the attribute
   * @throws MlirException if the attribute is absent and has no default, or is no such enum
   * @throws IllegalStateException if the view has ended
   */
  public String enumKeywords(String name) {
    return Printed.text(
        out -> Errors.check(graftOperationGetEnum(handle(), name, new long[1], out)));
  }

  /**
   * {@return the {@link #enumValue} as the constant that has its keyword: see {@link
   * EnumDefinition}}
   *
   * @param <E> a Java enum
   * @param name of the attribute
   * @param type its class object
   * @throws MlirException if the attribute is absent and has no default, or is no such enum
   * @throws IllegalArgumentException if no constant has the keyword
   * @throws IllegalStateException if the view has ended
   */
  public <E extends Enum<E>> E enumCase(String name, Class<E> type) {
    return JavaEnums.constant(type, enumKeywords(name));
  }

  /**
   * {@return the {@link #enumValue} of a bit enum: a constant for each bit, and none for a group}
   *
   * @param <E> a Java enum
   * @param name of the attribute
   * @param type what the bit enum was made from
   * @throws MlirException if the attribute is absent and has no default, or is no such enum
   * @throws IllegalArgumentException if a bit has no constant
   * @throws IllegalStateException if the view has ended
   */
  public <E extends Enum<E>> EnumSet<E> enumSet(String name, Class<E> type) {
    return JavaEnums.set(type, enumValue(name), JavaEnums::bits);
  }

  /**
   * {@return whether {@link #findAttribute} finds one, if only a default}
   *
   * @param name its key in the generic form
   * @throws IllegalStateException if the view has ended
   */
  public boolean hasAttribute(String name) {
    return graftOperationGetAttribute(handle(), name) != 0;
  }

  /**
   * {@return the attributes that are present, inherent and discardable}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Map<String, Attribute> attributes() {
    return Attribute.named(
        scope, mlirOperationGetNumAttributes(handle()), i -> mlirOperationGetAttribute(raw, i));
  }

  /**
   * {@return the attributes that the op does not keep among its properties, and that a pass may
   * drop}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Map<String, Attribute> discardableAttributes() {
    return Attribute.named(
        scope,
        mlirOperationGetNumDiscardableAttributes(handle()),
        i -> mlirOperationGetDiscardableAttribute(raw, i));
  }

  /**
   * {@return whether the op has one of MLIR's traits}
   *
   * @param trait which one
   * @throws IllegalStateException if the view has ended
   */
  public boolean hasTrait(Trait trait) {
    return graftOperationHasTrait(handle(), trait.raw);
  }

  /**
   * {@return whether the op has one of MLIR's interfaces}
   *
   * @param iface which one
   * @throws IllegalStateException if the view has ended
   */
  public boolean hasInterface(OpInterface iface) {
    return graftOperationHasInterface(handle(), iface.raw);
  }

  /**
   * {@return whether the op has an interface or a trait, in whatever language it is implemented}
   *
   * @param iface the interface or the trait
   * @throws IllegalStateException if the view has ended
   */
  public boolean hasInterface(Interface<Operation> iface) {
    return graftOperationHasInterface(handle(), iface.raw);
  }

  /**
   * {@return the object that implements an interface of your own for this op, if it has the
   * interface}
   *
   * @param <T> the Java interface
   * @param iface your interface
   * @throws MlirException {@code UNSUPPORTED} if the implementation is no instance of the Java
   *     interface, as when it is another language's
   * @throws IllegalStateException if the view has ended
   */
  public <T> Optional<T> implementation(UserInterface<Operation, T> iface) {
    return iface.objectIn(graftOperationGetImplementation(handle(), iface.raw));
  }

  /**
   * Visits this op and then those nested in it, in the order in which they print.
   *
   * @param visitor may change the IR: ops that it erases are skipped, and those that it adds are
   *     not visited
   * @throws IllegalStateException if the view has ended
   */
  public void walk(Consumer<? super Operation> visitor) {
    for (Operation op : subtree()) {
      if (!op.hasEnded()) {
        visitor.accept(op);
      }
    }
  }

  /**
   * Visits this op and those nested in it, until the visitor interrupts. The ops in an op are
   * listed when the walk enters it, which in pre-order is after its visit; those whose views have
   * ended by their turn, as when they are erased or passes run on them, are left out.
   *
   * @param order whether an op comes before or after those in it
   * @param visitor says how to go on, and may change the IR
   * @return whether the walk went on to its end
   * @throws IllegalStateException if the view has ended
   */
  public boolean walk(WalkOrder order, Function<? super Operation, WalkResult> visitor) {
    return Walk.run(this, order, visitor);
  }

  /**
   * {@return the ops of one name, among this op and those nested in it}
   *
   * @param name a full name, as in {@code arith.addi}
   * @throws IllegalStateException if the view has ended
   */
  public List<Operation> findAll(String name) {
    List<Operation> found = new ArrayList<>();
    for (long op = handle(); op != 0; op = Native.findNextInWalk(raw, op)) {
      if (Native.isNamed(op, name)) {
        found.add(new Operation(scope, op));
      }
    }
    return List.copyOf(found);
  }

  /**
   * {@return the ops of a generated class, among this op and those nested in it}
   *
   * @param <T> the generated class
   * @param type such as {@code Scf.For.class}
   * @throws MlirException if an op has that name, and declares other parts
   * @throws IllegalStateException if the view has ended
   */
  public <T extends TypedOp> List<T> findAll(Class<T> type) {
    OpClass<T> opClass = OpClass.of(type);
    List<T> found = new ArrayList<>();
    subtree().forEach(op -> opClass.tryCast(op).ifPresent(found::add));
    return List.copyOf(found);
  }

  /**
   * Finds what this op would fold to if its operands were constants. It changes nothing.
   *
   * @param constants one for each operand, which is empty if it is not known
   * @return an entry for each result, or none at all if the op does not fold
   * @throws MlirException if there is not one entry for each operand, or if the op is not valid
   * @throws IllegalArgumentException if a constant belongs to another context
   * @throws IllegalStateException if a view has ended
   */
  public List<Folded> evaluate(List<Optional<Attribute>> constants) {
    List<Optional<Attribute>> copy = List.copyOf(constants);
    long context = contextHandle();
    try (Owned given = Owned.attributeList();
        Owned folded = Owned.attributeList();
        Owned forwarded = Owned.valueList()) {
      copy.forEach(
          each -> graftAttributeListAppend(given.raw(), Uniqued.handleOrNull(context, each)));
      call(op -> graftOperationEvaluate(op, given.raw(), folded.raw(), forwarded.raw()));
      return Lists.of(
          graftAttributeListGetSize(folded.raw()),
          i -> {
            long constant = graftAttributeListGet(folded.raw(), i);
            return constant != 0
                ? new Folded.Constant(new Attribute(scope, constant))
                : new Folded.Forwarded(new Value(scope, graftValueListGet(forwarded.raw(), i)));
          });
    }
  }

  /**
   * Checks this op and those nested in it.
   *
   * @throws MlirException {@code INVALID_IR} if one is not valid, or fails the check of a model
   *     that is attached to it
   * @throws IllegalStateException if the view has ended
   */
  public void verify() {
    call(Native::graftOperationVerify);
  }

  /**
   * Verifies, and then runs the checks of attached models, which MLIR never runs by itself.
   *
   * @throws MlirException {@code INVALID_IR} if an op is not valid, or fails such a check
   * @throws IllegalStateException if the view has ended
   */
  public void verifyAttachedModels() {
    verify();
    call(Native::graftOperationVerifyAttachedModels);
  }

  /**
   * {@return the op's text} It is the generic form if the IR is not valid. It is also that in a
   * callback, as printing any other would call the verifier.
   *
   * @param options none for MLIR's defaults
   * @throws IllegalStateException if the view has ended
   */
  public String print(PrintOption... options) {
    return print(PrintOptions.of(options));
  }

  /**
   * {@return the op's text} It is the generic form if the IR is not valid, and in a callback.
   *
   * @param options what to show and to leave out
   * @throws IllegalStateException if the view has ended
   */
  public String print(PrintOptions options) {
    try (Owned flags = printingFlags(options)) {
      return scope.print(out -> mlirOperationPrintWithFlags(raw, flags.raw(), out));
    }
  }

  /**
   * Appends the op's text in chunks, as {@link #print(Appendable, PrintOptions)} does.
   *
   * @param out is neither flushed nor closed
   * @param options none for MLIR's defaults
   * @throws IOException if {@code out} throws it, after which {@code out} gets nothing more
   * @throws IllegalStateException if the view has ended
   */
  public void print(Appendable out, PrintOption... options) throws IOException {
    print(out, PrintOptions.of(options));
  }

  /**
   * Appends the op's text in chunks of whole characters, so that it may have any length. It is the
   * generic form if the IR is not valid, and in a callback.
   *
   * <p>MLIR is at work meanwhile, so {@code out} cannot use the context. IR that is too deep for
   * this thread's stack is printed by another thread, so hold no lock that {@code out} takes.
   *
   * @param out is neither flushed nor closed
   * @param options what to show and to leave out
   * @throws IOException if {@code out} throws it, after which {@code out} gets nothing more
   * @throws IllegalStateException if the view has ended
   */
  public void print(Appendable out, PrintOptions options) throws IOException {
    Streams.print(this, out, options);
  }

  /**
   * Writes the op's text in UTF-8, in chunks as {@link #print(Appendable, PrintOptions)} does.
   *
   * @param out is neither flushed nor closed
   * @param options none for MLIR's defaults
   * @throws IOException if {@code out} throws it, after which {@code out} gets nothing more
   * @throws IllegalStateException if the view has ended
   */
  public void writeText(OutputStream out, PrintOption... options) throws IOException {
    writeText(out, PrintOptions.of(options));
  }

  /**
   * Writes the op's text in UTF-8, in chunks as {@link #print(Appendable, PrintOptions)} does.
   *
   * @param out is neither flushed nor closed
   * @param options what to show and to leave out
   * @throws IOException if {@code out} throws it, after which {@code out} gets nothing more
   * @throws IllegalStateException if the view has ended
   */
  public void writeText(OutputStream out, PrintOptions options) throws IOException {
    Streams.writeText(this, out, options);
  }

  /**
   * Writes the op as bytecode, of any length. MLIR first makes all of it, outside Java's heap.
   *
   * @param out is neither flushed nor closed, and gets nothing if MLIR fails
   * @throws MlirException {@code INVALID_IR} if the op is not valid, and {@code INVALID_ARGUMENT}
   *     if it uses values or blocks from outside itself
   * @throws IOException if {@code out} throws it, after which {@code out} gets nothing more
   * @throws IllegalStateException if the view has ended
   */
  public void writeBytecode(OutputStream out) throws IOException {
    writeBytecodeFor(out, Map.of());
  }

  /**
   * Writes the op as bytecode for older versions of dialects, each of which needs a {@link
   * Downgrade}. Those run in the order of their names, and the op does not change.
   *
   * @param out is neither flushed nor closed, and gets nothing if MLIR fails
   * @param versions by the name of the dialect; all others have their current versions
   * @throws MlirException if the op is not valid or uses values or blocks from outside itself, if a
   *     dialect cannot write its version, or if a downgrade rejects
   * @throws IOException if {@code out} throws it, after which {@code out} gets nothing more
   * @throws IllegalStateException if the view has ended
   */
  public void writeBytecodeFor(OutputStream out, Map<String, Long> versions) throws IOException {
    Streams.writeBytecode(this, out, versions);
  }

  /**
   * {@return the op's whole text, with MLIR's default options}
   *
   * @throws IllegalStateException if the view has ended
   */
  @Override
  public String toString() {
    return print();
  }

  /** The first position at which this op uses {@code operand}. */
  int positionOf(Value operand) {
    operand.handleIn(scope);
    for (int i = 0, count = operandCount(); i < count; i++) {
      if (mlirOperationGetOperand(raw, i) == operand.raw) {
        return i;
      }
    }
    throw new IllegalArgumentException(operand + " is no operand of '" + name() + "'");
  }

  long contextHandle() {
    return mlirOperationGetContext(handle());
  }

  Owned printingFlags() {
    return printingFlags(PrintOptions.of());
  }

  /** Flags with which this op can be printed, whatever state it is in. */
  Owned printingFlags(PrintOptions options) {
    Owned flags = new Owned(mlirOpPrintingFlagsCreate(), Native::mlirOpPrintingFlagsDestroy);
    try {
      handle();
      options.applyTo(flags.raw());
      if (scope.context == null) {
        PrintOption.GENERIC.applyTo(flags.raw());
        // Other threads may be changing the ops around this one.
        PrintOption.LOCAL_SCOPE.applyTo(flags.raw());
      } else {
        call(op -> graftOperationGuardPrinting(op, flags.raw()));
      }
      return flags;
    } catch (RuntimeException | Error e) {
      flags.close();
      throw e;
    }
  }

  /**
   * Ends the views of all that is nested in this op, before MLIR erases what it likes there. If the
   * op is not valid, MLIR would not start, so this throws and leaves the views to mend it with.
   */
  void surrender(String reason) {
    scope.checkWritable();
    verify();
    scope.erasures().addAllIn(this, reason);
  }

  /** Runs an interface query. */
  void call(LongUnaryOperator query) {
    long op = handle();
    scope.call(() -> query.applyAsLong(op));
  }

  long ask(Query query) {
    long[] answer = new long[1];
    call(op -> query.ask(op, answer));
    return answer[0];
  }

  /** Runs a query that fills an index list with constants. */
  List<Long> askConstants(LongBinaryOperator query) {
    try (Owned list = Owned.indexList()) {
      call(op -> query.applyAsLong(op, list.raw()));
      return Lists.readConstants(list.raw());
    }
  }

  Range askRange(RangeQuery query) {
    long[] count = new long[1];
    long start = ask((op, answer) -> query.ask(op, answer, count));
    return new Range((int) start, (int) count[0]);
  }

  /** For the answer of a callback that has no rewriter. */
  void setAttributes(Map<String, Attribute> attributes) {
    if (Answers.given(attributes).isEmpty()) {
      return;
    }
    try (Owned lent = new Owned(graftRewriterCreate(handle()), Native::graftRewriterDestroy)) {
      Rewriter rewriter = Rewriter.lent(scope, lent.raw());
      attributes.forEach(
          (name, value) -> rewriter.setAttribute(this, Attribute.requireName(name), value));
    }
  }

  /** In pre-order. It does not recurse, as IR may be nested deeper than Java's stack. */
  List<Operation> subtree() {
    return Lists.chain(
        handle(), op -> Native.findNextInWalk(raw, op), op -> new Operation(scope, op));
  }

  /** This op and all that ends with it. */
  List<View> allViews() {
    List<View> views = new ArrayList<>();
    for (Operation op : subtree()) {
      views.add(op);
      views.addAll(op.results());
      for (Region region : op.regions()) {
        views.add(region);
        region.blocks().forEach(block -> views.addAll(block.withArguments()));
      }
    }
    return views;
  }

  /** The ops of all the blocks of its regions. */
  List<Operation> children() {
    return Lists.chain(
        Native.findFirstChild(handle()), Native::findNextSibling, op -> new Operation(scope, op));
  }

  private Value operandAt(long index) {
    return new Value(scope, mlirOperationGetOperand(raw, index));
  }

  private Value resultAt(long index) {
    return new Value(scope, mlirOperationGetResult(raw, index));
  }

  private Region regionAt(long index) {
    return new Region(scope, mlirOperationGetRegion(raw, index));
  }

  private Block successorAt(long index) {
    return new Block(scope, mlirOperationGetSuccessor(raw, index));
  }

  private <T> List<T> part(int kind, String name, LongFunction<T> at) {
    return range(kind, name).map(at);
  }

  private <T> List<T> declared(int kind, int index, LongFunction<T> at) {
    return Range.read(
            (start, count) -> graftOperationGetDeclaredRange(handle(), kind, index, start, count))
        .map(at);
  }

  private Range range(int kind, String name) {
    return Range.read((start, count) -> graftOperationGetRange(handle(), kind, name, start, count));
  }

  private long present(long found, int kind, String name) {
    if (found == 0) {
      // Throws if there is no such part at all.
      range(kind, name);
      throw new NoSuchElementException("'" + name + "' is absent from this '" + name() + "'");
    }
    return found;
  }
}
