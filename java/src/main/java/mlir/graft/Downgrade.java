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
    /**
     * Rewrites IR into what an older version of the dialect reads.
     *
     * @param toVersion the version that is being written
     * @param root a copy of what is to be written
     * @param rewriter makes every change
     * @param verdict takes a rejection, which refuses to write the file
     */
    void downgrade(long toVersion, Operation root, Rewriter rewriter, Verdict verdict);
  }

  /**
   * Gives the entries to store for an op or a kind, whose own are the dictionary {@code current}.
   */
  @FunctionalInterface
  public interface DictionaryStep {
    /**
     * Works out the entries that an older version of the dialect reads.
     *
     * @param toVersion the version that is being written
     * @param name the full name of the op, or that of the kind with its {@code !} or {@code #}
     * @param current a dictionary of the op's attributes or the kind's parameters
     * @param verdict takes a rejection, which refuses to write the file
     * @return the entries to store in their place
     */
    Map<String, Attribute> downgrade(
        long toVersion, String name, Attribute current, Verdict verdict);
  }

  /**
   * Lets a dialect write its older versions. Without a callback, files differ only in their
   * version. A rejection refuses to write one.
   */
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

    /**
     * Changes the IR. It runs first, on a copy of what is to be written.
     *
     * @param callback rewrites that copy
     * @return a new model with this callback
     */
    public Model downgrade(Step callback) {
      requireNonNull(callback);
      return new Model(
          oldestVersion, callbacks.downgrade(Versioning.rewriting(callback::downgrade)::call));
    }

    /**
     * Changes the attributes that are stored for ops. It runs for the ops that declare attributes
     * or segment sizes, once for those alike.
     *
     * @param callback gives those to store
     * @return a new model with this callback
     */
    public Model downgradeAttributes(DictionaryStep callback) {
      requireNonNull(callback);
      return new Model(
          oldestVersion,
          callbacks.downgradeAttributes(Versioning.replacing(callback::downgrade)::call));
    }

    /**
     * Changes the parameters that are stored for types and attributes. It runs for each type and
     * attribute of the dialect, whose name is as in {@code !calc.money} or {@code #calc.mode}.
     *
     * @param callback gives those to store
     * @return a new model with this callback
     */
    public Model downgradeParameters(DictionaryStep callback) {
      requireNonNull(callback);
      return new Model(
          oldestVersion,
          callbacks.downgradeParameters(Versioning.replacing(callback::downgrade)::call));
    }
  }

  private Downgrade() {}

  /**
   * {@return a model with which the dialect can write each of its versions from {@code
   * oldestVersion} on}
   *
   * @param oldestVersion 1 or more
   */
  public static Model model(long oldestVersion) {
    return new Model(oldestVersion, new GraftDowngradeModel());
  }
}
