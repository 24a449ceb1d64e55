// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Owned.h"

#include <stdio.h>

static const char *const source = "func.func @main() -> i32 {\n"
                                  "  %zero = arith.constant 0 : i32\n"
                                  "  %one = arith.constant 1 : i32\n"
                                  "  %ten = arith.constant 10 : i32\n"
                                  "  %sum = scf.for %i = %zero to %ten step "
                                  "%one iter_args(%a = %zero) -> i32 : i32 {\n"
                                  "    %b = arith.addi %a, %i : i32\n"
                                  "    scf.yield %b : i32\n"
                                  "  }\n"
                                  "  return %sum : i32\n"
                                  "}\n";

static const GraftPipeline stock = {NULL};

static GraftTarget targetOf(const char *triple, intptr_t level) {
  GraftTarget target;
  CHECK_OK(graftTargetCreate(ref(triple), STR(""), STR(""), level, &target));
  return keepTarget(target);
}

static void writeFile(MlirStringRef bytes, void *path) {
  FILE *file = fopen(*(const char **)path, "wb");
  CHECK(file && fwrite(bytes.data, 1, bytes.length, file) == bytes.length);
  CHECK(file && fclose(file) == 0);
}

static const char *emit(GraftTarget target, GraftCodeKind kind,
                        const char *name) {
  const char *path = scratchPath(name);
  CHECK_OK(graftTargetEmit(target, parse(source), stock, kind, writeFile,
                           (void *)&path));
  return path;
}

TEST(everyKindOfCodeRuns) {
  GraftTarget host = targetOf("", 0);
  CHECK_SAME(outputOf(format(LLVM_BIN "/lli %s; echo $?",
                             emit(host, GraftCodeLlvmIr, "a.ll"))),
             "45\n");
  CHECK_SAME(outputOf(format(LLVM_BIN "/lli %s; echo $?",
                             emit(host, GraftCodeBitcode, "a.bc"))),
             "45\n");
  const char *inputs[] = {emit(host, GraftCodeAssembly, "a.s"),
                          emit(host, GraftCodeObject, "a.o")};
  const char *program = scratchPath("program");
  for (size_t index = 0; index < COUNT_OF(inputs); ++index)
    CHECK_SAME(outputOf(format(LLVM_BIN "/clang %s -o %s && %s; echo $?",
                               inputs[index], program, program)),
               "45\n");
}

TEST(codeIsForItsTriple) {
  static const char *const formats[][2] = {
      {"aarch64-linux-gnu", "elf64-littleaarch64"},
      {"arm64-apple-macos", "Mach-O arm64"},
      {"x86_64-windows-msvc", "COFF-x86-64"},
      {"riscv32", "elf32-littleriscv"},
      {"wasm32", "WASM"}};
  for (size_t index = 0; index < COUNT_OF(formats); ++index)
    CHECK_HAS(outputOf(format(LLVM_BIN "/llvm-readobj %s",
                              emit(targetOf(formats[index][0], 2),
                                   GraftCodeObject, "a.o"))),
              formats[index][1]);
  const char *text = "";
  CHECK_OK(graftTargetEmit(targetOf("aarch64-linux-gnu", 2), parse(source),
                           stock, GraftCodeLlvmIr, keepText, (void *)&text));
  CHECK_HAS(text, "target triple = \"aarch64-unknown-linux-gnu\"");
  CHECK_HAS(text, "ret i32 45");
  CHECK_ERROR(graftTargetEmit(targetOf("nvptx64-nvidia-cuda", 2), parse(source),
                              stock, GraftCodeObject, keepText, (void *)&text),
              Unsupported, "no object files");
  CHECK_ERROR(
      graftTargetEmit(targetOf("", 2),
                      parse("module attributes {llvm.data_layout = \"E\"} {}"),
                      stock, GraftCodeObject, keepText, (void *)&text),
      InvalidArgument, "data layout");
}

TEST(aTargetThatLlvmWouldDieOnIsRefused) {
  GraftTarget target;
  MlirStringRef triple = STR("x86_64-linux-gnu");
  CHECK_ERROR(graftTargetCreate(STR("z80"), STR(""), STR(""), 2, &target),
              NotFound, "z80");
  CHECK_ERROR(graftTargetCreate(triple, STR("skylak"), STR(""), 2, &target),
              NotFound, "did you mean 'skylake'");
  CHECK_ERROR(graftTargetCreate(triple, STR("i386"), STR(""), 2, &target),
              InvalidArgument, "not as wide");
  CHECK_ERROR(graftTargetCreate(triple, STR(""), STR("+avx9"), 2, &target),
              NotFound, "avx9");
  CHECK_ERROR(graftTargetCreate(triple, STR(""), STR("avx2"), 2, &target),
              InvalidArgument, "'+' or '-'");
  CHECK_ERROR(
      graftTargetCreate(STR("wasm32"), STR("native"), STR(""), 2, &target),
      InvalidArgument, "this machine");
  CHECK_ERROR(graftTargetCreate(triple, STR(""), STR(""), 4, &target),
              InvalidArgument, "0 to 3");
  CHECK_OK(
      graftTargetCreate(triple, STR("skylake"), STR("+avx2,-fma"), 3, &target));
  graftTargetDestroy(target);
}

TEST(aFunctionIsNotTakenForTheCLibrarys) {
  const char *text = "func.func @abs(%x: i32) -> i32 { return %x : i32 }\n"
                     "func.func @main() -> i32 {\n"
                     "  %x = arith.constant -3 : i32\n"
                     "  %y = call @abs(%x) : (i32) -> i32\n"
                     "  return %y : i32\n"
                     "}\n";
  CHECK_OK(graftTargetEmit(targetOf("", 2), parse(text), stock, GraftCodeLlvmIr,
                           keepText, (void *)&text));
  CHECK_HAS(text, "ret i32 -3");
}
