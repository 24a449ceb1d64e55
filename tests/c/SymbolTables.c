// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Owned.h"

static const char *const source =
    "func.func private @g()\n"
    "func.func @f() {\n"
    "  call @g() {first} : () -> ()\n"
    "  %0 = func.constant {address} @g : () -> ()\n"
    "  return {end, to = [@inner::@h]}\n"
    "}\n"
    "module @inner {\n"
    "  func.func nested @h() {\n"
    "    call @h() {again} : () -> ()\n"
    "    return\n"
    "  }\n"
    "  func.func private @g()\n"
    "}\n";

static GraftSymbolTable tableOf(MlirOperation op) {
  GraftSymbolTable table;
  CHECK_OK(graftSymbolTableCreate(op, &table));
  return keepSymbolTable(table);
}

static MlirOperation lookUp(GraftSymbolTable table, const char *name) {
  MlirOperation found;
  CHECK_OK(graftSymbolTableLookup(table, ref(name), &found));
  return found;
}

static const char *usersOf(GraftSymbolTable table, const char *name) {
  GraftOperationList users = NEW(OperationList);
  CHECK_OK(graftSymbolTableGetUsers(table, lookUp(table, name), users));
  return marksOfOps(users);
}

TEST(renamingReachesEveryUseOfThatSymbol) {
  MlirOperation module = parse(source);
  MlirRewriterBase rewriter = rewriterIn(module, (MlirOperation){NULL});
  GraftSymbolTable outer = tableOf(module);
  GraftSymbolTable inner = tableOf(lookUp(outer, "inner"));
  CHECK_SAME(usersOf(outer, "g"), "first address ");
  CHECK_SAME(usersOf(outer, "inner"), "end ");
  CHECK_SAME(usersOf(inner, "g"), "");
  CHECK(countOf(usersOf(inner, "h"), " ") == 2);

  CHECK_ERROR(
      graftSymbolTableRename(outer, rewriter, lookUp(outer, "g"), STR("f")),
      AlreadyExists, "'f'");
  CHECK_ERROR(
      graftSymbolTableRename(outer, rewriter, lookUp(inner, "g"), STR("x")),
      InvalidArgument, "no symbol of this table");
  CHECK_ERROR(graftSymbolTableRename(
                  inner,
                  rewriterIn(lookUp(outer, "inner"), (MlirOperation){NULL}),
                  lookUp(inner, "h"), STR("k")),
              InvalidArgument, "outside");
  CHECK_OK(
      graftSymbolTableRename(outer, rewriter, lookUp(outer, "g"), STR("a b")));
  CHECK_OK(
      graftSymbolTableRename(inner, rewriter, lookUp(inner, "h"), STR("k")));
  CHECK_OK(graftSymbolTableRename(outer, rewriter, lookUp(outer, "inner"),
                                  STR("in")));
  CHECK_OK(graftOperationVerify(module));
  CHECK(countOf(print(module), "@\"a b\"") == 3);
  CHECK(countOf(print(module), "@g") == 1);
  CHECK_HAS(print(module), "[@in::@k]");
  MlirOperation found;
  CHECK_OK(graftSymbolTableResolve(outer, parseAttribute("@in::@k"), &found));
  CHECK(found.ptr && found.ptr == lookUp(inner, "k").ptr);
  CHECK_OK(graftSymbolTableResolve(outer, parseAttribute("@f::@k"), &found));
  CHECK(!found.ptr);
}

TEST(insertingKeepsNamesApart) {
  MlirOperation module = parse(source);
  GraftSymbolTable table = tableOf(module);
  MlirOperation original = lookUp(table, "g");
  MlirRewriterBase rewriter = rewriterIn(module, original);
  MlirOperation copy;
  MlirStringRef name;
  CHECK_OK(graftRewriterClone(rewriter, original, (GraftMapping){NULL}, &copy));
  CHECK_OK(graftSymbolTableInsert(table, rewriter, copy, &name));
  CHECK_SAME(name.data, "g_0");
  MlirOperation nested = lookUp(tableOf(lookUp(table, "inner")), "g");
  CHECK_OK(graftSymbolTableInsert(table, rewriter, nested, &name));
  CHECK(lookUp(table, name.data).ptr == nested.ptr);
  CHECK(lookUp(table, "g").ptr == original.ptr);
  CHECK_OK(graftOperationVerify(module));
  CHECK_ERROR(
      graftSymbolTableInsert(table, rewriter, marked(module, "first"), &name),
      Unsupported, "no symbol");
}

TEST(aTableAgreesWithASearchAfterRandomEdits) {
  enum { NumNames = 12 };
  MlirOperation module = parse("func.func private @s0()\nmodule @away {}");
  MlirOperation pattern = find(parse("func.func private @p()"), "func.func");
  GraftSymbolTable table = tableOf(module);
  MlirRewriterBase rewriter = rewriterIn(module, (MlirOperation){NULL});
  MlirBlock away = bodyOf(lookUp(table, "away"));
  MlirOperation live[NumNames] = {lookUp(table, "s0")};
  uint64_t seed = 17;
  for (int step = 0; step < 2000; ++step) {
    unsigned index = draw(&seed, NumNames);
    unsigned other = draw(&seed, NumNames);
    unsigned kind = draw(&seed, 4);
    mlirRewriterBaseSetInsertionPointToEnd(
        rewriter, kind == 3 && live[index].ptr ? away : bodyOf(module));
    if (!live[index].ptr) {
      CHECK_OK(graftRewriterClone(rewriter, pattern, (GraftMapping){NULL},
                                  &live[index]));
      CHECK_OK(setAttribute(rewriter, live[index], "sym_name",
                            format("\"s%u\"", index)));
    } else if (kind == 0 && !live[other].ptr) {
      CHECK_OK(setAttribute(rewriter, live[index], "sym_name",
                            format("\"s%u\"", other)));
      live[other] = live[index];
      live[index].ptr = NULL;
    } else {
      CHECK_OK(kind == 1 ? graftRewriterEraseOp(rewriter, live[index])
                         : graftRewriterMoveOp(rewriter, live[index]));
      if (kind % 2 == 1)
        live[index].ptr = NULL;
    }
    if (draw(&seed, 5) == 0)
      for (unsigned each = 0; each < NumNames; ++each)
        CHECK(lookUp(table, format("s%u", each)).ptr == live[each].ptr);
  }
}

TEST(aTableFollowsPassesOrIsRefused) {
  MlirOperation module = parse(
      "func.func private @unused()\nmodule @inner { func.func private @g() }");
  GraftSymbolTable outer = tableOf(module);
  GraftSymbolTable inner = tableOf(lookUp(outer, "inner"));
  GraftSymbolTable none;
  CHECK_ERROR(graftSymbolTableCreate(lookUp(outer, "unused"), &none),
              Unsupported, "no symbol table");
  CHECK_OK(runPasses(module, "symbol-dce"));
  CHECK(!lookUp(outer, "unused").ptr);
  MlirOperation found;
  CHECK_ERROR(graftSymbolTableLookup(inner, STR("g"), &found), Stale,
              "may be gone");

  mlirOperationDestroy(lookUp(outer, "inner"));
  graftSymbolTableInvalidate(outer);
  CHECK(!lookUp(outer, "inner").ptr);
}

TEST(theUsesOfASharedNameStayWithTheOtherSymbol) {
  for (int renames = 0; renames < 2; ++renames) {
    MlirOperation module = parse(source);
    MlirOperation original = find(module, "func.func");
    MlirRewriterBase rewriter = rewriterIn(module, original);
    MlirOperation copy;
    MlirStringRef name;
    CHECK_OK(
        graftRewriterClone(rewriter, original, (GraftMapping){NULL}, &copy));
    GraftSymbolTable table = tableOf(module);
    CHECK_OK(renames ? graftSymbolTableRename(table, rewriter, copy, STR("g_0"))
                     : graftSymbolTableInsert(table, rewriter, copy, &name));
    CHECK(lookUp(table, "g").ptr == original.ptr);
    CHECK_SAME(usersOf(table, "g_0"), "");
  }
}
