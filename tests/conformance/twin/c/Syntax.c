// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Twin.h"

static bool parseOperand(GraftParser parser, GraftPresence presence,
                         intptr_t argument) {
  GraftValueName name;
  bool isThere = graftParserParseValueName(parser, presence, &name);
  if (isThere)
    graftSlotAddOperand(graftParserGetArgument(parser, argument), name);
  return isThere;
}

static GraftError parseOperands(void *data, GraftParser parser) {
  parseOperand(parser, GraftRequired, 0);
  if (graftParserParseToken(parser, GraftOptional, STR(",")))
    parseOperand(parser, GraftRequired, 1);
  graftParserParseToken(parser, GraftRequired, STR("->"));
  graftParserParseToken(parser, GraftRequired, STR("("));
  if (parseOperand(parser, GraftOptional, 2))
    while (graftParserParseToken(parser, GraftOptional, STR(",")))
      parseOperand(parser, GraftRequired, 2);
  graftParserParseToken(parser, GraftRequired, STR(")"));
  return graftSuccess();
}

static void printValues(GraftPrinter printer, intptr_t argument,
                        MlirStringRef prefix) {
  GraftSlot slot = graftPrinterGetArgument(printer, argument);
  for (intptr_t index = 0; index < graftSlotGetSize(slot); ++index) {
    graftPrinterPrint(printer, index == 0 ? prefix : STR(", "));
    graftPrinterPrintValue(printer, graftSlotGetValue(slot, index));
  }
}

static GraftError printOperands(void *data, GraftPrinter printer) {
  printValues(printer, 0, STR(""));
  printValues(printer, 1, STR(", "));
  graftPrinterPrint(printer, STR(" -> ("));
  printValues(printer, 2, STR(""));
  graftPrinterPrint(printer, STR(")"));
  return graftSuccess();
}

static void addDirectiveOp(GraftDialect twin) {
  GraftOpDefinition op =
      graftDialectAddOp(twin, STR("test.format_custom_directive_operands"));
  graftOpDefinitionAddOperand(op, STR("operand"), INTEGER(64));
  graftOpDefinitionAddOptionalOperand(op, STR("optOperand"), INTEGER(64));
  graftOpDefinitionAddVariadicOperand(op, STR("varOperands"), INTEGER(64));
  graftOpDefinitionAddTrait(op, GraftTraitAttrSizedOperandSegments);
  graftOpDefinitionAddDirective(
      op, STR("Operands"),
      MODEL(GraftSyntaxModel, .parse = parseOperands, .print = printOperands));
  graftOpDefinitionSetFormat(
      op,
      STR("custom<Operands>($operand, $optOperand, $varOperands) attr-dict"));
}

static GraftError parseIsolated(void *data, GraftParser parser) {
  GraftValueName name;
  graftParserParseValueName(parser, GraftRequired, &name);
  graftSlotAddOperand(graftParserGetPart(parser, STR("input")), name);
  graftParserAddEntryArgument(parser, name,
                              mlirIndexTypeGet(graftParserGetContext(parser)));
  graftParserParseRegion(parser, GraftRequired,
                         graftParserGetPart(parser, STR("body")));
  return graftSuccess();
}

static GraftError printIsolated(void *data, GraftPrinter printer) {
  MlirOperation op = graftPrinterGetOperation(printer);
  MlirValue input = graftOperationGetOperand(op, STR("input"));
  MlirRegion body = graftOperationGetRegion(op, STR("body"));
  graftPrinterPrint(printer, STR(" "));
  graftPrinterPrintValue(printer, input);
  graftPrinterPrint(printer, STR(" "));
  GraftValueList names = graftValueListCreate();
  graftValueListAppend(names, input);
  graftPrinterShadowEntryArguments(printer, body, names);
  graftValueListDestroy(names);
  graftPrinterPrintRegion(printer, body, /*withEntryArguments=*/false);
  return graftSuccess();
}

static void addIsolated(GraftDialect twin) {
  GraftOpDefinition op = graftDialectAddOp(twin, STR("test.isolated_region"));
  graftOpDefinitionAddOperand(op, STR("input"), TYPE(Index));
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionSetRegionBlockCount(op, STR("body"), 1, 1);
  graftOpDefinitionAddTrait(op, GraftTraitIsolatedFromAbove);
  graftOpDefinitionSetSyntax(op, MODEL(GraftSyntaxModel, .parse = parseIsolated,
                                       .print = printIsolated));
}

static void addKinds(GraftDialect twin) {
  const MlirStringRef keywords[] = {STR("none"), STR("signed"),
                                    STR("unsigned")};
  const int64_t values[] = {0, 1, 2};
  GraftKindDefinition integer = graftDialectAddType(twin, STR("test.int"));
  graftKindDefinitionAddParameter(
      integer, STR("signedness"),
      graftAttributeConstraintCreateEnum(32, 3, keywords, values));
  graftKindDefinitionAddParameter(
      integer, STR("width"), graftAttributeConstraintCreateSignlessInteger(32));

  GraftKindDefinition compound =
      graftDialectAddAttribute(twin, STR("test.cmpnd_a"));
  GraftAttributeConstraint numbers = graftAttributeConstraintCreateArrayOf(
      graftAttributeConstraintCreateSignlessInteger(32));
  graftKindDefinitionAddParameter(
      compound, STR("width"),
      graftAttributeConstraintCreateSignlessInteger(32));
  graftKindDefinitionAddTypeParameter(compound, STR("type"), TYPE(Any));
  graftKindDefinitionAddParameter(compound, STR("numbers"),
                                  graftAttributeConstraintCreateConfined(
                                      numbers, GraftConfineArrayMinCount, 1));
}

void twinAddSyntax(GraftDialect twin) {
  addDirectiveOp(twin);
  addIsolated(twin);
  addKinds(twin);
}
