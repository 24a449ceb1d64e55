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

    /** Gives the position of the source among the operands. By default it is 0. */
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
     * Only for an insertion. Builds the part of the destination that the op replaces, with the type
     * of the source, from any operand but the source. It may decline.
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

  /** The model of an extraction, with all the defaults. */
  public static Model extraction() {
    return new Model(Native::graftOpDefinitionAddSubsetExtraction, new GraftSubsetModel());
  }

  /** The model of an insertion, with all the defaults. */
  public static Model insertion() {
    return new Model(Native::graftOpDefinitionAddSubsetInsertion, new GraftSubsetModel());
  }

  /**
   * The source, and for an insertion the destination.
   *
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface
   */
  public static Operands operands(Operation op) {
    long[] destination = new long[1];
    long source = op.ask((raw, out) -> graftOperationGetSubsetOperands(raw, out, destination));
    return new Operands(new Value(op.scope, source), Value.optional(op.scope, destination[0]));
  }

  /**
   * The part as a box in the tensor, if it is one.
   *
   * @throws MlirException {@code UNSUPPORTED} if the op lacks the interface
   */
  public static Optional<Tile> slice(Operation op) {
    return Optional.of(Tile.ask(op, Native::graftOperationGetSubsetSlice))
        .filter(tile -> !tile.sizes().isEmpty());
  }

  /**
   * Compares the parts of two ops as if they were of one tensor.
   *
   * @throws MlirException {@code UNSUPPORTED} if either op lacks the interface
   * @throws IllegalArgumentException if they are in two modules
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
   * @throws MlirException {@code UNSUPPORTED} if the op is no insertion
   */
  public static Optional<Value> buildExtraction(Operation op, Builder builder) {
    long[] extracted = new long[1];
    builder.query(op, (raw, at) -> graftOperationBuildSubsetExtraction(raw, at, extracted));
    return Value.optional(op.scope, extracted[0]);
  }
}
