// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! Three normal forms, an op that guarantees one, and a transform op.

use mlir_graft::{
    ContextExt, Kind, Op, Rejection, Trait, attributes,
    melior::ir::{
        Attribute,
        attribute::{IntegerAttribute, StringAttribute},
        r#type::IntegerType,
    },
    types,
};

pub fn single_block() -> Kind {
    Kind::new("single_block")
        .parameter("nested", attributes::BOOL)
        .normal_form(|form, op| {
            let offender = if op.regions().len() != 1 || op.region(0).blocks().count() != 1 {
                Some(*op)
            } else if form.int("nested") != Some(0) {
                op.walk()
                    .find(|op| op.regions().any(|region| region.blocks().count() > 1))
            } else {
                None
            };
            offender.map_or(Ok(()), |op| {
                Err(Rejection::at(op.location(), "expected a single block").silenceable())
            })
        })
}

pub fn banned() -> Kind {
    Kind::new("banned")
        .parameter("name", attributes::STRING)
        .normal_form(|form, op| {
            let offender = op.walk().find(|op| {
                form.get("name") == StringAttribute::new(op.context(), &op.name()).into()
            });
            offender.map_or(Ok(()), |op| Err(Rejection::at(op.location(), "banned op")))
        })
}

pub fn counted() -> Kind {
    Kind::new("counted").normal_form(|_, op| {
        let checks = op.int_attribute("twin.checks").unwrap_or(0).wrapping_add(1);
        op.try_set_attribute(
            "twin.checks",
            IntegerAttribute::new(IntegerType::new(op.context(), 64).into(), checks),
        )?;
        Ok(())
    })
}

pub fn ops() -> Vec<Op> {
    vec![sealed(), mark()]
}

fn sealed() -> Op {
    Op::new("sealed")
        .region("body")
        .traits([Trait::NoTerminator])
        .guaranteed_forms(|op| {
            Ok(vec![
                op.context().parse_attribute("#twin.single_block<true>")?,
            ])
        })
}

fn mark() -> Op {
    let any_op = types::exactly("!transform.any_op");
    Op::new("mark")
        .operand("target", any_op.clone())
        .attribute("label", attributes::STRING)
        .result("marked", any_op)
        .modifies_payload()
        .transform(|op, state, rewriter| {
            let label = op
                .string_attribute("label")
                .ok_or(Rejection::new("needs a label in UTF-8"))?;
            let targets = state.ops(op.operand("target"))?;
            if targets.iter().any(|target| target.has_attribute(label)) {
                return Err(Rejection::at(op.location(), "already marked").silenceable());
            }
            for &target in &targets {
                rewriter.set_attribute(target, label, Attribute::unit(op.context()))?;
            }
            Ok(state.set_ops(op.result("marked"), targets)?)
        })
}
