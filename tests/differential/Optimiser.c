// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Runs pipelines on programs, each in a process of its own.
//
// A case is three lines of input: the facts, the passes with ";" between them,
// and the program. Its answer is a series of sections, each of which starts
// with a line "#NAME", and the last of which is "#end".

#define _DEFAULT_SOURCE // NOLINT(bugprone-reserved-identifier)

#include "dialect/Dialect.h"
#include "mlir-c/Diagnostics.h"
#include "mlir-c/Pass.h"
#include "mlir-c/RegisterEverything.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static void startSection(const char *name) {
  printf("\n#%s\n", name);
  fflush(stdout);
}

static void printText(MlirStringRef text, void *data) {
  fwrite(text.data, 1, text.length, stdout);
}

static MlirLogicalResult printError(MlirDiagnostic diagnostic, void *data) {
  if (mlirDiagnosticGetSeverity(diagnostic) == MlirDiagnosticError) {
    startSection("error");
    mlirDiagnosticPrint(diagnostic, printText, NULL);
  }
  return mlirLogicalResultSuccess();
}

static bool succeeded(GraftError error) {
  if (graftErrorIsNull(error))
    return true;
  startSection("error");
  printText(graftErrorGetMessage(error), NULL);
  graftErrorDestroy(error);
  return false;
}

static void printProgram(const char *section, MlirOperation program) {
  startSection(section);
  MlirOpPrintingFlags flags = mlirOpPrintingFlagsCreate();
  mlirOpPrintingFlagsPrintGenericOpForm(flags);
  mlirOpPrintingFlagsUseLocalScope(flags);
  mlirOperationPrintWithFlags(program, flags, printText, NULL);
  mlirOpPrintingFlagsDestroy(flags);
}

/// Gives the outcome, or null to go on.
static const char *runPass(MlirOperation program, const char *pass) {
  MlirContext context = mlirOperationGetContext(program);
  MlirPassManager manager =
      mlirPassManagerCreateOnOperation(context, STR("builtin.module"));
  // Its verifier would make invalid IR look like a pass that refuses.
  mlirPassManagerEnableVerifier(manager, false);
  startSection("pass");
  puts(pass);
  fflush(stdout);
  if (mlirLogicalResultIsFailure(mlirOpPassManagerAddPipeline(
          mlirPassManagerGetAsOpPassManager(manager),
          mlirStringRefCreateFromCString(pass), printText, NULL)))
    return "invalid";
  if (mlirLogicalResultIsFailure(mlirPassManagerRunOnOp(manager, program)))
    return "refused";
  if (!mlirOperationVerify(program) ||
      !succeeded(graftContextTakeFailure(context)))
    return "invalid";
  mlirPassManagerDestroy(manager);
  return NULL;
}

/// Gives the outcome. The process is about to end, so nothing is destroyed.
static const char *runCase(MlirContext context, const char *facts, char *passes,
                           const char *text) {
  if (!succeeded(graftDialectLoad(createDialect(facts), context)))
    return "invalid";
  MlirModule module =
      mlirModuleCreateParse(context, mlirStringRefCreateFromCString(text));
  if (mlirModuleIsNull(module))
    return "rejected";
  MlirOperation program = mlirModuleGetOperation(module);
  printProgram("before", program);
  for (char *pass = strtok(passes, ";"); pass; pass = strtok(NULL, ";")) {
    const char *outcome = runPass(program, pass);
    if (outcome)
      return outcome;
  }
  printProgram("after", program);
  return "optimised";
}

static bool readLine(char **line) {
  size_t capacity = 0;
  free(*line);
  *line = NULL;
  if (getline(line, &capacity, stdin) < 0)
    return false;
  (*line)[strcspn(*line, "\n")] = '\0';
  return true;
}

/// Loading the stock dialects takes longer than a case, so cases inherit them.
static MlirContext createContext(void) {
  mlirRegisterAllPasses();
  MlirDialectRegistry registry = mlirDialectRegistryCreate();
  mlirRegisterAllDialects(registry);
  MlirContext context = mlirContextCreateWithRegistry(registry, false);
  mlirDialectRegistryDestroy(registry);
  const char *names[] = {"affine", "arith", "bufferization", "cf", "func",
                         "memref", "scf",   "tensor",        "ub", "vector"};
  for (size_t index = 0; index < sizeof names / sizeof *names; ++index)
    mlirContextGetOrLoadDialect(context,
                                mlirStringRefCreateFromCString(names[index]));
  mlirContextAttachDiagnosticHandler(context, printError, NULL, NULL);
  return context;
}

/// A hang is measured in processor time, so a busy machine causes none.
static void limitResources(void) {
  setrlimit(RLIMIT_CPU, &(struct rlimit){3, 4});
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

int main(int argc, char **argv) {
  if (argc == 2 && strcmp(argv[1], "--list-facts") == 0) {
    listFacts();
    return 0;
  }
  MlirContext context = createContext();
  char *facts = NULL, *passes = NULL, *program = NULL;
  while (readLine(&facts) && readLine(&passes) && readLine(&program)) {
    pid_t child = fork();
    if (child == 0) {
      limitResources();
      dup2(STDOUT_FILENO, STDERR_FILENO);
      const char *outcome = runCase(context, facts, passes, program);
      startSection("outcome");
      puts(outcome);
      fflush(stdout);
      _exit(0);
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
      perror("cannot run a case");
      exit(1);
    }
    if (WIFSIGNALED(status)) {
      startSection("signal");
      puts(strsignal(WTERMSIG(status)));
    }
    startSection("end");
  }
  free(facts);
  free(passes);
  free(program);
  return 0;
}
