// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToIntFunction;
import mlir.graft.internal.*;

/**
 * SubsetOpInterface and its two kinds. An extraction's one result is a part of its source tensor,
 * unchanged. An insertion gives its destination tensor with such a part replaced by its source, and
 * that result is tied to the destination or else is the first.
 *
 * <p>Passes hear where the part lies only from an op that is pure, and that has no other tensor
 * operand. Hoisting also needs the insertion to have {@link DestinationStyle}.
 */
public final class Subset {
  /** SubsetOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetSubset());

  /** SubsetExtractionOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface EXTRACTION_INTERFACE =
      new OpInterface(graftInterfaceGetSubsetExtraction());

  /** SubsetInsertionOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INSERTION_INTERFACE =
      new OpInterface(graftInterfaceGetSubsetInsertion());

  /** How two parts of one tensor lie. */
  public enum Relation {
    /** They may overlap. */
    UNKNOWN(GraftSubsetsUnknown),
    /** They are the same elements. */
    EQUIVALENT(GraftSubsetsEquivalent),
    /** They share no element. */
    DISJOINT(GraftSubsetsDisjoint);

    private final int raw;

    Relation(int raw) {
      this.raw = raw;
    }
  }

  /**
   * The tensors of a subset op.
   *
   * @param source what the part is taken from, or for an insertion the new part
   * @param destination empty for an extraction
   */
  public record Operands(Value source, Optional<Value> destination) {}

  /** Makes an op an extraction or an insertion. It can be at most one of the two. */
  public static final class Model extends OpModel {
    private final Callbacks.Adder adder;
    private final GraftSubsetModel callbacks;

    private Model(Callbacks.Adder adder, GraftSubsetModel callbacks) {
      super(callbacks.addedBy(adder));
      this.adder = adder;
      this.callbacks = callbacks;
    }

    /**
     * Gives the position of the source among the operands. By default it is 0.
     *
     * @param source gives a position that the op has
     * @return a new model with that callback
     */
    public Model locateOperands(ToIntFunction<Operation> source) {
      requireNonNull(source);
      return new Model(
          adder,
          callbacks.locateOperands(
              (scope, op, sourceOut, unused) ->
                  writeWord(sourceOut, source.applyAsInt(new Operation(scope, op)))));
    }

    /**
     * Gives the positions of an insertion's source and destination. By default the latter is the
     * only init of a destination-style op, or else 1.
     *
     * @param source gives the position of the new part among the operands
     * @param destination gives the position of the tensor that it goes into
     * @return a new model with those callbacks
     */
    public Model locateOperands(
        ToIntFunction<Operation> source, ToIntFunction<Operation> destination) {
      requireNonNull(source);
      requireNonNull(destination);
      return new Model(
          adder,
          callbacks.locateOperands(
              (scope, raw, sourceOut, destinationOut) -> {
                Operation op = new Operation(scope, raw);
                writeWord(sourceOut, source.applyAsInt(op));
                writeWord(destinationOut, destination.applyAsInt(op));
              }));
    }

    /**
     * Gives the part as a box in the tensor, or nothing if it is none. By default, that of {@link
     * OffsetSizeAndStride} if the op has it.
     *
     * @param callback gives a box with an entry for each dimension of the tensor
     * @return a new model with that callback
     */
    public Model slice(Function<Operation, Optional<Tile>> callback) {
      requireNonNull(callback);
      return new Model(
          adder,
          callbacks.getSlice(
              (scope, op, offsets, sizes, strides) ->
                  Answers.given(callback.apply(new Operation(scope, op)))
                      .ifPresent(
                          tile -> {
                            int rank = tile.sizes().size();
                            Lists.writeIndices(scope, offsets, orAll(tile.offsets(), rank, 0));
                            Lists.writeIndices(scope, sizes, tile.sizes());
                            Lists.writeIndices(scope, strides, orAll(tile.strides(), rank, 1));
                          })));
    }

    /**
     * Compares the op's part with that of another subset op on the same tensor. {@link
     * Relation#UNKNOWN} leaves it to their slices.
     *
     * @param callback is given the op and then the other, and says how their parts lie
     * @return a new model with that callback
     */
    public Model compare(BiFunction<Operation, Operation, Relation> callback) {
      requireNonNull(callback);
      return new Model(
          adder,
          callbacks.compare(
              (scope, op, other, relation) ->
                  writeInt(
                      relation,
                      Answers.given(
                              callback.apply(new Operation(scope, op), new Operation(scope, other)))
                          .raw)));
    }

    /**
     * Builds the part of the destination that an insertion replaces. It is only for an insertion.
     *
     * @param callback builds the part with the type of the source, from any operand but the source,
     *     or declines with an empty answer
     * @return a new model with that callback
     */
    public Model buildExtraction(BiFunction<Operation, Builder, Optional<Value>> callback) {
      requireNonNull(callback);
      return new Model(
          adder,
          callbacks.buildExtraction(
              (scope, op, builder, extracted) ->
                  Answers.write(
                      scope,
                      extracted,
                      callback.apply(new Operation(scope, op), Builder.lent(scope, builder, op)))));
    }

    private static List<Index> orAll(List<Index> given, int rank, long constant) {
      return given.isEmpty() ? Collections.nCopies(rank, Index.of(constant)) : given;
    }
  }

  private Subset() {}

  /** {@return the model of an extraction, with all the defaults} */
  public static Model extraction() {
    return new Model(Native::graftOpDefinitionAddSubsetExtraction, new GraftSubsetModel());
  }

  /** {@return the model of an insertion, with all the defaults} */
  public static Model insertion() {
    return new Model(Native::graftOpDefinitionAddSubsetInsertion, new GraftSubsetModel());
  }

  /**
   * {@return the source, and for an insertion the destination}
   *
   * @param op an extraction or an insertion
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is not valid, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static Operands operands(Operation op) {
    long[] destination = new long[1];
    long source = op.ask((raw, out) -> graftOperationGetSubsetOperands(raw, out, destination));
    return new Operands(new Value(op.scope, source), Value.optional(op.scope, destination[0]));
  }

  /**
   * {@return the part as a box in the tensor, if it is one}
   *
   * @param op an extraction or an insertion
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface, {@code INVALID_IR} if
   *     it is not valid, or {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalStateException if {@code op} has ended
   */
  public static Optional<Tile> slice(Operation op) {
    return Optional.of(Tile.ask(op, Native::graftOperationGetSubsetSlice))
        .filter(tile -> !tile.sizes().isEmpty());
  }

  /**
   * Compares the parts of two ops as if they were of one tensor.
   *
   * @param op an extraction or an insertion
   * @param other another such op
   * @return how the two parts lie
   * @throws MlirException {@code UNSUPPORTED} if either op lacks the interface, {@code INVALID_IR}
   *     if either is not valid, or {@code CALLBACK_FAILED} if a model gives a wrong answer
   * @throws IllegalArgumentException if they are of two modules or callbacks
   * @throws IllegalStateException if {@code op} or {@code other} has ended
   */
  public static Relation compare(Operation op, Operation other) {
    long second = other.handleIn(op.scope);
    return Enums.decode(
        Relation.values(),
        relation -> relation.raw,
        op.ask((raw, out) -> graftOperationCompareSubsets(raw, second, out)));
  }

  /**
   * Builds the part that an insertion replaces, unless it declines.
   *
   * @param op an insertion
   * @param builder says where the new ops go
   * @return the part of the destination, or empty if the op declines
   * @throws MlirException {@code UNSUPPORTED} if the op is no insertion, {@code INVALID_ARGUMENT}
   *     if the builder may not build where it points, {@code INVALID_IR} if it is not valid, or
   *     {@code CALLBACK_FAILED} if its model gives a wrong answer
   * @throws IllegalArgumentException if the op and the builder are of two modules or callbacks
   * @throws IllegalStateException if {@code op} or {@code builder} has ended, or while a data flow
   *     is being solved
   */
  public static Optional<Value> buildExtraction(Operation op, Builder builder) {
    long[] extracted = new long[1];
    builder.query(op, (raw, at) -> graftOperationBuildSubsetExtraction(raw, at, extracted));
    return Value.optional(op.scope, extracted[0]);
  }
}
