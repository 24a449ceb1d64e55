// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Execution/Target.h"
#include "Compat/Drivers.h"
#include "Support/Names.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/SubtargetFeature.h"

#include <mutex>

using namespace graft;

static void registerBackends() {
  static std::once_flag once;
  std::call_once(once, [] {
    llvm::InitializeAllTargets();
    llvm::InitializeAllTargetMCs();
    llvm::InitializeAllAsmPrinters();
    llvm::InitializeAllAsmParsers();
  });
}

template <typename Table>
static Error checkListed(StringRef noun, StringRef name, Table table,
                         const llvm::Triple &triple) {
  auto names = llvm::map_to_vector(
      table, [](const auto &entry) { return StringRef(entry.Key); });
  return llvm::is_contained(names, name)
             ? nullptr
             : makeError(GraftErrorNotFound, "'{0}' has no {1} '{2}'{3}",
                         triple.str(), noun, name, suggestNearest(name, names));
}

/// LLVM would print a warning and go on, or else end the process.
static Error checkProcessor(const Target &target, StringRef givenFeatures) {
  std::unique_ptr<llvm::MCSubtargetInfo> info(
      createSubtargetInfo(*target.backend, target.triple, "", ""));
  if (!info)
    return makeError(GraftErrorUnsupported, "LLVM cannot compile for '{0}'",
                     target.triple.str());
  if (!target.cpu.empty())
    if (Error error =
            checkListed("CPU", target.cpu, info->getAllProcessorDescriptions(),
                        target.triple))
      return error;
  llvm::SubtargetFeatures given(givenFeatures);
  for (StringRef feature : given.getFeatures()) {
    if (!llvm::SubtargetFeatures::hasFlag(feature))
      return invalidArgument("the feature '{0}' needs '+' or '-' before it",
                             feature);
    if (Error error =
            checkListed("feature", feature.drop_front(),
                        info->getAllProcessorFeatures(), target.triple))
      return error;
  }
  if (!target.triple.isX86() && !target.triple.isRISCV())
    return nullptr;
  info.reset(createSubtargetInfo(*target.backend, target.triple, target.cpu,
                                 target.features));
  bool is64Bit = info->checkFeatures("+64bit");
  bool fits = target.triple.isX86() ? is64Bit || target.triple.isArch32Bit()
                                    : is64Bit == target.triple.isArch64Bit();
  return fits ? nullptr
              : invalidArgument("this CPU is not as wide as '{0}'",
                                target.triple.str());
}

Error Target::create(StringRef triple, StringRef cpu, StringRef features,
                     intptr_t level, Target &target) {
  registerBackends();
  if (level < 0 || level > 3)
    return invalidArgument("the level of optimisation is 0 to 3, not {0}",
                           level);
  llvm::Triple host(llvm::sys::getProcessTriple());
  target.level = level;
  target.triple =
      triple.empty() ? host : llvm::Triple(llvm::Triple::normalize(triple));
  std::string why;
  target.backend = llvm::TargetRegistry::lookupTarget(target.triple, why);
  if (!target.backend)
    return makeError(GraftErrorNotFound, "LLVM has no target for '{0}'",
                     triple);

  llvm::SubtargetFeatures all;
  target.cpu = cpu;
  if (cpu == "native") {
    if (target.triple.getArch() != host.getArch())
      return invalidArgument("this machine's CPU is none of '{0}'",
                             target.triple.str());
    target.cpu = llvm::sys::getHostCPUName();
    for (const auto &feature : llvm::sys::getHostCPUFeatures())
      all.AddFeature(feature.first(), feature.second);
  }
  if (!features.empty())
    all.AddFeature(features);
  target.features = all.getString();
  return checkProcessor(target, features);
}

std::unique_ptr<llvm::TargetMachine>
Target::createMachine(bool isForJit) const {
  llvm::TargetOptions options;
  // The engine's linker has no thread-local storage.
  options.EmulatedTLS = isForJit;
  return std::unique_ptr<llvm::TargetMachine>(backend->createTargetMachine(
      triple, cpu, features, options,
      isForJit ? std::nullopt : std::optional(llvm::Reloc::PIC_),
      /*CM=*/std::nullopt, static_cast<llvm::CodeGenOptLevel>(level),
      isForJit));
}

GraftError graftTargetCreate(MlirStringRef triple, MlirStringRef cpu,
                             MlirStringRef features, intptr_t level,
                             GraftTarget *target) {
  GRAFT_REQUIRE(target);
  auto created = std::make_unique<Target>();
  Error error = Target::create(toStringRef(triple), toStringRef(cpu),
                               toStringRef(features), level, *created);
  *target = wrap(error ? nullptr : created.release());
  return release(std::move(error));
}

void graftTargetDestroy(GraftTarget target) { delete unwrap(target); }

MlirStringRef graftTargetGetTriple(GraftTarget target) {
  return wrap(target.ptr ? StringRef(unwrap(target)->triple.str()) : "");
}
