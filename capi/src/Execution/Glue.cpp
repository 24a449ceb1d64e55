// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Execution/Glue.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace graft;

using Path = SmallVector<unsigned, 2>;

/// Visits the parts of a type that are no aggregates, with the way to each.
static void forEachLeaf(llvm::Type *type, Path &path,
                        function_ref<void(llvm::Type *)> visit) {
  if (type->isVoidTy())
    return;
  if (!type->isAggregateType())
    return visit(type);
  uint64_t count = type->isStructTy() ? type->getStructNumElements()
                                      : type->getArrayNumElements();
  for (uint64_t index = 0; index < count; ++index) {
    path.push_back(index);
    forEachLeaf(llvm::ExtractValueInst::getIndexedType(type, path.back()), path,
                visit);
    path.pop_back();
  }
}

/// -1 for a type that no word holds.
static GraftScalar getScalar(llvm::Type *type) {
  std::array<bool, GraftScalarPointer + 1> matches = {
      type->isIntegerTy(1),
      type->isIntegerTy(8),
      type->isIntegerTy(16),
      type->isIntegerTy(32),
      type->isIntegerTy(64),
      type->isHalfTy(),
      type->isBFloatTy(),
      type->isFloatTy(),
      type->isDoubleTy(),
      type->isPointerTy() && type->getPointerAddressSpace() == 0};
  const bool *found = llvm::find(matches, true);
  return found == matches.end()
             ? -1
             : static_cast<GraftScalar>(found - matches.begin());
}

std::optional<Signature>
graft::chooseSignature(std::optional<Signature> declared,
                       const llvm::Function &function) {
  auto arguments =
      llvm::map_to_vector(function.getFunctionType()->params(), getScalar);
  SmallVector<GraftScalar> results;
  Path path;
  forEachLeaf(function.getReturnType(), path,
              [&](llvm::Type *leaf) { results.push_back(getScalar(leaf)); });
  if (function.isVarArg())
    return std::nullopt;
  if (declared)
    return getWordKinds(declared->arguments) == arguments &&
                   getWordKinds(declared->results) == results
               ? declared
               : std::nullopt;
  SmallVector<NativeType> all;
  for (GraftScalar kind : llvm::concat<GraftScalar>(arguments, results)) {
    if (kind < 0 || kind == GraftScalarPointer)
      return std::nullopt;
    all.push_back({kind, GRAFT_SCALAR_RANK, getScalarName(kind).str()});
  }
  return Signature::of(ArrayRef(all).take_front(arguments.size()),
                       ArrayRef(all).take_back(results.size()));
}

static llvm::Value *load(llvm::IRBuilder<> &builder, llvm::Value *words,
                         size_t index, llvm::Type *type) {
  llvm::Type *word = builder.getInt64Ty();
  llvm::Value *bits =
      builder.CreateLoad(word, builder.CreateConstGEP1_64(word, words, index));
  if (type->isPointerTy())
    return builder.CreateIntToPtr(bits, type);
  if (type->isIntegerTy(1))
    return builder.CreateIsNotNull(bits);
  return builder.CreateBitCast(
      builder.CreateTrunc(bits, builder.getIntNTy(type->getScalarSizeInBits())),
      type);
}

static void store(llvm::IRBuilder<> &builder, llvm::Value *words, size_t index,
                  llvm::Value *value) {
  llvm::Type *word = builder.getInt64Ty();
  llvm::Type *type = value->getType();
  // The host reads the word even if the code has left it undefined.
  value = builder.CreateFreeze(value);
  if (type->isPointerTy())
    value = builder.CreatePtrToInt(value, word);
  else
    value = builder.CreateIntCast(
        builder.CreateBitCast(value,
                              builder.getIntNTy(type->getScalarSizeInBits())),
        word, /*isSigned=*/type->isIntegerTy() && !type->isIntegerTy(1));
  builder.CreateStore(value, builder.CreateConstGEP1_64(word, words, index));
}

llvm::Function *graft::addEntry(llvm::Function &function) {
  llvm::IRBuilder<> builder(function.getContext());
  auto *entry = llvm::Function::Create(
      llvm::FunctionType::get(builder.getVoidTy(),
                              {builder.getPtrTy(), builder.getPtrTy()}, false),
      llvm::Function::ExternalLinkage, "graft.entry", function.getParent());
  builder.SetInsertPoint(
      llvm::BasicBlock::Create(function.getContext(), "", entry));
  SmallVector<llvm::Value *> arguments;
  for (llvm::Type *type : function.getFunctionType()->params())
    arguments.push_back(
        load(builder, entry->getArg(0), arguments.size(), type));
  llvm::CallInst *call = builder.CreateCall(&function, arguments);
  call->setCallingConv(function.getCallingConv());
  size_t next = 0;
  Path path;
  forEachLeaf(call->getType(), path, [&](llvm::Type *) {
    store(builder, entry->getArg(1), next++,
          path.empty() ? call : builder.CreateExtractValue(call, path));
  });
  builder.CreateRetVoid();
  return entry;
}

template <typename T>
static llvm::Value *getAddress(llvm::IRBuilder<> &builder, T *address) {
  return builder.CreateIntToPtr(
      builder.getInt64(reinterpret_cast<uintptr_t>(address)),
      builder.getPtrTy());
}

static llvm::CallInst *callHost(llvm::IRBuilder<> &builder,
                                llvm::Value *address,
                                ArrayRef<llvm::Value *> pointers) {
  SmallVector<llvm::Type *> types(pointers.size(), builder.getPtrTy());
  return builder.CreateCall(
      llvm::FunctionType::get(builder.getVoidTy(), types, false), address,
      pointers);
}

void graft::defineAsExit(llvm::Function &function, Exit exit,
                         const void *data) {
  llvm::IRBuilder<> builder(
      llvm::BasicBlock::Create(function.getContext(), "", &function));
  // A declaration's debug information is not valid on a definition.
  function.setSubprogram(nullptr);
  llvm::Type *type = function.getReturnType();
  Path path;
  size_t numResults = 0;
  forEachLeaf(type, path, [&](llvm::Type *) { ++numResults; });
  auto allocate = [&](size_t count) {
    return builder.CreateAlloca(builder.getInt64Ty(), builder.getInt64(count));
  };
  llvm::Value *arguments = allocate(function.arg_size());
  llvm::Value *results = allocate(numResults);
  for (llvm::Argument &argument : function.args())
    store(builder, arguments, argument.getArgNo(), &argument);
  callHost(builder, getAddress(builder, exit),
           {getAddress(builder, data), arguments, results});
  llvm::Value *result =
      type->isVoidTy() ? nullptr : llvm::PoisonValue::get(type);
  size_t next = 0;
  forEachLeaf(type, path, [&](llvm::Type *leaf) {
    llvm::Value *value = load(builder, results, next++, leaf);
    result =
        path.empty() ? value : builder.CreateInsertValue(result, value, path);
  });
  builder.CreateRet(result);
}

bool graft::replaceAborts(llvm::Module &module, void (*trap)(const char *)) {
  llvm::Function *abort = module.getFunction("abort");
  if (!abort || !abort->isDeclaration())
    return false;
  bool hasReplaced = false;
  for (llvm::User *user : llvm::make_early_inc_range(abort->users())) {
    auto *call = dyn_cast<llvm::CallInst>(user);
    if (!call || call->getCalledOperand() != abort || !call->use_empty())
      continue;
    llvm::IRBuilder<> builder(call);
    llvm::Value *message = llvm::ConstantPointerNull::get(builder.getPtrTy());
    // This is how `cf.assert` is lowered.
    if (auto *print = dyn_cast_if_present<llvm::CallInst>(call->getPrevNode());
        print && print->getCalledOperand() == module.getFunction("puts") &&
        print->use_empty() && print->arg_size() == 1 &&
        print->getArgOperand(0)->getType() == builder.getPtrTy()) {
      message = print->getArgOperand(0);
      print->eraseFromParent();
    }
    callHost(builder, getAddress(builder, trap), message)->setDoesNotReturn();
    call->eraseFromParent();
    hasReplaced = true;
  }
  return hasReplaced;
}
