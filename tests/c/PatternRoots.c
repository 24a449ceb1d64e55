// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Patterns with names, patterns of a dialect, and interfaces as what a pattern
// or a legality is for.

#include "Test.h"

static GraftError erase(void *data, MlirOperation op,
                        MlirRewriterBase rewriter) {
  return graftRewriterEraseOp(rewriter, op);
}

static GraftError eraseConverting(void *data, MlirOperation op,
                                  GraftAdaptor adaptor,
                                  MlirRewriterBase rewriter,
                                  GraftConverter converter) {
  return graftRewriterEraseOp(rewriter, op);
}

#define ERASE MODEL(GraftPatternModel, .rewrite = erase)

static const char *const program = "\"t.a\"() : () -> ()\n"
                                   "\"t.b\"() : () -> ()\n"
                                   "\"t.c\"() : () -> ()";

/// `t.a` has the trait Debug, `t.b` has Debug and Kept, and `t.c` neither.
static void addMarkedOps(void) {
  graftDialectAddTrait(dialect, GraftSubjectOp, STR("Debug"));
  graftDialectAddTrait(dialect, GraftSubjectOp, STR("Kept"));
  graftOpDefinitionImplement(addOp("a"), graftInterfaceGet(STR("t.Debug")),
                             NULL);
  GraftOpDefinition both = addOp("b");
  graftOpDefinitionImplement(both, graftInterfaceGet(STR("t.Debug")), NULL);
  graftOpDefinitionImplement(both, graftInterfaceGet(STR("t.Kept")), NULL);
  addOp("c");
}

/// The mnemonics of the ops that are left.
static const char *left(const char *text) {
  return format("[%s%s%s]", countOf(text, "t.a") ? "a" : "",
                countOf(text, "t.b") ? "b" : "",
                countOf(text, "t.c") ? "c" : "");
}

TEST(canonicalizeSelectsPatternsByNameOpAndDialect) {
  addMarkedOps();
  graftOpDefinitionAddNamedCanonicalization(
      graftDialectGetOp(dialect, STR("c")), STR("drop-c"), 1, ERASE);
  graftDialectAddCanonicalization(dialect, STR("DropDebug"), STR("t.Debug"), 1,
                                  ERASE);
  load();
  const char *const cases[][2] = {
      {"", "[]"},
      {"disable-patterns=drop-c", "[c]"},
      {"disable-patterns=t.c", "[c]"},
      {"disable-patterns=DropDebug", "[ab]"},
      {"disable-patterns=t", "[ab]"},
      {"enable-patterns=drop-c", "[ab]"},
      {"disable-patterns=drop-c,DropDebug", "[abc]"}};
  for (size_t index = 0; index < sizeof cases / sizeof *cases; ++index)
    CHECK_HAS(
        left(optimise(program, format("canonicalize{%s}", cases[index][0]))),
        cases[index][1]);
}

TEST(aDialectCanonicalizesAnothersOp) {
  graftDialectAddCanonicalization(dialect, STR("trust"), STR("cf.assert"), 1,
                                  ERASE);
  load();
  CHECK_LACKS(
      optimise("func.func @f(%c: i1) {\n cf.assert %c, \"\"\n return\n}",
               "canonicalize"),
      "cf.assert");
}

TEST(aPatternsNameAndRootAreChecked) {
  graftDialectAddCanonicalization(dialect, STR("a,b"), STR(""), 1, ERASE);
  CHECK_ERROR(graftDialectVerify(dialect), InvalidDefinition,
              "is no name for a pattern");

  startOver();
  graftDialectAddCanonicalization(dialect, STR("p"), STR("t.Missing"), 1,
                                  ERASE);
  CHECK_ERROR(graftDialectLoad(dialect, context), NotFound,
              "pattern 'p': 't.Missing'");

  startOver();
  graftDialectAddTrait(dialect, GraftSubjectType, STR("Small"));
  graftDialectAddCanonicalization(dialect, STR("p"), STR("t.Small"), 1, ERASE);
  CHECK_ERROR(graftDialectLoad(dialect, context), InvalidDefinition,
              "is for types");
}

TEST(aPatternSetTakesAnInterfaceAsItsRoot) {
  addMarkedOps();
  load();
  MlirOperation module = parse(program);
  GraftPatternSet set = graftPatternSetCreate();
  graftPatternSetAdd(set, STR("t.Kept"), 1, ERASE);
  CHECK_OK(graftPatternSetApplyGreedily(set, module, NULL));
  graftPatternSetDestroy(set);
  CHECK_HAS(left(print(module)), "[ac]");
}

/// Erases the ops with the trait Debug that are illegal. Each name starts with
/// `+` if it is legal, and otherwise with `-`.
static const char *convert(const char *const *names) {
  MlirOperation module = parse(program);
  GraftConversion conversion = graftConversionCreate();
  for (; *names; ++names)
    graftConversionSetLegality(conversion, ref(*names + 1),
                               **names == '+' ? GraftLegal : GraftIllegal);
  graftConversionAddPattern(
      conversion, STR("t.Debug"), 1,
      MODEL(GraftConversionPatternModel, .rewrite = eraseConverting));
  CHECK_OK(graftConversionApplyFull(conversion, module));
  graftConversionDestroy(conversion);
  return left(print(module));
}

TEST(anInterfacesLegalityComesBetweenThoseOfTheOpAndTheDialect) {
  addMarkedOps();
  load();
  CHECK_HAS(convert((const char *[]){"+t", "-t.Debug", NULL}), "[c]");
  CHECK_HAS(convert((const char *[]){"+t", "-t.Debug", "+t.a", NULL}), "[ac]");
  CHECK_HAS(convert((const char *[]){"+t", "+t.Kept", "-t.Debug", NULL}),
            "[bc]");
  CHECK_HAS(convert((const char *[]){"+t", "-t.Debug", "+t.Kept", NULL}),
            "[c]");
}
