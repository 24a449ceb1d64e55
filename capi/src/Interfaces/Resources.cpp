// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Interfaces/Effects.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"

#include <mutex>

using namespace graft;
using SideEffects::Resource;

namespace {
/// MLIR compares resources by address, and `DefaultResource::get()` is inline,
/// so in this library it would name a private copy. The real ones are read off
/// ops that MLIR itself compiled.
struct StockResources {
  StockResources() {
    MLIRContext context(MLIRContext::Threading::DISABLED);
    context.loadDialect<memref::MemRefDialect>();
    standard = read(context, memref::AllocOp::getOperationName());
    automatic = read(context, memref::AllocaOp::getOperationName());
  }

  static Resource *read(MLIRContext &context, StringRef allocation) {
    OperationState state(UnknownLoc::get(&context), allocation);
    state.addTypes(MemRefType::get({}, IndexType::get(&context)));
    OwningOpRef<Operation *> op = Operation::create(state);
    SmallVector<MemoryEffects::EffectInstance, 1> effects;
    cast<MemoryEffectOpInterface>(op.get()).getEffects(effects);
    return effects.front().getResource();
  }

  static const StockResources &get() {
    static const StockResources resources;
    return resources;
  }

  Resource *standard;
  Resource *automatic;
};

struct NamedResource final : Resource {
  NamedResource() : Resource(TypeID::getFromOpaquePointer(this)) {}
  StringRef getName() override { return name; }

  StringRef name;
};
} // namespace

Resource *graft::getDefaultResource() { return StockResources::get().standard; }

GraftResource graftResourceGetDefault() { return wrap(getDefaultResource()); }

GraftResource graftResourceGetAutomaticAllocationScope() {
  return wrap(StockResources::get().automatic);
}

GraftResource graftResourceGet(MlirStringRef name) {
  if (toStringRef(name).empty())
    return {nullptr};
  static std::mutex mutex;
  // Never destroyed: a context may outlive the static objects.
  static auto &resources = *new llvm::StringMap<NamedResource>();
  std::scoped_lock lock(mutex);
  auto [entry, isNew] = resources.try_emplace(unwrap(name));
  if (isNew)
    entry->second.name = entry->first();
  return wrap(&entry->second);
}

MlirStringRef graftResourceGetName(GraftResource resource) {
  return wrap(resource.ptr ? unwrap(resource)->getName() : StringRef(""));
}
