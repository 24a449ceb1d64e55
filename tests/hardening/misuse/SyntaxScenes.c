// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// The callbacks of the parser and the printer.

#include "Scenes.h"

static GraftError parseOp(void *data, GraftParser parser) {
  arrive(parser.ptr);
  // The op is incomplete. A syntax error is no failure of the callback.
  graftParserReject(parser, (MlirLocation){NULL}, STR("that will do"));
  return graftSuccess();
}

static GraftError printOp(void *data, GraftPrinter printer) {
  arrive(printer.ptr);
  return graftSuccess();
}

#define SYNTAX MODEL(GraftSyntaxModel, .parse = parseOp, .print = printOp)

static void addSyntax(GraftOpDefinition op) {
  graftOpDefinitionAddSuccessor(op, STR("next"));
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  graftOpDefinitionAddTrait(op, GraftTraitIsolatedFromAbove);
  graftOpDefinitionSetSyntax(op, SYNTAX);
}

static void addDirective(GraftOpDefinition op) {
  graftOpDefinitionAddDirective(op, STR("Any"), SYNTAX);
  withFormat(op, "custom<Any>($x) $a $body attr-dict type($x) type($r)");
}

static GraftError parseInput(void) {
  tryParse(format("func.func @f(%%x: index) {\n t.op %s\n}", input));
  return graftSuccess();
}

static const char terminator[] = "func.func @f(%x: index) {\n"
                                 "  %r = \"t.op\"(%x)[^next] <{a = 1}> ({\n"
                                 "  ^entry(%argument: index):\n"
                                 "    \"t.end\"() : () -> ()\n"
                                 "  }) : (index) -> index\n"
                                 "^next:\n"
                                 "  return\n"
                                 "}";

const Scene parsing = {addSyntax, .trigger = parseInput, .text = terminator};
const Scene printing = {addSyntax, .trigger = printModule, .text = terminator};
const Scene parsingDirective = {addDirective, .trigger = parseInput};
const Scene printingDirective = {addDirective, .trigger = printModule};

DEFINE_VISIT(name, GraftNames)
static void addResultNames(GraftOpDefinition op) {
  graftOpDefinitionAddAsmNames(op,
                               MODEL(GraftAsmNamesModel, .nameResults = name));
}
static void addBlockNames(GraftOpDefinition op) {
  graftOpDefinitionAddAsmNames(op,
                               MODEL(GraftAsmNamesModel, .nameBlocks = name));
}
const Scene namingResults = {addResultNames, .trigger = printModule};
const Scene namingBlocks = {addBlockNames, .trigger = printModule};
