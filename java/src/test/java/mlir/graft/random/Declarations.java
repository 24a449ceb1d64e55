// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft.random;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import mlir.graft.reflect.DialectDescription;
import mlir.graft.reflect.OpDescription;

/** What stock ops declare. */
final class Declarations {
  private static final Map<String, DialectDescription> DIALECTS = new ConcurrentHashMap<>();

  private Declarations() {}

  static OpDescription of(String opName) {
    return DIALECTS
        .computeIfAbsent(opName.substring(0, opName.indexOf('.')), DialectDescription::ofStock)
        .findOp(opName)
        .orElseThrow(() -> new AssertionError(opName + " has no description"));
  }
}
