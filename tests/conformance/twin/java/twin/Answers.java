// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import mlir.graft.Alignment;
import mlir.graft.ArithFlags;
import mlir.graft.Attribute;
import mlir.graft.Index;
import mlir.graft.OffsetSizeAndStride;
import mlir.graft.Operation;
import mlir.graft.Pass;
import mlir.graft.PtrLike;
import mlir.graft.Rewriter;
import mlir.graft.SelectLike;
import mlir.graft.ShapedDim;
import mlir.graft.Subset;
import mlir.graft.Tile;
import mlir.graft.Type;
import mlir.graft.VectorUnroll;
import mlir.graft.WeightedBranch;

/**
 * The pass {@code twin-answers}, which writes what the queries say about each op into its
 * attributes.
 */
final class Answers {
  private final Operation op;
  private final Rewriter rewriter;

  private Answers(Operation op, Rewriter rewriter) {
    this.op = op;
    this.rewriter = rewriter;
  }

  static Pass pass() {
    return Pass.builder("twin-answers", "Annotate ops with what their interfaces say")
        .build(
            (root, rewriter, options, verdict) ->
                root.walk(op -> new Answers(op, rewriter).askAll()));
  }

  private void askAll() {
    askNumbers();
    askOperands();
    if (op.hasInterface(Subset.INTERFACE)) {
      askSubset();
    }
    if (op.resultCount() > 0) {
      op.findAttribute("move_to").ifPresent(this::askPointer);
    }
  }

  private void askNumbers() {
    if (op.hasInterface(WeightedBranch.INTERFACE)) {
      write("weights", WeightedBranch.weights(op).stream().map(Index::of));
    }
    if (op.hasInterface(VectorUnroll.INTERFACE)) {
      write("unroll", VectorUnroll.shape(op).stream().map(Index::of));
    }
    if (op.hasInterface(Alignment.INTERFACE)) {
      write("alignment", Alignment.of(op).orElse(0));
    }
    if (op.hasInterface(ArithFlags.FAST_MATH_INTERFACE)) {
      write("fastmath", bits(ArithFlags.fastMathFlags(op)));
    }
    if (op.hasInterface(ArithFlags.OVERFLOW_FLAGS_INTERFACE)) {
      write("overflow", bits(ArithFlags.overflowFlags(op)));
    }
    if (op.hasInterface(ArithFlags.ROUNDING_MODE_INTERFACE)) {
      write("rounding", ArithFlags.roundingMode(op).map(Answers::number).orElse(-1));
    }
  }

  private void askOperands() {
    if (op.hasInterface(SelectLike.INTERFACE)) {
      SelectLike.Operands select = SelectLike.operands(op);
      write(
          "select",
          Stream.of(select.condition(), select.trueValue(), select.falseValue()).map(Index::of));
    }
    if (op.hasInterface(ShapedDim.INTERFACE)) {
      ShapedDim.Dimension measured = ShapedDim.of(op);
      write("dimension", Stream.of(measured.dimension(), Index.of(measured.shaped())));
    }
    if (op.hasInterface(OffsetSizeAndStride.INTERFACE)) {
      write("slice", entries(OffsetSizeAndStride.of(op)));
    }
  }

  private void askSubset() {
    Subset.Operands tensors = Subset.operands(op);
    write(
        "subset",
        Stream.concat(
            Stream.concat(Stream.of(tensors.source()), tensors.destination().stream())
                .map(Index::of),
            Subset.slice(op).stream().flatMap(Answers::entries)));
    List<Operation> siblings = op.block().orElseThrow().operations();
    siblings.stream()
        .skip(siblings.indexOf(op) + 1L)
        .findFirst()
        .filter(next -> next.hasInterface(Subset.INTERFACE))
        .ifPresent(next -> write("relation", number(Subset.compare(op, next))));
    if (op.hasInterface(Subset.INSERTION_INTERFACE)) {
      Subset.buildExtraction(op, rewriter.before(op));
    }
  }

  private void askPointer(Attribute space) {
    Type type = op.result(0).type();
    PtrLike.Pointer pointer = PtrLike.describe(type);
    write(
        "pointer",
        Stream.of(
                pointer.memorySpace().isPresent(),
                pointer.element().isPresent(),
                pointer.hasMetadata())
            .map(has -> Index.of(has ? 1 : 0)));
    PtrLike.withMemorySpace(type, space)
        .ifPresent(moved -> rewriter.setAttribute(op, "answer_moved", Attribute.ofType(moved)));
  }

  private static Stream<Index> entries(Tile tile) {
    return Stream.of(tile.offsets(), tile.sizes(), tile.strides()).flatMap(List::stream);
  }

  @SuppressWarnings("EnumOrdinal") // The cases check that Java's constants are in C's order.
  private static int number(Enum<?> constant) {
    return constant.ordinal();
  }

  private static long bits(Set<? extends Enum<?>> flags) {
    return flags.stream().mapToLong(flag -> 1L << number(flag)).sum();
  }

  private long encode(Index entry) {
    if (entry instanceof Index.Constant constant) {
      return constant.value();
    }
    int position = op.operands().indexOf(((Index.Dynamic) entry).value());
    return position < 0 ? Long.MIN_VALUE : -1L - position;
  }

  private void write(String question, long number) {
    write(question, Stream.of(Index.of(number)));
  }

  private void write(String question, Stream<Index> entries) {
    rewriter.setAttribute(
        op,
        "answer_" + question,
        Attribute.ofLongs(op.context(), entries.mapToLong(this::encode).toArray()));
  }
}
