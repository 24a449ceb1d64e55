// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.*;
import static mlir.graft.TypeConstraint.*;
import static org.junit.jupiter.api.Assertions.*;

import java.util.List;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

class SubsetTest {
  private static final String LOOP =
      """
      func.func @f(%t: tensor<8xf32>, %n: index) -> tensor<8xf32> {
        %r = scf.for %i = %n to %n step %n iter_args(%all = %t) -> tensor<8xf32> {
          %head = "t.head"(%n, %all) : (index, tensor<8xf32>) -> tensor<2xf32>
          %new = arith.negf %head : tensor<2xf32>
          %next = "t.set_head"(%all, %new) : (tensor<8xf32>, tensor<2xf32>) -> tensor<8xf32>
          scf.yield %next : tensor<8xf32>
        }
        %tail = tensor.extract_slice %r[2] [6] [1] : tensor<8xf32> to tensor<6xf32>
        return %r : tensor<8xf32>
      }
      """;
  private static final Tile HEAD = Tile.ofSizes(List.of(Index.of(2)));

  private static Context with(UnaryOperator<Subset.Model> refine) {
    return Context.with(
        Dialect.builder("t")
            .dependsOn("tensor")
            .op(
                "head",
                op ->
                    op.operand("n", INDEX)
                        .operand("all", ANY_TENSOR)
                        .result("part", ANY_TENSOR)
                        .pure()
                        .implement(refine.apply(Subset.extraction().locateOperands(head -> 1))))
            .op(
                "set_head",
                op ->
                    op.operand("all", ANY_TENSOR)
                        .operand("part", ANY_TENSOR)
                        .result("next", ANY_TENSOR)
                        .implement(DestinationStyle.destination("all"))
                        .pure()
                        .implement(
                            refine.apply(
                                Subset.insertion()
                                    .locateOperands(set -> 1, set -> 0)
                                    .buildExtraction(
                                        (set, builder) ->
                                            Optional.of(builder.slice(set.operand("all"), HEAD))))))
            .build());
  }

  private static boolean hoists(UnaryOperator<Subset.Model> refine) {
    try (Context context = with(refine)) {
      Module module = context.parseModule(LOOP);
      module.runPipeline("loop-invariant-subset-hoisting");
      return parentName(only(module, "t.set_head")).equals("func.func");
    }
  }

  @Test
  void aPairIsHoistedOnlyIfItIsKnownToMatch() {
    assertTrue(hoists(model -> model.slice(op -> Optional.of(HEAD))));
    assertTrue(hoists(model -> model.compare((op, other) -> Subset.Relation.EQUIVALENT)));
    assertFalse(hoists(model -> model));
    assertThrows(
        NoSuchElementException.class,
        () ->
            hoists(
                model ->
                    model.slice(
                        op ->
                            Optional.of(
                                Tile.ofSizes(
                                    List.of(Index.of(op.attribute("absent").asLong())))))));
  }

  @Test
  void theQueriesTakeOursAndCppOps() {
    try (Context context = with(model -> model.slice(op -> Optional.of(HEAD)))) {
      Module module = context.parseModule(LOOP);
      Operation head = only(module, "t.head");
      Operation set = only(module, "t.set_head");
      assertTrue(
          head.hasInterface(Subset.INTERFACE) && head.hasInterface(Subset.EXTRACTION_INTERFACE));
      assertFalse(head.hasInterface(Subset.INSERTION_INTERFACE));
      assertEquals(new Subset.Operands(head.operand(1), Optional.empty()), Subset.operands(head));
      assertEquals(
          new Subset.Operands(set.operand(1), Optional.of(set.operand(0))), Subset.operands(set));
      assertEquals(
          Optional.of(new Tile(List.of(Index.of(0)), HEAD.sizes(), List.of(Index.of(1)))),
          Subset.slice(head));
      assertEquals(Subset.Relation.EQUIVALENT, Subset.compare(head, set));
      assertEquals(
          Subset.Relation.DISJOINT, Subset.compare(head, only(module, "tensor.extract_slice")));
      Builder builder = module.rewriter().before(set);
      assertEquals(head.result().type(), Subset.buildExtraction(set, builder).orElseThrow().type());
      assertUnsupported(() -> Subset.buildExtraction(head, builder));
    }
  }
}
