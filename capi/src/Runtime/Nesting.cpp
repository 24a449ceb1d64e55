// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Runtime/Nesting.h"
#include "Runtime/Suspects.h"
#include "Support/Stack.h"
#include "Support/TextSize.h"
#include "mlir-graft/Nesting.h"
#include "llvm/Support/MemoryBufferRef.h"

#include "mlir/Bytecode/BytecodeReader.h"

using namespace graft;

// The stack that a level needs, in bytes: a little more than the costliest of
// the kinds of nesting that the tests try.
constexpr size_t stackToParseBraces = 4608;
constexpr size_t stackToParseAngles = 3328;
constexpr size_t stackToParseBrackets = 1536;
constexpr size_t stackToParseOperator = 1280;
constexpr size_t stackToVisitRegion = 1280;
constexpr size_t stackToRewriteRegion = 2304;

#if !defined(__OPTIMIZE__) || LLVM_ADDRESS_SANITIZER_BUILD
constexpr size_t frameGrowth = 4;
#elif !defined(__clang__)
// MLIR is then built by gcc too, whose frames are larger.
constexpr size_t frameGrowth = 2;
#else
constexpr size_t frameGrowth = 1;
#endif

namespace {
/// Follows the brackets in MLIR's text.
class BracketScan {
public:
  explicit BracketScan(StringRef text);

  size_t deepest = 0;
  size_t longestExpression = 0;
  /// The most that the parser needs at any point.
  size_t stack = 0;

private:
  static size_t getCost(char bracket) {
    if (bracket == '{')
      return stackToParseBraces;
    return bracket == '<' ? stackToParseAngles : stackToParseBrackets;
  }
  void push(char bracket) {
    open.push_back(bracket);
    deepest = std::max(deepest, open.size());
    stack = std::max(stack, used += getCost(bracket));
  }
  void popIf(char bracket) {
    if (!open.empty() && open.back() == bracket)
      used -= getCost(open.pop_back_val());
  }
  /// Any "<" that is still open was a comparison.
  void popAngles() {
    while (!open.empty() && open.back() == '<')
      popIf('<');
  }
  void close(char bracket) {
    popAngles();
    popIf(bracket);
  }

  /// The parser also recurses at each operator of an affine expression.
  void addOperator() {
    stack = std::max(stack, used + (++operators * stackToParseOperator));
    longestExpression = std::max(longestExpression, operators);
  }

  size_t operators = 0;
  SmallVector<char, 64> open;
  size_t used = 0;
};
} // namespace

/// `rest` starts after the opening quote.
static StringRef skipString(StringRef rest) {
  while (true) {
    rest = rest.substr(rest.find_first_of("\"\\"));
    if (!rest.starts_with("\\"))
      return rest.substr(1);
    rest = rest.substr(2);
  }
}

static bool isInValueName(char letter) {
  return llvm::isAlnum(letter) || StringRef("_$.-#").contains(letter);
}

BracketScan::BracketScan(StringRef text) {
  while (!text.empty()) {
    char letter = text.front();
    text = text.drop_front();
    switch (letter) {
    case '"':
      text = skipString(text);
      break;
    case '/':
      if (text.starts_with("/"))
        text = text.substr(text.find_first_of("\r\n"));
      break;
    case '-':
      if (!text.consume_front(">"))
        addOperator();
      break;
    case '+':
    case '*':
      addOperator();
      break;
    case 'd':
    case 'm':
      if (text.starts_with(letter == 'd' ? "iv " : "od "))
        addOperator();
      break;
    case ',':
    case ':':
    case '=':
      operators = 0;
      break;
    case '%':
      // No type or attribute holds a value, or follows one with a "<".
      popAngles();
      text = text.drop_while(isInValueName).ltrim();
      text.consume_front("<");
      break;
    case '(':
      // The one around the regions of a generic op is no level of its own.
      if (!text.starts_with("{"))
        push(letter);
      break;
    case '<':
      if (!text.starts_with("=") && !text.ltrim().starts_with("%"))
        push(letter);
      break;
    case '[':
    case '{':
      push(letter);
      break;
    case ')':
      close('(');
      break;
    case ']':
      close('[');
      break;
    case '}':
      close('{');
      break;
    case '>':
      popIf('<');
      break;
    default:
      break;
    }
  }
}

static bool isBytecode(StringRef text) {
  return mlir::isBytecode(llvm::MemoryBufferRef(text, ""));
}

static size_t measure(Operation *root) {
  size_t deepest = 0;
  SmallVector<std::pair<Operation *, size_t>> holders = {{root, 1}};
  while (!holders.empty()) {
    auto [holder, level] = holders.pop_back_val();
    for (Region &region : holder->getRegions()) {
      if (!region.empty())
        deepest = std::max(deepest, level);
      for (Operation &op : region.getOps())
        if (op.getNumRegions() != 0)
          holders.emplace_back(&op, level + 1);
    }
  }
  return deepest;
}

static Error checkStack(size_t levels, size_t needed) {
  // Any thread that can call MLIR at all has room for these.
  constexpr size_t shallow = 16;
  constexpr size_t reserve = size_t{48} << 10;
  needed *= frameGrowth;
  if (levels <= shallow || needed + reserve <= getRemainingStack())
    return nullptr;
  return invalidArgument("the IR is nested {0} levels deep, which is too deep "
                         "for this thread's stack; it needs about {1} KiB",
                         levels, (needed + reserve) >> 10);
}

Error graft::checkNesting(StringRef text) {
  if (isBytecode(text))
    return nullptr;
  BracketScan scan(text);
  return checkStack(std::max(scan.deepest, scan.longestExpression), scan.stack);
}

Error graft::checkNesting(Operation *root) {
  size_t levels = measure(root);
  return checkStack(levels, levels * stackToVisitRegion);
}

Error graft::checkNestingToRewrite(Operation *root) {
  size_t levels = measure(root);
  return checkStack(levels, levels * stackToRewriteRegion);
}

void graft::runReader(StringRef source, function_ref<void()> read) {
  // The reader itself recurses little. A level takes at least 6 bytes.
  constexpr size_t stackForByte = 256 / 6;
  runWithStack(isBytecode(source) ? source.size() * stackForByte : 0, read);
}

void graft::destroyFlatly(Operation *root) {
  SmallVector<Operation *> ops;
  forEachOp(root, [&](Operation *op) {
    ops.push_back(op);
    acquit(op);
    for (OpOperand &operand : op->getOpOperands())
      operand.drop();
    for (BlockOperand &successor : op->getBlockOperands())
      successor.drop();
  });
  for (Operation *op : llvm::reverse(ops))
    op->erase();
}

intptr_t graftTextGetNesting(MlirStringRef text) {
  return isBytecode(toStringRef(text))
             ? -1
             : static_cast<intptr_t>(BracketScan(toStringRef(text)).deepest);
}

intptr_t graftOperationGetNesting(MlirOperation op) {
  return op.ptr ? static_cast<intptr_t>(measure(unwrap(op))) : 0;
}

intptr_t graftOperationGetAttributeNesting(MlirOperation op) {
  TextSizeMeter meter;
  size_t deepest = 0;
  auto visit = [&](auto each) {
    deepest = std::max(deepest, meter.measure(each).depth);
  };
  if (op.ptr)
    forEachOp(unwrap(op), [&](Operation *inner) {
      visit(Attribute(inner->getLoc()));
      for (NamedAttribute named : inner->getAttrDictionary())
        visit(named.getValue());
      llvm::for_each(inner->getResultTypes(), visit);
      for (Region &region : inner->getRegions())
        for (Block &block : region)
          for (BlockArgument argument : block.getArguments()) {
            visit(argument.getType());
            visit(Attribute(argument.getLoc()));
          }
    });
  return static_cast<intptr_t>(deepest);
}

intptr_t graftGetRemainingStack() {
  size_t remaining = getRemainingStack();
  return remaining == SIZE_MAX ? -1 : static_cast<intptr_t>(remaining);
}

intptr_t graftOperationGetDepth(MlirOperation op) {
  intptr_t depth = 0;
  for (Operation *inner = unwrap(op); inner && inner->getParentOp();
       inner = inner->getParentOp())
    ++depth;
  return depth;
}
