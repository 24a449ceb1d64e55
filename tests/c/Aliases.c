// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Aliases, and the names of values by their types.

#include "Storing.h"

#include <string.h>

/// A box with a string in it goes by that.
static GraftError nameByValue(void *data, GraftParameters parameters,
                              GraftName name) {
  MlirAttribute value = graftParametersGetAt(parameters, 0);
  if (mlirAttributeIsAString(value))
    graftNameSet(name, mlirStringAttrGetValue(value));
  return mlirAttributeIsAUnit(value) ? graftErrorCreate(STR("nameless"))
                                     : graftSuccess();
}

static GraftError nameIndex(void *data, MlirType type, GraftName name) {
  if (mlirTypeIsAIndex(type))
    graftNameSet(name, STR("size"));
  return graftSuccess();
}

static GraftError nameArray(void *data, MlirAttribute attribute,
                            GraftName name) {
  if (mlirAttributeIsADenseI8Array(attribute))
    graftNameSet(name, STR("bytes"));
  return graftSuccess();
}

static void loadNames(void) {
  addBoxes();
  GraftKindDefinition box = graftDialectGetType(dialect, STR("box"));
  graftKindDefinitionSetAlias(box, STR("crate"));
  graftKindDefinitionSetValueName(box, STR("boxed"));
  graftKindDefinitionAddNames(box, MODEL(GraftKindNamesModel,
                                         .getAlias = nameByValue,
                                         .getValueName = nameByValue));
  graftKindDefinitionSetAlias(graftDialectGetAttribute(dialect, STR("box")),
                              STR("tag"));
  graftDialectAddAliases(dialect,
                         MODEL(GraftAliasesModel, .getTypeAlias = nameIndex,
                               .getAttributeAlias = nameArray));
  graftOpDefinitionAddResult(addOp("make"), STR("r"), TYPE(Any));
  load();
}

TEST(typesAttributesAndValuesAreNamed) {
  loadNames();
  const char *text = print(
      parse("func.func @f(%a: !t.box<1>, %b: index) attributes {t.a = "
            "#t.box<array<i8: 1>>} {\n"
            "  %c = \"t.make\"() : () -> !t.box<\"point\">\n  return\n}"));
  CHECK_HAS(text, "!crate = !t.box<1");
  CHECK_HAS(text, "!size = index");
  CHECK_HAS(text, "#tag = #t.box<#bytes>");
  CHECK_HAS(text, "@f(%boxed: !crate, %arg0: !size)");
  CHECK_HAS(text, "%point = \"t.make\"() : () -> !point");
}

TEST(anyNameIsMadeValidAndUnique) {
  loadNames();
  const char *names[] = {"crate", "crate1", "a.b",  "a b", "a_b",
                         "1",     "_1",     "-",    "$",   "\\FF",
                         "i32",   "\\00",   "arg0", "a<"};
  const char *body = "%x = \"t.make\"() : () -> !t.box<1>\n%y = \"t.make\"() : "
                     "() -> !t.box<2>\n";
  for (size_t index = 0; index < sizeof names / sizeof *names; ++index)
    body = format("%s%%v%zu = \"t.make\"() : () -> !t.box<\"%s\">\n", body,
                  index, names[index]);
  MlirOperation module = parse(body);
  CHECK_HAS(print(reparse(module, loadNames)), print(module));
}

TEST(aNameThatFailsIsReportedAndDoneWithout) {
  loadNames();
  CHECK_HAS(print(parse("%0 = \"t.make\"() : () -> !t.box<unit>")),
            "%boxed = \"t.make\"() : () -> !crate");
  CHECK_ERROR(graftContextTakeFailure(context), CallbackFailed, "nameless");
}

TEST(onlyATypeNamesValues) {
  graftKindDefinitionSetValueName(graftDialectAddAttribute(dialect, STR("a")),
                                  STR("x"));
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "only a type has values");
}

static void loadPairs(void) {
  GraftKindDefinition pair = graftDialectAddType(dialect, STR("pair"));
  graftKindDefinitionAddTypeParameter(pair, STR("first"), TYPE(Any));
  graftKindDefinitionAddTypeParameter(pair, STR("second"), TYPE(Any));
  load();
}

TEST(nestedPairsAreWrittenOnce) {
  loadPairs();
  const char *text = "!p0 = i32\n";
  for (int level = 0; level < 22; ++level)
    text =
        format("%s!p%d = !t.pair<!p%d, !p%d>\n", text, level + 1, level, level);
  MlirOperation module = parse(format("%sfunc.func private @f(!p22)", text));
  text = print(module);
  CHECK(strlen(text) < 20000);
  CHECK_HAS(print(reparse(module, loadPairs)), text);
  CHECK_HAS(print(reopen(module, loadPairs)), text);
  CHECK(sizeOfFile(stored()) < 2000);
}
