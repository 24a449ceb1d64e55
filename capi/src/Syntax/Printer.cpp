// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Layout.h"
#include "Support/Numbers.h"
#include "Syntax/HandWritten.h"
#include "Syntax/Numbers.h"

#include <forward_list>

using namespace graft;

namespace {
/// What a `GraftPrinter` points to.
struct Printer : SyntaxCall {
  Printer(AsmPrinter &printer, MLIRContext *context)
      : SyntaxCall{context}, printer(printer) {}

  GraftSlot keep(Slot slot) {
    slot.call = this;
    return wrap(&slots.emplace_front(slot));
  }

  OpAsmPrinter &forOp() const { return static_cast<OpAsmPrinter &>(printer); }

  void indent(intptr_t levels) {
    for (; levels > 0; --levels, ++depth)
      changeIndent(printer, op, /*increases=*/true);
    for (; levels < 0; ++levels, --depth)
      changeIndent(printer, op, /*increases=*/false);
  }

  void run(const GraftSyntaxModel &model, const CallbackSite &site) {
    GraftError outcome = model.print(model.userData, GraftPrinter{this});
    indent(-depth);
    // What was printed may parse as something else, which this prevents.
    if (failed(conclude(site, "print", outcome)))
      printer << " <<print callback failed>>";
  }

  AsmPrinter &printer;
  /// Either the first two are set, or the third.
  Operation *op = nullptr;
  const DefinedOp *defined = nullptr;
  const DefinedKind *kind = nullptr;
  ArrayRef<Field> arguments;
  ArrayRef<Attribute> parameters;

  SmallVector<StringRef> elided;
  intptr_t depth = 0;
  std::forward_list<Slot> slots;
  std::forward_list<std::string> strings;
};
} // namespace

static Printer *unwrap(GraftPrinter handle) {
  return static_cast<Printer *>(handle.ptr);
}

void graft::printByHand(const GraftSyntaxModel &model, const DefinedOp &defined,
                        Operation *op, OpAsmPrinter &asmPrinter,
                        ArrayRef<Field> arguments, ArrayRef<StringRef> elided) {
  Printer printer(asmPrinter, op->getContext());
  printer.op = op;
  printer.defined = &defined;
  printer.arguments = arguments;
  printer.elided.assign(elided.begin(), elided.end());
  printer.run(model, op);
}

void graft::printByHand(const GraftSyntaxModel &model, const DefinedKind &kind,
                        AsmPrinter &asmPrinter, ArrayRef<Attribute> values,
                        ArrayRef<Field> arguments) {
  Printer printer(asmPrinter, kind.context);
  printer.kind = &kind;
  printer.parameters = values;
  printer.arguments = arguments;
  printer.run(model, kind.getSite(UnknownLoc::get(kind.context)));
}

SmallVector<NamedAttribute> graft::listAttributes(const DefinedOp &defined,
                                                  Operation *op,
                                                  ArrayRef<StringRef> elided) {
  SmallVector<NamedAttribute> listed;
  ArrayRef<Attribute> values =
      defined.layout.getAttributes(op->getPropertiesStorage());
  for (auto [index, name] : llvm::enumerate(defined.getAttributeNames())) {
    if (llvm::is_contained(elided, name.strref()))
      continue;
    // Segment sizes follow the declared attributes.
    Attribute value = index < values.size() ? values[index] : op->getAttr(name);
    if (value && (index >= values.size() || value != defined.getDefault(index)))
      listed.emplace_back(name, value);
  }
  for (NamedAttribute attribute : op->getRawDictionaryAttrs())
    if (!llvm::is_contained(elided, attribute.getName().strref()))
      listed.push_back(attribute);
  llvm::sort(listed);
  return listed;
}

void graft::printDictionary(OpAsmPrinter &printer,
                            ArrayRef<NamedAttribute> entries,
                            bool withKeyword) {
  if (withKeyword)
    printer.printOptionalAttrDictWithKeyword(entries);
  else
    printer.printOptionalAttrDict(entries);
}

/// The printer, unless it has stopped. `isValid` is about the caller's
/// arguments.
static Printer *getLive(GraftPrinter handle, bool isValid = true) {
  Printer *self = unwrap(handle);
  if (self && !isValid)
    self->mistake.record(
        wrongAnswer("it gave the printer a null or unfit argument"));
  return self && !self->hasFailed() ? self : nullptr;
}

static Printer *getLiveForOp(GraftPrinter handle, bool isValid = true) {
  if (Printer *self = unwrap(handle); self && !self->op)
    self->mistake.record(wrongAnswer("it printed what only an op can have"));
  return getLive(handle, isValid);
}

/// Whether a type, an attribute or a value is there, in the printer's context.
template <typename T>
static bool fits(GraftPrinter printer, T element) {
  return printer.ptr && element &&
         element.getContext() == unwrap(printer)->context;
}

static bool isOwnRegion(GraftPrinter printer, MlirRegion region) {
  return printer.ptr && region.ptr &&
         unwrap(region)->getParentOp() == unwrap(printer)->op;
}

MlirContext graftPrinterGetContext(GraftPrinter printer) {
  return wrap(printer.ptr ? unwrap(printer)->context : nullptr);
}

MlirOperation graftPrinterGetOperation(GraftPrinter printer) {
  return wrap(printer.ptr ? unwrap(printer)->op : nullptr);
}

GraftSlot graftPrinterGetPart(GraftPrinter printer, MlirStringRef name) {
  Printer *self = unwrap(printer);
  if (!self)
    return {nullptr};
  if (auto field =
          self->op ? Field::find(self->defined->definition, toStringRef(name))
                   : std::nullopt)
    return self->keep(Slot::toPrint(*self->defined, self->op, *field));
  if (auto index = self->kind
                       ? self->kind->definition.findParameter(toStringRef(name))
                       : std::nullopt)
    return self->keep(
        Slot::toPrint(*self->kind, self->parameters,
                      {Field::Holds::Attribute, GraftPartOperand, index}));
  self->mistake.record(
      Field::explainMissing(self->op ? &self->defined->definition : nullptr,
                            self->kind, toStringRef(name)));
  return {nullptr};
}

GraftSlot graftPrinterGetArgument(GraftPrinter printer, intptr_t index) {
  Printer *self = unwrap(printer);
  if (self && isIndexInto(index, self->arguments.size()))
    return self->keep(self->op ? Slot::toPrint(*self->defined, self->op,
                                               self->arguments[index])
                               : Slot::toPrint(*self->kind, self->parameters,
                                               self->arguments[index]));
  if (self)
    self->mistake.record(wrongAnswer("it has no argument #{0}", index));
  return {nullptr};
}

void graftPrinterPrint(GraftPrinter printer, MlirStringRef text) {
  if (Printer *self = getLive(printer))
    self->printer << toStringRef(text);
}

void graftPrinterPrintNewline(GraftPrinter printer, intptr_t levels) {
  constexpr intptr_t maxDepth = 1024;
  intptr_t depth = printer.ptr ? unwrap(printer)->depth : 0;
  if (Printer *self =
          getLive(printer, levels >= -depth && levels <= maxDepth - depth)) {
    self->indent(levels);
    printNewline(self->printer, self->op);
  }
}

void graftPrinterPrintString(GraftPrinter printer, MlirStringRef string) {
  if (Printer *self = getLive(printer))
    self->printer.printString(toStringRef(string));
}

void graftPrinterPrintSymbolName(GraftPrinter printer, MlirStringRef name) {
  if (Printer *self = getLive(printer, !toStringRef(name).empty()))
    self->printer.printSymbolName(toStringRef(name));
}

void graftPrinterPrintInteger(GraftPrinter printer, int64_t number) {
  if (Printer *self = getLive(printer))
    self->printer << number;
}

void graftPrinterPrintWideInteger(GraftPrinter printer, intptr_t size,
                                  const void *bytes) {
  llvm::APSInt number;
  if (Printer *self = getLive(printer, !readWideInt(size, bytes, number)))
    self->printer << number;
}

void graftPrinterPrintNumber(GraftPrinter printer, MlirAttribute number) {
  if (Printer *self =
          getLive(printer, fits(printer, unwrap(number)) &&
                               isa<IntegerAttr, FloatAttr>(unwrap(number))))
    printNumber(self->printer, unwrap(number));
}

void graftPrinterPrintFloat(GraftPrinter printer, double number) {
  if (Printer *self = getLive(printer))
    self->printer.printFloat(APFloat(number));
}

void graftPrinterPrintType(GraftPrinter printer, MlirType type) {
  if (Printer *self = getLive(printer, fits(printer, unwrap(type))))
    self->printer.printType(unwrap(type));
}

void graftPrinterPrintAttribute(GraftPrinter printer, MlirAttribute attribute) {
  if (Printer *self = getLive(printer, fits(printer, unwrap(attribute))))
    self->printer.printAttribute(unwrap(attribute));
}

void graftPrinterPrintAttributeWithoutType(GraftPrinter printer,
                                           MlirAttribute attribute) {
  if (Printer *self = getLive(printer, fits(printer, unwrap(attribute))))
    self->printer.printAttributeWithoutType(unwrap(attribute));
}

void graftPrinterPrintDimensions(GraftPrinter printer, MlirAttribute sizes) {
  auto array = dyn_cast_if_present<DenseI64ArrayAttr>(unwrap(sizes));
  if (Printer *self = getLive(printer, fits(printer, array));
      self && !array.empty()) {
    self->printer.printDimensionList(array.asArrayRef());
    self->printer << 'x';
  }
}

void graftPrinterPrintValue(GraftPrinter printer, MlirValue value) {
  if (Printer *self = getLiveForOp(printer, fits(printer, unwrap(value))))
    self->forOp().printOperand(unwrap(value));
}

void graftPrinterPrintSuccessor(GraftPrinter printer, MlirBlock block) {
  Operation *holder = block.ptr ? unwrap(block)->getParentOp() : nullptr;
  if (Printer *self = getLiveForOp(
          printer, holder ? fits(printer, LocationAttr(holder->getLoc()))
                          : block.ptr != nullptr))
    self->forOp().printSuccessor(unwrap(block));
}

void graftPrinterShadowEntryArguments(GraftPrinter printer, MlirRegion region,
                                      GraftValueList values) {
  bool isValid =
      isOwnRegion(printer, region) && values.ptr &&
      llvm::all_of(*unwrap(values),
                   [&](Value value) { return fits(printer, value); }) &&
      unwrap(values)->size() == unwrap(region)->getNumArguments() &&
      unwrap(region)->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>();
  if (Printer *self = getLiveForOp(printer, isValid);
      self && !unwrap(region)->empty())
    self->forOp().shadowRegionArgs(*unwrap(region), *unwrap(values));
}

void graftPrinterPrintRegion(GraftPrinter printer, MlirRegion region,
                             bool withEntryArguments) {
  if (Printer *self = getLiveForOp(printer, isOwnRegion(printer, region)))
    printRegion(self->forOp(), self->defined->definition, *unwrap(region),
                withEntryArguments);
}

void graftPrinterElideAttribute(GraftPrinter printer, MlirStringRef name) {
  if (Printer *self = getLiveForOp(printer))
    self->elided.push_back(self->strings.emplace_front(toStringRef(name)));
}

void graftPrinterPrintAttributeDictionary(GraftPrinter printer,
                                          bool withKeyword) {
  if (Printer *self = getLiveForOp(printer))
    printDictionary(self->forOp(),
                    listAttributes(*self->defined, self->op, self->elided),
                    withKeyword);
}
