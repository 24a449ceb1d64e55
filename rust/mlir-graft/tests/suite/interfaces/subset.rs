// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use super::offset_size_and_stride::{slice, slicing};
use crate::support::*;

/// The loop replaces the first two elements again and again.
const LOOP: &str = r#"
    func.func @f(%t: tensor<8xf32>, %n: index) -> tensor<8xf32> {
      %r = scf.for %i = %n to %n step %n iter_args(%whole = %t) -> tensor<8xf32> {
        %head = "t.head"(%whole) : (tensor<8xf32>) -> tensor<2xf32>
        %new = math.exp %head : tensor<2xf32>
        %next = "t.set_head"(%whole, %new) : (tensor<8xf32>, tensor<2xf32>) -> tensor<8xf32>
        scf.yield %next : tensor<8xf32>
      }
      return %r : tensor<8xf32>
    }"#;

fn head<'a>() -> Tile<'a> {
    Tile {
        sizes: vec![2.into()],
        ..Tile::default()
    }
}

fn host(part: fn() -> Subset) -> Host {
    let insertion = part()
        .operands(|_| SubsetOperands {
            source: 1,
            destination: Some(0),
        })
        .build_extraction(|op, builder| builder.slice(op.operand("whole"), &head()).map(Some));
    Host::with([
        unary("head").pure().subset_extraction(part()),
        Op::new("set_head")
            .operand("whole", ANY)
            .operand("head", ANY)
            .result("next", ANY)
            .pure()
            .destination("whole")
            .subset_insertion(insertion),
    ])
}

fn by_slice() -> Subset {
    Subset::new().slice(|_| Ok(Some(head())))
}

#[test]
fn only_parts_that_are_known_to_match_are_hoisted() {
    let by_callback = || Subset::new().compare(|_, _| SubsetRelation::Equivalent);
    for (part, relation, place) in [
        (
            by_slice as fn() -> Subset,
            SubsetRelation::Equivalent,
            "func.func",
        ),
        (by_callback, SubsetRelation::Equivalent, "func.func"),
        (Subset::new, SubsetRelation::Unknown, "scf.for"),
    ] {
        let host = host(part);
        let mut module = host.parse(LOOP);
        assert_eq!(
            host.expect(find(&module, "t.head").compare_subsets(find(&module, "t.set_head"))),
            relation
        );
        host.expect(module.run_pipeline("loop-invariant-subset-hoisting"));
        assert_eq!(
            [holder(&module, "t.head"), holder(&module, "t.set_head")],
            [place; 2]
        );
    }
}

#[test]
fn an_insertion_tells_and_builds_its_part() -> Result<()> {
    let host = host(by_slice);
    let module = host.parse(LOOP);
    let op = find(&module, "t.set_head");
    assert_eq!(
        op.subset_operands()?,
        SubsetOperands {
            source: op.operand(1),
            destination: Some(op.operand(0))
        }
    );
    assert_eq!(find(&module, "t.head").subset_operands()?.destination, None);

    let place = module.before(op)?;
    let built = op
        .build_subset_extraction(place.builder())?
        .unwrap()
        .defining_op()
        .unwrap();
    assert_eq!(op.subset_slice()?, Some(built.offsets_sizes_and_strides()?));
    refusal(
        find(&module, "t.head").build_subset_extraction(place.builder()),
        ErrorKind::Unsupported,
    );
    refusal(module.view().subset_slice(), ErrorKind::Unsupported);
    Ok(())
}

#[test]
fn the_part_defaults_to_the_offsets_sizes_and_strides() -> Result<()> {
    let sliced = Host::with([slice("slice")
        .pure()
        .offset_size_and_stride(1)
        .subset_extraction(Subset::new())]);
    let module = sliced.parse(&slicing("t.slice", "tensor<8xf32>"));
    let op = find(&module, "t.slice");
    assert_eq!(op.subset_slice()?, Some(op.offsets_sizes_and_strides()?));

    assert_eq!(
        find(&host(Subset::new).parse(LOOP), "t.head").subset_slice()?,
        None
    );
    Ok(())
}
