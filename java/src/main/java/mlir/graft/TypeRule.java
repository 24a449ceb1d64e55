// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import java.util.List;

/**
 * Gives the types of an operand or a result from those of an op's other parts. It runs only once
 * they meet their constraints.
 *
 * @see OpDefinition#inferTypesFrom
 */
@FunctionalInterface
public interface TypeRule {
  /**
   * Infers the types of the target. It is not asked about an optional target that is absent.
   *
   * @param sources the types of the parts that the rule reads
   * @return a type for each value of the target; if the sources allow none, an empty list rejects
   *     them
   */
  List<Type> infer(TypeSources sources);
}
