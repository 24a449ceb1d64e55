// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Map;
import mlir.graft.internal.*;

/**
 * Lets a dialect that has a {@link Versioning} write bytecode for its older versions, through
 * {@link Module#toBytecodeFor(String, long)}. The steps are those of an upgrade, in reverse.
 */
public final class Downgrade {
  /** Changes what is nested in {@code root}, which is a copy, and need not leave it valid. */
  @FunctionalInterface
  public interface Step {
    void downgrade(long toVersion, Operation root, Rewriter rewriter, Verdict verdict);
  }

  /**
   * Gives the entries to store for an op or a kind, whose own are the dictionary {@code current}.
   */
  @FunctionalInterface
  public interface DictionaryStep {
    Map<String, Attribute> downgrade(
        long toVersion, String name, Attribute current, Verdict verdict);
  }

  /** Without a callback, files differ only in their version. A rejection refuses to write one. */
  public static final class Model extends DialectModel {
    private final long oldestVersion;
    private final GraftDowngradeModel callbacks;

    private Model(long oldestVersion, GraftDowngradeModel callbacks) {
      super(
          callbacks.addedBy(
              (dialect, model) -> graftDialectSetDowngrade(dialect, oldestVersion, model)));
      this.oldestVersion = oldestVersion;
      this.callbacks = callbacks;
    }

    /** It runs first, on a copy of what is to be written. */
    public Model downgrade(Step callback) {
      requireNonNull(callback);
      return new Model(
          oldestVersion, callbacks.downgrade(Versioning.rewriting(callback::downgrade)::call));
    }

    /** It runs for the ops that declare attributes or segment sizes, once for those alike. */
    public Model downgradeAttributes(DictionaryStep callback) {
      requireNonNull(callback);
      return new Model(
          oldestVersion,
          callbacks.downgradeAttributes(Versioning.replacing(callback::downgrade)::call));
    }

    /**
     * It runs for each type and attribute of the dialect, whose name is as in {@code !calc.money}
     * or {@code #calc.mode}.
     */
    public Model downgradeParameters(DictionaryStep callback) {
      requireNonNull(callback);
      return new Model(
          oldestVersion,
          callbacks.downgradeParameters(Versioning.replacing(callback::downgrade)::call));
    }
  }

  private Downgrade() {}

  /** The dialect can write each of its versions from {@code oldestVersion}, which is 1 or more. */
  public static Model model(long oldestVersion) {
    return new Model(oldestVersion, new GraftDowngradeModel());
  }
}
