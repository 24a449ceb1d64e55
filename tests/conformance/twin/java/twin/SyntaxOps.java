// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package twin;

import static mlir.graft.AttributeConstraint.I32_ATTR;
import static mlir.graft.TypeConstraint.ANY_TYPE;
import static mlir.graft.TypeConstraint.I64;
import static mlir.graft.TypeConstraint.INDEX;

import java.util.List;
import mlir.graft.AttributeConstraint;
import mlir.graft.Dialect;
import mlir.graft.Parser;
import mlir.graft.Printer;
import mlir.graft.Region;
import mlir.graft.Trait;
import mlir.graft.Type;
import mlir.graft.Value;

/** The twins that test hand-written syntax, and the type and the attribute. */
final class SyntaxOps {
  private SyntaxOps() {}

  static void define(Dialect.Builder twin) {
    twin.op(
        "test.isolated_region",
        op ->
            op.operand("index", INDEX)
                .sizedRegion("body", 1)
                .traits(Trait.ISOLATED_FROM_ABOVE)
                .syntax(SyntaxOps::parseIsolated, SyntaxOps::printIsolated));
    twin.op(
        "test.format_custom_directive_operands",
        op ->
            op.operand("operand", I64)
                .optionalOperand("optOperand", I64)
                .variadicOperand("varOperands", I64)
                .traits(Trait.ATTR_SIZED_OPERAND_SEGMENTS)
                .format("custom<Operands>($operand, $optOperand, $varOperands) attr-dict")
                .directive("Operands", SyntaxOps::parseOperands, SyntaxOps::printOperands));
    twin.type(
        "test.int",
        type ->
            type.parameter(
                    "signedness", AttributeConstraint.intEnum(32, "signed", "unsigned", "none"))
                .parameter("width", I32_ATTR.nonNegative()));
    twin.attribute(
        "test.cmpnd_a",
        attribute ->
            attribute
                .parameter("width", I32_ATTR)
                .typeParameter("type", ANY_TYPE)
                .parameter("numbers", AttributeConstraint.arrayOf(I32_ATTR).minCount(1)));
  }

  private static void parseIsolated(Parser parser) {
    Parser.ValueName name = parser.parseValueName();
    parser.part("index").addOperand(name);
    parser.addEntryArgument(name, Type.index(parser.context()));
    parser.parseRegion(parser.part("body"));
  }

  private static void printIsolated(Printer printer) {
    Value index = printer.operation().operand("index");
    Region body = printer.operation().region("body");
    printer
        .print(" ")
        .print(index)
        .print(" ")
        .shadowEntryArguments(body, List.of(index))
        .printWithoutEntryArguments(body);
  }

  private static void parseOperands(Parser parser) {
    parser.argument(0).addOperand(parser.parseValueName());
    if (parser.parseOptionalToken(",")) {
      parser.argument(1).addOperand(parser.parseValueName());
    }
    parser.parseToken("->");
    parser.parseList("(", parser::parseValueName, ")").forEach(parser.argument(2)::addOperand);
  }

  private static void printOperands(Printer printer) {
    printer.print(printer.argument(0).value());
    printer.argument(1).values().forEach(value -> printer.print(", ").print(value));
    printer.print(" -> (").printList(printer.argument(2).values(), printer::print).print(")");
  }
}
