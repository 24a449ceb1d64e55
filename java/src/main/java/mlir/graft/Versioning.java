// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Map;
import mlir.graft.internal.*;

/**
 * Versions of a dialect in bytecode. A dialect with a version writes it, refuses a file of a later
 * one, and upgrades a file of an earlier one. Adding an optional or defaulted attribute to an op
 * needs no new version.
 */
public final class Versioning {
  /**
   * Gives the inherent attributes for an op that was stored with {@code stored}, before it exists.
   */
  @FunctionalInterface
  public interface AttributeUpgrade {
    Map<String, Attribute> upgrade(
        long fromVersion, String opName, Attribute stored, Verdict verdict);
  }

  /**
   * Changes what is nested in {@code root}, once the file has been read and before it is verified.
   */
  @FunctionalInterface
  public interface Upgrade {
    void upgrade(long fromVersion, Operation root, Rewriter rewriter, Verdict verdict);
  }

  /** Without a callback, earlier files are read as they are. A rejection refuses the file. */
  public static final class Model extends DialectModel {
    private final long version;
    private final GraftUpgradeModel callbacks;

    private Model(long version, GraftUpgradeModel callbacks) {
      super(callbacks.addedBy((dialect, model) -> graftDialectSetVersion(dialect, version, model)));
      this.version = version;
      this.callbacks = callbacks;
    }

    /** It is given each op's attributes as a dictionary. */
    public Model upgradeAttributes(AttributeUpgrade callback) {
      requireNonNull(callback);
      return new Model(
          version,
          callbacks.upgradeAttributes(
              (scope, from, opName, attributes, verdict) -> {
                Attribute stored = new Attribute(scope, readWord(attributes));
                Map<String, Attribute> answer =
                    callback.upgrade(
                        from,
                        readString(opName),
                        stored,
                        new Verdict(scope, verdict, stored.contextHandle()));
                writeWord(attributes, Attribute.ofMap(stored.context(), Answers.given(answer)).raw);
              }));
    }

    /** MLIR does not call it for a file without a version, so give a first release version 1. */
    public Model upgrade(Upgrade callback) {
      requireNonNull(callback);
      return new Model(
          version,
          callbacks.upgrade(
              (scope, from, root, rewriter, verdict) ->
                  callback.upgrade(
                      from,
                      new Operation(scope, root),
                      Rewriter.owning(scope, rewriter, root),
                      Verdict.on(scope, verdict, root))));
    }
  }

  private Versioning() {}

  /** {@code version} is 1 or more. */
  public static Model model(long version) {
    return new Model(version, new GraftUpgradeModel());
  }
}
