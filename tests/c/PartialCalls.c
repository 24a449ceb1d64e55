// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Calls at rest: those that are not split, and what splitting must not show.

#include "Partial.h"

static GraftOpDefinition addTry(const char *name) {
  GraftOpDefinition op = addSymbolUser(name);
  graftOpDefinitionAddCall(
      op, MODEL(GraftCallModel, .getForwardedResults = afterFirst));
  return op;
}

/// `@g` ignores its argument, and its result goes unused.
static const char *ignoring(const char *call) {
  return format("func.func private @g(%%unused: i32) -> i32 {\n"
                "  %%r = arith.constant 3 : i32\n"
                "  return %%r : i32\n"
                "}\n"
                "func.func @f(%%x: i32) {\n"
                "  %%r = %s : (i32) -> i32\n"
                "  return\n"
                "}",
                call);
}

static const char *const wholeSignature = "private @g(%arg0: i32) -> i32";

TEST(aCalleeKeepsItsSignatureForAUserThatCannotFollow) {
  addSymbolUser("user");
  GraftOpDefinition op = addOp("fixed");
  graftOpDefinitionAddOperand(op, STR("argument"), TYPE(Any));
  graftOpDefinitionAddResult(op, STR("result"), TYPE(Any));
  graftOpDefinitionAddCall(op, NULL);
  graftOpDefinitionAddCall(addSymbolUser("call"), NULL);
  load();
  const char *pass = "remove-dead-values";
  CHECK_HAS(optimise(ignoring("\"t.user\"(%x) {callee = @g}"), pass),
            wholeSignature);
  CHECK_HAS(optimise(ignoring("\"t.fixed\"(%x) {callee = @g}"), pass),
            wholeSignature);
  CHECK_HAS(optimise(ignoring("\"t.call\"(%x) {callee = @g, also = @g}"), pass),
            wholeSignature);
  const char *resizable = ignoring("\"t.call\"(%x) {callee = @g}");
  CHECK_HAS(optimise(resizable, "func.func(remove-dead-values)"),
            wholeSignature);
  CHECK_HAS(optimise(resizable, pass), "private @g() {");
}

/// `@show` gets 1 from a plain call, and anything from `use`.
static const char *showing(const char *use) {
  return format("func.func private @other() { return }\n"
                "func.func private @show(%%x: i32) {\n"
                "  vector.print %%x : i32\n"
                "  return\n"
                "}\n"
                "func.func @f() {\n"
                "  %%one = arith.constant 1 : i32\n"
                "  func.call @show(%%one) : (i32) -> ()\n"
                "  %s : () -> ()\n"
                "  return\n"
                "}",
                use);
}

TEST(analysesOverlookNoUseOfAFunction) {
  addSymbolUser("user");
  graftOpDefinitionAddCall(addSymbolUser("call"), NULL);
  load();
  const char *passes = "sccp,int-range-optimizations";
  CHECK_HAS(optimise(showing("\"t.call\"() {callee = @other, handler = @show}"),
                     passes),
            "vector.print %arg0");
  CHECK_HAS(optimise(format("module { module { %s } }",
                            showing("\"t.user\"() {callee = @show}")),
                     passes),
            "vector.print %arg0");
}

TEST(aCallOfASymbolThatIsNotCallableReturnsAnything) {
  GraftOpDefinition op = addOp("func");
  graftOpDefinitionAddSymbol(op, NULL);
  graftOpDefinitionAddCall(addSymbolUser("call"), NULL);
  load();
  CHECK_HAS(optimise("\"t.func\"() {sym_name = \"g\", sym_visibility = "
                     "\"private\"} : () -> ()\n"
                     "func.func @f(%c: i1) -> i32 {\n"
                     "  %five = arith.constant 5 : i32\n"
                     "  %r = \"t.call\"() {callee = @g} : () -> i32\n"
                     "  cf.cond_br %c, ^end(%r : i32), ^end(%five : i32)\n"
                     "^end(%v: i32):\n"
                     "  return %v : i32\n"
                     "}",
                     "sccp"),
            "return %1");
}

TEST(aCallWithARegionIsLeftAsItIs) {
  graftOpDefinitionAddRegion(addTry("try"), STR("handler"));
  GraftOpDefinition op = addSymbolUser("call");
  graftOpDefinitionAddRegion(op, STR("handler"));
  graftOpDefinitionAddCall(op, NULL);
  graftDialectAddInliner(dialect, NULL);
  load();
  const char *text =
      optimise("func.func private @g() { return }\n"
               "func.func @f() -> i1 {\n"
               "  %failed = \"t.try\"() <{callee = @g}> ({}) : () -> i1\n"
               "  \"t.call\"() <{callee = @g}> ({}) : () -> ()\n"
               "  return %failed : i1\n"
               "}",
               "sccp,inline,remove-dead-values");
  CHECK(countOf(text, "callee = @g") == 2);
}

static void addInvoke(void) {
  GraftOpDefinition op = addTry("invoke");
  graftOpDefinitionAddSuccessor(op, STR("normal"));
  graftOpDefinitionAddSuccessor(op, STR("error"));
  graftOpDefinitionAddTrait(op, GraftTraitTerminator);
  graftOpDefinitionAddBranch(op, NULL);
  graftDialectAddInliner(dialect, NULL);
  load();
}

TEST(stockPassesRunOnACallThatIsATerminator) {
  addInvoke();
  const char *text = optimise(
      "func.func private @g(%unused: i32) -> i32 {\n"
      "  %r = arith.constant 3 : i32\n"
      "  return %r : i32\n"
      "}\n"
      "func.func @f(%x: i32) -> i32 {\n"
      "  %status, %r = \"t.invoke\"(%x)[^normal, ^error] {callee = @g}\n"
      "      : (i32) -> (i32, i32)\n"
      "^normal:\n"
      "  return %r : i32\n"
      "^error:\n"
      "  return %status : i32\n"
      "}",
      "sccp,int-range-optimizations,remove-dead-values,inline,canonicalize,"
      "symbol-dce");
  CHECK_HAS(text, wholeSignature);
  CHECK_HAS(text, "return %0#0");
  CHECK_HAS(text, "return %0#1");
}

TEST(buffersAreFreedOnBothWaysFromATerminatorCall) {
  addInvoke();
  const char *text = optimise(
      "func.func private @g(memref<i8>) -> memref<i32>\n"
      "func.func @f() -> i32 {\n"
      "  %m = memref.alloc() : memref<i8>\n"
      "  %status, %r = \"t.invoke\"(%m)[^normal, ^error] {callee = @g}\n"
      "      : (memref<i8>) -> (i32, memref<i32>)\n"
      "^normal:\n"
      "  %v = memref.load %r[] : memref<i32>\n"
      "  vector.print %v : i32\n"
      "  cf.br ^error\n"
      "^error:\n"
      "  return %status : i32\n"
      "}",
      "buffer-deallocation-pipeline");
  CHECK(comesBefore(text, "t.invoke", "memref.dealloc"));
  CHECK(countOf(text, "memref.dealloc %alloc :") == 2);
  CHECK(countOf(text, "memref.dealloc %base_buffer :") == 1);
}

TEST(theBufferThatACallReturnsIsFreed) {
  addTry("try");
  load();
  const char *program = "func.func private @make() -> memref<i32> {\n"
                        "  %m = memref.alloc() : memref<i32>\n"
                        "  return %m : memref<i32>\n"
                        "}\n"
                        "func.func @f() -> i32 {\n"
                        "  %status, %m = \"t.try\"() {callee = @make} : () -> "
                        "(i32, memref<i32>)\n"
                        "  %v = memref.load %m[] : memref<i32>\n"
                        "  return %v : i32\n"
                        "}";
  CHECK(comesBefore(optimise(program, "buffer-deallocation-pipeline"),
                    "memref.load", "memref.dealloc"));
  CHECK(comesBefore(optimise(program,
                             "buffer-deallocation-pipeline{private-function-"
                             "dynamic-ownership=true}"),
                    "memref.load", "memref.dealloc"));
}

TEST(aFunctionOfOursReturnsNoBufferThatItDoesNotOwn) {
  GraftOpDefinition op = addOp("func");
  graftOpDefinitionAddRegion(op, STR("body"));
  graftOpDefinitionAddFunction(op, NULL);
  graftOpDefinitionSetFunctionSyntax(op);
  graftOpDefinitionAddTrait(op, GraftTraitIsolatedFromAbove);
  graftOpDefinitionAddPure(addYield());
  graftOpDefinitionAddCall(addSymbolUser("call"), NULL);
  load();
  MlirOperation module = parse(
      "t.func @same(%m: memref<i32>) -> memref<i32> {\n"
      "  \"t.yield\"(%m) : (memref<i32>) -> ()\n"
      "}\n"
      "func.func @f(%m: memref<i32>) {\n"
      "  %r = \"t.call\"(%m) {callee = @same} : (memref<i32>) -> memref<i32>\n"
      "  return\n"
      "}");
  CHECK(!run(module, "ownership-based-buffer-deallocation"));
  CHECK_HAS(takeDiagnostics(), "or returns only new buffers");
}

static GraftError allowAll(void *data, MlirOperation op, MlirType own,
                           MlirType callees, bool *compatible) {
  *compatible = true;
  return graftSuccess();
}

TEST(noConstantCrossesUnequalTypesInANestedPipeline) {
  graftOpDefinitionAddCall(
      addSymbolUser("call"),
      MODEL(GraftCallModel, .areTypesCompatible = allowAll));
  load();
  CHECK_HAS(
      optimise("module { module {\n"
               "  func.func private @g(%x: i64) -> i64 { return %x : i64 }\n"
               "  func.func @f() -> i8 {\n"
               "    %c = arith.constant -5 : i8\n"
               "    %r = \"t.call\"(%c) {callee = @g} : (i8) -> i8\n"
               "    return %r : i8\n"
               "  }\n"
               "} }",
               "graft-protect-calls{pipeline=builtin.module(inline,int-range-"
               "optimizations)}"),
      "return %0 : i8");
}

TEST(aSplitCallKeepsItsIdentityAndFixedPointsAreReached) {
  addTry("try");
  load();
  MlirOperation module = parse("func.func private @g(%x: i32, %y: i32) -> i32\n"
                               "func.func @f() -> i32 {\n"
                               "  %one = arith.constant 1 : i32\n"
                               "  %two = arith.constant 2 : i32\n"
                               "  %r:2 = \"t.try\"(%one, %two) {callee = @g} : "
                               "(i32, i32) -> (i32, i32)\n"
                               "  return %r#1 : i32\n"
                               "}");
  MlirOperation call = find(module, "t.try");
  CHECK(run(module, "composite-fixed-point-pass{pipeline=sccp,inline}"));
  CHECK_LACKS(takeDiagnostics(), "converge");
  CHECK(mlirOperationEqual(call, find(module, "t.try")));
  CHECK_HAS(print(module), "\"t.try\"(%c1_i32, %c2_i32)");
}

TEST(globalsAreNotForwardedAcrossAnOpThatMayTouchThem) {
  addSymbolUser("user");
  load();
  CHECK_HAS(optimise("ml_program.global private mutable @seen : i32\n"
                     "func.func @touch(%x: i32) {\n"
                     "  ml_program.global_store @seen = %x : i32\n"
                     "  return\n"
                     "}\n"
                     "func.func @f(%x: i32, %y: i32) -> i32 {\n"
                     "  ml_program.global_store @seen = %x : i32\n"
                     "  \"t.user\"(%y) {callee = @touch} : (i32) -> ()\n"
                     "  %r = ml_program.global_load @seen : i32\n"
                     "  return %r : i32\n"
                     "}",
                     "mlprogram-pipeline-globals"),
            "global_load");
}

TEST(aTransformOpDoesNotReorderArgumentsBehindACallsBack) {
  addSymbolUser("user");
  load();
  CHECK(!run(
      parse("module attributes {transform.with_named_sequence} {\n"
            "func.func private @g(%a: i32, %b: i32) { return }\n"
            "func.func @f(%a: i32, %b: i32) {\n"
            "  \"t.user\"(%a, %b) {callee = @g} : (i32, i32) -> ()\n"
            "  return\n"
            "}\n"
            "transform.named_sequence @__transform_main(%m: !transform.any_op) "
            "{\n"
            "  %r:2 = transform.func.replace_func_signature @g\n"
            "      args_interchange = [1, 0] results_interchange = [] at %m\n"
            "      {adjust_func_calls} : (!transform.any_op)\n"
            "      -> (!transform.any_op, !transform.any_op)\n"
            "  transform.yield\n"
            "}}"),
      "transform-interpreter"));
  CHECK_HAS(takeDiagnostics(), "4: 't.user' op would not follow the change");
}

TEST(aCalleeKeepsItsBufferResultsForACallOfOurs) {
  graftOpDefinitionAddCall(addSymbolUser("call"), NULL);
  load();
  CHECK_HAS(
      optimise(
          "func.func private @g(%m: memref<i8>) -> memref<i8> {\n"
          "  return %m : memref<i8>\n"
          "}\n"
          "func.func @f(%m: memref<i8>) {\n"
          "  %r = \"t.call\"(%m) {callee = @g} : (memref<i8>) -> memref<i8>\n"
          "  return\n"
          "}",
          "drop-equivalent-buffer-results,buffer-results-to-out-params"),
      "private @g(%arg0: memref<i8>) -> memref<i8>");
}
