// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import mlir.graft.internal.*;

/**
 * What inference knows of an op that may not exist yet. Its methods are as in {@link Operation}.
 */
public final class Adaptor extends View {
  Adaptor(Scope scope, long raw) {
    super(scope, raw, false);
  }

  /**
   * {@return the op's context}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Context context() {
    return Context.of(scope, graftAdaptorGetContext(handle()));
  }

  /**
   * {@return the op's location, or the unknown location if it has none yet}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Location location() {
    return new Location(scope, graftAdaptorGetLocation(handle()));
  }

  /**
   * {@return all the operands, in order}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Value> operands() {
    return Lists.of(graftAdaptorGetNumOperands(handle()), this::operandAt);
  }

  /**
   * {@return the values of a variadic or optional operand}
   *
   * @param name the operand's declared name
   * @throws MlirException {@code NOT_FOUND} if the op declares no such operand, {@code UNSUPPORTED}
   *     if it is neither stock nor defined through this library, or {@code INVALID_IR} if its
   *     operands do not fit its definition
   * @throws IllegalStateException if the view has ended
   */
  public List<Value> operands(String name) {
    return Range.read((start, count) -> graftAdaptorGetOperandRange(handle(), name, start, count))
        .map(this::operandAt);
  }

  /**
   * {@return the values of the operand that is declared at {@code index}}
   *
   * @param index counts declarations, not values
   * @throws MlirException {@code INVALID_ARGUMENT} if the op declares no operand there, {@code
   *     UNSUPPORTED} if it is neither stock nor defined through this library, or {@code INVALID_IR}
   *     if its operands do not fit its definition
   * @throws IllegalStateException if the view has ended
   */
  public List<Value> declaredOperands(int index) {
    return Range.read(
            (start, count) -> graftAdaptorGetDeclaredOperandRange(handle(), index, start, count))
        .map(this::operandAt);
  }

  /**
   * {@return the operand at a position}
   *
   * @param index counts all the operands, from 0
   * @throws IllegalStateException if the view has ended
   * @throws IndexOutOfBoundsException if there is no operand there
   */
  public Value operand(int index) {
    return operandAt(Lists.index(index, graftAdaptorGetNumOperands(handle())));
  }

  /**
   * {@return the first value of the operand of this name}
   *
   * @param name the operand's declared name
   * @throws MlirException {@code NOT_FOUND} if the op declares no such operand, {@code UNSUPPORTED}
   *     if it is neither stock nor defined through this library, or {@code INVALID_IR} if its
   *     operands do not fit its definition
   * @throws IllegalStateException if the view has ended
   * @throws NoSuchElementException if the operand has no value
   */
  public Value operand(String name) {
    return Value.optional(scope, graftAdaptorGetOperand(handle(), name))
        .or(() -> findOperand(name))
        .orElseThrow(() -> new NoSuchElementException("the operand '" + name + "' is absent"));
  }

  /**
   * {@return the first value of the operand of this name, or empty if it has none}
   *
   * @param name the operand's declared name
   * @throws MlirException {@code NOT_FOUND} if the op declares no such operand, {@code UNSUPPORTED}
   *     if it is neither stock nor defined through this library, or {@code INVALID_IR} if its
   *     operands do not fit its definition
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Value> findOperand(String name) {
    return operands(name).stream().findFirst();
  }

  /**
   * {@return the attribute of this name, or else its declared default, or else empty}
   *
   * @param name the name of an inherent or a discardable attribute
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Attribute> findAttribute(String name) {
    return Attribute.optional(scope, graftAdaptorGetAttribute(handle(), name));
  }

  /**
   * {@return the attribute of this name, or else its declared default}
   *
   * @param name the name of an inherent or a discardable attribute
   * @throws IllegalStateException if the view has ended
   * @throws NoSuchElementException if there is neither
   */
  public Attribute attribute(String name) {
    return findAttribute(name)
        .orElseThrow(() -> new NoSuchElementException("there is no attribute '" + name + "'"));
  }

  /**
   * {@return the attribute that is declared at {@code index}, or else its default, or else empty}
   *
   * @param index counts the declared attributes, from 0
   * @throws MlirException {@code INVALID_ARGUMENT} if the op declares no attribute there, or {@code
   *     UNSUPPORTED} if it is neither stock nor defined through this library
   * @throws IllegalStateException if the view has ended
   */
  public Optional<Attribute> declaredAttribute(int index) {
    long[] found = new long[1];
    Errors.check(graftAdaptorGetDeclaredAttribute(handle(), index, found));
    return Attribute.optional(scope, found[0]);
  }

  /**
   * {@return the op's regions}
   *
   * @throws IllegalStateException if the view has ended
   */
  public List<Region> regions() {
    return Lists.of(
        graftAdaptorGetNumRegions(handle()),
        i -> new Region(scope, graftAdaptorGetRegionAt(raw, i)));
  }

  private Value operandAt(long index) {
    return new Value(scope, graftAdaptorGetOperandAt(raw, index));
  }
}
