// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What `mem2reg` and `sroa` need of the `memref` twins.

use mlir_graft::{
    Access, Allocated, Deletion, DestructurableAllocation, MemorySlot, Op, OperationView,
    PromotableAccess, PromotableAllocation, TypeExt, ValueView,
    melior::{
        Context,
        ir::{
            Attribute, Type,
            attribute::{ArrayAttribute, IntegerAttribute},
            r#type::MemRefType,
        },
    },
};

/// The number of elements in a value of static shape.
pub fn element_count(shaped: ValueView) -> Option<i64> {
    (0..shaped.rank()?).try_fold(1_i64, |count, dimension| {
        count.checked_mul(shaped.static_size(dimension)?)
    })
}

/// The indices of each element of a value of static shape, in row-major order.
pub fn positions(shaped: ValueView) -> Vec<Vec<i64>> {
    let sizes = (0..shaped.rank().unwrap_or(0)).flat_map(|dimension| shaped.static_size(dimension));
    sizes.fold(vec![vec![]], |outer, size| {
        outer
            .iter()
            .flat_map(|prefix| (0..size).map(move |index| [&prefix[..], &[index]].concat()))
            .collect()
    })
}

fn key<'a>(context: &'a Context, position: &[i64]) -> Attribute<'a> {
    let indices: Vec<_> = position
        .iter()
        .map(|&index| IntegerAttribute::new(Type::index(context), index).into())
        .collect();
    ArrayAttribute::new(context, &indices).into()
}

pub fn allocation(op: Op) -> Op {
    let promotable = PromotableAllocation::new(|op| {
        let memref = op.result("memref");
        let slot = Allocated::new(memref, memref.r#type().element_or_self());
        Ok(if element_count(memref) == Some(1) {
            vec![slot]
        } else {
            vec![]
        })
    });
    let destructurable = DestructurableAllocation::new(
        |op| {
            let memref = op.result("memref");
            if !matches!(element_count(memref), Some(2..=16)) {
                return Ok(vec![]);
            }
            let element = memref.r#type().element_or_self();
            let elements = positions(memref)
                .into_iter()
                .map(|position| (key(op.context(), &position), element));
            Ok(vec![
                Allocated::new(memref, memref.r#type()).elements(elements),
            ])
        },
        |_, slot, _, builder| {
            let scalar = MemRefType::new(slot.r#type().element_or_self(), &[], None, None);
            Ok(builder
                .op("twin.memref.alloca")
                .named_result("memref", scalar)
                .build()?
                .result(0))
        },
    );
    op.promotable_allocation(promotable)
        .destructurable_allocation(destructurable)
}

/// What a store stores. `None` for a load.
fn stored(op: OperationView) -> Option<ValueView> {
    (op.results().len() == 0).then(|| op.operand("value"))
}

/// Whether the op reaches into the slot, and does not store the pointer itself.
fn only_accesses<'a>(op: OperationView<'a>, slot: MemorySlot<'a>) -> bool {
    op.operand("memref") == slot.pointer() && stored(op) != Some(slot.pointer())
}

/// The key of the element that the op accesses, if its indices are constants.
fn accessed(op: OperationView) -> Option<Attribute> {
    let position: Option<Vec<_>> = op
        .operands_of("indices")
        .map(ValueView::constant_int)
        .collect();
    Some(key(op.context(), &position?))
}

pub fn access(op: Op) -> Op {
    let promotable = PromotableAccess::new(
        |op, slot| {
            let (is_slot, is_store) =
                (op.operand("memref") == slot.pointer(), stored(op).is_some());
            Access {
                loads: is_slot && !is_store,
                stores: is_slot && is_store,
            }
        },
        |op, promotion| {
            let (slot, element) = (
                promotion.slot(),
                stored(op).unwrap_or_else(|| op.result("result")),
            );
            promotion
                .blocking_uses()
                .map(|index| op.operand(index))
                .eq([slot.pointer()])
                && only_accesses(op, slot)
                && element.r#type() == slot.r#type()
        },
    )
    .stored(|op, _, _| Ok(op.operand("value")));
    op.promotable_access(promotable).destructurable_accessor(
        |op, split| {
            let key = accessed(op).filter(|&key| {
                only_accesses(op, split.slot()) && split.slot().element_type(key).is_some()
            });
            key.map(|key| split.use_element(key)).is_some()
        },
        |op, split, rewriter| {
            rewriter.set_operands(
                op,
                "memref",
                accessed(op).and_then(|key| split.element_pointer(key)),
            )?;
            rewriter.set_operands(op, "indices", [])?;
            Ok(Deletion::Keep)
        },
    )
}
