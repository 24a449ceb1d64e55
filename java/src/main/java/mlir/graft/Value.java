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

  /**
   * {@return the value's type}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Type type() {
    return new Type(scope, mlirValueGetType(handle()));
  }

  /**
   * {@return the location of the block argument, or of the op that has this as a result}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Location location() {
    return new Location(scope, mlirValueGetLocation(handle()));
  }

  /**
   * {@return the op that has this as a result} It is empty for a block's argument.
   *
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Operation> definingOp() {
    return Operation.optional(scope, Native.findDefiningOp(handle()));
  }

  /**
   * {@return the op that has this as a result, if it is of a generated class}
   *
   * @param <T> the generated class
   * @param type such as {@code Arith.Addi.class}
   * @throws MlirException if the op has that class's name, and declares other parts
   * @throws IllegalStateException if the view has ended
   */
  public <T extends TypedOp> Optional<T> definingOp(Class<T> type) {
    return definingOp().flatMap(OpClass.of(type)::tryCast);
  }

  /**
   * {@return the block that has this as an argument, or that holds the op that has it as a result}
   *
   * @throws java.util.NoSuchElementException if that op is in no block
   * @throws IllegalStateException if the view has ended
   */
  public Block block() {
    return definingOp()
        .map(op -> op.block().orElseThrow())
        .orElseGet(() -> new Block(scope, mlirBlockArgumentGetOwner(raw)));
  }

  /**
   * {@return the position among its op's results, or among its block's arguments}
   *
   * @throws IllegalStateException if the view has ended
   */
  public int index() {
    return (int)
        (mlirValueIsAOpResult(handle())
            ? mlirOpResultGetResultNumber(raw)
            : mlirBlockArgumentGetArgNumber(raw));
  }

  /**
   * {@return whether any op has this as an operand}
   *
   * @throws IllegalStateException if the view has ended
   */
  public boolean hasUses() {
    return mlirValueGetFirstUse(handle()) != 0;
  }

  /**
   * {@return each use as it is now, in no particular order}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Use> uses() {
    return Lists.chain(
        mlirValueGetFirstUse(handle()),
        Native::mlirOpOperandGetNextUse,
        use ->
            new Use(
                new Operation(scope, mlirOpOperandGetOwner(use)),
                mlirOpOperandGetOperandNumber(use)));
  }

  /**
   * {@return the op of each use}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Operation> users() {
    return Lists.chain(
        mlirValueGetFirstUse(handle()),
        Native::mlirOpOperandGetNextUse,
        use -> new Operation(scope, mlirOpOperandGetOwner(use)));
  }

  /**
   * {@return the value of the ConstantLike op that defines this, if one does}
   *
   * @throws MlirException {@code INVALID_IR} if that op is not valid
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Attribute> constant() {
    return Attribute.optional(scope, scope.apply(Native::graftValueGetConstant, handle()));
  }

  /**
   * {@return the constant, read as by {@link Attribute#findLong}}
   *
   * @throws MlirException {@code INVALID_IR} if the op that defines this is not valid
   * @throws IllegalStateException if the view has ended
   */
  public OptionalLong constantInt() {
    long peeked = scope.apply(Native::peekConstantInt, handle());
    return peeked == Attribute.AMBIGUOUS
        ? constant().orElseThrow().findLong()
        : Attribute.fromPeeked(peeked);
  }

  /**
   * {@return the constant if it is an integer of any width, read as by {@link
   * Attribute#findBigInteger}}
   *
   * @throws MlirException {@code INVALID_IR} if the op that defines this is not valid
   * @throws IllegalStateException if the view has ended
   */
  public Optional<BigInteger> constantBigInteger() {
    return constant().flatMap(Attribute::findBigInteger);
  }

  /**
   * {@return false only if this is known not to be {@code number} in any element} It is then
   * another constant, or its inferred range excludes it. This is the test by which {@code arith}
   * hoists divisions.
   *
   * @param number is read as signed
   * @throws MlirException {@code INVALID_IR} if the op that defines this is not valid
   * @throws IllegalStateException if the view has ended
   */
  public boolean mayEqual(long number) {
    return scope.apply(value -> graftValueMayEqual(value, number) ? 1 : 0, handle()) != 0;
  }

  /**
   * {@return where the value comes from, and its type, which loses its middle if it is long}
   *
   * @throws IllegalStateException if the view has ended
   */
  @Override
  public String toString() {
    return definingOp()
            .map(op -> "result " + index() + " of '" + op.name() + "'")
            .orElseGet(() -> "block argument " + index())
        + " : "
        + type().brief();
  }

  /**
   * {@return the op that has this as a result, or as an argument in one of its regions}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Operation owner() {
    return definingOp().orElseGet(() -> new Block(scope, mlirBlockArgumentGetOwner(raw)).parent());
  }

  /** For a value that C has kept since the callback began, and that it may since have erased. */
  Value asGiven() {
    scope.checkNeverErased(raw);
    return this;
  }
}
