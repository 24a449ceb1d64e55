// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

package mlir.graft;

import static mlir.graft.Fixtures.all;
import static mlir.graft.Fixtures.only;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class NavigationTest {
  private final Context context = Context.with();
  private final Module module =
      context.parseModule(
          """
          func.func @f(%flag: i1, %x: i32) -> i32 {
            %r = scf.if %flag -> i32 {
              %sum = arith.addi %x, %x : i32
              scf.yield %sum : i32
            } else {
              scf.yield %x : i32
            }
            cf.cond_br %flag, ^end, ^end
          ^end:
            return %r : i32
          }
          """);

  @AfterEach
  void close() {
    context.close();
  }

  private String visited(WalkOrder order, String name, WalkResult there) {
    List<String> names = new ArrayList<>();
    boolean finished =
        module
            .operation()
            .walk(
                order,
                op -> {
                  names.add(op.name().substring(op.name().indexOf('.') + 1));
                  return op.is(name) ? there : WalkResult.ADVANCE;
                });
    assertEquals(there != WalkResult.INTERRUPT, finished);
    return String.join(" ", names);
  }

  @Test
  void aWalkSkipsAndStops() {
    assertEquals(
        "module func if addi yield yield cond_br return",
        visited(WalkOrder.PRE_ORDER, "", WalkResult.ADVANCE));
    assertEquals(
        "module func if cond_br return", visited(WalkOrder.PRE_ORDER, "scf.if", WalkResult.SKIP));
    assertEquals(
        "module func if addi", visited(WalkOrder.PRE_ORDER, "arith.addi", WalkResult.INTERRUPT));
    assertEquals(
        "addi yield yield if cond_br return func module",
        visited(WalkOrder.POST_ORDER, "scf.if", WalkResult.SKIP));
    assertEquals(
        "addi yield yield if", visited(WalkOrder.POST_ORDER, "scf.if", WalkResult.INTERRUPT));
  }

  @Test
  void aWalkLeavesOutWhatItsVisitorErases() {
    List<String> names = new ArrayList<>();
    module
        .operation()
        .walk(
            WalkOrder.PRE_ORDER,
            op -> {
              names.add(op.name());
              if (op.is("scf.if")) {
                module.rewriter().erase(op.next().orElseThrow());
                module.rewriter().replace(op, op.block().orElseThrow().argument(1));
              }
              return WalkResult.ADVANCE;
            });
    assertEquals(List.of("builtin.module", "func.func", "scf.if", "func.return"), names);
  }

  @Test
  void aWalkStaysInItsOpAndPassesEmptyRegionsAndBlocks() {
    context.allowUnregisteredDialects(true);
    Module sparse =
        context.parseModule(
            """
        "x.outer"() ({}, { ^empty: }, { "x.inner"() : () -> () }, {}) : () -> ()
        "x.after"() : () -> ()
        """);
    List<String> names = new ArrayList<>();
    only(sparse, "x.outer").walk(op -> names.add(op.name()));
    assertEquals(List.of("x.outer", "x.inner"), names);
  }

  @Test
  void usesHaveTheirPositions() {
    Operation add = only(module, "arith.addi");
    assertEquals(
        Set.of(new Use(add, 0), new Use(add, 1), new Use(all(module, "scf.yield").get(1), 0)),
        Set.copyOf(add.operand(0).uses()));
    assertEquals(
        Set.copyOf(add.operand(0).block().arguments()),
        Set.copyOf(only(module, "scf.if").capturedValues()));
    assertEquals(add.block().orElseThrow(), add.result().block());
  }

  @Test
  void eachEdgeIsAPredecessor() {
    List<Block> blocks = only(module, "func.func").region(0).blocks();
    assertEquals(List.of(blocks.get(0), blocks.get(0)), blocks.get(1).predecessors());
    assertEquals(List.of(blocks.get(1), blocks.get(1)), blocks.get(0).successors());
    assertEquals(List.of(), blocks.get(0).predecessors());
    assertEquals(Optional.empty(), only(module, "cf.cond_br").next());
  }
}
