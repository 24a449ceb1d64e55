// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

use crate::support::*;

pub const PIPELINE: &str = "bubble-down-memory-space-casts";

pub const SOURCE: &str = r#"
    func.func @f(%m: memref<4xi8, 1>) -> memref<4xi8> {
      %near = "t.cast"(%m) : (memref<4xi8, 1>) -> memref<4xi8>
      %r = "t.op"(%near) : (memref<4xi8>) -> memref<4xi8>
      return %r : memref<4xi8>
    }"#;

pub fn promotable() -> MemorySpaceCast {
    MemorySpaceCast::new()
        .source_promotable_if(|_| true)
        .valid_if(|_, source, target| source != target)
}

pub fn rebuilding() -> MemorySpaceCastConsumer {
    MemorySpaceCastConsumer::new().rebuild(|_, _, source, builder| {
        Ok(vec![
            builder
                .op("t.op")
                .operands([source])
                .results([source.r#type()])
                .build_value()?,
        ])
    })
}

pub fn ops(cast: MemorySpaceCast, consumer: MemorySpaceCastConsumer) -> [Op; 2] {
    [
        unary("cast").pure().memory_space_cast(cast),
        unary("op").memory_space_cast_consumer(consumer),
    ]
}

#[test]
fn a_consumer_takes_the_source_only_if_both_agree() {
    let accepting =
        |accepts| MemorySpaceCastConsumer::new().accepts_source_if(move |_, _, _| accepts);
    for (cast, consumer, signature) in [
        (
            promotable(),
            accepting(true),
            "(memref<4xi8, 1>) -> memref<4xi8>",
        ),
        (
            promotable(),
            rebuilding(),
            "(memref<4xi8, 1>) -> memref<4xi8, 1>",
        ),
        (
            promotable(),
            accepting(false),
            "(memref<4xi8>) -> memref<4xi8>",
        ),
        (
            MemorySpaceCast::new(),
            accepting(true),
            "(memref<4xi8>) -> memref<4xi8>",
        ),
    ] {
        let host = Host::with(ops(cast, consumer));
        let mut module = host.parse(SOURCE);
        host.expect(module.run_pipeline(PIPELINE));
        assert_has(&find(&module, "t.op").to_string(), signature);
    }
    let silent = dialect(ops(promotable(), MemorySpaceCastConsumer::new()));
    refusal(silent.verify(), ErrorKind::InvalidDefinition);
}

#[test]
fn a_cast_answers_as_that_of_memref_does() -> Result<()> {
    let host = Host::with(ops(promotable(), rebuilding()));
    for name in ["t.cast", "memref.memory_space_cast"] {
        let module = host.parse(&SOURCE.replace("t.cast", name));
        let cast = find(&module, name);
        assert_eq!(cast.memory_space_cast()?, (cast.operand(0), true));
        let valid = |target| {
            cast.is_valid_memory_space_cast(host.r#type("memref<i8, 2>"), host.r#type(target))
        };
        assert!(valid("memref<i8>")? && !valid("i8")?);
        refusal(module.view().memory_space_cast(), ErrorKind::Unsupported);
    }
    Ok(())
}
