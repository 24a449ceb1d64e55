// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Owned.h"

#include <pthread.h>
#include <string.h>

static const GraftJitOptions plainly = {NULL};

static GraftJit compile(const char *text, GraftJitOptions options) {
  GraftJit jit;
  CHECK_OK(graftJitCreate(parse(text), options, &jit));
  return keepJit(jit);
}

static GraftJitFunction functionOf(GraftJit jit, const char *name) {
  GraftJitFunction function;
  CHECK_OK(graftJitGetFunction(jit, ref(name), &function));
  return keepJitFunction(function);
}

static int64_t scalarOf(GraftNativeValues list, intptr_t index,
                        GraftScalar kind) {
  int64_t bits = 0;
  CHECK_OK(graftNativeValuesGetScalar(list, index, kind, &bits));
  return bits;
}

static int64_t bitsOf(double number) {
  int64_t bits;
  memcpy(&bits, &number, sizeof bits);
  return bits;
}

TEST(scalarsCrossAtTheirWidths) {
  GraftJitFunction function = functionOf(
      compile("func.func @f(%b: i1, %c: i8, %x: f32, %n: index) -> (i8, f64, "
              "i1, index, i128) {\n"
              "  %0 = arith.addi %c, %c : i8\n"
              "  %1 = arith.extf %x : f32 to f64\n"
              "  %2 = arith.index_cast %n : index to i128\n"
              "  return %0, %1, %b, %n, %2 : i8, f64, i1, index, i128\n"
              "}\n"
              "func.func @g(%b: i1, %c: i8, %x: f32, %n: index) -> (i8, f64, "
              "i1, index) {\n"
              "  %0:5 = call @f(%b, %c, %x, %n) : (i1, i8, f32, index) -> (i8, "
              "f64, i1, index, i128)\n"
              "  %1 = arith.extsi %c : i8 to i128\n"
              "  %2 = arith.divsi %0#4, %1 : i128\n"
              "  %3 = arith.index_cast %2 : i128 to index\n"
              "  return %0#0, %0#1, %0#2, %3 : i8, f64, i1, index\n"
              "}\n",
              plainly),
      "g");
  CHECK_SAME(graftJitFunctionGetSignature(function).data,
             "(i1, i8, f32, index) -> (i8, f64, i1, index)");
  int64_t results[4];
  const int64_t arguments[] = {2, 100, 0x3fc00000, -700};
  CHECK_OK(graftJitFunctionCallScalars(function, 4, arguments, 4, results));
  CHECK(results[0] == -56 && results[1] == bitsOf(1.5));
  CHECK(results[2] == 1 && results[3] == -7);
  CHECK_ERROR(graftJitFunctionCallScalars(function, 3, arguments, 4, results),
              InvalidArgument, "3 scalars");
}

static const char *const buffers =
    "func.func @corner(%m: memref<2x?xi32>) -> i32 {\n"
    "  %one = arith.constant 1 : index\n"
    "  %0 = memref.load %m[%one, %one] : memref<2x?xi32>\n"
    "  return %0 : i32\n"
    "}\n"
    "func.func @strided(%m: memref<?x?xi32, strided<[?, ?], offset: 3>>) -> "
    "memref<?x?xi32> {\n"
    "  %zero = arith.constant 0 : index\n"
    "  %one = arith.constant 1 : index\n"
    "  %r = memref.dim %m, %zero : memref<?x?xi32, strided<[?, ?], offset: "
    "3>>\n"
    "  %c = memref.dim %m, %one : memref<?x?xi32, strided<[?, ?], offset: 3>>\n"
    "  %out = memref.alloc(%r, %c) : memref<?x?xi32>\n"
    "  linalg.copy ins(%m : memref<?x?xi32, strided<[?, ?], offset: 3>>) "
    "outs(%out : memref<?x?xi32>)\n"
    "  return %out : memref<?x?xi32>\n"
    "}\n"
    "memref.global \"private\" constant @table : memref<2xi32> = dense<[7, "
    "8]>\n"
    "func.func @views(%m: memref<*xi32>) -> (memref<*xi32>, memref<2xi32>, "
    "memref<2xi32, strided<[3], offset: 1>>) {\n"
    "  %0 = memref.get_global @table : memref<2xi32>\n"
    "  %1 = memref.cast %m : memref<*xi32> to memref<2x3xi32>\n"
    "  %2 = memref.subview %1[0, 1] [2, 1] [1, 1] : memref<2x3xi32> to "
    "memref<2xi32, strided<[3], offset: 1>>\n"
    "  return %m, %0, %2 : memref<*xi32>, memref<2xi32>, memref<2xi32, "
    "strided<[3], offset: 1>>\n"
    "}\n"
    "func.func private @hidden() { return }\n"
    "func.func @wide(%x: vector<4xi32>) { return }\n";

static int32_t numbers[] = {0, 1, 2, 3, 4, 5};

static GraftNativeValues matrix(int64_t rows, int64_t columns,
                                const int64_t *strides) {
  GraftNativeValues list = NEW(NativeValues);
  graftNativeValuesAddBuffer(list, GraftScalarI32, numbers, 6, 2,
                             (int64_t[]){rows, columns}, strides);
  return list;
}

static bool holds(GraftNativeValues list, intptr_t index, intptr_t count,
                  const int32_t *expected) {
  int32_t copy[6];
  CHECK_OK(graftNativeValuesCopyTo(list, index, count * 4, copy));
  return memcmp(copy, expected, (size_t)count * 4) == 0;
}

TEST(buffersAreCheckedAgainstTheirTypes) {
  GraftJit jit = compile(buffers, plainly);
  GraftJitFunction corner = functionOf(jit, "corner");
  GraftNativeValues results = NEW(NativeValues);
  CHECK_OK(graftJitFunctionCall(corner, matrix(2, 3, NULL), results));
  CHECK(scalarOf(results, 0, GraftScalarI32) == 4);
  CHECK_ERROR(graftJitFunctionCall(corner, matrix(3, 2, NULL), results),
              InvalidArgument,
              "must be memref<2x?xi32>, not a buffer of 3x2xi32");
  CHECK_ERROR(
      graftJitFunctionCall(corner, matrix(2, 3, (int64_t[]){1, 2}), results),
      InvalidArgument, "strides [1, 2]");
  CHECK_ERROR(graftJitFunctionCall(corner, matrix(2, 4, NULL), results),
              InvalidArgument, "does not fit in 6");
  CHECK_ERROR(
      graftJitFunctionCall(corner, matrix(INT64_MAX, INT64_MAX, NULL), results),
      InvalidArgument, "does not fit");
  CHECK_ERROR(graftJitFunctionCall(corner, NEW(NativeValues), results),
              InvalidArgument, "needs 1 argument");
  GraftNativeValues odd = NEW(NativeValues);
  graftNativeValuesAddBuffer(odd, GraftScalarF32, numbers, 6, 2,
                             (int64_t[]){2, 3}, NULL);
  CHECK_ERROR(graftJitFunctionCall(corner, odd, results), InvalidArgument,
              "2x3xf32");
  graftNativeValuesAddBuffer(odd, GraftScalarI32, (char *)numbers + 1, 1, 0,
                             NULL, NULL);
  CHECK_ERROR(graftJitFunctionCall(corner, odd, results), InvalidArgument,
              "not aligned");
  CHECK(graftJitFunctionGetStaticSize(corner, 0, 0) == 2);
  CHECK(graftJitFunctionGetStaticSize(corner, 0, 1) == -1);

  GraftJitFunction none;
  CHECK_ERROR(graftJitGetFunction(jit, STR("hidden"), &none), NotFound,
              "no public function");
  CHECK_ERROR(graftJitGetFunction(jit, STR("wide"), &none), Unsupported,
              "no scalar");
}

TEST(buffersComeBackWhoeverOwnsThem) {
  GraftJit jit = compile(buffers, plainly);
  GraftNativeValues results = NEW(NativeValues);
  CHECK_OK(graftJitFunctionCall(functionOf(jit, "strided"),
                                matrix(3, 2, (int64_t[]){1, 3}), results));
  CHECK(holds(results, 0, 6, (int32_t[]){0, 3, 1, 4, 2, 5}));
  CHECK_OK(graftJitFunctionCall(functionOf(jit, "views"), matrix(2, 3, NULL),
                                results));
  CHECK(holds(results, 0, 6, numbers));
  CHECK(holds(results, 1, 2, (int32_t[]){7, 8}));
  CHECK(holds(results, 2, 2, (int32_t[]){1, 4}));
  intptr_t address = 0;
  CHECK_OK(graftNativeValuesGetData(results, 2, GraftScalarI32, &address));
  CHECK(address == (intptr_t)&numbers[1]);
}

static const char *const asking =
    "func.func private @ask(memref<?xi64>, i64) -> i64 attributes "
    "{llvm.emit_c_interface}\n"
    "func.func @f(%x: i64) -> i64 {\n"
    "  %zero = arith.constant 0 : i64\n"
    "  %fine = arith.cmpi sge, %x, %zero : i64\n"
    "  cf.assert %fine, \"negative input\"\n"
    "  %first = arith.constant 0 : index\n"
    "  %m = memref.alloca() : memref<1xi64>\n"
    "  memref.store %x, %m[%first] : memref<1xi64>\n"
    "  %v = memref.cast %m : memref<1xi64> to memref<?xi64>\n"
    "  %y = call @ask(%v, %x) : (memref<?xi64>, i64) -> i64\n"
    "  return %y : i64\n"
    "}\n";

/// Squares, but fails for 13 and gives the wrong kind for 14.
static GraftError square(void *data, GraftNativeValues arguments,
                         GraftNativeValues results) {
  int64_t stored = 0;
  int64_t given = 0;
  TRY(graftNativeValuesCopyTo(arguments, 0, sizeof stored, &stored));
  TRY(graftNativeValuesGetScalar(arguments, 1, GraftScalarI64, &given));
  graftNativeValuesAddScalar(
      results, given == 14 ? GraftScalarF64 : GraftScalarI64, stored * given);
  return given == 13 ? graftErrorCreate(STR("unlucky")) : graftSuccess();
}

static void *callOften(void *function) {
  for (int64_t round = 0; round < 2000; ++round) {
    int64_t input = (round % 17) - 1;
    int64_t result = 0;
    GraftError error = graftJitFunctionCallScalars((GraftJitFunction){function},
                                                   1, &input, 1, &result);
    GraftErrorCode code = codeOf(error);
    if (input == 13 || input == 14 ? code != GraftErrorCallbackFailed
        : input < 0                ? code != GraftErrorTrap
                                   : result != input * input)
      return function;
  }
  return NULL;
}

TEST(codeOutlivesItsContextAndCallsBackOnAnyThread) {
  MlirContext brief = createContext();
  MlirModule module = mlirModuleCreateParse(brief, ref(asking));
  GraftJitOptions options = graftJitOptionsCreate();
  graftJitOptionsAddHostFunction(options, STR("ask"),
                                 MODEL(GraftHostFunctionModel, .call = square));
  GraftJit jit;
  CHECK_OK(graftJitCreate(mlirModuleGetOperation(module), options, &jit));
  GraftJitFunction function = functionOf(jit, "f");
  graftJitOptionsDestroy(options);
  graftJitDestroy(jit);
  mlirModuleDestroy(module);
  mlirContextDestroy(brief);

  int64_t result = 0;
  CHECK_ERROR(
      graftJitFunctionCallScalars(function, 1, (int64_t[]){-1}, 1, &result),
      Trap, "assertion failed: negative input");
  CHECK_ERROR(
      graftJitFunctionCallScalars(function, 1, (int64_t[]){13}, 1, &result),
      CallbackFailed, "'ask' failed: unlucky");
  CHECK_ERROR(
      graftJitFunctionCallScalars(function, 1, (int64_t[]){14}, 1, &result),
      CallbackFailed, "must be i64, not f64");
  pthread_t threads[4];
  for (size_t index = 0; index < COUNT_OF(threads); ++index)
    CHECK(pthread_create(&threads[index], NULL, callOften, function.ptr) == 0);
  for (size_t index = 0; index < COUNT_OF(threads); ++index) {
    void *wrong = NULL;
    CHECK(pthread_join(threads[index], &wrong) == 0 && !wrong);
  }
}

TEST(whatCannotBeCompiledIsAnError) {
  addOp("left");
  load();
  GraftJit jit;
  MlirOperation module = parse("func.func private @nowhere()\nfunc.func @f() { "
                               "call @nowhere() : () -> () return }");
  const char *before = print(module);
  CHECK_ERROR(graftJitCreate(module, plainly, &jit), NotFound, "'nowhere'");
  CHECK_SAME(print(module), before);
  CHECK_ERROR(graftJitCreate(find(module, "func.func"), plainly, &jit),
              InvalidArgument, "only a 'builtin.module'");
  CHECK_ERROR(
      graftJitCreate(parse("func.func @f() { \"t.left\"() : () -> () return }"),
                     plainly, &jit),
      InvalidIR, "'t.left' is left");
  CHECK_ERROR(
      graftJitCreate(parse("llvm.func @f() { llvm.inline_asm has_side_effects "
                           "\"nonsense\", \"\" : () -> () llvm.return }"),
                     plainly, &jit),
      InvalidIR, "nonsense");
  GraftJitOptions options = NEW(JitOptions);
  graftJitOptionsAddHostFunction(options, STR("f"),
                                 MODEL(GraftHostFunctionModel, .call = square));
  CHECK_ERROR(graftJitCreate(module, options, &jit), AlreadyExists,
              "defines 'f'");
  options = NEW(JitOptions);
  graftJitOptionsAddLibrary(options, STR("libnothing-here.so"));
  CHECK_ERROR(graftJitCreate(module, options, &jit), InputOutput,
              "libnothing-here");

  // A lowering that passes bare pointers has another convention.
  GraftPipeline bare = NEW(Pipeline);
  CHECK_OK(graftPipelineAddText(
      bare, STR("convert-func-to-llvm{use-bare-ptr-memref-call-conv}")));
  options = NEW(JitOptions);
  graftJitOptionsSetLowering(options, bare);
  GraftJitFunction none;
  CHECK_ERROR(graftJitGetFunction(
                  compile("func.func @f(%m: memref<2xi8>) { return }", options),
                  STR("f"), &none),
              Unsupported, "changed its signature");
}

TEST(sizesAreThoseOfThisMachine) {
  GraftJitFunction function =
      functionOf(compile("llvm.func @size() -> i64 {\n"
                         "  %0 = llvm.mlir.zero : !llvm.ptr\n"
                         "  %1 = llvm.getelementptr %0[1] : (!llvm.ptr) -> "
                         "!llvm.ptr, !llvm.struct<(i32, i64)>\n"
                         "  %2 = llvm.ptrtoint %1 : !llvm.ptr to i64\n"
                         "  llvm.return %2 : i64\n"
                         "}\n",
                         plainly),
                 "size");
  int64_t size = 0;
  CHECK_OK(graftJitFunctionCallScalars(function, 0, NULL, 1, &size));
  CHECK(size == sizeof(struct {
          int32_t first;
          int64_t second;
        }));
}

TEST(aModulesFunctionsAreItsOwn) {
  const char *text = "func.func private @abs(%x: i32) -> i32 {\n"
                     "  %more = arith.constant 100 : i32\n"
                     "  %y = arith.addi %x, %more : i32\n"
                     "  return %y : i32\n"
                     "}\n"
                     "func.func @exp(%x: f64) -> f64 {\n"
                     "  %y = math.exp %x : f64\n"
                     "  return %y : f64\n"
                     "}\n"
                     "func.func @f(%x: i32, %y: f64) -> (i32, f64) {\n"
                     "  %0 = call @abs(%x) : (i32) -> i32\n"
                     "  %1 = call @exp(%y) : (f64) -> f64\n"
                     "  return %0, %1 : i32, f64\n"
                     "}\n";
  for (intptr_t level = 0; level <= 2; level += 2) {
    GraftJitOptions options = NEW(JitOptions);
    graftJitOptionsSetLevel(options, level);
    int64_t results[2];
    CHECK_OK(
        graftJitFunctionCallScalars(functionOf(compile(text, options), "f"), 2,
                                    (int64_t[]){3, 0}, 2, results));
    CHECK(results[0] == 103 && results[1] == bitsOf(1));
  }
}

TEST(codeHasTheRuntimeThatItNeeds) {
  GraftJit jit =
      compile("llvm.mlir.global internal thread_local @last(1 : i64) : i64\n"
              "llvm.func @swap(%n: i64) -> i64 {\n"
              "  %p = llvm.mlir.addressof @last : !llvm.ptr\n"
              "  %old = llvm.load %p : !llvm.ptr -> i64\n"
              "  llvm.store %n, %p : i64, !llvm.ptr\n"
              "  llvm.return %old : i64\n"
              "}\n"
              "func.func @pack(%m: memref<3x2xi32, strided<[1, 3]>>) -> "
              "memref<3x2xi32> {\n"
              "  %dense = memref.alloc() : memref<3x2xi32>\n"
              "  memref.copy %m, %dense : memref<3x2xi32, strided<[1, 3]>> to "
              "memref<3x2xi32>\n"
              "  return %dense : memref<3x2xi32>\n"
              "}\n"
              "func.func @narrow(%x: f64) -> bf16 {\n"
              "  %y = arith.truncf %x : f64 to bf16\n"
              "  return %y : bf16\n"
              "}\n",
              plainly);
  int64_t result = 0;
  CHECK_OK(graftJitFunctionCallScalars(functionOf(jit, "swap"), 1,
                                       (int64_t[]){5}, 1, &result));
  CHECK(result == 1);
  CHECK_OK(graftJitFunctionCallScalars(functionOf(jit, "narrow"), 1,
                                       (int64_t[]){bitsOf(1.5)}, 1, &result));
  CHECK(result == 0x3fc0);
  GraftNativeValues results = NEW(NativeValues);
  CHECK_OK(graftJitFunctionCall(functionOf(jit, "pack"),
                                matrix(3, 2, (int64_t[]){1, 3}), results));
  CHECK(holds(results, 0, 6, (int32_t[]){0, 3, 1, 4, 2, 5}));
}
