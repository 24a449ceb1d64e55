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

  /**
   * Declares an operand of exactly one value.
   *
   * @param name unique among the op's parts
   * @param type what the type of each value must meet
   * @return this definition
   */
  public OpDefinition operand(String name, TypeConstraint type) {
    return declare(Native::graftOpDefinitionAddOperand, name, type::create);
  }

  /**
   * Declares an operand of one value or none. Several optional or variadic operands need {@link
   * Trait#ATTR_SIZED_OPERAND_SEGMENTS} or {@link Trait#SAME_VARIADIC_OPERAND_SIZE}.
   *
   * @param name unique among the op's parts
   * @param type what the type of each value must meet
   * @return this definition
   */
  public OpDefinition optionalOperand(String name, TypeConstraint type) {
    return declare(Native::graftOpDefinitionAddOptionalOperand, name, type::create);
  }

  /**
   * Declares an operand of any number of values. Several optional or variadic operands need {@link
   * Trait#ATTR_SIZED_OPERAND_SEGMENTS} or {@link Trait#SAME_VARIADIC_OPERAND_SIZE}.
   *
   * @param name unique among the op's parts
   * @param type what the type of each value must meet
   * @return this definition
   */
  public OpDefinition variadicOperand(String name, TypeConstraint type) {
    return declare(Native::graftOpDefinitionAddVariadicOperand, name, type::create);
  }

  /**
   * {@code VariadicOfVariadic}: a variadic operand that is divided into {@linkplain
   * Operation#groups groups}. Their sizes are the {@code array<i32>} attribute {@code sizes}, which
   * this declares unless the op does.
   *
   * @param name unique among the op's parts
   * @param type what the type of each value must meet
   * @param sizes the name of the attribute that holds the sizes of the groups
   * @return this definition
   */
  public OpDefinition variadicOfVariadicOperand(String name, TypeConstraint type, String sizes) {
    requireNonNull(sizes);
    return declare(
        (op, part, constraint) ->
            graftOpDefinitionAddVariadicOfVariadicOperand(op, part, constraint, sizes),
        name,
        type::create);
  }

  /**
   * Declares a result of exactly one value.
   *
   * @param name unique among the op's parts
   * @param type what the type of each value must meet
   * @return this definition
   */
  public OpDefinition result(String name, TypeConstraint type) {
    return declare(Native::graftOpDefinitionAddResult, name, type::create);
  }

  /**
   * Declares a result of one value or none. Several optional or variadic results need {@link
   * Trait#ATTR_SIZED_RESULT_SEGMENTS} or {@link Trait#SAME_VARIADIC_RESULT_SIZE}.
   *
   * @param name unique among the op's parts
   * @param type what the type of each value must meet
   * @return this definition
   */
  public OpDefinition optionalResult(String name, TypeConstraint type) {
    return declare(Native::graftOpDefinitionAddOptionalResult, name, type::create);
  }

  /**
   * Declares a result of any number of values. Several optional or variadic results need {@link
   * Trait#ATTR_SIZED_RESULT_SEGMENTS} or {@link Trait#SAME_VARIADIC_RESULT_SIZE}.
   *
   * @param name unique among the op's parts
   * @param type what the type of each value must meet
   * @return this definition
   */
  public OpDefinition variadicResult(String name, TypeConstraint type) {
    return declare(Native::graftOpDefinitionAddVariadicResult, name, type::create);
  }

  /**
   * Prints each result under its declared name, unless {@link AsmNames} gives it another. ODS does
   * so for every op that declares several.
   *
   * @return this definition
   */
  public OpDefinition useDeclaredResultNames() {
    return add(Native::graftOpDefinitionUseDeclaredResultNames);
  }

  /**
   * Declares an inherent attribute.
   *
   * @param name unique among the op's parts
   * @param value what the attribute must meet
   * @return this definition
   */
  public OpDefinition attribute(String name, AttributeConstraint value) {
    return declare(Native::graftOpDefinitionAddAttribute, name, value::create);
  }

  /**
   * Declares an inherent attribute with a default, as {@code DefaultValuedAttr} does. An op that is
   * created without it gets the default.
   *
   * @param name unique among the op's parts
   * @param value what the attribute must meet
   * @param defaultText the default in MLIR's syntax, as in {@code 0 : i64}
   * @return this definition
   */
  public OpDefinition attribute(String name, AttributeConstraint value, String defaultText) {
    requireNonNull(defaultText);
    return declare(
        (op, part, constraint) ->
            graftOpDefinitionAddAttributeWithDefault(op, part, constraint, defaultText),
        name,
        value::create);
  }

  /**
   * Declares an inherent attribute that may be absent.
   *
   * @param name unique among the op's parts
   * @param value what the attribute must meet
   * @return this definition
   */
  public OpDefinition optionalAttribute(String name, AttributeConstraint value) {
    return declare(Native::graftOpDefinitionAddOptionalAttribute, name, value::create);
  }

  /**
   * Declares an inherent attribute that may stay absent, and then reads as its default: {@code
   * DefaultValuedOptionalAttr}.
   *
   * @param name unique among the op's parts
   * @param value what the attribute must meet
   * @param defaultText the default in MLIR's syntax, as in {@code 0 : i64}
   * @return this definition
   */
  public OpDefinition optionalAttribute(
      String name, AttributeConstraint value, String defaultText) {
    requireNonNull(defaultText);
    return declare(
        (op, part, constraint) ->
            graftOpDefinitionAddOptionalAttributeWithDefault(op, part, constraint, defaultText),
        name,
        value::create);
  }

  /**
   * Declares a region of any number of blocks.
   *
   * @param name unique among the op's parts
   * @return this definition
   */
  public OpDefinition region(String name) {
    return add(op -> graftOpDefinitionAddRegion(op, name));
  }

  /**
   * Declares any number of regions under one name. Only the last region may be variadic.
   *
   * @param name unique among the op's parts
   * @return this definition
   */
  public OpDefinition variadicRegion(String name) {
    return add(op -> graftOpDefinitionAddVariadicRegion(op, name));
  }

  /**
   * Declares a region of a fixed number of blocks: {@code SizedRegion}.
   *
   * @param name unique among the op's parts
   * @param blocks how many it must have
   * @return this definition
   */
  public OpDefinition sizedRegion(String name, int blocks) {
    return region(name).blockCount(name, blocks, blocks);
  }

  /**
   * Bounds the number of blocks in a declared region.
   *
   * @param region the name of a region that has been declared
   * @param minimum the fewest that it may have
   * @param maximum the most that it may have, or {@link Integer#MAX_VALUE} for no limit
   * @return this definition
   */
  public OpDefinition blockCount(String region, int minimum, int maximum) {
    return add(
        op ->
            graftOpDefinitionSetRegionBlockCount(
                op, region, minimum, TypeConstraint.upperBound(maximum)));
  }

  /**
   * Makes a declared region a graph region, in which a use may come before its definition.
   *
   * @param region the name of a region that has been declared
   * @return this definition
   */
  public OpDefinition graphRegion(String region) {
    return add(op -> graftOpDefinitionSetGraphRegion(op, region));
  }

  /**
   * Says how a declared region runs. A loop has MLIR's trait {@code HasParallelRegion} until each
   * of its regions is said not to run in parallel.
   *
   * @param region the name of a region that has been declared
   * @param execution how often it runs, and whether those runs overlap
   * @return this definition
   */
  public OpDefinition regionExecution(String region, RegionExecution execution) {
    requireNonNull(region);
    requireNonNull(execution);
    return add(op -> graftOpDefinitionSetRegionExecution(op, region, execution.raw));
  }

  /**
   * Declares a block that the op may branch to. An op with successors needs {@link
   * Trait#TERMINATOR}.
   *
   * @param name unique among the op's parts
   * @return this definition
   */
  public OpDefinition successor(String name) {
    return add(op -> graftOpDefinitionAddSuccessor(op, name));
  }

  /**
   * Declares any number of successors under one name. Only the last successor may be variadic.
   *
   * @param name unique among the op's parts
   * @return this definition
   */
  public OpDefinition variadicSuccessor(String name) {
    return add(op -> graftOpDefinitionAddVariadicSuccessor(op, name));
  }

  /**
   * Gives the op some of MLIR's traits.
   *
   * @param traits those to add to any that it has
   * @return this definition
   */
  public OpDefinition traits(Trait... traits) {
    for (Trait trait : traits) {
      add(op -> graftOpDefinitionAddTrait(op, trait.raw));
    }
    return this;
  }

  /**
   * Restricts the ops that may directly hold this one: {@code HasParent} and {@code ParentOneOf}.
   *
   * @param opNames their full names, as in {@code func.func}
   * @return this definition
   */
  public OpDefinition hasParent(String... opNames) {
    for (String parent : opNames) {
      add(op -> graftOpDefinitionAddParent(op, parent));
    }
    return this;
  }

  /**
   * Has the op's regions end in a terminator that its syntax may leave out: {@code
   * SingleBlockImplicitTerminator}.
   *
   * @param opName the terminator's full name
   * @return this definition
   */
  public OpDefinition implicitTerminator(String opName) {
    return add(op -> graftOpDefinitionSetImplicitTerminator(op, opName));
  }

  /**
   * Adds a check that runs once the op's counts, constraints and traits hold, before nested ops are
   * verified. It must not look up symbols: see {@link SymbolUsers}. Several run in order, until one
   * rejects.
   *
   * @param verifier rejects an op that is not valid
   * @return this definition
   */
  public OpDefinition verifier(Verifier verifier) {
    return add(
        Native::graftOpDefinitionAddVerifier,
        new GraftVerifierModel().verify(verifying(verifier)::call));
  }

  /**
   * Adds a {@linkplain #verifier(Verifier) check} that is given the op as its generated class.
   *
   * @param <T> the generated class
   * @param view the class that was generated for this op
   * @param verifier rejects an op that is not valid
   * @return this definition
   * @throws IllegalArgumentException if {@code view} is not a generated class
   */
  public <T extends TypedOp> OpDefinition verifier(
      Class<T> view, BiConsumer<? super T, Verdict> verifier) {
    requireNonNull(verifier);
    OpClass<T> opClass = OpClass.of(view);
    return verifier((op, verdict) -> verifier.accept(opClass.cast(op), verdict));
  }

  /**
   * Adds a check that runs after nested ops have been verified.
   *
   * @param verifier rejects an op that is not valid
   * @return this definition
   */
  public OpDefinition regionVerifier(Verifier verifier) {
    return add(
        Native::graftOpDefinitionAddVerifier,
        new GraftVerifierModel().verifyRegions(verifying(verifier)::call));
  }

  /**
   * Gives the op a syntax in ODS's declarative assembly format. An op has at most one of {@link
   * #format}, {@link #syntax} and {@link #functionSyntax}.
   *
   * @param format as in {@code $input attr-dict}, of at most 65536 bytes and 64 levels of nesting
   * @return this definition
   */
  public OpDefinition format(String format) {
    return add(op -> graftOpDefinitionSetFormat(op, format));
  }

  /**
   * Defines {@code custom<name>(...)} for the op's format. An argument in quotes is a slot that
   * holds a string attribute.
   *
   * @param name what the format calls the directive
   * @param parse reads the text, and fills in the slots
   * @param print prints what {@code parse} reads
   * @return this definition
   */
  public OpDefinition directive(String name, Consumer<Parser> parse, Consumer<Printer> print) {
    requireNonNull(name);
    return add(
        (op, model) -> graftOpDefinitionAddDirective(op, name, model),
        Syntax.callbacks(parse, print));
  }

  /**
   * Gives the op hand-written syntax for all that follows its name. The types that {@code parse}
   * leaves out are inferred as for a format, and segment sizes are filled in. An op has at most one
   * of {@link #format}, {@link #syntax} and {@link #functionSyntax}.
   *
   * @param parse reads the text, and fills in the slots
   * @param print prints what {@code parse} reads
   * @return this definition
   */
  public OpDefinition syntax(Consumer<Parser> parse, Consumer<Printer> print) {
    return add(Native::graftOpDefinitionSetSyntax, Syntax.callbacks(parse, print));
  }

  /**
   * Gives the op the syntax of {@code func.func}, for a function with the builtin function type. An
   * op has at most one of {@link #format}, {@link #syntax} and {@link #functionSyntax}.
   *
   * @return this definition
   */
  public OpDefinition functionSyntax() {
    return add(Native::graftOpDefinitionSetFunctionSyntax);
  }

  /**
   * Requires some of the op's parts to have one type: {@code AllTypesMatch}. Any of the types gives
   * the others.
   *
   * @param names two or more declared operands, results or typed attributes
   * @return this definition
   */
  public OpDefinition allTypesMatch(String... names) {
    String[] copy = names.clone();
    return add(op -> graftOpDefinitionAddAllTypesMatch(op, copy.length, copy));
  }

  /**
   * Has the types of one part follow from those of another, type by type: {@code TypesMatchWith}.
   * It is {@link #inferTypesFrom} with one source.
   *
   * @param summary completes "failed to verify that ..."
   * @param source the name of an operand, a result or a typed attribute
   * @param target the name of an operand or a result
   * @param transform gives the target's type for each type of the source
   * @return this definition
   */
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
   * @param sources the names of operands, results or typed attributes
   * @param target the name of an operand or a result
   * @param rule gives the target's types, once the sources meet their constraints
   * @return this definition
   */
  public OpDefinition inferTypesFrom(
      String summary, List<String> sources, String target, TypeRule rule) {
    return addTypeRule(summary, sources, target, TypeSources.callbacks(rule));
  }

  /**
   * The type of {@code target} follows from those of {@code sources}, and a test decides whether an
   * actual type that is unequal to the inferred one will do.
   *
   * @param summary completes "failed to verify that ..."
   * @param sources the names of operands, results or typed attributes
   * @param target the name of an operand or a result
   * @param rule gives the target's types, once the sources meet their constraints
   * @param matches is given the inferred type, and then the actual one
   * @return this definition
   */
  public OpDefinition inferTypesFrom(
      String summary,
      List<String> sources,
      String target,
      TypeRule rule,
      BiPredicate<Type, Type> matches) {
    return addTypeRule(summary, sources, target, TypeSources.callbacks(rule, matches));
  }

  /**
   * Sets what folds the op. For an op that is {@link Trait#CONSTANT_LIKE}, it must give a constant.
   *
   * @param folder is given the op, and answers through the {@link Fold}
   * @return this definition
   */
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

  /**
   * Sets a folder that is given the op as its generated class.
   *
   * @param <T> the generated class
   * @param view the class that was generated for this op
   * @param folder is given the op, and answers through the {@link Fold}
   * @return this definition
   * @throws IllegalArgumentException if {@code view} is not a generated class
   */
  public <T extends TypedOp> OpDefinition folder(
      Class<T> view, BiConsumer<? super T, Fold> folder) {
    requireNonNull(folder);
    OpClass<T> opClass = OpClass.of(view);
    return folder((op, fold) -> folder.accept(opClass.cast(op), fold));
  }

  /**
   * Makes the op ConstantLike, with a declared attribute as its value. It needs no folder.
   *
   * @param attribute the name of that attribute
   * @return this definition
   */
  public OpDefinition constantValue(String attribute) {
    return add(op -> graftOpDefinitionSetConstantValue(op, attribute));
  }

  /**
   * Makes the op {@link ViewLike}, with no callback: its first result is always a view of the
   * declared {@code operand}. Both must be neither optional nor variadic.
   *
   * @param operand the name of what is viewed
   * @return this definition
   */
  public OpDefinition viewSource(String operand) {
    requireNonNull(operand);
    return add(op -> graftOpDefinitionSetViewSource(op, operand));
  }

  /**
   * Says that each value of the declared {@code result} may be any value of the declared {@code
   * operand}, or a view of it. An op that states one alias must state all: see {@link
   * BufferViewFlow}.
   *
   * @param result the name of a result
   * @param operand the name of an operand
   * @return this definition
   */
  public OpDefinition mayAlias(String result, String operand) {
    requireNonNull(result);
    requireNonNull(operand);
    return add(op -> graftOpDefinitionAddMayAlias(op, result, operand));
  }

  /**
   * Adds a canonicalization with a benefit of 1. It may change the IR in the nearest op around its
   * own that is isolated from above.
   *
   * @param pattern rewrites an op of this definition, or declines
   * @return this definition
   */
  public OpDefinition canonicalization(RewritePattern pattern) {
    return canonicalization(1, pattern);
  }

  /**
   * Adds a {@link #canonicalization(RewritePattern) canonicalization} with a benefit other than the
   * default of 1.
   *
   * @param benefit from 0 to 65534; patterns of a higher one are tried first
   * @param pattern rewrites an op of this definition, or declines
   * @return this definition
   */
  public OpDefinition canonicalization(int benefit, RewritePattern pattern) {
    return add(
        (op, model) -> graftOpDefinitionAddCanonicalization(op, benefit, model),
        PatternSet.callbacks(pattern));
  }

  /**
   * Adds a canonicalization that is given the op as its generated class.
   *
   * @param <T> the generated class
   * @param view the class that was generated for this op
   * @param pattern rewrites an op of this definition, or declines
   * @return this definition
   * @throws IllegalArgumentException if {@code view} is not a generated class
   */
  public <T extends TypedOp> OpDefinition canonicalization(
      Class<T> view, TypedRewritePattern<T> pattern) {
    requireNonNull(pattern);
    OpClass<T> opClass = OpClass.of(view);
    return canonicalization((op, rewriter) -> pattern.rewrite(opClass.cast(op), rewriter));
  }

  /**
   * Adds a canonicalization that {@code canonicalize{disable-patterns=name}} and {@code
   * enable-patterns} can select. They select all those of an op by its full name. Its benefit is 1.
   *
   * @param name letters, digits, {@code _}, {@code -} and {@code .}
   * @param pattern rewrites an op of this definition, or declines
   * @return this definition
   */
  public OpDefinition namedCanonicalization(String name, RewritePattern pattern) {
    return namedCanonicalization(name, 1, pattern);
  }

  /**
   * Adds a {@link #namedCanonicalization(String, RewritePattern) named canonicalization} with a
   * benefit other than the default of 1.
   *
   * @param name letters, digits, {@code _}, {@code -} and {@code .}
   * @param benefit from 0 to 65534; patterns of a higher one are tried first
   * @param pattern rewrites an op of this definition, or declines
   * @return this definition
   */
  public OpDefinition namedCanonicalization(String name, int benefit, RewritePattern pattern) {
    requireNonNull(name);
    return add(
        (op, model) -> graftOpDefinitionAddNamedCanonicalization(op, name, benefit, model),
        PatternSet.callbacks(pattern));
  }

  /**
   * Documents the op.
   *
   * @param summary one line of plain text, which may be empty
   * @param description Markdown, which may be empty
   * @return this definition
   */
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
