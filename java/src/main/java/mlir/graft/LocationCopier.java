// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.stream.Collectors.joining;
import static mlir.graft.internal.Native.*;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import mlir.graft.internal.*;

/**
 * Makes one {@link SourceLocation}, on any thread. Inlining gives locations that are thousands of
 * levels deep, or that share parts and so are exponentially large as trees.
 */
final class LocationCopier {
  private static final int MAX_LEVELS = 64;
  private static final int MAX_PARTS = 1024;

  /** By identifier, so that the parts of a copy share the name of their file. */
  private final Map<Long, String> names = new HashMap<>();

  private int parts;
  private boolean whole = true;

  SourceLocation copy(long location) {
    return copy(location, 1);
  }

  /** Whether nothing was elided. If so, MLIR can print the location too. */
  boolean isWhole() {
    return whole;
  }

  /** In MLIR's syntax, with "..." for what it lacks. */
  static String describe(SourceLocation location) {
    if (location instanceof Location.FileRange range) {
      return "\"" + range.file() + "\":" + range.line() + ":" + range.column();
    }
    if (location instanceof SourceLocation.Named named) {
      return "\"" + named.name() + "\"(" + describe(named.child()) + ")";
    }
    if (location instanceof SourceLocation.CallSite site) {
      return "callsite(" + describe(site.callee()) + " at " + describe(site.caller()) + ")";
    }
    if (location instanceof SourceLocation.Fused fused) {
      return (fused.metadata().isEmpty() ? "fused" : "fused<" + fused.metadata() + ">")
          + fused.locations().stream()
              .map(LocationCopier::describe)
              .collect(joining(", ", "[", "]"));
    }
    return location instanceof Location.Unknown ? "unknown" : "...";
  }

  private SourceLocation copy(long location, int level) {
    if (level > MAX_LEVELS || parts == MAX_PARTS) {
      return elided();
    }
    parts++;
    if (mlirLocationIsAFileLineColRange(location)) {
      return Location.fileRange(location, name(mlirLocationFileLineColRangeGetFilename(location)));
    }
    if (mlirLocationIsAName(location)) {
      return new SourceLocation.Named(
          name(mlirLocationNameGetName(location)),
          copy(mlirLocationNameGetChildLoc(location), level + 1));
    }
    if (mlirLocationIsACallSite(location)) {
      return new SourceLocation.CallSite(
          copy(mlirLocationCallSiteGetCallee(location), level + 1),
          copy(mlirLocationCallSiteGetCaller(location), level + 1));
    }
    if (mlirLocationIsAFused(location)) {
      return new SourceLocation.Fused(fusedParts(location, level + 1), metadata(location));
    }
    return location == mlirLocationUnknownGet(mlirLocationGetContext(location))
        ? new Location.Unknown()
        : new Location.Opaque();
  }

  private List<SourceLocation> fusedParts(long fused, int level) {
    List<SourceLocation> copies = new ArrayList<>();
    for (long part : Location.fusedParts(fused)) {
      SourceLocation copy = copy(part, level);
      copies.add(copy);
      if (copy instanceof SourceLocation.Elided) {
        break;
      }
    }
    return copies;
  }

  private static String metadata(long fused) {
    long metadata = mlirLocationFusedGetMetadata(fused);
    if (metadata == 0) {
      return "";
    }
    // A diagnostic must not be lost to a printer that fails.
    byte[][] text = new byte[1][];
    return succeeds(graftAttributePrintBriefly(metadata, text)) ? Strings.decode(text[0]) : "...";
  }

  private String name(long identifier) {
    return names.computeIfAbsent(identifier, Native::mlirIdentifierStr);
  }

  private SourceLocation elided() {
    whole = false;
    return new SourceLocation.Elided();
  }
}
