// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.function.LongSupplier;
import mlir.graft.internal.Native;

/**
 * An op under definition, in the terms of ODS. Names are C identifiers, and no two parts share one.
 * {@link Dialect.Builder#build} reports mistakes.
 */
public final class OpDefinition extends OpModels<OpDefinition> {
  private interface Declaration {
    void add(long op, String name, long constraint);
  }

  OpDefinition() {}

  public OpDefinition operand(String name, TypeConstraint type) {
    return declare(Native::graftOpDefinitionAddOperand, name, type::create);
  }

  public OpDefinition optionalOperand(String name, TypeConstraint type) {
    return declare(Native::graftOpDefinitionAddOptionalOperand, name, type::create);
  }

  /**
   * Several optional or variadic operands need {@link Trait#ATTR_SIZED_OPERAND_SEGMENTS} or {@link
   * Trait#SAME_VARIADIC_OPERAND_SIZE}; likewise results.
   */
  public OpDefinition variadicOperand(String name, TypeConstraint type) {
    return declare(Native::graftOpDefinitionAddVariadicOperand, name, type::create);
  }

  public OpDefinition result(String name, TypeConstraint type) {
    return declare(Native::graftOpDefinitionAddResult, name, type::create);
  }

  public OpDefinition optionalResult(String name, TypeConstraint type) {
    return declare(Native::graftOpDefinitionAddOptionalResult, name, type::create);
  }

  public OpDefinition variadicResult(String name, TypeConstraint type) {
    return declare(Native::graftOpDefinitionAddVariadicResult, name, type::create);
  }

  /** Declares an inherent attribute. */
  public OpDefinition attribute(String name, AttributeConstraint value) {
    return declare(Native::graftOpDefinitionAddAttribute, name, value::create);
  }

  /** {@code DefaultValuedAttr}: an op created without it gets what {@code defaultText} spells. */
  public OpDefinition attribute(String name, AttributeConstraint value, String defaultText) {
    requireNonNull(defaultText);
    return declare(
        (op, part, constraint) ->
            graftOpDefinitionAddAttributeWithDefault(op, part, constraint, defaultText),
        name,
        value::create);
  }

  public OpDefinition optionalAttribute(String name, AttributeConstraint value) {
    return declare(Native::graftOpDefinitionAddOptionalAttribute, name, value::create);
  }

  /** {@code DefaultValuedOptionalAttr}: it may stay absent, and then reads as the default. */
  public OpDefinition optionalAttribute(
      String name, AttributeConstraint value, String defaultText) {
    requireNonNull(defaultText);
    return declare(
        (op, part, constraint) ->
            graftOpDefinitionAddOptionalAttributeWithDefault(op, part, constraint, defaultText),
        name,
        value::create);
  }

  /** A region of any number of blocks. */
  public OpDefinition region(String name) {
    return add(op -> graftOpDefinitionAddRegion(op, name));
  }

  /** Only the last region may be variadic. */
  public OpDefinition variadicRegion(String name) {
    return add(op -> graftOpDefinitionAddVariadicRegion(op, name));
  }

  /** {@code SizedRegion}. */
  public OpDefinition sizedRegion(String name, int blocks) {
    return region(name).blockCount(name, blocks, blocks);
  }

  /** Bounds the blocks of a declared region. {@link Integer#MAX_VALUE} stands for no maximum. */
  public OpDefinition blockCount(String region, int minimum, int maximum) {
    return add(
        op ->
            graftOpDefinitionSetRegionBlockCount(
                op, region, minimum, TypeConstraint.upperBound(maximum)));
  }

  /** Makes a declared region a graph region, in which a use may come before its definition. */
  public OpDefinition graphRegion(String region) {
    return add(op -> graftOpDefinitionSetGraphRegion(op, region));
  }

  /** An op with successors needs {@link Trait#TERMINATOR}. */
  public OpDefinition successor(String name) {
    return add(op -> graftOpDefinitionAddSuccessor(op, name));
  }

  /** Only the last successor may be variadic. */
  public OpDefinition variadicSuccessor(String name) {
    return add(op -> graftOpDefinitionAddVariadicSuccessor(op, name));
  }

  public OpDefinition traits(Trait... traits) {
    for (Trait trait : traits) {
      add(op -> graftOpDefinitionAddTrait(op, trait.raw));
    }
    return this;
  }

  /** {@code HasParent} and {@code ParentOneOf}, by full names. */
  public OpDefinition hasParent(String... opNames) {
    for (String parent : opNames) {
      add(op -> graftOpDefinitionAddParent(op, parent));
    }
    return this;
  }

  /** {@code SingleBlockImplicitTerminator}, by the terminator's full name. */
  public OpDefinition implicitTerminator(String opName) {
    return add(op -> graftOpDefinitionSetImplicitTerminator(op, opName));
  }

  /**
   * Adds a check that runs once the op's counts, constraints and traits hold, before nested ops are
   * verified. It must not look up symbols: see {@link SymbolUsers}.
   */
  public OpDefinition verifier(Verifier verifier) {
    return addVerifier(0, verifier);
  }

  /** Adds a check that runs after nested ops have been verified. */
  public OpDefinition regionVerifier(Verifier verifier) {
    return addVerifier(1, verifier);
  }

  private OpDefinition declare(Declaration declaration, String name, LongSupplier constraint) {
    requireNonNull(name);
    return add(op -> declaration.add(op, name, constraint.getAsLong()));
  }

  private OpDefinition addVerifier(int field, Verifier verifier) {
    requireNonNull(verifier);
    Callbacks callbacks =
        new Callbacks(2)
            .with(
                field,
                (scope, op, verdict) ->
                    verifier.verify(new Operation(scope, op), Verdict.on(scope, verdict, op)));
    return add(op -> callbacks.passTo(model -> graftOpDefinitionAddVerifier(op, model)));
  }

  @Override
  OpDefinition self() {
    return this;
  }
}
