// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package bits;

import java.math.BigInteger;
import java.nio.file.Path;
import java.util.Optional;
import mlir.graft.*;

/** What {@code Bits.td} leaves to C++. */
final class Bits {
  /** The file's {@code Bits_Costed}. */
  interface Costed {
    UserInterface<Operation, Costed> INTERFACE = UserInterface.forOps("bits.Costed", Costed.class);

    long cycles(Operation op);
  }

  private Bits() {}

  static Dialect read(Path file) {
    return Dialect.builder("bits")
        .importTableGen(TableGen.read(file))
        .fillTypePredicate("predicate:Bits_IsWord", Bits::isWord)
        .fillDirective("directive:Direction", Bits::parseDirection, Bits::printDirection)
        .fillOp("bits.constant:folder", op -> op.constantValue("value"))
        .fillOp("bits.rotate:verifier", op -> op.verifier(Bits::verifyRotate))
        .fillOp("bits.rotate:folder", op -> op.folder(Bits::foldRotate))
        .fillOp("bits.rotate:Costed", op -> op.implement(Costed.INTERFACE, rotate -> 1))
        .fillOp(
            "bits.swap_bytes:Costed", op -> op.implement(Costed.INTERFACE, swap -> width(swap) / 8))
        .implement(Materializer.model(Bits::materialize))
        .refuseOpenHoles()
        .build();
  }

  private static boolean isWord(Type type) {
    int width = type.isInteger() ? type.width() : 0;
    return width >= 8
        && width <= 64
        && width % 8 == 0
        && type.equals(Type.integer(type.context(), width));
  }

  private static void parseDirection(Parser parser) {
    boolean isLeft = parser.parseOptionalToken("left");
    if (!isLeft) {
      parser.parseToken("right");
    }
    Location place = parser.location();
    long count = parser.parseInteger();
    if (count < 0 || count > Integer.MAX_VALUE) {
      throw parser.errorAt(place, "expected a count of bits");
    }
    Type i32 = Type.integer(parser.context(), 32);
    parser.argument(0).setAttribute(Attribute.ofInteger(i32, isLeft ? count : -count));
  }

  private static void printDirection(Printer printer) {
    long amount = printer.argument(0).attribute().asLong();
    printer.print(amount < 0 ? "right " : "left ").print(Math.abs(amount));
  }

  private static void verifyRotate(Operation rotate, Verdict verdict) {
    if (Math.abs(rotate.attribute("amount").asLong()) >= width(rotate)) {
      verdict.reject("must rotate by less than " + width(rotate) + " bits");
    }
  }

  private static void foldRotate(Operation rotate, Fold fold) {
    int left = Math.floorMod(rotate.attribute("amount").asLong(), width(rotate));
    Optional<Attribute> input = fold.constant("input");
    if (left == 0) {
      fold.result(rotate.operand("input"));
    } else if (input.flatMap(Attribute::findBigInteger).isPresent()) {
      BigInteger word = input.get().asUnsignedBigInteger();
      BigInteger rotated = word.shiftLeft(left).or(word.shiftRight(width(rotate) - left));
      fold.result(Attribute.ofBigIntegerWrapping(rotate.result().type(), rotated));
    }
  }

  private static Optional<Value> materialize(Builder builder, Attribute value, Type type) {
    return Optional.of(
        builder.op("bits.constant").attribute("value", value).results(type).build().result());
  }

  private static int width(Operation op) {
    return op.result().type().width();
  }
}
