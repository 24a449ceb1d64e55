// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

/// \file
/// The printer that hand-written syntax is given. It adds no spaces of its own.
/// A null handle fails the callback. MLIR may print one op several times.

#ifndef MLIR_GRAFT_PRINTER_H
#define MLIR_GRAFT_PRINTER_H

#include "mlir-graft/Lists.h"
#include "mlir-graft/Slot.h"

GRAFT_BEGIN_DECLS

GRAFT_DEFINE_HANDLE(GraftPrinter);

GRAFT_API MlirContext graftPrinterGetContext(GraftPrinter printer);

/// The op that is being printed. Null for a type or an attribute.
GRAFT_API MlirOperation graftPrinterGetOperation(GraftPrinter printer);

/// These two are as in Parser.h.
GRAFT_API GraftSlot graftPrinterGetPart(GraftPrinter printer,
                                        MlirStringRef name);
GRAFT_API GraftSlot graftPrinterGetArgument(GraftPrinter printer,
                                            intptr_t index);

/// Prints `text` as it is.
GRAFT_API void graftPrinterPrint(GraftPrinter printer, MlirStringRef text);

/// Starts a line, after changing the indentation by `levels`. What the callback
/// leaves indented is taken back when it returns.
GRAFT_API void graftPrinterPrintNewline(GraftPrinter printer, intptr_t levels);

/// In quotes, with escapes.
GRAFT_API void graftPrinterPrintString(GraftPrinter printer,
                                       MlirStringRef string);
GRAFT_API void graftPrinterPrintSymbolName(GraftPrinter printer,
                                           MlirStringRef name);
GRAFT_API void graftPrinterPrintInteger(GraftPrinter printer, int64_t number);
/// An integer of any width, as Numbers.h passes one.
GRAFT_API void graftPrinterPrintWideInteger(GraftPrinter printer, intptr_t size,
                                            const void *bytes);
/// An integer or a float attribute, without its type, such that
/// `graftParserParseNumber` reads it exactly.
GRAFT_API void graftPrinterPrintNumber(GraftPrinter printer,
                                       MlirAttribute number);
GRAFT_API void graftPrinterPrintFloat(GraftPrinter printer, double number);
GRAFT_API void graftPrinterPrintType(GraftPrinter printer, MlirType type);
GRAFT_API void graftPrinterPrintAttribute(GraftPrinter printer,
                                          MlirAttribute attribute);
GRAFT_API void graftPrinterPrintAttributeWithoutType(GraftPrinter printer,
                                                     MlirAttribute attribute);

/// An `array<i64>` of sizes, each followed by `x`.
GRAFT_API void graftPrinterPrintDimensions(GraftPrinter printer,
                                           MlirAttribute sizes);

// The rest are for ops. In a type or an attribute they fail the callback.

/// The name of an operand, or of a region's argument.
GRAFT_API void graftPrinterPrintValue(GraftPrinter printer, MlirValue value);
GRAFT_API void graftPrinterPrintSuccessor(GraftPrinter printer,
                                          MlirBlock block);

/// Gives the entry arguments of a region the names of `values`, one for each.
/// The op must be IsolatedFromAbove.
GRAFT_API void graftPrinterShadowEntryArguments(GraftPrinter printer,
                                                MlirRegion region,
                                                GraftValueList values);

/// One of the op's regions. An implicit terminator is left out where parsing
/// would bring it back.
GRAFT_API void graftPrinterPrintRegion(GraftPrinter printer, MlirRegion region,
                                       bool withEntryArguments);

/// Keeps an attribute, which the callback prints itself, out of the dictionary.
GRAFT_API void graftPrinterElideAttribute(GraftPrinter printer,
                                          MlirStringRef name);

/// `attr-dict`, or `attr-dict-with-keyword`, after a space unless it is empty.
/// It leaves out segment sizes, and attributes that have their defaults.
GRAFT_API void graftPrinterPrintAttributeDictionary(GraftPrinter printer,
                                                    bool withKeyword);

GRAFT_END_DECLS

#endif // MLIR_GRAFT_PRINTER_H
