// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// IRDL that makes no sense is an error, and adds nothing.

#include "Editing.h"
#include "mlir-c/Diagnostics.h"

#include <stdio.h>
#include <string.h>

/// Its words are set apart by spaces, so that they can be shuffled.
static const char valid[] =
    "irdl.dialect @t { "
    "irdl.type @box { %0 = irdl.any irdl.parameters ( element : %0 ) } "
    "irdl.attribute @tag { %0 = irdl.base \"#builtin.string\" "
    "irdl.parameters ( text : %0 ) } "
    "irdl.operation @op { "
    "%0 = irdl.is i32 %1 = irdl.base \"!builtin.integer\" "
    "%2 = irdl.any_of ( %0 , %1 ) %3 = irdl.all_of ( %1 , %2 ) "
    "%4 = irdl.parametric @t::@box < %3 > %5 = irdl.base @t::@tag "
    "%6 = irdl.region ( %0 ) with size 1 "
    "irdl.operands ( x : %4 , rest : variadic %2 ) "
    "irdl.results ( r : optional %3 ) "
    "irdl.attributes { \"a\" = %5 } "
    "irdl.regions ( body : %6 ) } }";

/// Whether the text is imported. If not, it must have added nothing.
static bool isImported(GraftDialect into, const char *text) {
  if (codeOf(graftDialectImportIrdl(into, ref(text))) == GraftErrorNone)
    return true;
  CHECK_CODE(graftDialectImportIrdl(into, ref(valid)), None, text);
  CHECK_CODE(graftDialectVerify(into), None, text);
  return false;
}

#define IN_OP(body) "irdl.operation @op {\n" body "\n}"
#define ANY "%0 = irdl.any\n"

TEST(malformedIrdlIsRefused) {
  const char *const bodies[] = {
      // Names
      "irdl.type @\"\"",
      "irdl.attribute @\"\"",
      "irdl.operation @\"\"",
      "irdl.type @\"a b\"",
      "irdl.attribute @\"\\FF\"",
      "irdl.operation @\"a\\00b\"",
      format("irdl.operation @n%02000d", 0),
      "irdl.type @box\nirdl.type @box",
      IN_OP(ANY "irdl.operands(x: %0, x: %0)"),
      IN_OP(ANY "irdl.operands(x: %0)\nirdl.results(x: %0)"),
      IN_OP(ANY "irdl.attributes {\"\" = %0}"),
      IN_OP(ANY "irdl.attributes {\"a\" = %0, \"a\" = %0}"),
      IN_OP(ANY "\"irdl.operands\"(%0) <{names = [\"\"], variadicity = "
                "#irdl<variadicity_array[single]>}> : (!irdl.attribute) -> ()"),
      IN_OP("%0 = irdl.base \"\"\nirdl.operands(x: %0)"),
      IN_OP("%0 = irdl.base \"!\"\nirdl.operands(x: %0)"),
      IN_OP("%0 = irdl.base \"builtin.integer\"\nirdl.operands(x: %0)"),
      // Missing and surplus parts
      "\"irdl.operation\"() ({}) : () -> ()",
      "\"irdl.type\"() <{sym_name = \"box\"}> : () -> ()",
      "\"irdl.operation\"() <{sym_name = \"op\"}> ({^a: ^b:}) : () -> ()",
      IN_OP("%0 = irdl.base\nirdl.operands(x: %0)"),
      IN_OP("%0 = \"irdl.is\"() : () -> !irdl.attribute\nirdl.operands(x: %0)"),
      IN_OP(ANY "\"irdl.operands\"(%0) <{names = [], variadicity = "
                "#irdl<variadicity_array[]>}> : (!irdl.attribute) -> ()"),
      IN_OP(ANY "irdl.operands(x: %0)\nirdl.operands(y: %0)"),
      IN_OP(ANY "irdl.parameters(x: %0)"),
      IN_OP(ANY "irdl.regions(body: %0)"),
      IN_OP("%0 = irdl.region\nirdl.operands(x: %0)"),
      IN_OP("%0 = irdl.region with size -1\nirdl.regions(body: %0)"),
      "irdl.type @box {\n" ANY "irdl.operands(x: %0)\n}",
      ANY,
      // Cycles
      IN_OP("%0 = irdl.any_of(%0)\nirdl.operands(x: %0)"),
      IN_OP("%0 = irdl.all_of(%1)\n%1 = irdl.any_of(%0)\nirdl.operands(x: %0)"),
      "irdl.type @box {\n%0 = irdl.parametric @t::@box<%0>\n"
      "irdl.parameters(x: %0)\n}",
      // References
      IN_OP("irdl.operands(x: %absent)"),
      IN_OP("%0 = irdl.base @t::@absent\nirdl.operands(x: %0)"),
      IN_OP("%0 = irdl.base @t\nirdl.operands(x: %0)"),
      IN_OP("%0 = irdl.base @t::@op\nirdl.operands(x: %0)"),
      IN_OP("%0 = irdl.parametric @absent::@box<>\nirdl.operands(x: %0)"),
      "\"irdl.operation\"() <{sym_name = \"op\"}> ({\n"
      "^entry(%0: !irdl.attribute):\nirdl.operands(x: %0)\n}) : () -> ()",
      IN_OP("%0 = builtin.unrealized_conversion_cast to !irdl.attribute\n"
            "irdl.operands(x: %0)"),
  };
  for (size_t index = 0; index < COUNT_OF(bodies); ++index) {
    GraftDialect into = graftDialectCreate(STR("t"));
    checkThat(!isImported(
                  into, format("irdl.dialect @t {\nirdl.attribute @tag\n%s\n}",
                               bodies[index])),
              "it was imported", bodies[index], __FILE__, __LINE__);
    graftDialectDestroy(into);
  }
}

TEST(irdlWithoutTheDialectIsRefused) {
  static const char *const texts[] = {"",
                                      "irdl.dialect",
                                      "irdl.dialect @\"\" {}",
                                      "irdl.type @t",
                                      "irdl.dialect @t {}\nirdl.dialect @t {}",
                                      "ML\xEFR",
                                      "irdl.dialect @t {"};
  for (size_t index = 0; index < COUNT_OF(texts); ++index) {
    GraftDialect into = graftDialectCreate(STR("t"));
    checkThat(!isImported(into, texts[index]), "it was imported", texts[index],
              __FILE__, __LINE__);
    graftDialectDestroy(into);
  }
}

TEST(irdlWithEmptyBodiesDefinesBareThings) {
  CHECK(isImported(dialect, "irdl.dialect @t"));
  CHECK(isImported(dialect, "irdl.dialect @t {\nirdl.type @box\n"
                            "irdl.attribute @tag {}\nirdl.operation @op\n}"));
  load();
  parse("\"t.op\"() {a = #t.tag, b = !t.box} : () -> ()");
  CHECK_REJECTED("%0 = \"t.op\"() : () -> i8", "t.op");
}

enum { MaxWords = 256 };

static const char *mutate(uint64_t seed) {
  static const char *const odd[] = {"@\"\"",    "\"\"",       "@t",
                                    "@t::@op",  "@box",       "0",
                                    "-1",       "%0",         "%6",
                                    "{ }",      "irdl.any",   "irdl.any_of ( )",
                                    "variadic", "\"!t.box\"", "\"!u.box\"",
                                    "!t.box",   "[ ]",        ""};
  char copy[sizeof valid];
  memcpy(copy, valid, sizeof valid);
  const char *words[MaxWords];
  size_t count = 0;
  for (char *word = strtok(copy, " "); word; word = strtok(NULL, " "))
    words[count++] = word;
  for (unsigned left = 1 + draw(&seed, 2); left > 0; --left) {
    const char **word = &words[draw(&seed, count)];
    // Most changes keep the sort of the word, so as to get past the parser.
    bool keepsSort = draw(&seed, 4) != 0;
    for (int tries = 0; tries < 100; ++tries) {
      const char *other = draw(&seed, 2) ? words[draw(&seed, count)]
                                         : odd[draw(&seed, COUNT_OF(odd))];
      if (strcmp(other, *word) != 0 && (!keepsSort || *other == **word)) {
        *word = other;
        break;
      }
    }
  }
  char text[2 * sizeof valid];
  size_t used = 0;
  for (size_t index = 0; index < count; ++index)
    used += snprintf(text + used, sizeof text - used, "%s ", words[index]);
  return format("%s", text);
}

static MlirLogicalResult ignore(MlirDiagnostic diagnostic, void *data) {
  return mlirLogicalResultSuccess();
}

/// Runs the verifiers of what was imported, as far as they get.
static GraftErrorCode use(GraftDialect imported) {
  MlirContext fresh = mlirContextCreateWithThreading(false);
  mlirContextAttachDiagnosticHandler(fresh, ignore, NULL, NULL);
  mlirContextSetAllowUnregisteredDialects(fresh, true);
  GraftErrorCode code = codeOf(graftDialectLoad(imported, fresh));
  MlirModule module;
  if (code == GraftErrorNone)
    code = codeOf(graftModuleParse(
        fresh,
        STR("%box, %n = \"u.source\"() : () -> (!t.box<i32>, i32)\n"
            "%r = \"t.op\"(%box, %n) ({ ^entry(%x: i32): \"u.end\"() : () -> "
            "() })\n"
            "    {a = #t.tag<\"x\">} : (!t.box<i32>, i32) -> i32"),
        STR("use"), &module));
  if (code == GraftErrorNone)
    mlirModuleDestroy(module);
  mlirContextDestroy(fresh);
  return code;
}

TEST(mutatedIrdlIsRefusedOrUsable) {
  enum { NumMutants = 1500 };
  CHECK(isImported(dialect, valid) && use(dialect) == GraftErrorNone);
  int numImported = 0;
  for (uint64_t seed = 0; seed < NumMutants; ++seed) {
    GraftDialect into = graftDialectCreate(STR("t"));
    const char *text = mutate(seed);
    if (isImported(into, text)) {
      ++numImported;
      checkThat(use(into) != GraftErrorCallbackFailed, "a verifier failed",
                text, __FILE__, __LINE__);
    }
    graftDialectDestroy(into);
  }
  CHECK(numImported > NumMutants / 20 && numImported < NumMutants / 2);
}
