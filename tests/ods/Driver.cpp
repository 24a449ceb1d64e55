// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Usage: ods-driver OURS.so [ODS.so] < programs
//
// Each line of input is a program, as a JSON string. For each it writes a line
// that says what each side prints, and which of those texts each reads back.
// If the library refuses definitions, it only lists those.

#include "mlir-graft/Graft.h"
#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/CAPI/IR.h"
#include "mlir/CAPI/Support.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/Dialect/UB/IR/UBOps.h"
#include "mlir/Parser/Parser.h"
#include "llvm/Support/DynamicLibrary.h"
#include "llvm/Support/JSON.h"

#include <iostream>

using namespace mlir;
using Module = OwningOpRef<ModuleOp>;

static std::string print(ModuleOp module, const OpPrintingFlags &flags = {}) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  module.print(stream, flags);
  return text;
}

static std::string printGeneric(ModuleOp module) {
  return print(module, OpPrintingFlags().printGenericOpForm());
}

/// A resource or a `distinct` id is a new one each time that a context reads
/// it.
static bool hasIdentity(StringRef text) {
  return text.contains("distinct[") || text.contains("dense_resource<");
}

namespace {
struct Side {
  explicit Side(const std::function<void(MLIRContext *)> &load) : load(load) {
    context.loadDialect<arith::ArithDialect, func::FuncDialect,
                        LLVM::LLVMDialect, ub::UBDialect>();
    context.getDiagEngine().registerHandler([this](Diagnostic &diagnostic) {
      if (error.empty())
        error = diagnostic.str();
    });
    load(&context);
  }

  Module parse(StringRef text) {
    error.clear();
    return parseSourceString<ModuleOp>(text, &context);
  }

  /// Why `text` does not read as `original`, or nothing.
  std::string check(ModuleOp original, StringRef text) {
    std::optional<Side> fresh;
    Side &reader =
        hasIdentity(printGeneric(original)) ? fresh.emplace(load) : *this;
    Module again = reader.parse(text);
    if (!again)
      return reader.error.empty() ? "it is refused" : reader.error;
    bool isSame =
        fresh ? printGeneric(*again) == printGeneric(original)
              : OperationEquivalence::isEquivalentTo(
                    original, *again, OperationEquivalence::IgnoreLocations);
    return isSame ? "" : "it reads as " + print(*again);
  }

  std::function<void(MLIRContext *)> load;
  MLIRContext context = MLIRContext(MLIRContext::Threading::DISABLED);
  std::string error;
};
} // namespace

template <typename T>
static T *findSymbol(const char *library, const char *name) {
  std::string error;
  auto handle = llvm::sys::DynamicLibrary::getPermanentLibrary(library, &error);
  if (!handle.isValid())
    llvm::report_fatal_error(StringRef(error), /*gen_crash_diag=*/false);
  return reinterpret_cast<T *>(handle.getAddressOfSymbol(name));
}

/// Writes the error, if there is one, and says whether there was.
static bool report(GraftError error, int definition) {
  if (error.ptr)
    llvm::outs() << llvm::json::Value(llvm::json::Object{
                        {"refused", definition},
                        {"why", unwrap(graftErrorGetMessage(error))}})
                 << '\n';
  graftErrorDestroy(error);
  return error.ptr;
}

/// Returns false if a definition is refused.
static bool define(const char *library, GraftDialect whole) {
  auto *definitions =
      findSymbol<void (*)(GraftDialect)>(library, "definitions");
  graftDialectAddOp(whole, GRAFT_STR("other"));
  bool isRefused = false;
  for (int index = 0; definitions[index]; ++index) {
    GraftDialect alone = graftDialectCreate(GRAFT_STR("o"));
    definitions[index](alone);
    isRefused |= report(graftDialectVerify(alone), index);
    graftDialectDestroy(alone);
    definitions[index](whole);
  }
  return !isRefused;
}

static void checkOurs(Side &ours, ModuleOp module, llvm::json::Object &answer) {
  std::string bytecode;
  llvm::raw_string_ostream stream(bytecode);
  (void)writeBytecodeToFile(module, stream);
  answer["our text"] = print(module);
  answer["ours reads ours"] = ours.check(module, print(module));
  answer["bytecode"] = ours.check(module, bytecode);
  answer["generic"] = ours.check(module, printGeneric(module));
  answer["with locations"] =
      ours.check(module, print(module, OpPrintingFlags().enableDebugInfo()));
  answer["without aliases"] =
      ours.check(module, print(module, OpPrintingFlags().useLocalScope()));
}

/// `ods` may be null.
static llvm::json::Object ask(StringRef program, Side &ours, Side *ods) {
  llvm::json::Object answer;
  Module ourModule = ours.parse(program);
  Module odsModule = ods ? ods->parse(program) : Module();
  if (!ourModule || (ods && !odsModule)) {
    answer["invalid"] = ourModule ? "in ODS: " + ods->error : ours.error;
    return answer;
  }
  checkOurs(ours, *ourModule, answer);
  if (ods) {
    std::string text = print(*odsModule);
    answer["ODS text"] = text;
    answer["ours reads ODS"] = ours.check(*ourModule, text);
    answer["ODS reads ODS"] = ods->check(*odsModule, text);
    answer["ODS without aliases"] = ods->check(
        *odsModule, print(*odsModule, OpPrintingFlags().useLocalScope()));
    answer["ODS reads ours"] = ods->check(*odsModule, print(*ourModule));
  }
  return answer;
}

static int printReference(GraftDialect dialect) {
  GraftDescription description = {nullptr};
  report(graftDialectDescribe(dialect, &description), -1);
  graftDescriptionWriteMarkdown(
      description,
      [](MlirStringRef text, void *) { llvm::outs() << unwrap(text); },
      nullptr);
  graftDescriptionDestroy(description);
  graftDialectDestroy(dialect);
  return 0;
}

int main(int argc, char **argv) {
  GraftDialect dialect = graftDialectCreate(GRAFT_STR("o"));
  if (argc < 2 || !define(argv[1], dialect))
    return argc < 2;
  if (argc > 2 && StringRef(argv[2]) == "--reference")
    return printReference(dialect);
  Side ours([&](MLIRContext *context) {
    report(graftDialectLoad(dialect, wrap(context)), -1);
  });
  std::optional<Side> ods;
  if (argc > 2)
    ods.emplace(findSymbol<void(MLIRContext *)>(argv[2], "load"));
  llvm::ExitOnError orExit;
  for (std::string line; std::getline(std::cin, line);) {
    auto program = orExit(llvm::json::parse<std::string>(line));
    std::optional<Side> freshOurs;
    std::optional<Side> freshOds;
    auto choose = [&](Side &usual, std::optional<Side> &fresh) {
      return hasIdentity(program) ? &fresh.emplace(usual.load) : &usual;
    };
    llvm::outs() << llvm::json::Value(
                        ask(program, *choose(ours, freshOurs),
                            ods ? choose(*ods, freshOds) : nullptr))
                 << '\n';
    llvm::outs().flush();
  }
  graftDialectDestroy(dialect);
}
