// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// A pass plugin that turns any opt tool into a benchmark server, so that every
// language is timed by the same code. For each line "WORKLOAD THREADS FILE" on
// standard input it answers "MEASURE DIGEST": nanoseconds or bytes, and a hash
// of what the work produced. Any workload that it does not know is a pipeline,
// which "unverified:" before it runs without the pass manager's verifier.

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Dialect/IRDL/IR/IRDL.h"
#include "mlir/Dialect/IRDL/IRDLLoading.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/ThreadPool.h"
#include "llvm/Support/xxhash.h"

#include <ctime>
#include <iostream>
#include <malloc.h>
#include <sched.h>

using namespace mlir;

namespace {
struct Outcome {
  uint64_t measure;
  uint64_t digest;
};

struct Server : PassWrapper<Server, OperationPass<ModuleOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(Server)
  StringRef getArgument() const override { return "bench-serve"; }
  void runOnOperation() override;
  Outcome serve(StringRef workload, unsigned threads, StringRef text);

  /// Kept, as a compiler keeps its own, so that a JVM knows the threads.
  std::shared_ptr<llvm::DefaultThreadPool> pool;
};
} // namespace

static void require(bool holds, StringRef what) {
  if (!holds)
    llvm::reportFatalUsageError("cannot " + what);
}

static clockid_t activeClock = CLOCK_MONOTONIC;

/// Work for one thread is pinned to the core that all tools share, and measured
/// in processor time. Work for more is measured by the wall clock.
static void prepareFor(unsigned threads) {
  static const cpu_set_t allowed = [] {
    cpu_set_t set;
    require(sched_getaffinity(0, sizeof set, &set) == 0, "list the cores");
    return set;
  }();
  cpu_set_t cores = allowed;
  for (int core = 0; threads == 1 && CPU_COUNT(&cores) > 1; ++core)
    CPU_CLR(core, &cores);
  require(sched_setaffinity(0, sizeof cores, &cores) == 0, "choose cores");
  activeClock = threads == 1 ? CLOCK_PROCESS_CPUTIME_ID : CLOCK_MONOTONIC;
}

static uint64_t now() {
  timespec time = {};
  clock_gettime(activeClock, &time);
  return (time.tv_sec * uint64_t(1'000'000'000)) + time.tv_nsec;
}

static uint64_t timed(function_ref<void()> work) {
  uint64_t start = now();
  work();
  return now() - start;
}

static OwningOpRef<ModuleOp> parse(StringRef text, MLIRContext &context) {
  OwningOpRef<ModuleOp> module = parseSourceString<ModuleOp>(text, &context);
  require(static_cast<bool>(module), "parse");
  return module;
}

static std::string print(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream(text) << module;
  return text;
}

/// An import has its original's name, but for a capital letter.
static uint64_t digest(StringRef text) {
  return llvm::xxh3_64bits(text.lower());
}

/// It does not depend on whether the dialect has a syntax.
static uint64_t digest(ModuleOp module) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  AsmState state(module, OpPrintingFlags().printGenericOpForm());
  module.walk([&](Operation *op) {
    stream << op->getName() << op->getAttrDictionary() << op->getNumResults();
    for (Value operand : op->getOperands())
      operand.printAsOperand(stream, state);
  });
  return digest(text);
}

static Outcome timePipeline(ModuleOp module, StringRef pipeline,
                            bool verifies = true) {
  PassManager manager(module.getContext());
  manager.enableVerifier(verifies);
  require(succeeded(parsePassPipeline(pipeline, manager)), "read the pipeline");
  uint64_t time = timed(
      [&] { require(succeeded(manager.run(module)), "run the pipeline"); });
  return {time, digest(module)};
}

static Outcome query(ModuleOp module) {
  std::vector<Operation *> ops;
  module.walk([&](Operation *op) {
    if (op->getName().getStringRef() == "bench.div")
      ops.push_back(op);
  });
  // Each op is asked often, so that the figure is the query's and not the
  // cache's.
  constexpr unsigned repeats = 64;
  uint64_t count = 0;
  uint64_t time = timed([&] {
    for (Operation *op : ops)
      for (unsigned round = 0; round < repeats; ++round)
        count += isSpeculatable(op);
  });
  return {time / repeats, count};
}

static Outcome writeAndRead(ModuleOp module) {
  OwningOpRef<ModuleOp> copy;
  uint64_t time = timed([&] {
    std::string bytes;
    llvm::raw_string_ostream stream(bytes);
    require(succeeded(writeBytecodeToFile(module, stream)), "write bytecode");
    copy = parse(bytes, *module.getContext());
  });
  return {time, digest(*copy)};
}

Outcome Server::serve(StringRef workload, unsigned threads, StringRef text) {
  MLIRContext context(getContext().getDialectRegistry(),
                      MLIRContext::Threading::DISABLED);
  if (threads > 1) {
    if (!pool)
      pool = std::make_shared<llvm::DefaultThreadPool>(
          llvm::hardware_concurrency(threads));
    context.setThreadPool(*pool);
  }
  // The tool's own input is the IRDL, if there is any.
  if (!getOperation().getOps<irdl::DialectOp>().empty())
    require(
        succeeded(irdl::loadDialects(*parse(print(getOperation()), context))),
        "load IRDL");
  // The first line is a comment that names the dialects, so that loading them
  // is not timed.
  for (StringRef dialect : llvm::split(text.split('\n').first.substr(3), ' '))
    require(context.getOrLoadDialect(dialect), "load " + dialect.str());

  OwningOpRef<ModuleOp> module;
  uint64_t time = timed([&] { module = parse(text, context); });
  if (workload == "parse")
    return {time, digest(*module)};
  if (workload == "query")
    return query(*module);
  if (workload.consume_front("unverified:"))
    return timePipeline(*module, workload, /*verifies=*/false);
  if (workload == "bytecode")
    return writeAndRead(*module);
  if (workload == "print") {
    std::string printed;
    time = timed([&] { printed = print(*module); });
    return {time, digest(printed)};
  }
  if (workload == "memory") {
    size_t before = mallinfo2().uordblks;
    OwningOpRef<ModuleOp> copy = module->clone();
    size_t bytes = mallinfo2().uordblks - before;
    return {bytes, digest(*copy)};
  }
  return timePipeline(*module, workload);
}

void Server::runOnOperation() {
  std::string workload;
  unsigned threads = 1;
  std::string path;
  while (std::cin >> workload >> threads >> std::ws &&
         std::getline(std::cin, path)) {
    auto buffer = llvm::MemoryBuffer::getFile(path);
    require(static_cast<bool>(buffer), "read " + path);
    prepareFor(threads);
    Outcome outcome = serve(workload, threads, (*buffer)->getBuffer());
    std::cout << outcome.measure << ' ' << outcome.digest << '\n' << std::flush;
  }
}

extern "C" PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "bench-harness", "1",
          [] { PassRegistration<Server>(); }};
}
