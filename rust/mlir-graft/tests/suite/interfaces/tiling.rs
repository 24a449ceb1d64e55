// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! An op of our own goes through tiling, fusion, bufferization and lowering, and runs.

use crate::support::*;

/// `t.add_rows` adds the sum of each row of a matrix to an element of a vector.
fn add_rows() -> Op {
    add_rows_with(|tiling| tiling.reduction_if(|_, position| position == 1))
}

fn add_rows_with(refine: impl FnOnce(Tiling) -> Tiling) -> Op {
    fn rows<'a>(tile: &Tile<'a>) -> Tile<'a> {
        Tile {
            offsets: vec![tile.offsets[0]],
            sizes: vec![tile.sizes[0]],
            strides: vec![],
        }
    }

    let tiling = Tiling::new(
        |_| 2,
        |op, builder| builder.whole(op.operand("matrix")),
        |op, builder, tile| {
            let (matrix, sums) = (
                builder.slice(op.operand("matrix"), &tile)?,
                builder.slice(op.operand("sums"), &rows(&tile))?,
            );
            Ok(Some(
                builder
                    .clone_op(op, [matrix, sums], [sums.r#type()])?
                    .into(),
            ))
        },
    )
    .result_tile(|_, _, _, tile| Ok(rows(&tile)))
    .iteration_tile(|op, builder, _, mut tile| {
        tile.offsets.push(0.into());
        tile.sizes
            .push(builder.whole(op.operand("matrix"))?.sizes[1]);
        Ok(Some(Tile {
            strides: vec![],
            ..tile
        }))
    })
    .scalar(|op, builder, indices| {
        let load = |name, indices: &[_]| {
            builder
                .op("memref.load")
                .operands([op.operand(name)])
                .operands(indices.to_vec())
                .build()
        };
        let terms = [
            load("matrix", indices)?.result(0),
            load("sums", &indices[..1])?.result(0),
        ];
        let sum = builder.op("arith.addi").operands(terms).build()?.result(0);
        builder
            .op("memref.store")
            .operands([sum, op.operand("sums"), indices[0]])
            .build()
            .map(|_| true)
    });
    let bufferizable = Bufferizable::new(|op, bufferizer, rewriter| {
        let (matrix, sums) = (
            bufferizer.buffer(op.operand("matrix"))?,
            bufferizer.buffer(op.operand("sums"))?,
        );
        rewriter.op("t.add_rows").operands([matrix, sums]).build()?;
        Ok(vec![sums])
    });
    Op::new("add_rows")
        .operand("matrix", ANY)
        .operand("sums", ANY)
        .optional_result("result", ANY)
        .destination("sums")
        .tiling(refine(tiling))
        .bufferizable(bufferizable)
}

/// Adds the rows twice, and packs the three sums into one number.
const PROGRAM: &str = r#"
    module attributes {transform.with_named_sequence} {
      func.func @main() -> i32 {
        %matrix = arith.constant dense<[[1, 2], [3, 4], [5, 6]]> : tensor<3x2xi32>
        %zeros = arith.constant dense<0> : tensor<3xi32>
        %once = "t.add_rows"(%matrix, %zeros) : (tensor<3x2xi32>, tensor<3xi32>) -> tensor<3xi32>
        %twice = "t.add_rows"(%matrix, %once) {last} : (tensor<3x2xi32>, tensor<3xi32>) -> tensor<3xi32>
        %c0 = arith.constant 0 : index
        %c1 = arith.constant 1 : index
        %c3 = arith.constant 3 : index
        %zero = arith.constant 0 : i32
        %hundred = arith.constant 100 : i32
        %packed = scf.for %i = %c0 to %c3 step %c1 iter_args(%digits = %zero) -> i32 {
          %sum = tensor.extract %twice[%i] : tensor<3xi32>
          %shifted = arith.muli %digits, %hundred : i32
          %next = arith.addi %shifted, %sum : i32
          scf.yield %next : i32
        }
        return %packed : i32
      }
      transform.named_sequence @tile(%root: !transform.any_op {transform.readonly}) {
        %op = transform.structured.match attributes {last} in %root : (!transform.any_op) -> !transform.any_op
        %tiled, %loop = transform.structured.fuse %op tile_sizes [2, 0]
          : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
        transform.yield
      }
      transform.named_sequence @lower(%root: !transform.any_op {transform.readonly}) {
        %ops = transform.structured.match ops{["t.add_rows"]} in %root : (!transform.any_op) -> !transform.any_op
        %loops = transform.structured.convert_to_loops %ops : (!transform.any_op) -> !transform.any_op
        transform.yield
      }
    }"#;

#[test]
fn a_tiled_and_fused_op_computes_the_right_numbers() {
    let host = Host::with([add_rows().effects_with(|op, effects| {
        if op.results().len() == 0 {
            effects.push(Effect::new(EffectKind::Write).on(op.operand("sums")));
        }
    })]);
    let mut module = host.parse(PROGRAM);
    host.expect(module.run_pipeline("transform-interpreter{entry-point=tile},cse"));
    let holders: Vec<_> = find_all(&module, "t.add_rows")
        .iter()
        .map(|op| op.parent().unwrap().name())
        .collect();
    assert_eq!(holders, ["scf.for", "scf.for"]);

    host.expect(module.run_pipeline("one-shot-bufferize,transform-interpreter{entry-point=lower}"));
    host.expect(module.view_mut().rewrite(|root, rewriter| {
        root.walk()
            .filter(|op| op.is("transform.named_sequence"))
            .try_for_each(|script| rewriter.erase(script))
    }));
    host.expect(module.run_pipeline("canonicalize,cse,expand-strided-metadata,lower-affine,convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts"));

    let libraries = format!(
        "--shared-libs={}",
        stock_file("lib/libmlir_c_runner_utils.so").display()
    );
    let printed = run_stock_tool(
        "mlir-runner",
        &["--entry-point-result=i32", &libraries],
        text(&module).as_bytes(),
    );
    assert_eq!(String::from_utf8_lossy(&printed), "61422\n");
}

/// MLIR warns of a reduction that is spread over threads.
#[test]
fn a_loop_may_be_a_reduction_unless_the_op_or_its_destination_rules_that_out() {
    let source = r#"
        module attributes {transform.with_named_sequence} {
          func.func @f(%m: tensor<4x4xi32>, %v: tensor<4xi32>) -> tensor<4xi32> {
            %r = "t.add_rows"(%m, %v) : (tensor<4x4xi32>, tensor<4xi32>) -> tensor<4xi32>
            return %r : tensor<4xi32>
          }
          transform.named_sequence @__transform_main(%root: !transform.any_op) {
            %op = transform.structured.match ops{["t.add_rows"]} in %root : (!transform.any_op) -> !transform.any_op
            %tiled, %loop = transform.structured.tile_using_forall %op num_threads [2, 0]
              : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
            transform.yield
          }
        }"#;
    let warnings = |op| {
        let host = Host::with([op]);
        host.optimize(source, "transform-interpreter");
        host.diagnostics()
    };
    assert_eq!(warnings(add_rows()), "");
    assert_has(&warnings(add_rows_with(|tiling| tiling)), "not thread safe");
}
