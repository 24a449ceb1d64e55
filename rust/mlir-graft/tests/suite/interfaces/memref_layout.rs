// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

const MAP: &str = "affine_map<(d0, d1) -> (d1, d0)>";

#[test]
fn a_layout_gives_its_map_and_checks_its_memrefs() -> Result<()> {
    let square =
        MemRefLayout::new(|layout| layout.context().parse_attribute(MAP)).verifier(|_, sizes| {
            match sizes {
                [Some(rows), Some(columns)] if rows == columns => Ok(()),
                _ => Err(Rejection::new(format!("{sizes:?} is not square"))),
            }
        });
    let host =
        Host::with_dialect(&dialect([]).attribute_kind(Kind::new("flipped").memref_layout(square)));
    let taking = |sizes| format!("func.func private @f(memref<{sizes}xi8, #t.flipped>)");
    host.assert_round_trip(&taking("4x4"));
    assert_has(
        &host.reject(&taking("4x?")),
        "[Some(4), None] is not square",
    );
    assert_has(&host.reject(&taking("4")), "rank");

    for layout in ["#t.flipped", MAP] {
        assert_eq!(host.attribute(layout).layout_map()?, host.attribute(MAP));
    }
    refusal(host.attribute("unit").layout_map(), ErrorKind::Unsupported);
    Ok(())
}
