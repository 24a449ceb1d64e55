// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "Pipeline/Supervisor.h"
#include "Compat/PassControl.h"
#include "Definition/Draft.h"
#include "Runtime/Freeze.h"
#include "mlir/IR/SymbolTable.h"
#include "mlir/Pass/Pass.h"

using namespace graft;

static StringRef getName(Pass *pass) {
  return pass->getArgument().empty() ? pass->getName() : pass->getArgument();
}

static std::string describe(Operation *op) {
  std::string text = ("'" + op->getName().getStringRef() + "'").str();
  if (auto name =
          op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
    text += (" @" + name.strref()).str();
  return text;
}

void Supervisor::record(StringRef subject, GraftError outcome) {
  Error error = Draft::inContext(subject + " failed", adopt(outcome));
  if (!error)
    return;
  error->code = GraftErrorCallbackFailed;
  failure.record(std::move(error));
  interruption.abandon();
}

void Supervisor::write(const Model<GraftStreamModel> &stream, StringRef text) {
  record("a stream", stream->write(stream->userData, text.data(),
                                   static_cast<intptr_t>(text.size())));
}

void Supervisor::observe(decltype(&GraftPassObserverModel::beforePass) callback,
                         StringRef name, PassEvent event, Operation *op) {
  Freeze freeze(op, "an observer");
  for (const auto &observer : options.observers)
    if (auto *call = (*observer).*callback; call && !failure.error)
      record(name, call(observer->userData, wrap(&event), wrap(op)));
}

void Supervisor::dump(StringRef heading, Pass *pass, Operation *op,
                      function_ref<bool(GraftDumpTime)> isDue) {
  std::string text;
  for (const auto &[time, wanted, stream] : options.dumps) {
    if (failure.error || !(wanted.empty() || wanted == getName(pass)) ||
        !isDue(time))
      continue;
    if (text.empty()) {
      llvm::raw_string_ostream out(text);
      out << "// -----// IR Dump " << heading << " " << getName(pass) << " ("
          << describe(op) << ") //----- //\n";
      // Other threads may be at work around the op.
      OpPrintingFlags flags;
      op->print(out, flags.useLocalScope(op->getBlock() != nullptr));
      out << (StringRef(text).ends_with("\n") ? "\n" : "\n\n");
    }
    write(stream, text);
  }
}

void Supervisor::runBeforePass(Pass *pass, Operation *op) {
  interruption.enter();
  if (!isAdaptor(*pass) && !interruption.isDue()) {
    observe(&GraftPassObserverModel::beforePass, "the observer 'beforePass'",
            {getName(pass)}, op);
    dump("Before", pass, op,
         [](GraftDumpTime time) { return time == GraftDumpBefore; });
    Started &started = running[{pass, op}];
    if (llvm::any_of(options.dumps, [](const RunOptions::Dump &each) {
          return each.time == GraftDumpAfterChange;
        }))
      started.fingerprint.emplace(op);
    started.time = Interruption::Clock::now();
  }
  // The context's action handler also keeps the pass from running.
  if (interruption.isDue())
    failRunningPass(*pass);
}

void Supervisor::conclude(Pass *pass, Operation *op, bool hasFailed) {
  Interruption::leave();
  if (hasFailed && failedPass.empty() && !isAdaptor(*pass)) {
    failedPass = getName(pass);
    failedOp = describe(op);
  }
  auto found = running.find({pass, op});
  if (found == running.end())
    return;
  Started started = found->second;
  running.erase(found);
  observe(&GraftPassObserverModel::afterPass, "the observer 'afterPass'",
          {getName(pass), Interruption::Clock::now() - started.time, hasFailed},
          op);
  dump(hasFailed ? "After Failed" : "After", pass, op, [&](GraftDumpTime time) {
    return time == GraftDumpAfter || (hasFailed && time != GraftDumpBefore) ||
           (time == GraftDumpAfterChange &&
            started.fingerprint != OperationFingerPrint(op));
  });
}
