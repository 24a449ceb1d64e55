// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Compat/Backports.h"
#include "Compat/Layout.h"
#include "Compat/Stripping.h"
#include "Support/Names.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/SetVector.h"

using namespace graft;

namespace {
/// Never instantiated: it only names protected members.
struct PrinterAccess : AsmPrinter {
  using AsmPrinter::popCyclicPrinting;
  using AsmPrinter::pushCyclicPrinting;
};

class Sketcher final : public DialectAsmPrinter {
public:
  explicit Sketcher(std::string &text) : stream(text) {}

  raw_ostream &getStream() const override { return stream; }
  void printNewline() GRAFT_OVERRIDE_SINCE_22 { stream << '\n'; }
  void increaseIndent() GRAFT_OVERRIDE_SINCE_22 {}
  void decreaseIndent() GRAFT_OVERRIDE_SINCE_22 {}
  void printFloat(const APFloat &) override { stream << "0.0"; }
  void printType(Type) override { stream << '_'; }
  void printAttribute(Attribute) override { stream << '_'; }
  void printAttributeWithoutType(Attribute) override { stream << '_'; }
  void printNamedAttribute(NamedAttribute) override { stream << '_'; }
  LogicalResult printAlias(Attribute) override { return failure(); }
  LogicalResult printAlias(Type) override { return failure(); }
  void printKeywordOrString(StringRef text) override {
    stream << (isKeyword(text) ? text : "\"\"");
  }
  void printString(StringRef) override { stream << "\"\""; }
  void printSymbolName(StringRef) override { stream << "@_"; }
  void printResourceHandle(const AsmDialectResourceHandle &) override {
    stream << '_';
  }

private:
  LogicalResult pushCyclicPrinting(const void *instance) override {
    return success(open.insert(instance));
  }
  void popCyclicPrinting() override { open.pop_back(); }

  mutable llvm::raw_string_ostream stream;
  llvm::SetVector<const void *> open;
};

/// Drops its first bytes.
class DroppingStream final : public raw_ostream {
public:
  DroppingStream(raw_ostream &target, size_t count)
      : raw_ostream(/*unbuffered=*/true), target(target), left(count) {}

  bool isDropping() const { return left != 0; }

private:
  void write_impl(const char *data, size_t size) override {
    size_t count = std::min(left, size);
    left -= count;
    target << StringRef(data, size).drop_front(count);
  }
  uint64_t current_pos() const override { return target.tell(); }

  raw_ostream &target;
  size_t left;
};

class StrippingPrinter final : public DialectAsmPrinter {
public:
  StrippingPrinter(AsmPrinter &target, StringRef mnemonic)
      : target(target), stream(target.getStream(), mnemonic.size()) {}

  raw_ostream &getStream() const override { return stream; }
  void printNewline() GRAFT_OVERRIDE_SINCE_22 {
    graft::printNewline(target, /*isForOp=*/false);
  }
  void increaseIndent() GRAFT_OVERRIDE_SINCE_22 {
    changeIndent(target, /*isForOp=*/false, /*increases=*/true);
  }
  void decreaseIndent() GRAFT_OVERRIDE_SINCE_22 {
    changeIndent(target, /*isForOp=*/false, /*increases=*/false);
  }
  void printFloat(const APFloat &value) override { target.printFloat(value); }
  void printType(Type type) override { target.printType(type); }
  void printAttribute(Attribute value) override {
    target.printAttribute(value);
  }
  void printAttributeWithoutType(Attribute value) override {
    target.printAttributeWithoutType(value);
  }
  void printNamedAttribute(NamedAttribute value) override {
    target.printNamedAttribute(value);
  }
  LogicalResult printAlias(Attribute value) override {
    return target.printAlias(value);
  }
  LogicalResult printAlias(Type type) override {
    return target.printAlias(type);
  }
  void printKeywordOrString(StringRef text) override {
    if (stream.isDropping())
      stream << text;
    else
      target.printKeywordOrString(text);
  }
  void printString(StringRef text) override { target.printString(text); }
  void printSymbolName(StringRef name) override {
    target.printSymbolName(name);
  }
  void printResourceHandle(const AsmDialectResourceHandle &handle) override {
    target.printResourceHandle(handle);
  }

private:
  LogicalResult pushCyclicPrinting(const void *instance) override {
    return (target.*&PrinterAccess::pushCyclicPrinting)(instance);
  }
  void popCyclicPrinting() override {
    (target.*&PrinterAccess::popCyclicPrinting)();
  }

  AsmPrinter &target;
  mutable DroppingStream stream;
};
} // namespace

std::string graft::sketch(Type type) {
  std::string text;
  Sketcher sketcher(text);
  type.getDialect().printType(type, sketcher);
  return text;
}

std::string graft::sketch(Attribute attribute) {
  std::string text;
  Sketcher sketcher(text);
  attribute.getDialect().printAttribute(attribute, sketcher);
  return text;
}

void graft::printWithoutMnemonic(AsmPrinter &printer, Type type,
                                 StringRef mnemonic) {
  StrippingPrinter stripping(printer, mnemonic);
  type.getDialect().printType(type, stripping);
}

void graft::printWithoutMnemonic(AsmPrinter &printer, Attribute attribute,
                                 StringRef mnemonic) {
  StrippingPrinter stripping(printer, mnemonic);
  attribute.getDialect().printAttribute(attribute, stripping);
}
