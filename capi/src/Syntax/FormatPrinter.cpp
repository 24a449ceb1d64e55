// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Prints an op by its compiled format.

#include "Compat/OpStateAccess.h"
#include "Registration/OpView.h"
#include "Syntax/Format.h"
#include "Syntax/HandWritten.h"

using namespace graft;
using Kind = Element::Kind;
using Holds = Field::Holds;

namespace {
struct FormatPrinter : FieldReader {
  void printAll(ArrayRef<Element> elements) {
    for (const Element &element : elements)
      if (!printFixed(printer, element, /*isForOp=*/true) && !element.isSilent)
        print(element);
  }

  void print(const Element &element);
  void printField(const Element &element);
  /// Null unless the field is one operand or result at a fixed position.
  Value findSingleValue(Field field) const;
  void printValues(const Element &element, ValueRange values);

  OpAsmPrinter &printer;
};
} // namespace

Value FormatPrinter::findSingleValue(Field field) const {
  if (!field.isPart() || !field.index || field.kind > GraftPartResult ||
      !bound.defined.hasOnlySingle(field.kind) ||
      countParts(op, field.kind) !=
          bound.defined.definition.parts[field.kind].size())
    return nullptr;
  return field.kind == GraftPartOperand ? op->getOperand(*field.index)
                                        : op->getResult(*field.index);
}

void FormatPrinter::printValues(const Element &element, ValueRange values) {
  if (element.fields.front().holds != Holds::Types)
    return printer.printOperands(values);
  const KnownKind<Type> &kind = bound.getTypeKind(element);
  llvm::interleaveComma(values.getTypes(), printer,
                        [&](Type type) { kind.print(printer, type); });
}

void FormatPrinter::printField(const Element &element) {
  Field field = element.fields.front();
  if (Value value = findSingleValue(field))
    return field.holds == Holds::Types
               ? bound.getTypeKind(element).print(printer, value.getType())
               : printer.printOperand(value);
  Slot slot = read(field);
  if (field.holds == Holds::Attribute) {
    if (slot.attribute)
      bound.getSpelling(element).print(printer, slot.attribute);
  } else if (slot.groupSizes) {
    llvm::interleaveComma(slot.getGroups(), printer, [&](ValueRange group) {
      printer << '(';
      printValues(element, group);
      printer << ')';
    });
  } else if (field.kind <= GraftPartResult) {
    printValues(element, slot.values);
  } else if (field.kind == GraftPartRegion) {
    llvm::interleaveComma(slot.regions, printer, [&](Region &region) {
      printRegion(printer, bound.defined.definition, region);
    });
  } else {
    llvm::interleaveComma(slot.successors, printer);
  }
}

void FormatPrinter::print(const Element &element) {
  switch (element.kind) {
  case Kind::Field:
    return printField(element);
  case Kind::FunctionalType:
    return printer.printFunctionalType(
        read(element.fields[0]).values.getTypes(),
        read(element.fields[1]).values.getTypes());
  case Kind::AttrDict:
    if (mayHaveDictionary())
      printDictionary(printer, getDictionary(), element.hasKeyword);
    return;
  case Kind::PropDict:
    printer << ' ';
    return OpStateAccess::genericPrintProperties(
        printer, op->getPropertiesAsAttribute(), getElidedProperties());
  case Kind::Custom:
    return printByHand(*element.directive, bound.defined, op, printer,
                       element.fields, bound.format.elided);
  case Kind::Group:
    return printAll(isTaken(element) ? element.children : element.otherwise);
  default:
    return printAll(element.children);
  }
}

void BoundFormat::print(Operation *op, OpAsmPrinter &printer) const {
  FormatPrinter{{*this, op}, printer}.printAll(format.elements);
}
