// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.List;
import mlir.graft.internal.*;

/**
 * What a callable takes and returns.
 *
 * @param inputs the types of its arguments
 * @param results the types of its results
 */
public record Signature(List<Type> inputs, List<Type> results) {
  /**
   * Makes a signature, with copies of the lists.
   *
   * @param inputs the types of its arguments
   * @param results the types of its results
   */
  public Signature {
    inputs = List.copyOf(inputs);
    results = List.copyOf(results);
  }

  static Signature read(Scope scope, long inputList, long resultList) {
    return new Signature(Lists.readTypes(scope, inputList), Lists.readTypes(scope, resultList));
  }

  void write(long context, long inputList, long resultList) {
    Lists.writeTypes(context, inputList, inputs);
    Lists.writeTypes(context, resultList, results);
  }
}
