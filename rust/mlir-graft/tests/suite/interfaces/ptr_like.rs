// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

#[test]
fn a_pointer_answers_as_a_memref_does() -> Result<()> {
    let describing = || {
        PtrLike::new(|pointer| {
            Ok(Pointer {
                memory_space: pointer.optional("space"),
                element: pointer.r#type("element"),
                has_metadata: true,
            })
        })
    };
    let cloning = describing().clone_with(|pointer, space, element| {
        pointer
            .context()
            .get_type_with("t.fat", (element, space))
            .map(Some)
    });
    let kind = |name| {
        Kind::new(name)
            .type_parameter("element", ANY)
            .optional_parameter("space", attributes::ANY)
    };
    let host = Host::with_dialect(
        &dialect([])
            .type_kind(kind("fat").ptr_like(cloning))
            .type_kind(kind("pinned").ptr_like(describing())),
    );

    let space = Some(host.attribute("1"));
    for (near, far) in [
        ("!t.fat<i8>", "!t.fat<i8, 1>"),
        ("memref<i8>", "memref<i8, 1>"),
    ] {
        let (near, far) = (host.r#type(near), host.r#type(far));
        let expected = Pointer {
            memory_space: space,
            element: Some(host.r#type("i8")),
            has_metadata: true,
        };
        assert_eq!(far.describe_pointer()?, expected);
        assert_eq!(near.describe_pointer()?.memory_space, None);
        assert_eq!(near.with_memory_space(space)?, Some(far));
        assert_eq!(far.with_memory_space(None)?, Some(near));
    }
    assert_eq!(host.r#type("!t.pinned<i8>").with_memory_space(space)?, None);
    refusal(host.r#type("i8").describe_pointer(), ErrorKind::Unsupported);
    refusal(
        host.r#type("i8").with_memory_space(space),
        ErrorKind::Unsupported,
    );
    Ok(())
}
