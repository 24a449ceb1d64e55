// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Prints an op by its compiled format.

#include "Syntax/Format.h"
#include "Syntax/HandWritten.h"

using namespace graft;
using Kind = Element::Kind;
using Holds = Field::Holds;

namespace {
/// Never instantiated: it only names a protected member of `OpState`.
struct OpStateAccess : OpState {
  using OpState::genericPrintProperties;
};

/// Reads the fields of one op.
struct FieldReader {
  Slot read(Field field) const {
    return Slot::toPrint(bound.defined, op, field);
  }

  /// An attribute at its default counts as absent, as does an empty region.
  bool isPresent(Field field) const {
    Slot slot = read(field);
    if (field.holds == Holds::Attribute)
      return slot.attribute && slot.attribute != bound.defined.getDefault(
                                                     field.index.value_or(0));
    if (!slot.regions.empty() &&
        getArity(bound.defined.definition, field) == Arity::Single)
      return !slot.regions.front().empty();
    return slot.size() != 0;
  }

  /// Whether the first branch of a group, or a clause, is printed.
  bool isTaken(const Element &group) const {
    return llvm::any_of(group.fields, [&](Field field) {
             return isPresent(field);
           }) != group.isInverted;
  }

  /// Whether a field that is there lies in what is not printed.
  bool hides(ArrayRef<Element> elements, bool isPrinted) const {
    return llvm::any_of(elements, [&](const Element &element) {
      if (element.is(Kind::OIList))
        return hides(element.children, isPrinted);
      if (element.is(Kind::Group)) {
        bool taken = isTaken(element);
        return hides(element.children, isPrinted && taken) ||
               hides(element.otherwise, isPrinted && !taken);
      }
      return !isPrinted && llvm::any_of(element.fields, [&](Field field) {
        return !field.isReference && isPresent(field);
      });
    });
  }

  const BoundFormat &bound;
  Operation *op;
};

struct FormatPrinter : FieldReader {
  void printAll(ArrayRef<Element> elements) {
    for (const Element &element : elements)
      print(element);
  }

  void print(const Element &element);
  void printField(const Element &element);
  void printProperties();

  OpAsmPrinter &printer;
};
} // namespace

void FormatPrinter::printField(const Element &element) {
  Field field = element.fields.front();
  Slot slot = read(field);
  if (field.holds == Holds::Attribute) {
    unsigned index = field.index.value_or(0);
    if (slot.attribute && element.isQualified)
      printer.printAttribute(slot.attribute);
    else if (slot.attribute)
      bound.spellings[index].print(printer, slot.attribute);
  } else if (field.holds == Holds::Types) {
    const DefinedKind *kind = bound.getStrippedKind(element);
    llvm::interleaveComma(slot.values.getTypes(), printer, [&](Type type) {
      printStripped(printer, kind, type);
    });
  } else if (field.kind == GraftPartOperand) {
    printer.printOperands(slot.values);
  } else if (field.kind == GraftPartRegion) {
    llvm::interleaveComma(slot.regions, printer, [&](Region &region) {
      printRegion(printer, bound.defined.definition, region);
    });
  } else {
    llvm::interleaveComma(slot.successors, printer);
  }
}

void FormatPrinter::printProperties() {
  SmallVector<StringRef> elided = bound.format.elided;
  for (auto [index, value] : llvm::enumerate(
           bound.defined.layout.getAttributes(op->getPropertiesStorage())))
    if (value == bound.defined.getDefault(index))
      elided.push_back(bound.defined.definition.attributes[index].name);
  printer << ' ';
  OpStateAccess::genericPrintProperties(printer, op->getPropertiesAsAttribute(),
                                        elided);
}

void FormatPrinter::print(const Element &element) {
  if (element.hasSpaceBefore || element.is(Kind::Space))
    printer << ' ';
  switch (element.kind) {
  case Kind::Literal:
    printer << element.token->getSpelling();
    return;
  case Kind::Space:
  case Kind::NoSpace:
    return;
  case Kind::Newline:
    return printer.printNewline();
  case Kind::Field:
    return element.isSilent ? void() : printField(element);
  case Kind::FunctionalType:
    return printer.printFunctionalType(
        read(element.fields[0]).values.getTypes(),
        read(element.fields[1]).values.getTypes());
  case Kind::AttrDict:
    if (!bound.format.hasPropDict)
      return printAttributeDictionary(printer, bound.defined, op,
                                      bound.format.elided, element.hasKeyword);
    return element.hasKeyword ? printer.printOptionalAttrDictWithKeyword(
                                    op->getRawDictionaryAttrs().getValue())
                              : printer.printOptionalAttrDict(
                                    op->getRawDictionaryAttrs().getValue());
  case Kind::PropDict:
    return printProperties();
  case Kind::Custom:
    return printByHand(*element.directive, bound.defined, op, printer,
                       element.fields, bound.format.elided);
  case Kind::Group:
    return printAll(isTaken(element) ? element.children : element.otherwise);
  case Kind::OIList:
    return printAll(element.children);
  }
}

void BoundFormat::print(Operation *op, OpAsmPrinter &printer) const {
  FormatPrinter{{*this, op}, printer}.printAll(format.elements);
}

bool BoundFormat::hidesSomething(Operation *op) const {
  return FieldReader{*this, op}.hides(format.elements, /*isPrinted=*/true);
}
