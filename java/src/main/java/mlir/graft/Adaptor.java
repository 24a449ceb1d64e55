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

  public Context context() {
    return Context.of(scope, graftAdaptorGetContext(handle()));
  }

  public Location location() {
    return new Location(scope, graftAdaptorGetLocation(handle()));
  }

  public List<Value> operands() {
    return Lists.of(graftAdaptorGetNumOperands(handle()), this::operandAt);
  }

  public List<Value> operands(String name) {
    return Range.read((start, count) -> graftAdaptorGetOperandRange(handle(), name, start, count))
        .map(this::operandAt);
  }

  /** As {@link Operation#declaredOperands}. */
  public List<Value> declaredOperands(int index) {
    return Range.read(
            (start, count) -> graftAdaptorGetDeclaredOperandRange(handle(), index, start, count))
        .map(this::operandAt);
  }

  public Value operand(int index) {
    return operandAt(Lists.index(index, graftAdaptorGetNumOperands(handle())));
  }

  public Value operand(String name) {
    return Value.optional(scope, graftAdaptorGetOperand(handle(), name))
        .or(() -> findOperand(name))
        .orElseThrow(() -> new NoSuchElementException("the operand '" + name + "' is absent"));
  }

  public Optional<Value> findOperand(String name) {
    return operands(name).stream().findFirst();
  }

  public Optional<Attribute> findAttribute(String name) {
    return Attribute.optional(scope, graftAdaptorGetAttribute(handle(), name));
  }

  public Attribute attribute(String name) {
    return findAttribute(name)
        .orElseThrow(() -> new NoSuchElementException("there is no attribute '" + name + "'"));
  }

  /** As {@link Operation#declaredAttribute}. */
  public Optional<Attribute> declaredAttribute(int index) {
    long[] found = new long[1];
    Errors.check(graftAdaptorGetDeclaredAttribute(handle(), index, found));
    return Attribute.optional(scope, found[0]);
  }

  public List<Region> regions() {
    return Lists.of(
        graftAdaptorGetNumRegions(handle()),
        i -> new Region(scope, graftAdaptorGetRegionAt(raw, i)));
  }

  private Value operandAt(long index) {
    return new Value(scope, graftAdaptorGetOperandAt(raw, index));
  }
}
