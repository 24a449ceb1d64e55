// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.Map;
import mlir.graft.internal.*;

/**
 * Versions of a dialect in bytecode. A dialect with a version writes it, refuses a file of a later
 * one, and upgrades a file of an earlier one. Adding an optional or defaulted attribute to an op
 * needs no new version, and neither does adding such a parameter to a kind. {@link Downgrade} is
 * the other direction.
 */
public final class Versioning {
  /**
   * Gives the inherent attributes for an op that was stored with {@code stored}, before it exists.
   */
  @FunctionalInterface
  public interface AttributeUpgrade {
    /**
     * Upgrades the inherent attributes of one op.
     *
     * @param fromVersion the dialect's version in the file, or 0 if that has none
     * @param opName the op's full name
     * @param stored the dictionary of its attributes in the file
     * @param verdict takes a rejection, which refuses the file
     * @return all the inherent attributes that it is to have, by name
     */
    Map<String, Attribute> upgrade(
        long fromVersion, String opName, Attribute stored, Verdict verdict);
  }

  /**
   * Gives the parameters for a type or an attribute that was stored with the dictionary {@code
   * stored}, before it exists. {@code kindName} is as in {@code !calc.money} or {@code #calc.mode}.
   */
  @FunctionalInterface
  public interface ParameterUpgrade {
    /**
     * Upgrades the parameters of one type or attribute.
     *
     * @param fromVersion the dialect's version in the file, or 0 if that has none
     * @param kindName as in {@code !calc.money} or {@code #calc.mode}
     * @param stored the dictionary of its parameters in the file
     * @param verdict takes a rejection, which refuses the file
     * @return all the parameters that it is to have, by name
     */
    Map<String, Attribute> upgrade(
        long fromVersion, String kindName, Attribute stored, Verdict verdict);
  }

  /**
   * Changes what is nested in {@code root}, once the file has been read and before it is verified.
   */
  @FunctionalInterface
  public interface Upgrade {
    /**
     * Upgrades the IR of one file.
     *
     * @param fromVersion the dialect's version in the file
     * @param root the op that has been read
     * @param rewriter changes what is nested in it
     * @param verdict takes a rejection, which refuses the file
     */
    void upgrade(long fromVersion, Operation root, Rewriter rewriter, Verdict verdict);
  }

  /**
   * Gives a dialect a version, and says how earlier files are upgraded. Without a callback, earlier
   * files are read as they are. A rejection refuses the file.
   */
  public static final class Model extends DialectModel {
    private final long version;
    private final GraftUpgradeModel callbacks;

    private Model(long version, GraftUpgradeModel callbacks) {
      super(callbacks.addedBy((dialect, model) -> graftDialectSetVersion(dialect, version, model)));
      this.version = version;
      this.callbacks = callbacks;
    }

    /**
     * Upgrades the attributes of each op that was stored with inherent ones.
     *
     * @param callback is given each op's attributes as a dictionary
     * @return a new model with that callback
     */
    public Model upgradeAttributes(AttributeUpgrade callback) {
      requireNonNull(callback);
      return new Model(version, callbacks.upgradeAttributes(replacing(callback)::call));
    }

    /**
     * Upgrades the parameters of each type and attribute that was stored by them.
     *
     * @param callback is given the parameters; it may be asked about one instance several times
     * @return a new model with that callback
     */
    public Model upgradeParameters(ParameterUpgrade callback) {
      requireNonNull(callback);
      return new Model(version, callbacks.upgradeParameters(replacing(callback::upgrade)::call));
    }

    /**
     * Upgrades the IR once the whole file has been read. MLIR does not call it for a file without a
     * version, so give a first release version 1.
     *
     * @param callback changes the IR before it is verified
     * @return a new model with that callback
     */
    public Model upgrade(Upgrade callback) {
      requireNonNull(callback);
      return new Model(version, callbacks.upgrade(rewriting(callback)::call));
    }
  }

  private Versioning() {}

  /**
   * {@return the model of a dialect that has a version, and reads earlier files as they are}
   *
   * @param version the current one, 1 or more
   */
  public static Model model(long version) {
    return new Model(version, new GraftUpgradeModel());
  }

  /** A step, up or down, that replaces a dictionary. */
  static Upcalls.Of4 replacing(AttributeUpgrade step) {
    return (scope, version, name, dictionary, verdict) -> {
      Attribute given = new Attribute(scope, readWord(dictionary));
      Map<String, Attribute> answer =
          step.upgrade(
              version, readString(name), given, new Verdict(scope, verdict, given.contextHandle()));
      writeWord(dictionary, Attribute.ofMap(given.context(), Answers.given(answer)).raw);
    };
  }

  /** A step, up or down, that changes IR. */
  static Upcalls.Of4 rewriting(Upgrade step) {
    return (scope, version, root, rewriter, verdict) ->
        step.upgrade(
            version,
            new Operation(scope, root),
            Rewriter.owning(scope, rewriter, root),
            Verdict.on(scope, verdict, root));
  }
}
