// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.function.LongUnaryOperator;
import java.util.function.Predicate;
import mlir.graft.internal.*;
import mlir.graft.typed.Adaptable;
import mlir.graft.typed.KindClass;
import mlir.graft.typed.OpClass;
import mlir.graft.typed.TypedAdaptor;
import mlir.graft.typed.TypedConversionPattern;
import mlir.graft.typed.TypedOp;
import mlir.graft.typed.TypedType;

/**
 * Dialect conversion: a target, type conversions and patterns. It is immutable, and belongs to no
 * context.
 */
public final class Conversion {
  /**
   * Collects the parts of a conversion. Legality is given by an op's full name, by an interface or
   * a trait of your own, by a dialect's name, or by an empty name for all other ops. The first of
   * those that fits an op counts, and of its interfaces the one that was named first.
   */
  @SuppressWarnings("SameNameButDifferent")
  public static final class Builder {
    private final List<LongConsumer> steps = new ArrayList<>();

    private Builder() {}

    /**
     * Makes ops legal, so that they may stay.
     *
     * @param names full names of ops, of interfaces or traits of your own, or of dialects; an empty
     *     one stands for all other ops
     * @return this builder
     */
    public Builder legal(String... names) {
      return legality(GraftLegal, names);
    }

    /**
     * Makes the ops legal that have an interface or a trait of your own.
     *
     * @param iface one that a dialect declares
     * @return this builder
     * @throws IllegalArgumentException for one of MLIR's interfaces
     */
    public Builder legal(Interface<Operation> iface) {
      return legal(iface.declaredName());
    }

    /**
     * Makes the ops of a generated class legal.
     *
     * @param op a class such as {@code Arith.Addi}
     * @return this builder
     * @throws IllegalArgumentException if the class is not a generated one
     */
    public Builder legal(Class<? extends TypedOp> op) {
      return legal(OpClass.of(op).name());
    }

    /**
     * Makes ops illegal, so that they must be converted.
     *
     * @param names full names of ops, of interfaces or traits of your own, or of dialects; an empty
     *     one stands for all other ops
     * @return this builder
     */
    public Builder illegal(String... names) {
      return legality(GraftIllegal, names);
    }

    /**
     * Makes the ops illegal that have an interface or a trait of your own.
     *
     * @param iface one that a dialect declares
     * @return this builder
     * @throws IllegalArgumentException for one of MLIR's interfaces
     */
    public Builder illegal(Interface<Operation> iface) {
      return illegal(iface.declaredName());
    }

    /**
     * Makes the ops of a generated class illegal.
     *
     * @param op a class such as {@code Arith.Addi}
     * @return this builder
     * @throws IllegalArgumentException if the class is not a generated one
     */
    public Builder illegal(Class<? extends TypedOp> op) {
      return illegal(OpClass.of(op).name());
    }

    /**
     * Makes ops legal if none of their operands', results', regions' or successors' types needs
     * converting.
     *
     * @param names full names of ops, of interfaces or traits of your own, or of dialects; an empty
     *     one stands for all other ops
     * @return this builder
     */
    public Builder legalIfTypesAre(String... names) {
      return legality(GraftLegalIfTypesAre, names);
    }

    /**
     * Makes the ops that have an interface of your own legal once their types are.
     *
     * @param iface one that a dialect declares
     * @return this builder
     * @throws IllegalArgumentException for one of MLIR's interfaces
     */
    public Builder legalIfTypesAre(Interface<Operation> iface) {
      return legalIfTypesAre(iface.declaredName());
    }

    /**
     * Makes the ops of a generated class legal once their types are.
     *
     * @param op a class such as {@code Arith.Addi}
     * @return this builder
     * @throws IllegalArgumentException if the class is not a generated one
     */
    public Builder legalIfTypesAre(Class<? extends TypedOp> op) {
      return legalIfTypesAre(OpClass.of(op).name());
    }

    /**
     * Makes ops legal where {@code condition} holds, and illegal elsewhere.
     *
     * @param name the full name of an op, of an interface or a trait of your own, or of a dialect,
     *     or empty for all other ops
     * @param condition is given an op, and says whether it may stay
     * @return this builder
     */
    public Builder legalIf(String name, Predicate<Operation> condition) {
      requireNonNull(name);
      GraftLegalityModel callbacks =
          new GraftLegalityModel().isLegal(Predicates.ofOp(condition)::call);
      return add(
          callbacks.addedBy(
              (conversion, model) -> graftConversionSetDynamicLegality(conversion, name, model)));
    }

    /**
     * Makes the ops that have an interface of your own legal where {@code condition} holds.
     *
     * @param iface one that a dialect declares
     * @param condition is given an op, and says whether it may stay
     * @return this builder
     * @throws IllegalArgumentException for one of MLIR's interfaces
     */
    public Builder legalIf(Interface<Operation> iface, Predicate<Operation> condition) {
      return legalIf(iface.declaredName(), condition);
    }

    /**
     * Makes the ops of a generated class legal where {@code condition} holds.
     *
     * @param <T> the class of the ops
     * @param op a class such as {@code Arith.Addi}
     * @param condition is given an op, and says whether it may stay
     * @return this builder
     * @throws IllegalArgumentException if the class is not a generated one
     */
    public <T extends TypedOp> Builder legalIf(Class<T> op, Predicate<? super T> condition) {
      requireNonNull(condition);
      OpClass<T> opClass = OpClass.of(op);
      return legalIf(opClass.name(), each -> condition.test(opClass.cast(each)));
    }

    /**
     * Converts a type to one type. Later conversions are asked first. A type that all decline stays
     * as it is.
     *
     * @param callback gives the new type, or empty to decline
     * @return this builder
     */
    public Builder convertType(Function<Type, Optional<Type>> callback) {
      requireNonNull(callback);
      GraftTypeConversionModel callbacks =
          new GraftTypeConversionModel()
              .convertType(
                  (scope, type, converted) ->
                      writeWord(
                          converted,
                          Uniqued.handleOrNull(
                              mlirTypeGetContext(type),
                              Answers.given(callback.apply(new Type(scope, type))))));
      return add(callbacks.addedBy(Native::graftConversionAddTypeConversion));
    }

    /**
     * Converts each type of a generated class to one type. Later conversions are asked first.
     *
     * @param <T> the class of the types
     * @param kind the generated class of a kind of type
     * @param callback gives the new type
     * @return this builder
     * @throws IllegalArgumentException if the class is not a generated one
     */
    public <T extends TypedType> Builder convertType(
        Class<T> kind, Function<? super T, Type> callback) {
      requireNonNull(callback);
      KindClass<Type, T> kindClass = KindClass.ofType(kind);
      return convertType(
          type -> kindClass.tryCast(type).map(typed -> Answers.given(callback.apply(typed))));
    }

    /**
     * Converts a type to none, one or several. It takes its turn with the callbacks of {@link
     * #convertType}, of which later ones are asked first.
     *
     * @param callback gives the new types, or declines
     * @return this builder
     */
    public Builder expandType(TypeExpansion callback) {
      requireNonNull(callback);
      GraftTypeExpansionModel callbacks =
          new GraftTypeExpansionModel()
              .expandType(
                  (scope, type, converter, expanded, applies) -> {
                    long context = mlirTypeGetContext(type);
                    Optional<List<Type>> answer =
                        callback.expandType(
                            new Type(scope, type), new TypeConverter(scope, converter, context));
                    if (Answers.given(answer).isPresent()) {
                      Lists.writeTypes(context, expanded, answer.get());
                      writeBool(applies, true);
                    }
                  });
      return add(callbacks.addedBy(Native::graftConversionAddTypeExpansion));
    }

    /**
     * Converts each type of a generated class to none, one or several. Later conversions are asked
     * first.
     *
     * @param <T> the class of the types
     * @param kind the generated class of a kind of type
     * @param callback is given the type and a converter for its parts, and gives the new types; an
     *     empty list drops the type
     * @return this builder
     * @throws IllegalArgumentException if the class is not a generated one
     */
    public <T extends TypedType> Builder expandType(
        Class<T> kind, BiFunction<? super T, TypeConverter, List<Type>> callback) {
      requireNonNull(callback);
      KindClass<Type, T> kindClass = KindClass.ofType(kind);
      return expandType(
          (type, types) ->
              kindClass.tryCast(type).map(typed -> Answers.given(callback.apply(typed, types))));
    }

    /**
     * Joins and splits the values of an expanded type, where converted and unconverted ops meet. If
     * all callbacks decline, a {@code builtin.unrealized_conversion_cast} stays in that place.
     *
     * @param callback builds the values, or declines
     * @return this builder
     */
    public Builder materializeValues(ValuesMaterialization callback) {
      requireNonNull(callback);
      GraftTypeExpansionModel callbacks =
          new GraftTypeExpansionModel()
              .materialize(
                  (scope, builder, location, inputs, types, results) ->
                      Lists.writeValues(
                          scope,
                          results,
                          callback.materialize(
                              mlir.graft.Builder.lentAt(scope, builder, location),
                              Lists.readValues(scope, inputs),
                              Lists.readTypes(scope, types))));
      return add(callbacks.addedBy(Native::graftConversionAddTypeExpansion));
    }

    /**
     * Converts a value to another type, where converted and unconverted ops meet. If all callbacks
     * decline, a {@code builtin.unrealized_conversion_cast} stays in that place.
     *
     * @param callback builds the value, or declines
     * @return this builder
     */
    public Builder materialize(Materialization callback) {
      requireNonNull(callback);
      GraftTypeConversionModel callbacks =
          new GraftTypeConversionModel()
              .materialize(
                  (scope, builder, location, input, type, result) ->
                      Answers.write(
                          scope,
                          result,
                          callback.materialize(
                              mlir.graft.Builder.lentAt(scope, builder, location),
                              new Value(scope, input),
                              new Type(scope, type))));
      return add(callbacks.addedBy(Native::graftConversionAddTypeConversion));
    }

    /**
     * Tries {@code pattern} on the ops of a name, with a benefit of 1.
     *
     * @param opName the full name of an op, or of an interface or a trait of your own, or empty for
     *     all ops
     * @param pattern converts one op, or declines
     * @return this builder
     */
    public Builder pattern(String opName, ConversionPattern pattern) {
      return pattern(opName, 1, pattern);
    }

    /**
     * Tries {@code pattern} on the ops of a name, with a benefit.
     *
     * @param opName the full name of an op, or of an interface or a trait of your own, or empty for
     *     all ops
     * @param benefit from 0 to 65534; patterns with a higher one are tried first
     * @param pattern converts one op, or declines
     * @return this builder
     */
    public Builder pattern(String opName, int benefit, ConversionPattern pattern) {
      requireNonNull(opName);
      requireNonNull(pattern);
      return add(
          callbacks(pattern)
              .addedBy(
                  (conversion, model) ->
                      graftConversionAddPattern(conversion, opName, benefit, model)));
    }

    /**
     * Tries {@code pattern} on the ops that have an interface or a trait of your own.
     *
     * @param root one that a dialect declares
     * @param pattern converts one op, or declines
     * @return this builder
     * @throws IllegalArgumentException for one of MLIR's interfaces
     */
    public Builder pattern(Interface<Operation> root, ConversionPattern pattern) {
      return pattern(root, 1, pattern);
    }

    /**
     * Tries {@code pattern} on the ops that have an interface or a trait of your own, with a
     * benefit.
     *
     * @param root one that a dialect declares
     * @param benefit from 0 to 65534; patterns with a higher one are tried first
     * @param pattern converts one op, or declines
     * @return this builder
     * @throws IllegalArgumentException for one of MLIR's interfaces
     */
    public Builder pattern(Interface<Operation> root, int benefit, ConversionPattern pattern) {
      return pattern(root.declaredName(), benefit, pattern);
    }

    /**
     * Tries {@code pattern} on the ops of a generated class, such as {@code Arith.Addi}.
     *
     * @param <A> the class that holds the op's converted operands
     * @param <T> the class of the ops
     * @param root the generated class
     * @param pattern converts one op, or declines
     * @return this builder
     * @throws IllegalArgumentException if the class is not a generated one
     */
    public <A extends TypedAdaptor, T extends TypedOp & Adaptable<A>> Builder pattern(
        Class<T> root, TypedConversionPattern<T, A> pattern) {
      return pattern(root, 1, pattern);
    }

    /**
     * Tries {@code pattern} on the ops of a generated class, with a benefit.
     *
     * @param <A> the class that holds the op's converted operands
     * @param <T> the class of the ops
     * @param root the generated class
     * @param benefit from 0 to 65534; patterns with a higher one are tried first
     * @param pattern converts one op, or declines
     * @return this builder
     * @throws IllegalArgumentException if the class is not a generated one
     */
    public <A extends TypedAdaptor, T extends TypedOp & Adaptable<A>> Builder pattern(
        Class<T> root, int benefit, TypedConversionPattern<T, A> pattern) {
      requireNonNull(pattern);
      OpClass<T> opClass = OpClass.of(root);
      return pattern(
          opClass.name(),
          benefit,
          (op, operands, rewriter, types) -> {
            T view = opClass.cast(op);
            pattern.rewrite(view, view.adapt(operands), rewriter, types);
          });
    }

    /**
     * Adds patterns that convert the types in functions, their {@link Trait#RETURN_LIKE}
     * terminators, {@code func.call}, {@code scf} ops, and any op with {@link Branches} together
     * with its successors. Those ops are then legal once their types are, unless they are given a
     * legality by their full names.
     *
     * @return this builder
     */
    public Builder structuralPatterns() {
      return add(Native::graftConversionAddStructuralPatterns);
    }

    /**
     * Checks the parts so far, and makes a conversion of them.
     *
     * @return the conversion
     * @throws MlirException for the first mistake in it: {@code ALREADY_EXISTS} if a name has two
     *     legalities, or {@code INVALID_DEFINITION} for a malformed name, a benefit out of range or
     *     the like
     */
    public Conversion build() {
      Conversion conversion = new Conversion(List.copyOf(steps));
      Errors.check(conversion.withNative(Native::graftConversionVerify));
      return conversion;
    }

    private Builder legality(int legality, String... names) {
      List<String> copy = List.of(names);
      return add(
          conversion ->
              copy.forEach(name -> graftConversionSetLegality(conversion, name, legality)));
    }

    private Builder add(LongConsumer step) {
      steps.add(step);
      return this;
    }
  }

  private final List<LongConsumer> steps;

  private Conversion(List<LongConsumer> steps) {
    this.steps = steps;
  }

  /** {@return a builder with no legality, type conversion or pattern yet} */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Converts {@code op} and what is nested in it, and ends the views of the latter. Ops without a
   * legality may stay. Success means that {@code op} verifies.
   *
   * @param op the root, which the patterns cannot replace or erase
   * @param rewriter that of a pass or of a module, which may change {@code op}
   * @throws MlirException {@code INVALID_IR} if {@code op} does not verify beforehand or an op
   *     cannot be converted, and the IR is then as it was; also if patterns leave {@code op}
   *     invalid, or erase an op whose result stays in use, but what they did then stays. {@code
   *     NOT_FOUND} if the conversion names an op or a dialect that the context does not know, or
   *     {@code CALLBACK_FAILED} if a callback gives a wrong answer
   * @throws IllegalArgumentException if {@code rewriter} may not change {@code op}
   * @throws IllegalStateException if {@code op} or {@code rewriter} has ended, or if {@code
   *     rewriter} is that of a callback other than a pass
   */
  public void applyPartial(Operation op, Rewriter rewriter) {
    rewriter.drive(
        op, raw -> withNative(conversion -> graftConversionApplyPartial(conversion, raw)));
  }

  /**
   * Converts {@code op} and what is nested in it, and ends the views of the latter. Only legal ops
   * may stay. Success means that {@code op} verifies.
   *
   * @param op the root, which the patterns cannot replace or erase
   * @param rewriter that of a pass or of a module, which may change {@code op}
   * @throws MlirException {@code INVALID_IR} if {@code op} does not verify beforehand or an op
   *     cannot be converted, and the IR is then as it was; also if patterns leave {@code op}
   *     invalid, or erase an op whose result stays in use, but what they did then stays. {@code
   *     NOT_FOUND} if the conversion names an op or a dialect that the context does not know, or
   *     {@code CALLBACK_FAILED} if a callback gives a wrong answer
   * @throws IllegalArgumentException if {@code rewriter} may not change {@code op}
   * @throws IllegalStateException if {@code op} or {@code rewriter} has ended, or if {@code
   *     rewriter} is that of a callback other than a pass
   */
  public void applyFull(Operation op, Rewriter rewriter) {
    rewriter.drive(op, raw -> withNative(conversion -> graftConversionApplyFull(conversion, raw)));
  }

  private static GraftConversionPatternModel callbacks(ConversionPattern pattern) {
    return new GraftConversionPatternModel()
        .rewrite(
            (scope, op, operands, lent, converter) -> {
              Rewriter rewriter = Rewriter.lent(scope, lent);
              TypeConverter types =
                  new TypeConverter(rewriter, converter, mlirOperationGetContext(op));
              pattern.rewrite(
                  new Operation(scope, op), new Adaptor(scope, operands), rewriter, types);
            });
  }

  long withNative(LongUnaryOperator use) {
    try (Owned conversion = new Owned(graftConversionCreate(), Native::graftConversionDestroy)) {
      steps.forEach(step -> step.accept(conversion.raw()));
      return use.applyAsLong(conversion.raw());
    }
  }
}
