// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.internal.Native.*;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongBiFunction;
import mlir.graft.internal.*;

/** Where a piece of IR came from. */
public final class Location extends Uniqued {
  /** What a location is made of: see {@link #structure}. */
  public sealed interface Structure {}

  /** Nothing is known. */
  public record Unknown() implements Structure, SourceLocation {}

  /**
   * A stretch of a file. A single place ends where it starts.
   *
   * @param file the name, as it was given
   * @param line where it starts; MLIR's parser counts from 1
   * @param column where it starts in that line
   * @param endLine where it ends
   * @param endColumn where it ends in that line
   */
  public record FileRange(String file, int line, int column, int endLine, int endColumn)
      implements Structure, SourceLocation {}

  /**
   * A name for a location.
   *
   * @param name such as a variable's
   * @param child what is named, which may be unknown
   */
  public record Named(String name, Location child) implements Structure {}

  /**
   * Code that was inlined, or called, somewhere.
   *
   * @param callee where the code is
   * @param caller where the call is
   */
  public record CallSite(Location callee, Location caller) implements Structure {}

  /**
   * Several locations that one op stands for.
   *
   * @param locations in MLIR's order
   * @param metadata an attribute that says why
   */
  public record Fused(List<Location> locations, Optional<Attribute> metadata)
      implements Structure {}

  /** A kind of location that only C++ can read. */
  public record Opaque() implements Structure, SourceLocation {}

  Location(Scope scope, long raw) {
    super(scope, raw);
  }

  /**
   * {@return the location that says nothing}
   *
   * @param context owns it
   * @throws IllegalStateException if the context is closed
   */
  public static Location unknown(Context context) {
    return new Location(context.scope, mlirLocationUnknownGet(context.handle()));
  }

  /**
   * {@return one place in a file}
   *
   * @param context owns it
   * @param file any name
   * @param line by convention from 1
   * @param column by convention from 1
   * @throws IllegalStateException if the context is closed
   */
  public static Location of(Context context, String file, int line, int column) {
    return new Location(
        context.scope, mlirLocationFileLineColGet(context.handle(), file, line, column));
  }

  /**
   * {@return a stretch of a file}
   *
   * @param context owns it
   * @param file any name
   * @param line where it starts
   * @param column where it starts in that line
   * @param endLine where it ends
   * @param endColumn where it ends in that line
   * @throws IllegalArgumentException if a number is negative, or if it ends before it starts
   * @throws IllegalStateException if the context is closed
   */
  public static Location of(
      Context context, String file, int line, int column, int endLine, int endColumn) {
    if (line < 0 || column < 0 || endLine < line || endColumn < (endLine == line ? column : 0)) {
      throw new IllegalArgumentException(
          "there is no range from " + line + ":" + column + " to " + endLine + ":" + endColumn);
    }
    return new Location(
        context.scope,
        mlirLocationFileLineColRangeGet(context.handle(), file, line, column, endLine, endColumn));
  }

  /**
   * {@return a name for a location}
   *
   * @param name such as a variable's
   * @param child may be {@link #unknown}
   * @throws IllegalStateException if {@code child} has ended
   */
  public static Location named(String name, Location child) {
    return new Location(child.scope, mlirLocationNameGet(child.contextHandle(), name, child.raw));
  }

  /**
   * {@return the location of code that was inlined, or called, somewhere}
   *
   * @param callee where the code is
   * @param caller where the call is
   * @throws IllegalArgumentException if the two belong to different contexts
   * @throws IllegalStateException if a view has ended
   */
  public static Location callSite(Location callee, Location caller) {
    return new Location(
        callee.scope,
        mlirLocationCallSiteGet(callee.raw, caller.handleFor(callee.contextHandle())));
  }

  /**
   * {@return one location for several} MLIR drops those that are unknown or repeated, and one that
   * remains alone is the result.
   *
   * @param context owns it
   * @param locations may be empty
   * @throws IllegalArgumentException if one belongs to another context
   * @throws IllegalStateException if the context is closed, or a view has ended
   */
  public static Location fused(Context context, List<Location> locations) {
    return fuse(context, locations, Optional.empty());
  }

  /**
   * {@return one location for several, with an attribute that says why} MLIR drops those that are
   * unknown or repeated.
   *
   * @param context owns it
   * @param locations may be empty
   * @param metadata any attribute
   * @throws IllegalArgumentException if one, or the attribute, belongs to another context
   * @throws IllegalStateException if the context is closed, or a view has ended
   */
  public static Location fused(Context context, List<Location> locations, Attribute metadata) {
    return fuse(context, locations, Optional.of(metadata));
  }

  private static Location fuse(
      Context context, List<Location> locations, Optional<Attribute> metadata) {
    long[] parts = handlesFor(context.handle(), locations);
    return new Location(
        context.scope,
        mlirLocationFusedGet(
            context.handle(), parts.length, parts, handleOrNull(context.raw, metadata)));
  }

  /**
   * {@return the kind of this location, with its parts}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Structure structure() {
    if (mlirLocationIsAFileLineColRange(handle())) {
      return fileRange(raw);
    }
    if (mlirLocationIsAName(raw)) {
      return new Named(
          mlirIdentifierStr(mlirLocationNameGetName(raw)),
          new Location(scope, mlirLocationNameGetChildLoc(raw)));
    }
    if (mlirLocationIsACallSite(raw)) {
      return new CallSite(
          new Location(scope, mlirLocationCallSiteGetCallee(raw)),
          new Location(scope, mlirLocationCallSiteGetCaller(raw)));
    }
    if (mlirLocationIsAFused(raw)) {
      return new Fused(
          Arrays.stream(fusedParts(raw)).mapToObj(part -> new Location(scope, part)).toList(),
          Attribute.optional(scope, mlirLocationFusedGetMetadata(raw)));
    }
    return raw == mlirLocationUnknownGet(contextHandle()) ? new Unknown() : new Opaque();
  }

  /**
   * {@return the first place in a file that this location names, at any depth}
   *
   * @throws IllegalStateException if the view has ended
   */
  public Optional<FileRange> findPosition() {
    return findPosition(handle());
  }

  /**
   * {@return a copy that outlives the context, and is cut short if it is very deep or large}
   *
   * @throws IllegalStateException if the view has ended
   */
  public SourceLocation toSourceLocation() {
    handle();
    // Its metadata may have a syntax callback.
    SourceLocation[] copy = new SourceLocation[1];
    scope.run(() -> copy[0] = new LocationCopier().copy(raw));
    return copy[0];
  }

  static Optional<FileRange> findPosition(long location) {
    long position = graftLocationFindPosition(location);
    return position == 0 ? Optional.empty() : Optional.of(fileRange(position));
  }

  static long[] fusedParts(long fused) {
    long[] parts = new long[mlirLocationFusedGetNumLocations(fused)];
    mlirLocationFusedGetLocations(fused, parts);
    return parts;
  }

  private static FileRange fileRange(long location) {
    return fileRange(
        location, mlirIdentifierStr(mlirLocationFileLineColRangeGetFilename(location)));
  }

  static FileRange fileRange(long location, String file) {
    return new FileRange(
        file,
        mlirLocationFileLineColRangeGetStartLine(location),
        mlirLocationFileLineColRangeGetStartColumn(location),
        mlirLocationFileLineColRangeGetEndLine(location),
        mlirLocationFileLineColRangeGetEndColumn(location));
  }

  /**
   * Emits an error here, which makes nothing fail. To reject IR, a verifier uses its {@link
   * Verdict}.
   *
   * @param message ends at its first NUL, if it has one
   * @throws IllegalStateException if the view has ended
   */
  public void emitError(String message) {
    long location = handle();
    scope.run(() -> mlirEmitError(location, message));
  }

  /**
   * Emits a warning here. To reject IR, a verifier uses its {@link Verdict}.
   *
   * @param message without the location
   * @throws IllegalStateException if the view has ended
   */
  public void emitWarning(String message) {
    long location = handle();
    scope.call(() -> graftEmitWarning(location, message));
  }

  /**
   * Emits a remark here.
   *
   * @param message without the location
   * @throws IllegalStateException if the view has ended
   */
  public void emitRemark(String message) {
    long location = handle();
    scope.call(() -> graftEmitRemark(location, message));
  }

  /** {@return {@code file:line:column} where it has that form, and otherwise MLIR's syntax} */
  @Override
  public String toString() {
    return describe(Native::graftAttributePrint);
  }

  @Override
  String brief() {
    return Messages.brief(
        describe(
            (attribute, out) -> {
              LocationCopier copier = new LocationCopier();
              SourceLocation copy = copier.copy(raw);
              if (copier.isWhole()) {
                return graftAttributePrintBriefly(attribute, out);
              }
              out[0] = Strings.encode("loc(" + LocationCopier.describe(copy) + ")");
              return 0;
            }));
  }

  private String describe(ToLongBiFunction<Long, byte[][]> print) {
    return text(
        out -> {
          if (!mlirLocationIsAFileLineColRange(raw)) {
            return print.applyAsLong(mlirLocationGetAttribute(raw), out);
          }
          out[0] = Strings.encode(describe(fileRange(raw)));
          return 0;
        });
  }

  static String describe(FileRange range) {
    return range.file() + ":" + range.line() + ":" + range.column();
  }

  @Override
  long contextHandle() {
    return mlirLocationGetContext(handle());
  }
}
