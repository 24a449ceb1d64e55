// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Types that are identified by a name, and their cycles.

#include "Storing.h"

#include <pthread.h>
#include <string.h>

/// A record is laid out as its fields are. A box stands for a pointer.
static GraftError layOut(void *data, MlirType type, GraftDataLayout layout,
                         intptr_t *bits, intptr_t *alignment,
                         intptr_t *preferred) {
  MlirAttribute fields =
      graftParametersGet(graftTypeGetParameters(type), STR("fields"));
  if (mlirAttributeIsNull(fields))
    return graftSuccess();
  *bits = 0;
  for (intptr_t index = 0; index < mlirArrayAttrGetNumElements(fields);
       ++index) {
    intptr_t size = 0;
    TRY(graftDataLayoutQuery(
        layout, mlirTypeAttrGetValue(mlirArrayAttrGetElement(fields, index)),
        &size, alignment, preferred));
    *bits += size;
  }
  return graftSuccess();
}

static void loadRecords(void) {
  GraftKindDefinition record =
      graftDialectAddRecursiveType(dialect, STR("rec"));
  graftKindDefinitionAddParameter(record, STR("fields"), ATTRIBUTE(Array));
  graftKindDefinitionAddRole(record, GraftTypeRoleMemRefElement);
  graftKindDefinitionAddDataLayout(
      record, MODEL(GraftDataLayoutModel, .getLayout = layOut));
  addBoxes();
  graftKindDefinitionSetDataLayout(graftDialectGetType(dialect, STR("box")), 64,
                                   8);
  load();
}

static MlirType named(const char *name) {
  MlirType type;
  MlirAttribute text = mlirStringAttrGet(context, toRef(name));
  CHECK_OK(graftTypeGet(context, STR("t.rec"), 1, &text, &type));
  return type;
}

static GraftError trySetFields(MlirType type, int count,
                               const MlirType *types) {
  GraftParameterList fields = graftParameterListCreate();
  GraftParameterList body = graftParameterListCreate();
  for (int index = 0; index < count; ++index)
    graftParameterListAppendType(fields, types[index]);
  graftParameterListAppendList(body, fields);
  GraftError error = graftTypeSetBody(type, body);
  graftParameterListDestroy(fields);
  graftParameterListDestroy(body);
  return error;
}

static MlirAttribute fieldsOf(MlirType type) {
  return graftParametersGet(graftTypeGetParameters(type), STR("fields"));
}

TEST(aBodyIsSetOnce) {
  loadRecords();
  MlirType list = named("list");
  CHECK(!graftTypeHasBody(list) && mlirAttributeIsNull(fieldsOf(list)));
  CHECK_REJECTED("func.func private @f(!t.rec<\"list\", 1>)", "");
  CHECK(!graftTypeHasBody(list));
  CHECK_OK(trySetFields(list, 1, &list));
  CHECK_OK(trySetFields(list, 1, &list));
  CHECK(graftTypeHasBody(list) &&
        mlirTypeEqual(list, parseType(printType(list))));
  CHECK_ERROR(trySetFields(list, 0, NULL), InvalidIR,
              "\"list\" has been given another body");
  CHECK_REJECTED("func.func private @f(!t.rec<\"list\", []>)", "another body");
  CHECK_ERROR(trySetFields(parseType("!t.box<1>"), 0, NULL), Unsupported,
              "not recursive");

  writeBytecode(holdingType(list), stored());
  startOver();
  loadRecords();
  CHECK_OK(trySetFields(named("list"), 0, NULL));
  CHECK(mlirOperationIsNull(tryRead(stored())));
  CHECK_HAS(takeDiagnostics(), "another body");
}

/// The types `a` and `b` have these fields, in which `!a` and `!b` name them.
static void checkCycle(const char *a, const char *b) {
  const char *text =
      format("!a = !t.rec<\"a\">\n!b = !t.rec<\"b\">\n"
             "!wholeA = !t.rec<\"a\", [%s]>\n!wholeB = !t.rec<\"b\", [%s]>\n"
             "func.func private @f(!a)",
             a, b);
  startOver();
  loadRecords();
  MlirOperation module = parse(text);
  const char *expected = print(module);
  const char *whole = printType(named("a"));
  for (int way = 0; way < 3; ++way) {
    if (way == 2) {
      startOver();
      loadRecords();
      parseType(whole);
    } else {
      CHECK_HAS(print((way == 0 ? reparse : reopen)(module, loadRecords)),
                expected);
    }
    checkThat(graftTypeHasBody(named("a")) && graftTypeHasBody(named("b")),
              "a body is lost", expected, __FILE__, __LINE__);
    // It is refused if a body has come back as another.
    parse(text);
  }
}

TEST(aCycleReadsBackThroughAnyContainer) {
  checkCycle("!b", "!a");
  checkCycle("!a, !b", "!b, i32");
  checkCycle("tuple<!b, (!a) -> !b>", "memref<?x!a>, tensor<2x!a>");
  checkCycle("!t.box<!b>", "#t.box<{key = !t.box<[!a]>}>");
  checkCycle("\"typed\" : !b", "!a");
  checkCycle("dense<1> : tensor<1xi8, !b>", "!a");
  checkCycle("!llvm.array<2 x !b>", "!llvm.func<!a (!b)>");
  checkCycle("!llvm.struct<(!b, !a)>", "!a");
  checkCycle("!b", "!llvm.struct<\"s\", (!a, !b)>");
  checkCycle("!llvm.struct<\"s\", (!b)>", "!llvm.struct<\"s\", (!b)>, !a");
  checkCycle("!b, !t.rec<\"open\">",
             "!t.rec<\"\", [!a]>, !t.rec<\"9 lives!\", []>");
}

enum { Contested = 2000 };

typedef struct Rival {
  MlirType field;
  const MlirType *types;
  bool hasWon[Contested];
} Rival;

static void *compete(void *data) {
  Rival *rival = data;
  for (int index = 0; index < Contested; ++index) {
    GraftError error = trySetFields(rival->types[index], 1, &rival->field);
    rival->hasWon[index] = graftErrorIsNull(error);
    graftErrorDestroy(error);
  }
  return NULL;
}

TEST(oneOfTwoThreadsSetsABody) {
  loadRecords();
  static MlirType types[Contested];
  for (int index = 0; index < Contested; ++index)
    types[index] = named(format("n%d", index));
  Rival rivals[] = {{parseType("i1"), types}, {parseType("i2"), types}};
  pthread_t other;
  CHECK(pthread_create(&other, NULL, compete, &rivals[0]) == 0);
  compete(&rivals[1]);
  CHECK(pthread_join(other, NULL) == 0);
  for (int index = 0; index < Contested; ++index) {
    CHECK(rivals[0].hasWon[index] != rivals[1].hasWon[index]);
    CHECK(mlirTypeEqual(mlirTypeAttrGetValue(
                            mlirArrayAttrGetElement(fieldsOf(types[index]), 0)),
                        rivals[rivals[1].hasWon[index]].field));
  }
}

/// Each of `count` types has the `reach` that follow it, around a ring or as
/// far as there are any. The module holds the first.
static MlirOperation buildGraph(int count, int reach, bool isRing) {
  startOver();
  loadRecords();
  for (int index = 0; index < count; ++index) {
    MlirType fields[64];
    int size = 0;
    for (int next = index + 1; size < reach && (isRing || next < count); ++next)
      fields[size++] = named(format("n%d", next % count));
    CHECK_OK(trySetFields(named(format("n%d", index)), size, fields));
  }
  return holdingType(named("n0"));
}

/// Its bytecode, and the text of a type alone, take a few bytes for each field.
static void checkGraph(int count, int reach, bool isRing) {
  long budget = count * (64 + (24L * reach));
  MlirOperation module = buildGraph(count, reach, isRing);
  CHECK(run(module, "symbol-dce"));
  const char *text = printType(named("n0"));
  CHECK((long)strlen(text) < budget);
  CHECK(strcmp(printType(typeHeldBy(reopen(module, loadRecords))), text) == 0);
  CHECK(sizeOfFile(stored()) < budget);
}

static void checkText(int count, int reach, bool isRing) {
  MlirOperation module = buildGraph(count, reach, isRing);
  const char *text = print(module);
  CHECK((long)strlen(text) < count * (128 + (48L * reach)));
  CHECK(strcmp(print(reparse(module, loadRecords)), text) == 0);
}

TEST(aChainOfThousandsOfTypesReadsBack) {
  checkGraph(2000, 1, false);
  checkText(5000, 1, false);
}

TEST(aLadderOfTypesStaysSmall) {
  checkGraph(200, 2, false);
  checkText(200, 2, false);
}

TEST(aRingOfThousandsOfTypesIsStoredOnce) {
  enum { Count = 5000 };
  checkGraph(Count, 1, true);
  static MlirType all[Count];
  for (int index = 0; index < Count; ++index)
    all[index] = named(format("n%d", index));
  reopen(holdingType(mlirTupleTypeGet(context, Count, all)), loadRecords);
  CHECK(graftTypeHasBody(named("n4999")) && sizeOfFile(stored()) < 64L * Count);
}

TEST(aRingOfThousandsOfTypesReadsBackFromText) { checkText(3000, 1, true); }

TEST(aCliqueOfTypesStaysSmall) {
  checkGraph(60, 60, true);
  checkText(60, 60, true);
}

TEST(aCycleThroughADistinctAttributeReadsBack) {
  loadRecords();
  MlirType type = parseType("!t.rec<\"a\", [distinct[0]<!t.rec<\"a\">>]>");
  const char *text = printType(type);
  CHECK_HAS(printType(typeHeldBy(reopen(holdingType(type), loadRecords))),
            text);
}

TEST(aCycleThatClosesLaterIsWrittenAsItIsThen) {
  loadRecords();
  MlirType a = named("a");
  MlirType b = named("b");
  CHECK_OK(trySetFields(a, 1, &b));
  MlirOperation module = holdingType(a);
  writeBytecode(module, stored());
  CHECK_OK(trySetFields(b, 1, &a));
  reopen(module, loadRecords);
  CHECK(graftTypeHasBody(named("b")));
}

TEST(aSymbolInABodyStaysAlive) {
  loadRecords();
  const char *after =
      optimise("func.func private @used()\nfunc.func private @unused()\n"
               "func.func @f() attributes {t.a = !t.rec<\"a\", [!t.rec<\"b\", "
               "[!t.rec<\"a\">, @used]>]>} { return }",
               "symbol-dce,canonicalize,cse,inline,strip-debuginfo");
  CHECK_HAS(after, "private @used");
  CHECK_LACKS(after, "@unused");
}

static GraftError trySize(const char *type, intptr_t *bits) {
  GraftDataLayout layout = graftDataLayoutCreate(parse(""));
  intptr_t unused;
  GraftError error =
      graftDataLayoutQuery(layout, parseType(type), bits, &unused, &unused);
  graftDataLayoutDestroy(layout);
  return error;
}

TEST(aTypeThatHoldsItselfHasNoLayout) {
  loadRecords();
  intptr_t bits = 0;
  CHECK_OK(trySize("!t.rec<\"list\", [i32, !t.box<!t.rec<\"list\">>]>", &bits));
  CHECK(bits == 96);
  CHECK_ERROR(trySize("!t.rec<\"open\">", &bits), Unsupported,
              "no fixed data layout");
  CHECK_ERROR(
      trySize("!t.rec<\"loop\", [!t.rec<\"loop\">, !t.rec<\"loop\">]>", &bits),
      CallbackFailed, "depends on itself");
  takeDiagnostics();
}
