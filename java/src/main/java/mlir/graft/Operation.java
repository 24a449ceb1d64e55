// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import mlir.graft.internal.*;

/**
 * A view of an op. Operands, results, regions and successors can be had by position, and by name if
 * the op was defined through this library.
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

  /** The full name, as in {@code arith.addi}. */
  public String name() {
    return mlirIdentifierStr(mlirOperationGetName(handle()));
  }

  /** Whether this is its full name. It is faster than comparing {@link #name}. */
  public boolean is(String name) {
    return Native.isNamed(handle(), name);
  }

  public Context context() {
    return Context.of(scope, contextHandle());
  }

  public Location location() {
    return new Location(scope, mlirOperationGetLocation(handle()));
  }

  public Optional<Operation> parent() {
    return optional(scope, mlirOperationGetParentOperation(handle()));
  }

  /** The block that holds this op. */
  public Optional<Block> block() {
    long block = mlirOperationGetBlock(handle());
    return block == 0 ? Optional.empty() : Optional.of(new Block(scope, block));
  }

  public int operandCount() {
    return (int) mlirOperationGetNumOperands(handle());
  }

  public List<Value> operands() {
    return Lists.of(operandCount(), this::operandAt);
  }

  /** The values of a variadic or optional operand. */
  public List<Value> operands(String name) {
    return part(GraftPartOperand, name, this::operandAt);
  }

  public Value operand(int index) {
    long found = Native.findOperand(handle(), index);
    return found != 0 ? new Value(scope, found) : operandAt(Lists.index(index, operandCount()));
  }

  /** Throws if the operand is absent. */
  public Value operand(String name) {
    return new Value(
        scope, present(graftOperationGetOperand(handle(), name), GraftPartOperand, name));
  }

  public Optional<Value> findOperand(String name) {
    return operands(name).stream().findFirst();
  }

  /** Where the operand of this name lies among all. */
  public Range operandRange(String name) {
    return range(GraftPartOperand, name);
  }

  public List<Type> operandTypes() {
    return Lists.of(operandCount(), i -> operandAt(i).type());
  }

  public int resultCount() {
    return (int) mlirOperationGetNumResults(handle());
  }

  public List<Value> results() {
    return Lists.of(resultCount(), this::resultAt);
  }

  /** The values of a variadic or optional result. */
  public List<Value> results(String name) {
    return part(GraftPartResult, name, this::resultAt);
  }

  /** The only result. Throws if there are more, or none. */
  public Value result() {
    long found = Native.findOnlyResult(handle());
    if (found == 0) {
      throw new NoSuchElementException("'" + name() + "' has " + resultCount() + " results");
    }
    return new Value(scope, found);
  }

  public Value result(int index) {
    long found = Native.findResult(handle(), index);
    return found != 0 ? new Value(scope, found) : resultAt(Lists.index(index, resultCount()));
  }

  /** Throws if the result is absent. */
  public Value result(String name) {
    return new Value(
        scope, present(graftOperationGetResult(handle(), name), GraftPartResult, name));
  }

  public Optional<Value> findResult(String name) {
    return results(name).stream().findFirst();
  }

  /** Where the result of this name lies among all. */
  public Range resultRange(String name) {
    return range(GraftPartResult, name);
  }

  public List<Type> resultTypes() {
    return Lists.of(resultCount(), i -> resultAt(i).type());
  }

  public List<Region> regions() {
    return Lists.of(mlirOperationGetNumRegions(handle()), this::regionAt);
  }

  public List<Region> regions(String name) {
    return part(GraftPartRegion, name, this::regionAt);
  }

  public Region region(int index) {
    return regionAt(Lists.index(index, mlirOperationGetNumRegions(handle())));
  }

  public Region region(String name) {
    return new Region(
        scope, present(graftOperationGetRegion(handle(), name), GraftPartRegion, name));
  }

  public List<Block> successors() {
    return Lists.of(mlirOperationGetNumSuccessors(handle()), this::successorAt);
  }

  public List<Block> successors(String name) {
    return part(GraftPartSuccessor, name, this::successorAt);
  }

  /** An inherent or discardable attribute, or else its declared default. */
  public Optional<Attribute> findAttribute(String name) {
    return Attribute.optional(scope, graftOperationGetAttribute(handle(), name));
  }

  /** Throws where {@link #findAttribute} is empty. */
  public Attribute attribute(String name) {
    return findAttribute(name)
        .orElseThrow(
            () -> new NoSuchElementException("'" + name() + "' has no attribute '" + name + "'"));
  }

  public boolean hasAttribute(String name) {
    return graftOperationGetAttribute(handle(), name) != 0;
  }

  /** The attributes that are present, inherent and discardable. */
  public Map<String, Attribute> attributes() {
    return Attribute.named(
        scope, mlirOperationGetNumAttributes(handle()), i -> mlirOperationGetAttribute(raw, i));
  }

  public boolean hasTrait(Trait trait) {
    return graftOperationHasTrait(handle(), trait.raw);
  }

  public boolean hasInterface(OpInterface iface) {
    return graftOperationHasInterface(handle(), iface.raw);
  }

  /**
   * Visits this op and then those nested in it, in the order in which they print. The visitor may
   * change the IR: ops that it erases are skipped, and those that it adds are not visited.
   */
  public void walk(Consumer<? super Operation> visitor) {
    for (Operation op : subtree()) {
      if (!op.hasEnded()) {
        visitor.accept(op);
      }
    }
  }

  /** The ops of this full name, among this op and those nested in it. */
  public List<Operation> findAll(String name) {
    return subtree().stream().filter(op -> op.is(name)).toList();
  }

  /** Throws if this op or one nested in it is not valid. */
  public void verify() {
    handle();
    if (parent().isPresent()) {
      // This op's verifier trusts those around it.
      verifiedHandle();
    }
    scope.verify(raw);
  }

  /** Verifies, and then runs the checks of attached models, which MLIR never runs by itself. */
  public void verifyAttachedModels() {
    verify();
    scope.call(() -> graftOperationVerifyAttachedModels(raw));
  }

  /** In a callback it is the generic form, as printing any other would call the verifier. */
  public String print(PrintOption... options) {
    long op = handle();
    byte[][] out = new byte[1][];
    try (Owned flags = new Owned(mlirOpPrintingFlagsCreate(), Native::mlirOpPrintingFlagsDestroy)) {
      for (PrintOption option : options) {
        option.applyTo(flags.raw());
      }
      if (scope.context == null) {
        PrintOption.GENERIC.applyTo(flags.raw());
        // Other threads may be changing the ops around this one.
        PrintOption.LOCAL_SCOPE.applyTo(flags.raw());
      }
      scope.run(() -> mlirOperationPrintWithFlags(op, flags.raw(), out));
    }
    return Strings.decode(out[0]);
  }

  @Override
  public String toString() {
    return print();
  }

  long contextHandle() {
    return mlirOperationGetContext(handle());
  }

  /** The handle for an interface query, which trusts the op to be valid. */
  long verifiedHandle() {
    handle();
    if (!scope.isVerified()) {
      scope.changes().verify();
    }
    return raw;
  }

  /** Runs an interface query. */
  void call(LongUnaryOperator query) {
    long op = verifiedHandle();
    scope.call(() -> query.applyAsLong(op));
  }

  long ask(Query query) {
    long[] answer = new long[1];
    call(op -> query.ask(op, answer));
    return answer[0];
  }

  Range askRange(RangeQuery query) {
    long[] count = new long[1];
    long start = ask((op, answer) -> query.ask(op, answer, count));
    return new Range((int) start, (int) count[0]);
  }

  /** Tells no listener. */
  void setAttribute(String name, Attribute value) {
    mlirOperationSetAttributeByName(
        raw, Attribute.requireName(name), value.handleFor(contextHandle()));
  }

  /** In pre-order. It does not recurse, as IR may be nested deeper than Java's stack. */
  List<Operation> subtree() {
    List<Operation> ops = new ArrayList<>();
    Deque<Operation> pending = new ArrayDeque<>(List.of(this));
    while (!pending.isEmpty()) {
      Operation op = pending.pop();
      ops.add(op);
      List<Operation> children = op.children();
      for (int i = children.size() - 1; i >= 0; i--) {
        pending.push(children.get(i));
      }
    }
    return ops;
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

  private List<Operation> children() {
    List<Operation> children = new ArrayList<>();
    for (Region region : regions()) {
      region.blocks().forEach(block -> children.addAll(block.operations()));
    }
    return children;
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
    Range range = range(kind, name);
    return Lists.of(range.count(), i -> at.apply(range.start() + i));
  }

  private Range range(int kind, String name) {
    long[] start = new long[1];
    long[] count = new long[1];
    Errors.check(graftOperationGetRange(handle(), kind, name, start, count));
    return new Range((int) start[0], (int) count[0]);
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
