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

static GraftError parseResult(void) {
  tryParse("func.func @f() {\n %r = t.op\n}");
  return graftSuccess();
}
const Scene parsingResults = {addSyntax, .trigger = parseResult,
                              .text = terminator};

/// The operand `x` has groups, and the attribute `a` is an enum.
static void addGroups(GraftOpDefinition op) {
  graftOpDefinitionAddVariadicOfVariadicOperand(op, STR("x"), TYPE(Any),
                                                STR("sizes"));
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  GraftEnum enumeration = withCase(graftEnumCreate(64));
  graftOpDefinitionAddAttribute(
      op, STR("a"), graftAttributeConstraintCreateFromEnum(enumeration));
  graftEnumDestroy(enumeration);
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionSetSyntax(op, SYNTAX);
}

#define WITH_GROUPS                                                            \
  addGroups, .isBare = true, .attributes = "a = 1, sizes = array<i32: 1>"
const Scene besideGroups = {WITH_GROUPS};
const Scene parsingGroups = {WITH_GROUPS, .trigger = parseInput};
const Scene printingGroups = {WITH_GROUPS, .trigger = printModule};

static GraftError nameKind(void *data, GraftParameters parameters,
                           GraftName given) {
  arrive(given.ptr);
  return graftSuccess();
}
static void addKindNames(GraftOpDefinition op) {
  graftKindDefinitionAddNames(graftDialectAddAttribute(dialect, STR("named")),
                              MODEL(GraftKindNamesModel, .getAlias = nameKind));
}
const Scene namingKind = {addKindNames, .trigger = printModule,
                          .attributes = "a = #t.named"};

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
