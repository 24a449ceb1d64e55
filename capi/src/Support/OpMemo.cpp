// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Support/OpMemo.h"

#include <atomic>
#include <cstring>

using namespace graft;

static std::atomic<uintptr_t> numMemos = 0;

OpMemo::OpMemo() : id(++numMemos) {}

template <typename T>
static uintptr_t toWord(T instance) {
  return reinterpret_cast<uintptr_t>(instance.getAsOpaquePointer());
}

OpMemo::Key::Key(const OpMemo &memo, Operation *op) {
  constexpr size_t numFixed = 3;
  size_t numStored = op->getPropertiesStorageSize() / sizeof(uintptr_t);
  if (op->getNumRegions() != 0 || op->getNumSuccessors() != 0 ||
      numFixed + numStored + op->getNumOperands() + op->getNumResults() >
          words.size())
    return;
  words[0] = memo.id;
  words[1] = toWord(op->getRawDictionaryAttrs());
  words[2] = op->getNumOperands();
  size_t size = numFixed;
  const auto *stored = op->getPropertiesStorage().as<const char *>();
  for (size_t index : llvm::seq(numStored))
    std::memcpy(&words[size++], stored + (index * sizeof(uintptr_t)),
                sizeof(uintptr_t));
  for (OpOperand &operand : op->getOpOperands()) {
    if (!operand.get())
      return;
    words[size++] = toWord(operand.get().getType());
  }
  for (unsigned index : llvm::seq(op->getNumResults()))
    words[size++] = toWord(op->getResult(index).getType());

  constexpr uint64_t goldenRatio = 0x9E3779B97F4A7C15;
  constexpr unsigned indexBits = 7;
  uint64_t hash = 0;
  for (uintptr_t word : ArrayRef(words).take_front(size))
    hash = (hash ^ word) * goldenRatio;
  static thread_local std::array<Words, size_t{1} << indexBits> entries;
  entry = &entries[hash >> (64 - indexBits)];
}
