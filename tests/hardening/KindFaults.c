// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Prints, writes and reads a program again and again. Each time, one call of a
// callback for names, for a kind or for versions fails, or lies by answering
// nothing. The process must live, a failure must be reported, and a file that
// has been written without one must hold the program.

#include "Storing.h"

#include <stdio.h>
#include <string.h>

enum { MaxCallbacks = 16 };

static struct {
  /// The calls that remain until one goes wrong.
  long countdown;
  bool lies;
  /// The callback in which it has, or null.
  const char *victim;
} fault;

static const char *reached[MaxCallbacks];
static int numReached;

static bool isDue(const char *callback) {
  if (--fault.countdown != 0)
    return false;
  fault.victim = callback;
  bool isNew = true;
  for (int index = 0; index < numReached; ++index)
    isNew &= reached[index] != callback;
  if (isNew)
    reached[numReached++] = callback;
  return true;
}

static GraftError goWrong(void) {
  return fault.lies ? graftSuccess() : graftErrorCreate(STR("injected"));
}

#define DEFINE_NAMER(callback, Subject)                                        \
  static GraftError callback(void *data, Subject subject, GraftName name) {    \
    if (isDue(#callback))                                                      \
      return goWrong();                                                        \
    graftNameSet(name, STR("name"));                                           \
    return graftSuccess();                                                     \
  }
DEFINE_NAMER(getAlias, GraftParameters)
DEFINE_NAMER(getValueName, GraftParameters)
DEFINE_NAMER(getTypeAlias, MlirType)
DEFINE_NAMER(getAttributeAlias, MlirAttribute)

#define DEFINE_STEP(callback, Subject, Answer)                                 \
  static GraftError callback(void *data, intptr_t version, Subject subject,    \
                             Answer answer, GraftVerdict verdict) {            \
    return isDue(#callback) ? goWrong() : graftSuccess();                      \
  }
DEFINE_STEP(upgrade, MlirOperation, MlirRewriterBase)
DEFINE_STEP(upgradeAttributes, const MlirStringRef *, MlirAttribute *)
DEFINE_STEP(upgradeParameters, const MlirStringRef *, MlirAttribute *)
DEFINE_STEP(downgrade, MlirOperation, MlirRewriterBase)
DEFINE_STEP(downgradeAttributes, const MlirStringRef *, MlirAttribute *)
DEFINE_STEP(downgradeParameters, const MlirStringRef *, MlirAttribute *)

static GraftError verify(void *data, GraftParameters parameters,
                         GraftVerdict verdict) {
  return isDue("verify") ? goWrong() : graftSuccess();
}

static GraftError parseValue(void *data, GraftParser parser) {
  if (isDue("parse"))
    return goWrong();
  MlirAttribute value;
  graftParserParseAttribute(parser, GraftRequired, (MlirType){NULL}, &value);
  graftSlotSetAttribute(graftParserGetArgument(parser, 0), value);
  return graftSuccess();
}

static GraftError printValue(void *data, GraftPrinter printer) {
  if (isDue("print"))
    return goWrong();
  graftPrinterPrintAttribute(
      printer, graftSlotGetAttribute(graftPrinterGetArgument(printer, 0)));
  return graftSuccess();
}

static GraftDialect define(int version) {
  GraftDialect made = graftDialectCreate(STR("t"));
  GraftKindDefinition kinds[] = {
      graftDialectAddType(made, STR("box")),
      graftDialectAddRecursiveType(made, STR("rec"))};
  for (int index = 0; index < 2; ++index) {
    graftKindDefinitionAddParameter(kinds[index], STR("value"), ATTRIBUTE(Any));
    graftKindDefinitionSetFormat(kinds[index],
                                 STR("`<` custom<Value>($value) `>`"));
    graftKindDefinitionAddDirective(
        kinds[index], STR("Value"),
        MODEL(GraftSyntaxModel, .parse = parseValue, .print = printValue));
    graftKindDefinitionAddVerifier(
        kinds[index], MODEL(GraftKindVerifierModel, .verify = verify));
    graftKindDefinitionAddNames(kinds[index],
                                MODEL(GraftKindNamesModel, .getAlias = getAlias,
                                      .getValueName = getValueName));
  }
  graftDialectAddAliases(made,
                         MODEL(GraftAliasesModel, .getTypeAlias = getTypeAlias,
                               .getAttributeAlias = getAttributeAlias));
  GraftOpDefinition op = graftDialectAddOp(made, STR("op"));
  graftOpDefinitionAddAttribute(op, STR("a"), ATTRIBUTE(Any));
  graftOpDefinitionAddResult(op, STR("r"), TYPE(Any));
  if (version != 0)
    graftDialectSetVersion(made, version,
                           MODEL(GraftUpgradeModel, .upgrade = upgrade,
                                 .upgradeAttributes = upgradeAttributes,
                                 .upgradeParameters = upgradeParameters));
  if (version == 2)
    graftDialectSetDowngrade(made, 1,
                             MODEL(GraftDowngradeModel, .downgrade = downgrade,
                                   .downgradeAttributes = downgradeAttributes,
                                   .downgradeParameters = downgradeParameters));
  return made;
}

static void restartAt(int version) {
  startOver();
  GraftDialect made = define(version);
  CHECK_OK(graftDialectLoad(made, context));
  graftDialectDestroy(made);
}

static const char program[] =
    "%0 = \"t.op\"() <{a = [i1, !t.box<1>]}> : () -> !t.rec<\"a\", "
    "<!t.box<!t.rec<\"b\", <!t.rec<\"a\">>>>>>";

/// Takes the failure, which must be the one that was injected.
static bool isReported(GraftError error) {
  if (graftErrorIsNull(error))
    error = graftContextTakeFailure(context);
  bool isThere = !graftErrorIsNull(error);
  if (isThere && !fault.lies)
    CHECK_HAS(graftErrorGetMessage(error).data, "injected");
  graftErrorDestroy(error);
  takeDiagnostics();
  return isThere;
}

static void writeTo(MlirStringRef bytes, void *file) {
  CHECK(fwrite(bytes.data, 1, bytes.length, file) == bytes.length);
}

static void arm(long call) {
  fault.countdown = call;
  fault.victim = NULL;
}

static void checkHeard(bool isHeard) {
  fault.countdown = 0;
  checkThat(isHeard || fault.lies || !fault.victim, "it was not reported",
            fault.victim, __FILE__, __LINE__);
}

static void checkProgram(MlirOperation module) {
  CHECK_HAS(print(module), print(parse(program)));
}

static void printOnce(long call) {
  restartAt(0);
  MlirOperation module = parse(program);
  arm(call);
  print(module);
  checkHeard(isReported(graftSuccess()));
}

/// MLIR's writer tries a kind's syntax, and may do without it.
static void writeOnce(long call) {
  restartAt(0);
  MlirOperation module = parse(program);
  arm(call);
  writeBytecode(module, stored());
  fault.countdown = 0;
  if (!isReported(graftSuccess()) && !fault.lies)
    checkProgram(readFile(stored()));
}

static void downgradeOnce(long call) {
  restartAt(2);
  MlirOperation module = parse(program);
  FILE *file = fopen(stored(), "wb");
  CHECK(file != NULL);
  arm(call);
  bool isHeard = isReported(graftOperationWriteBytecodeFor(
      module, 1, (MlirStringRef[]){STR("t")}, (intptr_t[]){1}, writeTo, file));
  CHECK(fclose(file) == 0);
  checkHeard(isHeard);
  if (isHeard)
    CHECK(sizeOfFile(stored()) == 0);
  else
    checkProgram(readFile(stored()));
}

static void upgradeOnce(long call) {
  restartAt(2);
  arm(call);
  MlirOperation module = tryRead(stored());
  bool isHeard = isReported(graftSuccess());
  checkHeard(isHeard);
  CHECK(mlirOperationIsNull(module) == isHeard);
  if (!isHeard)
    checkProgram(module);
}

/// `count` callbacks must be reached.
static void tryEachCall(void (*attempt)(long), int count) {
  numReached = 0;
  for (int lies = 0; lies <= 1; ++lies) {
    fault.lies = lies;
    long call = 0;
    do
      attempt(++call);
    while (fault.victim);
  }
  checkThat(numReached == count, "other callbacks were reached",
            format("%d", numReached), __FILE__, __LINE__);
}

TEST(faultsWhilePrinting) { tryEachCall(printOnce, 5); }

TEST(faultsWhileWriting) { tryEachCall(writeOnce, 3); }

TEST(faultsWhileDowngrading) { tryEachCall(downgradeOnce, 3); }

TEST(faultsWhileUpgrading) {
  for (int mlirVersion = 4; mlirVersion <= 6; mlirVersion += 2) {
    restartAt(1);
    writeBytecodeAs(parse(program), stored(), mlirVersion);
    tryEachCall(upgradeOnce, 4);
  }
}
