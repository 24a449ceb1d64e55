// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Directives.h"
#include "mlir-c/BuiltinAttributes.h"
#include "mlir-c/BuiltinTypes.h"

#include <stdio.h>

static int64_t getNumber(GraftSlot slot) {
  return mlirIntegerAttrGetValueInt(graftSlotGetAttribute(slot));
}

static MlirStringRef getText(GraftSlot slot) {
  return mlirStringAttrGetValue(graftSlotGetAttribute(slot));
}

static void parseNumber(GraftParser parser, MlirStringRef tag, int64_t base,
                        GraftSlot slot) {
  char keyword[16];
  snprintf(keyword, sizeof keyword, "tag%.*s", (int)tag.length, tag.data);
  int64_t number = 0;
  graftParserParseToken(parser, GraftRequired,
                        mlirStringRefCreateFromCString(keyword));
  graftParserParseToken(parser, GraftRequired, GRAFT_STR("("));
  graftParserParseInteger(parser, GraftRequired, &number);
  graftParserParseToken(parser, GraftRequired, GRAFT_STR(")"));
  MlirType type = mlirIntegerTypeGet(graftParserGetContext(parser), 64);
  graftSlotSetAttribute(slot, mlirIntegerAttrGet(type, base + number));
}

static void printNumber(GraftPrinter printer, MlirStringRef tag,
                        int64_t number) {
  graftPrinterPrint(printer, GRAFT_STR("tag"));
  graftPrinterPrint(printer, tag);
  graftPrinterPrint(printer, GRAFT_STR("("));
  graftPrinterPrintInteger(printer, number);
  graftPrinterPrint(printer, GRAFT_STR(")"));
}

static GraftError parseTag(void *data, GraftParser parser) {
  parseNumber(parser, getText(graftParserGetArgument(parser, 1)), 0,
              graftParserGetArgument(parser, 0));
  return graftSuccess();
}

static GraftError printTag(void *data, GraftPrinter printer) {
  printNumber(printer, getText(graftPrinterGetArgument(printer, 1)),
              getNumber(graftPrinterGetArgument(printer, 0)));
  return graftSuccess();
}

static GraftError parseOffset(void *data, GraftParser parser) {
  parseNumber(parser, GRAFT_STR("0"),
              getNumber(graftParserGetArgument(parser, 0)),
              graftParserGetArgument(parser, 1));
  return graftSuccess();
}

static GraftError printOffset(void *data, GraftPrinter printer) {
  printNumber(printer, GRAFT_STR("0"),
              getNumber(graftPrinterGetArgument(printer, 1)) -
                  getNumber(graftPrinterGetArgument(printer, 0)));
  return graftSuccess();
}

static const GraftSyntaxModel tag = {
    .structSize = sizeof tag, .parse = parseTag, .print = printTag};
static const GraftSyntaxModel offset = {
    .structSize = sizeof offset, .parse = parseOffset, .print = printOffset};

void addKindDirectives(GraftKindDefinition kind) {
  graftKindDefinitionAddDirective(kind, GRAFT_STR("Tag"), &tag);
  graftKindDefinitionAddDirective(kind, GRAFT_STR("Offset"), &offset);
}

void addOpDirectives(GraftOpDefinition op) {
  graftOpDefinitionAddDirective(op, GRAFT_STR("Tag"), &tag);
}
