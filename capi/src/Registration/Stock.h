// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_REGISTRATION_STOCK_H
#define GRAFT_REGISTRATION_STOCK_H

#include "Definition/Enum.h"
#include "Definition/OpDefinition.h"

/// What the build has read from the `.td` files of the installed MLIR.
namespace graft {

struct StockDialect {
  StringRef name;
  /// As JSON.
  StringRef description;
};

enum class ClassSort : uint8_t {
  Type,
  Attribute,
  Op,
  Dialect,
  Interface,
  Enum
};

/// A class of C++.
struct StockClass {
  /// Without `mlir::`.
  StringRef cppName;
  /// The full name in IR. It is empty for an interface.
  StringRef name;
  ClassSort sort;
};

// These two are generated. Each is sorted by its first member.
ArrayRef<StockDialect> getStockDialects();
ArrayRef<StockClass> getStockClasses();

/// Null if there is none.
const StockDialect *findStockDialect(StringRef name);
const StockClass *findStockClass(StringRef cppName);

/// The names and arities of an op's parts: its definition if we defined it, and
/// otherwise what a stock dialect's description says. Null for any other op.
const OpDefinition *findDeclaration(OperationName name);

/// A C++ op's property that is no attribute, as the attribute that it converts
/// to. Null if it has none of this name.
Attribute findNativeProperty(Operation *op, StringRef name);

/// `Operation::getAttr`, which also sees a C++ op's native properties.
Attribute readStored(Operation *op, StringRef name);

/// A stock attribute whose one parameter is an enum.
struct StockEnum {
  Enum enumeration;
  std::string parameter;
  /// Empty if its syntax is C++.
  std::string format;
};

/// Null for any other kind.
const StockEnum *findStockEnum(const AbstractAttribute &kind);

/// Parses a text that comes from a stock dialect's description, once for each
/// context.
Error parseStock(MLIRContext *context, StringRef text, Attribute &attribute);

} // namespace graft

#endif // GRAFT_REGISTRATION_STOCK_H
