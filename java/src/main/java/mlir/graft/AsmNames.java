// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static java.util.Objects.requireNonNull;
import static mlir.graft.internal.Native.*;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import mlir.graft.internal.*;

/** OpAsmOpInterface: the names under which values and blocks are printed. */
public final class AsmNames {
  /** OpAsmOpInterface, for {@link Operation#hasInterface}. */
  public static final OpInterface INTERFACE = new OpInterface(graftInterfaceGetAsmNames());

  /**
   * Names an op's values and blocks. Each callback names some of what it is asked about, and
   * nothing else. MLIR makes the names valid and unique. Any one callback is enough.
   */
  public static final class Model extends OpModel {
    private final GraftAsmNamesModel callbacks;

    private Model(GraftAsmNamesModel callbacks) {
      super(callbacks.addedBy(Native::graftOpDefinitionAddAsmNames));
      this.callbacks = callbacks;
    }

    /**
     * Names the op's results.
     *
     * @param callback is given the op, and gives names without their {@code %}
     * @return a new model with this callback
     */
    public Model results(Function<Operation, Map<Value, String>> callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.nameResults(
              (scope, op, names) ->
                  nameValues(scope, names, callback.apply(new Operation(scope, op)))));
    }

    /**
     * Names the arguments of the blocks of one of the op's regions.
     *
     * @param callback is given the region, and gives names without their {@code %}
     * @return a new model with this callback
     */
    public Model blockArguments(Function<Region, Map<Value, String>> callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.nameBlockArguments(
              (scope, op, region, names) ->
                  nameValues(scope, names, callback.apply(new Region(scope, region)))));
    }

    /**
     * Names the blocks of all the op's regions.
     *
     * @param callback is given the op, and gives names without their {@code ^}
     * @return a new model with this callback
     */
    public Model blocks(Function<Operation, Map<Block, String>> callback) {
      requireNonNull(callback);
      return new Model(
          callbacks.nameBlocks(
              (scope, op, names) -> {
                Map<Block, String> answer = Answers.given(callback.apply(new Operation(scope, op)));
                answer.forEach(
                    (block, name) -> graftNamesSetBlock(names, block.handleIn(scope), name));
              }));
    }
  }

  private AsmNames() {}

  /** {@return a model with no callback yet} */
  public static Model model() {
    return new Model(new GraftAsmNamesModel());
  }

  /**
   * Prints the declared {@code result} as {@code %name}, unless a model names it.
   *
   * @param result the result's declared name
   * @param name what to print, without the {@code %}
   * @return a model that needs no callback
   */
  public static OpModel result(String result, String name) {
    requireNonNull(result);
    requireNonNull(name);
    return OpModel.of(op -> graftOpDefinitionSetResultName(op, result, name));
  }

  /**
   * Lets the ops in the op's regions leave out the prefix of one dialect.
   *
   * @param dialect its name, as in {@code func}
   * @return a model that needs no callback
   */
  public static OpModel defaultDialect(String dialect) {
    requireNonNull(dialect);
    return OpModel.of(op -> graftOpDefinitionSetDefaultDialect(op, dialect));
  }

  private static void nameValues(Scope scope, long names, Map<Value, String> answer) {
    // MLIR numbers equal names in the order in which it gets them, and a map need have none.
    List<Value> values = new ArrayList<>(Answers.given(answer).keySet());
    values.sort(Comparator.comparingInt(Value::index));
    for (Value value : values) {
      graftNamesSetValue(names, value.handleIn(scope), answer.get(value));
    }
  }
}
