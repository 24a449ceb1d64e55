// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Naming passes, and parsing and running pipelines.

#include "Editing.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static GraftError doNothing(void *data, MlirOperation op,
                            MlirRewriterBase rewriter) {
  return graftSuccess();
}

static FILE *openHelpOfStockTool(void) {
  const char *path = scratchPath("help");
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, path,
                                   O_WRONLY | O_CREAT | O_TRUNC, 0600);
  char *arguments[] = {LLVM_BIN "/mlir-opt", "--help-list-hidden", NULL};
  pid_t child;
  int status;
  CHECK(posix_spawn(&child, arguments[0], &actions, NULL, arguments,
                    (char *[]){NULL}) == 0);
  CHECK(waitpid(child, &status, 0) == child && status == 0);
  posix_spawn_file_actions_destroy(&actions);
  return fopen(path, "r");
}

TEST(noPassTakesTheNameOfAFlag) {
  FILE *help = openHelpOfStockTool();
  CHECK(help != NULL);
  int numFlags = 0;
  char line[8192], name[256];
  while (fgets(line, sizeof line, help)) {
    // The tool's own flags are indented by two. Passes and their options come
    // deeper, among them test passes that are in no library.
    if (strncmp(line, "  -", 3) != 0 ||
        sscanf(line + strspn(line, " -"), "%255[^ =[<\n]", name) != 1)
      continue;
    ++numFlags;
    checkThat(codeOf(registerPass(name, doNothing)) != GraftErrorNone,
              "a pass took the name of a flag", name, __FILE__, __LINE__);
  }
  CHECK(fclose(help) == 0 && numFlags > 1000);
  CHECK_ERROR(registerPass("split-input-file", doNothing), AlreadyExists,
              "split-input-file");
  CHECK_OK(registerPass("split-input-file-too", doNothing));
}

static const char repetitive[] = "func.func @f(%x: i8) -> (i8, i8) {\n"
                                 "  %0 = arith.addi %x, %x : i8\n"
                                 "  %1 = arith.addi %x, %x : i8\n"
                                 "  return %0, %1 : i8, i8\n"
                                 "}";

TEST(aMistakenPipelineAppendsNothing) {
  static const char *const mistakes[][2] = {
      {"cse,absent", "absent"},
      {"cse,func.func(cse", "parenthes"},
      {"cse,func.func(cse,absent)", "absent"},
      {"cse,cse)", "parenthes"},
      {"cse,canonicalize{absent=1}", "absent"},
      {"cse,canonicalize{max-iterations=many}", "canonicalize"},
      {"cse,canonicalize{", "}"}};
  MlirOperation module = parse(repetitive);
  MlirPassManager manager = mlirPassManagerCreate(context);
  MlirOpPassManager passes = mlirPassManagerGetAsOpPassManager(manager);
  for (size_t index = 0; index < COUNT_OF(mistakes); ++index)
    CHECK_ERROR(graftPassManagerAddPipeline(passes, ref(mistakes[index][0])),
                InvalidArgument, mistakes[index][1]);
  CHECK_OK(graftPassManagerRun(manager, module));
  CHECK(countOf(print(module), "arith.addi") == 2);

  CHECK_OK(graftPassManagerAddPipeline(passes, STR("func.func(cse)")));
  CHECK_OK(graftPassManagerAddPipeline(passes, STR("symbol-privatize")));
  CHECK_OK(graftPassManagerRun(manager, module));
  CHECK(countOf(print(module), "arith.addi") == 1);
  CHECK_HAS(print(module), "private @f");
  mlirPassManagerDestroy(manager);
}

static GraftError reject(void *data, MlirOperation op,
                         MlirRewriterBase rewriter, GraftPassOptions options,
                         GraftVerdict verdict) {
  graftVerdictReject(verdict, STR("is not to my taste"));
  return graftSuccess();
}

static GraftError fail(void *data, MlirOperation op,
                       MlirRewriterBase rewriter) {
  return graftErrorCreate(STR("gave up"));
}

TEST(aRunTellsARejectionFromAFailure) {
  GraftPass pass = graftPassCreate(STR("t-reject"), STR(""),
                                   MODEL(GraftPassModel, .run = reject));
  CHECK_OK(graftPassRegister(pass));
  graftPassDestroy(pass);
  CHECK_OK(registerPass("t-give-up", fail));
  MlirOperation module = parse(repetitive);
  CHECK_ERROR(runPasses(module, "func.func(t-reject),cse"), InvalidIR, "");
  CHECK_HAS(takeDiagnostics(), "is not to my taste");
  CHECK_ERROR(runPasses(module, "func.func(t-give-up),cse"), CallbackFailed,
              "gave up");
  CHECK(countOf(print(module), "arith.addi") == 2);
}

TEST(aPassManagerForAnotherOpIsAnError) {
  MlirPassManager manager =
      mlirPassManagerCreateOnOperation(context, STR("func.func"));
  CHECK(codeOf(graftPassManagerRun(manager, parse(repetitive))) !=
        GraftErrorNone);
  mlirPassManagerDestroy(manager);
  CHECK(codeOf(runPasses(find(parse(repetitive), "arith.addi"), "cse")) !=
        GraftErrorNone);
}
