// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The folders and canonicalizations of the `arith` twins. They compute only
//! with scalars of at most 64 bits.

use crate::arithmetic::{NO_OVERFLOW_FLAGS, PREDICATES};
use mlir_graft::{
    Change, Constants, Fold, Folded, OperationView, Result, Rewriter, int_value,
    melior::ir::{
        Attribute, AttributeLike, Type, TypeLike,
        attribute::{BoolAttribute, IntegerAttribute},
        r#type::IntegerType,
    },
};

/// A constant, with its type's width.
#[derive(Clone, Copy)]
struct Scalar<'a> {
    r#type: Type<'a>,
    width: u32,
    signed: i64,
}

impl<'a> Scalar<'a> {
    fn read(constant: Option<Attribute<'a>>) -> Option<Self> {
        let constant = IntegerAttribute::try_from(constant?).ok()?;
        let r#type = constant.r#type();
        let width = IntegerType::try_from(r#type).map_or(64, |integer| integer.width());
        let signed = int_value(constant.into())?;
        (1..=64).contains(&width).then_some(Self {
            r#type,
            width,
            signed,
        })
    }

    fn operands(constants: Constants<'a>) -> (Option<Self>, Option<Self>) {
        (
            Self::read(constants.get("lhs")),
            Self::read(constants.get("rhs")),
        )
    }

    fn unsigned(self) -> u64 {
        self.signed as u64 & (u64::MAX >> (64 - self.width))
    }

    fn is_least(self) -> bool {
        self.signed == i64::MIN >> (64 - self.width)
    }

    /// `number`, wrapped to this scalar's type.
    fn with(self, number: i64) -> Attribute<'a> {
        IntegerAttribute::new(self.r#type, number).into()
    }

    fn plus(self, other: Self) -> Attribute<'a> {
        self.with(self.signed.wrapping_add(other.signed))
    }
}

fn boolean(op: OperationView, value: bool) -> Attribute {
    BoolAttribute::new(op.context(), value).into()
}

pub fn addi<'a>(op: OperationView<'a>, constants: Constants<'a>) -> Result<Fold<'a>> {
    Ok(match Scalar::operands(constants) {
        _ if constants.int("rhs") == Some(0) => Fold::value(op.operand("lhs")),
        (Some(lhs), Some(rhs)) => Fold::constant(lhs.plus(rhs)),
        _ => Fold::Declined,
    })
}

pub fn divsi<'a>(op: OperationView<'a>, constants: Constants<'a>) -> Result<Fold<'a>> {
    Ok(match Scalar::operands(constants) {
        (_, Some(rhs)) if rhs.unsigned() == 1 => Fold::value(op.operand("lhs")),
        (Some(lhs), Some(rhs)) if rhs.signed != 0 && !(lhs.is_least() && rhs.signed == -1) => {
            Fold::constant(lhs.with(lhs.signed / rhs.signed))
        }
        _ => Fold::Declined,
    })
}

pub fn cmpi<'a>(op: OperationView<'a>, constants: Constants<'a>) -> Result<Fold<'a>> {
    /// The predicate that gives the same answer on swapped operands.
    const MIRRORS: [i64; 10] = [0, 1, 4, 5, 2, 3, 8, 9, 6, 7];

    let predicate = op.int_attribute("predicate").expect("it is required") as usize;
    let holds = |order: std::cmp::Ordering| match PREDICATES[predicate] {
        "eq" => order.is_eq(),
        "ne" => order.is_ne(),
        "slt" | "ult" => order.is_lt(),
        "sle" | "ule" => order.is_le(),
        "sgt" | "ugt" => order.is_gt(),
        _ => order.is_ge(),
    };

    let (lhs, rhs) = (op.operand("lhs"), op.operand("rhs"));
    if lhs == rhs && !lhs.r#type().is_shaped() {
        return Ok(Fold::constant(boolean(
            op,
            holds(std::cmp::Ordering::Equal),
        )));
    }
    if constants.get("lhs").is_some() && constants.get("rhs").is_none() {
        let mirror = IntegerAttribute::new(
            IntegerType::new(op.context(), 64).into(),
            MIRRORS[predicate],
        );
        return Ok(Fold::InPlace(vec![
            Change::Operand(0, rhs),
            Change::Operand(1, lhs),
            Change::Attribute("predicate", Some(mirror.into())),
        ]));
    }
    let (Some(lhs), Some(rhs)) = Scalar::operands(constants) else {
        return Ok(Fold::Declined);
    };
    let order = match PREDICATES[predicate].starts_with('u') {
        true => lhs.unsigned().cmp(&rhs.unsigned()),
        false => lhs.signed.cmp(&rhs.signed),
    };
    Ok(Fold::constant(boolean(op, holds(order))))
}

pub fn addui_extended<'a>(op: OperationView<'a>, constants: Constants<'a>) -> Result<Fold<'a>> {
    let (sum, carry) = match Scalar::operands(constants) {
        _ if op.result("overflow").r#type().is_shaped() => return Ok(Fold::Declined),
        _ if constants.int("rhs") == Some(0) => (Folded::Value(op.operand("lhs")), false),
        (Some(lhs), Some(rhs)) => {
            let exact = u128::from(lhs.unsigned()) + u128::from(rhs.unsigned());
            (Folded::Constant(lhs.plus(rhs)), exact >> lhs.width != 0)
        }
        _ => return Ok(Fold::Declined),
    };
    Ok(Fold::Replace(vec![
        sum,
        Folded::Constant(boolean(op, carry)),
    ]))
}

/// The constant that an `addi` without overflow flags adds.
fn addend(op: OperationView) -> Option<Scalar> {
    let plain = op.name() == "twin.arith.addi"
        && op.attribute("overflowFlags") == Attribute::parse(op.context(), NO_OVERFLOW_FLAGS);
    plain.then(|| Scalar::read(op.operand("rhs").constant()))?
}

/// `(x + c0) + c1` becomes `x + (c0 + c1)`.
pub fn merge_constant_addends<'a>(outer: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    if let Some(inner) = outer.operand("lhs").defining_op()
        && let (Some(first), Some(second)) = (addend(inner), addend(outer))
    {
        let both = rewriter.constant(first.plus(second))?;
        let sum = rewriter
            .op("twin.arith.addi")
            .operands([inner.operand("lhs"), both])
            .build()?;
        rewriter.replace(outer, sum.results())?;
    }
    Ok(())
}

pub fn drop_unused_overflow<'a>(op: OperationView<'a>, rewriter: Rewriter<'a>) -> Result<()> {
    if op.result("overflow").has_uses() {
        return Ok(());
    }
    let sum = rewriter
        .op("twin.arith.addi")
        .operands(op.operands())
        .build()?;
    rewriter.replace_all_uses(op.result("sum"), sum.result(0))?;
    rewriter.erase(op)
}
