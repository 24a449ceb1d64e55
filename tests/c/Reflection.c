// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Storing.h"
#include "Test.h"

#include <stdlib.h>
#include <string.h>

static const char *toJson(GraftDescription description) {
  const char *text = NULL;
  graftDescriptionWriteJson(description, keepText, (void *)&text);
  return text;
}

static const char *toMarkdown(GraftDescription description) {
  const char *text = NULL;
  graftDescriptionWriteMarkdown(description, keepText, (void *)&text);
  return text;
}

static GraftDescription describe(void) {
  GraftDescription description;
  CHECK_OK(graftDialectDescribe(dialect, &description));
  return description;
}

/// Follows a path such as "ops/0/name".
static GraftEntry follow(GraftDescription description, const char *path) {
  GraftEntry entry = graftDescriptionGetRoot(description);
  while (*path) {
    size_t length = strcspn(path, "/");
    entry = *path >= '0' && *path <= '9'
                ? graftEntryGetAt(entry, strtol(path, NULL, 10))
                : graftEntryGet(entry, mlirStringRefCreate(path, length));
    path += length + (path[length] == '/');
  }
  return entry;
}

static void checkTexts(GraftDescription description,
                       const char *const (*pairs)[2]) {
  for (; (*pairs)[0]; ++pairs)
    checkThat(mlirStringRefEqual(
                  graftEntryGetString(follow(description, (*pairs)[0])),
                  ref((*pairs)[1])),
              (*pairs)[0], toJson(description), __FILE__, __LINE__);
}

static GraftEnum makeEnum(const char *keyword) {
  GraftEnum enumeration = graftEnumCreate(8);
  graftEnumAddCase(enumeration, ref(keyword), 3);
  return enumeration;
}

static void defineSample(void) {
  graftDialectSetDocumentation(dialect, STR("a sample"),
                               STR("It has *all* sorts."));
  graftDialectAddInliner(dialect, NULL);
  GraftInterfaceDefinition costed =
      graftDialectAddTrait(dialect, GraftSubjectOp, STR("Cheap"));
  graftInterfaceDefinitionAddBase(costed, graftInterfaceGetMemoryEffects());

  GraftEnum mode = makeEnum("up");
  graftEnumSetName(mode, STR("Mode"));
  graftDialectAddEnumAttribute(dialect, STR("mode"), mode);
  GraftKindDefinition box = graftDialectAddType(dialect, STR("box"));
  graftKindDefinitionAddTypeParameter(box, STR("element"), TYPE(Float));
  graftKindDefinitionAddRole(box, GraftTypeRoleMemRefElement);

  GraftOpDefinition op = addOp("load");
  graftOpDefinitionSetDocumentation(op, STR("loads a value"),
                                    STR("\n    One.\n\n      Two.\n  "));
  graftOpDefinitionAddOperand(
      op, STR("from"),
      graftTypeConstraintCreateContainer(GraftContainerMemRef, INTEGER(8)));
  graftOpDefinitionAddVariadicOperand(op, STR("at"), TYPE(Index));
  graftOpDefinitionAddResult(op, STR("r"), INTEGER(8));
  graftOpDefinitionAddAttributeWithDefault(
      op, STR("how"), graftAttributeConstraintCreateFromEnum(mode),
      STR("3 : i8"));
  graftOpDefinitionAddEffect(op, GraftEffectRead, STR("from"),
                             (GraftResource){NULL});
  graftOpDefinitionAddTrait(op, GraftTraitMemRefsNormalizable);
  graftOpDefinitionAddAlignment(op);
  graftOpDefinitionImplement(op, graftInterfaceGet(STR("t.Cheap")), NULL);
  graftOpDefinitionSetFormat(
      op, STR("$from `[` $at `]` attr-dict `:` type($from)"));
  graftEnumDestroy(mode);
}

TEST(aDescriptionListsWhatWasDeclaredAndWhatThatImplies) {
  defineSample();
  GraftDescription description = describe();
  checkTexts(description,
             (const char *const[][2]){
                 {"name", "t"},
                 {"implements/0", "DialectInlinerInterface"},
                 {"interfaces/0/bases/0", "MemoryEffectOpInterface"},
                 {"types/0/parameters/0/constraint/of/0/name", "Float"},
                 {"attributes/0/format", "$value"},
                 {"ops/0/operands/0/constraint/name", "MemRef"},
                 {"ops/0/operands/0/constraint/of/0/text", "i8"},
                 {"ops/0/operands/1/arity", "variadic"},
                 {"ops/0/arguments/2", "how"},
                 {"ops/0/attributes/0/constraint/name", "Mode"},
                 {"ops/0/attributes/0/default", "3 : i8"},
                 {"ops/0/attributes/1/name", "alignment"},
                 {"ops/0/traits/0", "MemRefsNormalizable"},
                 {"ops/0/implements/1", "InferTypeOpInterface"},
                 {"ops/0/implements/3", "t.Cheap"},
                 {"ops/0/effects/0/kind", "Read"},
                 {"ops/0/syntax", "format"},
                 {NULL}});
  CHECK(graftEntryGetSize(follow(description, "enums")) == 1);
  CHECK(graftEntryGetInt(follow(description, "enums/0/cases/0/value")) == 3);
  CHECK(
      graftEntryGetBool(follow(description, "ops/0/attributes/1/isOptional")));
  graftDescriptionDestroy(description);
}

TEST(aContextAndJsonGiveTheSameDescription) {
  defineSample();
  load();
  GraftDescription all[3] = {describe()};
  CHECK_OK(graftContextDescribeDialect(context, STR("t"), &all[1]));
  CHECK_OK(graftDescriptionParse(ref(toJson(all[0])), &all[2]));
  for (int index = 2; index >= 0; --index) {
    CHECK(strcmp(toJson(all[0]), toJson(all[index])) == 0);
    CHECK(strcmp(toMarkdown(all[0]), toMarkdown(all[index])) == 0);
    graftDescriptionDestroy(all[index]);
  }
  CHECK_OK(graftContextDescribeDialect(context, STR("arith"), all));
  CHECK_HAS(toMarkdown(all[0]), "### `arith.addi`");
  graftDescriptionDestroy(all[0]);
}

TEST(theReferenceHasTheSectionsOfTableGens) {
  defineSample();
  GraftDescription description = describe();
  const char *text = toMarkdown(description);
  CHECK_HAS(
      text,
      "# 't' Dialect\n\n_A sample_\n\nIt has *all* sorts.\n\n## Operations\n\n"
      "### `t.load`\n\n_Loads a value_\n\nSyntax:\n\n```\n"
      "operation ::= `t.load` $from `[` $at `]` attr-dict `:` type($from)\n"
      "```\n\nOne.\n\n  Two.\n\nTraits: `MemRefsNormalizable`\n");
  CHECK_HAS(text, "| `at` | variadic of index |\n");
  CHECK_HAS(
      text,
      "## Types\n\n### `!t.box`\n\nSyntax:\n\n```\n!t.box<element>\n```\n");
  CHECK_HAS(text, "## Enums\n\n### `Mode`\n");
  graftDescriptionDestroy(description);
}

TEST(textStaysTextInTheReference) {
  GraftOpDefinition op = addOp("op");
  graftOpDefinitionSetDocumentation(op, STR("a <b>\n# c_ \xff"), STR(""));
  GraftEnum odd = makeEnum("a|`b");
  graftOpDefinitionAddAttribute(op, STR("x"),
                                graftAttributeConstraintCreateFromEnum(odd));
  graftEnumDestroy(odd);
  GraftDescription description = describe();
  CHECK_HAS(toMarkdown(description), "_A \\<b\\> \\# c\\_ \xef\xbf\xbd_\n");
  CHECK_HAS(toMarkdown(description), "| `` a\\|`b `` | `3` |\n");
  graftDescriptionDestroy(description);
}

TEST(enumsWithoutNamesGetDistinctOnes) {
  for (int index = 0; index < 3; ++index) {
    GraftEnum enumeration = makeEnum(index == 1 ? "down" : "up");
    graftOpDefinitionAddAttribute(
        addOp(format("op%d", index)), STR("round_mode"),
        graftAttributeConstraintCreateFromEnum(enumeration));
    graftEnumDestroy(enumeration);
  }
  GraftDescription description = describe();
  checkTexts(description,
             (const char *const[][2]){
                 {"ops/0/attributes/0/constraint/name", "RoundMode"},
                 {"ops/1/attributes/0/constraint/name", "RoundMode2"},
                 {"ops/2/attributes/0/constraint/name", "RoundMode"},
                 {NULL}});
  graftDescriptionDestroy(description);
}

TEST(theDeepestConstraintSurvivesJson) {
  GraftTypeConstraint deep = TYPE(Any);
  for (int depth = 1; depth < 256; ++depth)
    deep = graftTypeConstraintCreateContainer(GraftContainerTuple, deep);
  graftOpDefinitionAddOperand(addOp("op"), STR("x"), deep);
  GraftDescription description = describe();
  GraftDescription again;
  CHECK_OK(graftDescriptionParse(ref(toJson(description)), &again));
  graftDescriptionDestroy(again);
  graftDescriptionDestroy(description);
}

TEST(whatIsNoDescriptionIsRefused) {
  GraftDescription description;
  CHECK_ERROR(graftDescriptionParse(STR("{\"format\": "), &description),
              InvalidArgument, "is no JSON");
  CHECK_ERROR(graftDescriptionParse(STR("[]"), &description), InvalidArgument,
              "no description of a dialect");
  CHECK_ERROR(
      graftDescriptionParse(
          STR("{\"format\": \"mlir-graft-dialect\", \"formatVersion\": 2}"),
          &description),
      Unsupported, "has version 2");
  static char deep[1 << 20];
  memset(deep, '[', sizeof deep);
  CHECK_ERROR(graftDescriptionParse(mlirStringRefCreate(deep, sizeof deep),
                                    &description),
              InvalidArgument, "nests more than");
  CHECK_OK(graftDescriptionParse(
      STR("{\"format\": \"mlir-graft-dialect\", \"formatVersion\": 1,"
          "\"ops\": [1, {\"name\": \"a\", \"operands\": 2}]}"),
      &description));
  CHECK_HAS(toMarkdown(description), "### `a`\n");
  graftDescriptionDestroy(description);
}
