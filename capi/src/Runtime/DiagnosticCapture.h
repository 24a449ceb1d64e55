// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#ifndef GRAFT_RUNTIME_DIAGNOSTICCAPTURE_H
#define GRAFT_RUNTIME_DIAGNOSTICCAPTURE_H

#include "Compat/Handlers.h"
#include "mlir/IR/Diagnostics.h"

#include <thread>

namespace graft {

/// As in "file.mlir:3:7: message".
inline std::string describeAt(Location location, StringRef message) {
  auto place = location->findInstanceOf<FileLineColLoc>();
  if (!place)
    return message.str();
  return (place.getFilename().strref() + ":" + Twine(place.getLine()) + ":" +
          Twine(place.getColumn()) + ": " + message)
      .str();
}

/// Swallows this thread's diagnostics while it lives, and keeps the first. In
/// a diagnostic handler it may have to let them pass.
class DiagnosticCapture {
public:
  explicit DiagnosticCapture(MLIRContext *context) {
    if (makeRoomForHandler(context))
      handler.emplace(context, [this, thread = std::this_thread::get_id()](
                                   Diagnostic &diagnostic) {
        if (std::this_thread::get_id() != thread)
          return failure();
        if (message.empty()) {
          message = diagnostic.str();
          location = diagnostic.getLocation();
        }
        return success();
      });
  }

  /// Empty if there has been none.
  StringRef getMessage() const { return message; }

  /// The message after its location.
  std::string describe() const {
    return location ? describeAt(location, message) : message;
  }

private:
  LocationAttr location;
  std::string message;
  std::optional<ScopedDiagnosticHandler> handler;
};

} // namespace graft

#endif // GRAFT_RUNTIME_DIAGNOSTICCAPTURE_H
