// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

// Compiling a module for this process. Calling.cpp runs it.

#include "Compat/Drivers.h"
#include "Execution/Calling.h"
#include "Execution/JitOptions.h"
#include "Execution/Target.h"
#include "Execution/Translation.h"
#include "Support/Names.h"
#include "mlir/Dialect/LLVMIR/LLVMDialect.h"
#include "mlir/ExecutionEngine/ExecutionEngine.h"
#include "llvm/Support/DynamicLibrary.h"

#include <deque>

using namespace graft;

namespace {
struct Code {
  /// The engine's code and its LLVM context point into these.
  std::deque<HostFunction> hostFunctions;
  FirstError reported;
  std::unique_ptr<ExecutionEngine> engine;
  /// The public ones. One that cannot be called has no entry.
  llvm::StringMap<JitFunction> functions;
};

using SharedCode = std::shared_ptr<const Code>;

/// One compilation.
class Compiler {
public:
  Compiler(const JitOptions &options, Code &code)
      : options(options), code(code) {}

  Error run(Operation *op);

private:
  Error loadLibraries();
  Error readSignatures(ModuleOp module);
  Error build(ModuleOp module, llvm::TargetMachine &machine,
              llvm::LLVMContext &context, std::unique_ptr<llvm::Module> &built);
  Error defineHostFunctions(llvm::Module &module);
  void addEntries(llvm::Module &module, bool mayTrap);
  Error checkDefined(const llvm::Module &module) const;
  Error link();

  const JitOptions &options;
  Code &code;
  /// Of the public functions and the host's, before lowering.
  llvm::StringMap<std::optional<Signature>> declared;
  llvm::StringMap<std::string> entryNames;
  /// The libraries that give the engine a table of their symbols.
  SmallVector<StringRef> initialised;
};
} // namespace

GRAFT_DEFINE_WRAPPERS(GraftJit, SharedCode)

Error Compiler::loadLibraries() {
  using llvm::sys::DynamicLibrary;
  // The engine sees only global symbols, and a host may have loaded this
  // library locally. Code may need these for what the processor lacks, and
  // MLIR's own runtime for ops such as `memref.copy`.
  DynamicLibrary::LoadLibraryPermanently(nullptr);
  DynamicLibrary::LoadLibraryPermanently("libm.so.6");
  DynamicLibrary::LoadLibraryPermanently("libgcc_s.so.1");
  DynamicLibrary::LoadLibraryPermanently(GRAFT_RUNNER_UTILS);
  for (const std::string &path : options.libraries) {
    std::string why;
    auto library = DynamicLibrary::getPermanentLibrary(path.c_str(), &why);
    if (!library.isValid())
      return makeError(GraftErrorInputOutput, "cannot load '{0}': {1}", path,
                       why);
    if (library.getAddressOfSymbol(ExecutionEngine::kLibraryInitFnName))
      initialised.push_back(path);
  }
  return nullptr;
}

Error Compiler::readSignatures(ModuleOp module) {
  for (auto function : module.getOps<FunctionOpInterface>()) {
    StringRef name = function.getName();
    if (options.hostFunctions.contains(name)) {
      if (!function.isExternal())
        return makeError(GraftErrorAlreadyExists,
                         "the module defines '{0}', which is a host function",
                         name);
      // It would get a body, which calls a function of another name.
      function->removeAttr(LLVM::LLVMDialect::getEmitCWrapperAttrName());
    } else if (function.isExternal() || !function.isPublic()) {
      continue;
    }
    declared[name] = Signature::of(function);
  }
  return nullptr;
}

Error Compiler::defineHostFunctions(llvm::Module &module) {
  for (const auto &[name, model] : options.hostFunctions) {
    llvm::Function *function = module.getFunction(name);
    if (!function || !function->isDeclaration())
      continue;
    std::optional<Signature> signature =
        chooseSignature(declared.lookup(name), *function);
    if (!signature ||
        llvm::any_of(signature->results, [](const NativeType &type) {
          return type.rank != GRAFT_SCALAR_RANK;
        }))
      return makeError(GraftErrorUnsupported,
                       "host function '{0}' may take only scalars and memrefs "
                       "of them, and return only scalars",
                       name);
    defineAsExit(*function, callHostFunction,
                 &code.hostFunctions.emplace_back(
                     HostFunction{name.str(), model, std::move(*signature)}));
  }
  return nullptr;
}

void Compiler::addEntries(llvm::Module &module, bool mayTrap) {
  SmallVector<llvm::Function *> defined;
  for (llvm::Function &function : module)
    if (!function.isDeclaration())
      defined.push_back(&function);
  for (const auto &[name, before] : declared) {
    llvm::Function *function = module.getFunction(name);
    if (!function || options.hostFunctions.contains(name))
      continue;
    JitFunction &added = code.functions[name];
    std::optional<Signature> signature = chooseSignature(before, *function);
    if (!signature)
      continue;
    added = {name.str(),
             *signature,
             nullptr,
             getWordKinds(signature->results).size(),
             !code.hostFunctions.empty(),
             mayTrap};
    entryNames[name] = addEntry(*function)->getName();
  }
  // LLVM then drops what it has inlined into an entry, and takes none of these
  // for a function of the C library.
  for (llvm::Function *function : defined) {
    function->setLinkage(llvm::Function::InternalLinkage);
    function->setComdat(nullptr);
    function->setName(function->getName() + ".jit");
  }
}

Error Compiler::checkDefined(const llvm::Module &module) const {
  for (const llvm::GlobalObject &global : module.global_objects()) {
    StringRef name = global.getName();
    if (!global.isDeclaration() || global.use_empty() ||
        global.hasExternalWeakLinkage() || name.starts_with("llvm.") ||
        !initialised.empty() ||
        llvm::sys::DynamicLibrary::SearchForAddressOfSymbol(name.str()))
      continue;
    return makeError(
        GraftErrorNotFound,
        "the module uses '{0}', which is no host function, and is "
        "in no library{1}",
        name,
        suggestNearest(name, llvm::to_vector(options.hostFunctions.keys())));
  }
  return nullptr;
}

Error Compiler::build(ModuleOp module, llvm::TargetMachine &machine,
                      llvm::LLVMContext &context,
                      std::unique_ptr<llvm::Module> &built) {
  keepErrors(context, code.reported);
  Error error = translate(
      module, options.lowering ? &*options.lowering : nullptr, context, built);
  if (!error)
    error = defineHostFunctions(*built);
  if (error)
    return error;
  addEntries(*built, replaceAborts(*built, trap));
  error = checkDefined(*built);
  if (error)
    return error;
  return optimise(*built, machine);
}

/// The engine compiles at its first lookup.
Error Compiler::link() {
  for (const auto &[name, entryName] : entryNames) {
    llvm::Expected<void *> address = code.engine->lookup(entryName);
    if (!address)
      code.reported.record(makeError(GraftErrorNotFound,
                                     "the module cannot be linked: {0}",
                                     llvm::toString(address.takeError())));
    if (code.reported.error)
      return std::move(code.reported.error);
    code.functions[name].entry = reinterpret_cast<Entry>(*address);
  }
  if (!entryNames.empty())
    runOutsideCalls([&] { runConstructors(*code.engine); });
  return nullptr;
}

Error Compiler::run(Operation *op) {
  Target target;
  Error error = copyError(options.mistake.error);
  if (!error)
    error = Target::create("", "native", "", options.level, target);
  if (error)
    return error;
  std::unique_ptr<llvm::TargetMachine> owned =
      target.createMachine(/*isForJit=*/true);
  llvm::TargetMachine &machine = *owned;
  OwningOpRef<ModuleOp> copy;
  error = copyForMachine(op, machine, copy);
  if (!error)
    error = readSignatures(*copy);
  if (!error)
    error = loadLibraries();
  if (error)
    return error;

  SmallPtrSet<llvm::Function *, 16> ours;
  auto builder = [&](Operation *, llvm::LLVMContext &context) {
    std::unique_ptr<llvm::Module> built;
    error = build(*copy, machine, context, built);
    if (error)
      return std::unique_ptr<llvm::Module>();
    ours.insert_range(llvm::make_pointer_range(*built));
    return built;
  };
  // The engine adds an entry of its own to each function.
  auto dropWrappers = [&](llvm::Module *module) {
    for (llvm::Function &function : llvm::make_early_inc_range(*module))
      if (!ours.contains(&function))
        function.eraseFromParent();
    return llvm::Error::success();
  };
  ExecutionEngineOptions settings;
  settings.llvmModuleBuilder = builder;
  settings.transformer = dropWrappers;
  settings.sharedLibPaths = initialised;
  settings.enableGDBNotificationListener = false;
  settings.enablePerfNotificationListener = false;
  auto engine = ExecutionEngine::create(copy.get(), settings, std::move(owned));
  if (!engine) {
    std::string why = llvm::toString(engine.takeError());
    return error ? std::move(error)
                 : makeError(GraftErrorInvalidIR, "LLVM cannot compile it: {0}",
                             why);
  }
  code.engine = std::move(*engine);
  return link();
}

GraftError graftJitCreate(MlirOperation op, GraftJitOptions options,
                          GraftJit *jit) {
  GRAFT_REQUIRE(op.ptr);
  GRAFT_REQUIRE(jit);
  JitOptions defaults;
  auto code = std::make_shared<Code>();
  Error error = Compiler(options.ptr ? *unwrap(options) : defaults, *code)
                    .run(unwrap(op));
  *jit = wrap(error ? nullptr : new SharedCode(code));
  return release(std::move(error));
}

void graftJitDestroy(GraftJit jit) { delete unwrap(jit); }

GraftError graftJitGetFunction(GraftJit jit, MlirStringRef name,
                               GraftJitFunction *function) {
  GRAFT_REQUIRE(jit.ptr);
  GRAFT_REQUIRE(function);
  *function = {nullptr};
  const SharedCode &code = *unwrap(jit);
  StringRef wanted = toStringRef(name);
  auto found = code->functions.find(wanted);
  if (found == code->functions.end())
    return release(makeError(
        GraftErrorNotFound, "the module has no public function '{0}'{1}",
        wanted,
        suggestNearest(wanted, llvm::to_vector(code->functions.keys()))));
  if (!found->second.entry)
    return release(
        makeError(GraftErrorUnsupported,
                  "'{0}' cannot be called from the host: it has a type that is "
                  "no scalar, nor a memref of those, or its "
                  "lowering has changed its signature",
                  wanted));
  auto *copy = new JitFunction(found->second);
  copy->code = code;
  *function = wrap(copy);
  return graftSuccess();
}
