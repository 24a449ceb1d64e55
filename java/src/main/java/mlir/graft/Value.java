// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.math.BigInteger;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import mlir.graft.internal.*;
import mlir.graft.typed.OpClass;
import mlir.graft.typed.TypedOp;

/** A view of an op's result or of a block's argument. */
public final class Value extends View {
  Value(Scope scope, long raw) {
    super(scope, raw);
  }

  static Optional<Value> optional(Scope scope, long raw) {
    return raw == 0 ? Optional.empty() : Optional.of(new Value(scope, raw));
  }

  public Type type() {
    return new Type(scope, mlirValueGetType(handle()));
  }

  public Location location() {
    return new Location(scope, mlirValueGetLocation(handle()));
  }

  /** Empty for a block's argument. */
  public Optional<Operation> definingOp() {
    return Operation.optional(scope, Native.findDefiningOp(handle()));
  }

  /** The op that has this as a result, if it is of a generated class such as {@code Arith.Addi}. */
  public <T extends TypedOp> Optional<T> definingOp(Class<T> type) {
    return definingOp().flatMap(OpClass.of(type)::tryCast);
  }

  /** The block that has this as an argument, or that holds the op that has it as a result. */
  public Block block() {
    return definingOp()
        .map(op -> op.block().orElseThrow())
        .orElseGet(() -> new Block(scope, mlirBlockArgumentGetOwner(raw)));
  }

  /** The position among its op's results, or among its block's arguments. */
  public int index() {
    return (int)
        (mlirValueIsAOpResult(handle())
            ? mlirOpResultGetResultNumber(raw)
            : mlirBlockArgumentGetArgNumber(raw));
  }

  public boolean hasUses() {
    return mlirValueGetFirstUse(handle()) != 0;
  }

  /** Each use as it is now, in no particular order. */
  public List<Use> uses() {
    return Lists.chain(
        mlirValueGetFirstUse(handle()),
        Native::mlirOpOperandGetNextUse,
        use ->
            new Use(
                new Operation(scope, mlirOpOperandGetOwner(use)),
                mlirOpOperandGetOperandNumber(use)));
  }

  /** The op of each use. */
  public List<Operation> users() {
    return Lists.chain(
        mlirValueGetFirstUse(handle()),
        Native::mlirOpOperandGetNextUse,
        use -> new Operation(scope, mlirOpOperandGetOwner(use)));
  }

  /** The value of the ConstantLike op that defines this. */
  public Optional<Attribute> constant() {
    return Attribute.optional(scope, scope.apply(Native::graftValueGetConstant, handle()));
  }

  /** The constant, read as by {@link Attribute#findLong}. */
  public OptionalLong constantInt() {
    long peeked = scope.apply(Native::peekConstantInt, handle());
    return peeked == Attribute.AMBIGUOUS
        ? constant().orElseThrow().findLong()
        : Attribute.fromPeeked(peeked);
  }

  /** The constant if it is an integer of any width, read as by {@link Attribute#findBigInteger}. */
  public Optional<BigInteger> constantBigInteger() {
    return constant().flatMap(Attribute::findBigInteger);
  }

  /**
   * False only if this is known not to be {@code number} in any element: it is another constant, or
   * its inferred range excludes it. This is the test by which {@code arith} hoists divisions.
   */
  public boolean mayEqual(long number) {
    return scope.apply(value -> graftValueMayEqual(value, number) ? 1 : 0, handle()) != 0;
  }

  @Override
  public String toString() {
    return definingOp()
            .map(op -> "result " + index() + " of '" + op.name() + "'")
            .orElseGet(() -> "block argument " + index())
        + " : "
        + type().brief();
  }

  /** The op that has this as a result, or as an argument in one of its regions. */
  public Operation owner() {
    return definingOp().orElseGet(() -> new Block(scope, mlirBlockArgumentGetOwner(raw)).parent());
  }

  /** For a value that C has kept since the callback began, and that it may since have erased. */
  Value asGiven() {
    scope.checkNeverErased(raw);
    return this;
  }
}
