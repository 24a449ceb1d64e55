// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import mlir.graft.internal.*;
import mlir.graft.typed.OpClass;
import mlir.graft.typed.TypedOp;
import mlir.graft.typed.TypedRewritePattern;

/**
 * An op under definition, in the terms of ODS. A name has letters, digits and {@code _}; that of an
 * attribute is any text without control characters. No two parts share one. {@link
 * Dialect.Builder#build} reports mistakes.
 */
public final class OpDefinition extends OpModels<OpDefinition> {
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

  /**
   * {@code VariadicOfVariadic}: a variadic operand that is divided into {@linkplain
   * Operation#groups groups}. Their sizes are the {@code array<i32>} attribute {@code sizes}, which
   * this declares unless the op does.
   */
  public OpDefinition variadicOfVariadicOperand(String name, TypeConstraint type, String sizes) {
    requireNonNull(sizes);
    return declare(
        (op, part, constraint) ->
            graftOpDefinitionAddVariadicOfVariadicOperand(op, part, constraint, sizes),
        name,
        type::create);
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

  /**
   * Prints each result under its declared name, unless {@link AsmNames} gives it another. ODS does
   * so for every op that declares several.
   */
  public OpDefinition useDeclaredResultNames() {
    return add(Native::graftOpDefinitionUseDeclaredResultNames);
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

  /**
   * Says how a declared region runs. A loop has MLIR's trait {@code HasParallelRegion} until each
   * of its regions is said not to run in parallel.
   */
  public OpDefinition regionExecution(String region, RegionExecution execution) {
    requireNonNull(region);
    requireNonNull(execution);
    return add(op -> graftOpDefinitionSetRegionExecution(op, region, execution.raw));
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
    return add(
        Native::graftOpDefinitionAddVerifier,
        new GraftVerifierModel().verify(verifying(verifier)::call));
  }

  /** Adds a {@linkplain #verifier(Verifier) check} that is given the op as its generated class. */
  public <T extends TypedOp> OpDefinition verifier(
      Class<T> view, BiConsumer<? super T, Verdict> verifier) {
    requireNonNull(verifier);
    OpClass<T> opClass = OpClass.of(view);
    return verifier((op, verdict) -> verifier.accept(opClass.cast(op), verdict));
  }

  /** Adds a check that runs after nested ops have been verified. */
  public OpDefinition regionVerifier(Verifier verifier) {
    return add(
        Native::graftOpDefinitionAddVerifier,
        new GraftVerifierModel().verifyRegions(verifying(verifier)::call));
  }

  /**
   * ODS's declarative assembly format. An op has at most one of this and the other two syntaxes.
   */
  public OpDefinition format(String format) {
    return add(op -> graftOpDefinitionSetFormat(op, format));
  }

  /**
   * Defines {@code custom<name>(...)} for the op's format. An argument in quotes is a slot that
   * holds a string attribute.
   */
  public OpDefinition directive(String name, Consumer<Parser> parse, Consumer<Printer> print) {
    requireNonNull(name);
    return add(
        (op, model) -> graftOpDefinitionAddDirective(op, name, model),
        Syntax.callbacks(parse, print));
  }

  /**
   * Hand-written syntax for all that follows the op's name. The types that {@code parse} leaves out
   * are inferred as for a format, and segment sizes are filled in.
   */
  public OpDefinition syntax(Consumer<Parser> parse, Consumer<Printer> print) {
    return add(Native::graftOpDefinitionSetSyntax, Syntax.callbacks(parse, print));
  }

  /** The syntax of {@code func.func}, for a function with the builtin function type. */
  public OpDefinition functionSyntax() {
    return add(Native::graftOpDefinitionSetFunctionSyntax);
  }

  /** {@code AllTypesMatch}. Any of the types gives the others. */
  public OpDefinition allTypesMatch(String... names) {
    String[] copy = names.clone();
    return add(op -> graftOpDefinitionAddAllTypesMatch(op, copy.length, copy));
  }

  /** {@code TypesMatchWith}: {@link #inferTypesFrom} one source, type by type. */
  public OpDefinition typesMatchWith(
      String summary, String source, String target, UnaryOperator<Type> transform) {
    requireNonNull(transform);
    return add(
        (op, model) -> graftOpDefinitionAddTypesMatchWith(op, summary, source, target, model),
        TypeSources.callbacks(sources -> sources.all().stream().map(transform).toList()));
  }

  /**
   * The type of {@code target}, an operand or a result, follows from those of operands, results or
   * typed attributes. The rule verifies the op, lets its syntax leave the type out, and infers a
   * result's type when the op is built. Rules may chain, and may run both ways.
   *
   * @param summary completes "failed to verify that ..."
   */
  public OpDefinition inferTypesFrom(
      String summary, List<String> sources, String target, TypeRule rule) {
    return addTypeRule(summary, sources, target, TypeSources.callbacks(rule));
  }

  /**
   * The type of {@code target} follows from those of {@code sources}, and a test decides whether an
   * actual type that is unequal to the inferred one will do.
   */
  public OpDefinition inferTypesFrom(
      String summary,
      List<String> sources,
      String target,
      TypeRule rule,
      BiPredicate<Type, Type> matches) {
    return addTypeRule(summary, sources, target, TypeSources.callbacks(rule, matches));
  }

  /** For an op that is {@link Trait#CONSTANT_LIKE}, it must give a constant. */
  public OpDefinition folder(BiConsumer<Operation, Fold> folder) {
    requireNonNull(folder);
    return add(
        Native::graftOpDefinitionSetFolder,
        new GraftFoldModel()
            .fold(
                (scope, raw, fold) -> {
                  Operation op = new Operation(scope, raw);
                  folder.accept(op, new Fold(op, fold));
                }));
  }

  /** Sets a folder that is given the op as its generated class. */
  public <T extends TypedOp> OpDefinition folder(
      Class<T> view, BiConsumer<? super T, Fold> folder) {
    requireNonNull(folder);
    OpClass<T> opClass = OpClass.of(view);
    return folder((op, fold) -> folder.accept(opClass.cast(op), fold));
  }

  /** Makes the op ConstantLike, with a declared attribute as its value. It needs no folder. */
  public OpDefinition constantValue(String attribute) {
    return add(op -> graftOpDefinitionSetConstantValue(op, attribute));
  }

  /**
   * Makes the op {@link ViewLike}, with no callback: its first result is always a view of the
   * declared {@code operand}. Both must be neither optional nor variadic.
   */
  public OpDefinition viewSource(String operand) {
    requireNonNull(operand);
    return add(op -> graftOpDefinitionSetViewSource(op, operand));
  }

  /**
   * Says that each value of the declared {@code result} may be any value of the declared {@code
   * operand}, or a view of it. An op that states one alias must state all: see {@link
   * BufferViewFlow}.
   */
  public OpDefinition mayAlias(String result, String operand) {
    requireNonNull(result);
    requireNonNull(operand);
    return add(op -> graftOpDefinitionAddMayAlias(op, result, operand));
  }

  /** It may change the IR in the nearest op around its own that is isolated from above. */
  public OpDefinition canonicalization(RewritePattern pattern) {
    return canonicalization(1, pattern);
  }

  /** Patterns of a higher benefit, from 0 to 65534, are tried first. The default is 1. */
  public OpDefinition canonicalization(int benefit, RewritePattern pattern) {
    return add(
        (op, model) -> graftOpDefinitionAddCanonicalization(op, benefit, model),
        PatternSet.callbacks(pattern));
  }

  /** Adds a canonicalization that is given the op as its generated class. */
  public <T extends TypedOp> OpDefinition canonicalization(
      Class<T> view, TypedRewritePattern<T> pattern) {
    requireNonNull(pattern);
    OpClass<T> opClass = OpClass.of(view);
    return canonicalization((op, rewriter) -> pattern.rewrite(opClass.cast(op), rewriter));
  }

  /**
   * A canonicalization that {@code canonicalize{disable-patterns=name}} and {@code enable-patterns}
   * can select. They select all those of an op by its full name.
   *
   * @param name letters, digits, {@code _}, {@code -} and {@code .}
   */
  public OpDefinition namedCanonicalization(String name, RewritePattern pattern) {
    return namedCanonicalization(name, 1, pattern);
  }

  /** A named canonicalization with a benefit, from 0 to 65534. Higher ones are tried first. */
  public OpDefinition namedCanonicalization(String name, int benefit, RewritePattern pattern) {
    requireNonNull(name);
    return add(
        (op, model) -> graftOpDefinitionAddNamedCanonicalization(op, name, benefit, model),
        PatternSet.callbacks(pattern));
  }

  /** Documents the op with one line of plain text, and with Markdown. Either may be empty. */
  public OpDefinition documentation(String summary, String description) {
    return document(Native::graftOpDefinitionSetDocumentation, summary, description);
  }

  private OpDefinition addTypeRule(
      String summary, List<String> sources, String target, GraftTypeRuleModel rule) {
    String[] names = sources.toArray(new String[0]);
    return add(
        (op, model) ->
            graftOpDefinitionAddInferTypesFrom(op, summary, names.length, names, target, model),
        rule);
  }

  static Upcalls.Of2 verifying(Verifier verifier) {
    requireNonNull(verifier);
    return (scope, op, verdict) ->
        verifier.verify(new Operation(scope, op), Verdict.on(scope, verdict, op));
  }

  @Override
  OpDefinition self() {
    return this;
  }
}
