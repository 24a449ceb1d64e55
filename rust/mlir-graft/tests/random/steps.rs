// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! One random change. About half are plausible, so that valid IR is reached too.

use crate::{Game, catalogue::Recipe};
use mlir_graft::{
    melior::ir::{Attribute, Type},
    *,
};

/// The IR as one step finds it.
struct Scene<'g, 'a> {
    game: &'g Game,
    root: OperationView<'a>,
    rewriter: Rewriter<'a>,
    ops: Vec<OperationView<'a>>,
    blocks: Vec<BlockView<'a>>,
    values: Vec<ValueView<'a>>,
}

/// In a module's body, an op that depends on its own result is valid, and stock
/// MLIR folds it for ever. So the results of ops there are left unused.
fn is_usable(value: &ValueView) -> bool {
    let holder = value.defining_op().and_then(OperationView::parent);
    !holder.is_some_and(|holder| holder.is("builtin.module"))
}

/// Changes something in `root`, most often `near` if there is such an op.
pub fn take<'a>(
    game: &Game,
    root: OperationView<'a>,
    near: Option<OperationView<'a>>,
    rewriter: Rewriter<'a>,
) -> Result<()> {
    let ops: Vec<_> = root.walk().collect();
    let regions = ops.iter().flat_map(|op| op.regions());
    let blocks: Vec<_> = regions.flat_map(RegionView::blocks).collect();
    let arguments = blocks.iter().flat_map(|block| block.arguments());
    let values = arguments.chain(ops.iter().flat_map(|op| op.results()));
    let scene = Scene {
        game,
        root,
        rewriter,
        values: values.filter(is_usable).collect(),
        ops,
        blocks,
    };
    let op = near.filter(|_| !game.dice.one_in(3));
    match scene.change(op.unwrap_or_else(|| scene.any_op())) {
        Some(outcome) => game.count_step(outcome),
        None => Ok(()),
    }
}

impl<'a> Scene<'_, 'a> {
    /// `None` if the IR has nothing for the chosen change to work on.
    fn change(&self, op: OperationView<'a>) -> Option<Result<()>> {
        let (dice, rewriter) = (&self.game.dice, self.rewriter);
        self.game.trace(|| format!("at #{} {op}", self.number(op)));
        Some(match dice.below(25) {
            20..=22 => self.change_blocks(op)?,
            23 | 24 => self.copy_or_redirect(op)?,
            0..=5 => self.point(op).and_then(|()| self.build(op)),
            6 | 7 => {
                let index = dice.below(op.operands().len() + 1);
                let wanted = op.operands().nth(index).map(ValueView::r#type);
                let value = self.value(op, wanted)?;
                self.atomic(format!("set operand {index}"), || {
                    rewriter.set_operand(op, index, value)
                })
            }
            8 | 9 => {
                let (name, value) = (self.attribute_name(op), self.any_attribute());
                self.atomic(format!("set {name} = {value}"), || {
                    rewriter.set_attribute(op, name, value)
                })
            }
            10 => {
                let name = self.attribute_name(op);
                self.atomic(format!("remove {name}"), || {
                    rewriter.remove_attribute(op, name)
                })
            }
            11 => {
                let (value, r#type) = (self.any_value()?, self.any_type());
                self.atomic(
                    format!("set the type of {} to {type}", self.name(value)),
                    || rewriter.set_type(value, r#type),
                )
            }
            12 => {
                let place = self.any_op();
                self.atomic(format!("move near #{}", self.number(place)), || {
                    self.point(place)?;
                    rewriter.move_op(op)
                })
            }
            13 => self.atomic("erase".into(), || rewriter.erase(op)),
            14 => {
                let values = self.values_for(op, op.results().map(ValueView::r#type));
                self.atomic("replace".into(), || rewriter.replace(op, values))
            }
            15 => {
                let from = dice.pick(op.results().chain(op.operands()))?;
                let to = self.value(op, Some(from.r#type()))?;
                self.atomic(format!("replace all uses of {}", self.name(from)), || {
                    rewriter.replace_all_uses(from, to)
                })
            }
            16 => {
                let (region, types) = (self.any_region()?, self.spoil_types(Vec::new()));
                self.atomic("append a block".into(), || {
                    rewriter.append_block(region, &types).map(drop)
                })
            }
            17 if dice.one_in(2) => {
                let (from, to) = (self.any_region()?, self.any_region()?);
                self.atomic("move a region".into(), || rewriter.move_region(from, to))
            }
            17 => {
                let block = *dice.pick(&self.blocks)?;
                let values = self.values_for(op, block.arguments().map(ValueView::r#type));
                let holder = self.number(block.parent()?);
                self.game.trace(|| format!("inline a block of #{holder}"));
                self.point(op)
                    .and_then(|()| rewriter.inline_block(block, &values))
            }
            18 => {
                let operands = self.values_for(op, op.operands().map(ValueView::r#type));
                let results = self.spoil_types(op.results().map(ValueView::r#type).collect());
                self.atomic("clone".into(), || {
                    self.point(op)?;
                    rewriter.clone_op(op, operands, results).map(drop)
                })
            }
            _ => {
                let shaped = dice.pick(self.values.iter().filter(|value| value.rank().is_some()));
                let shaped = shaped.copied().or_else(|| self.any_value())?;
                self.game.trace(|| format!("measure {}", shaped.r#type()));
                self.point(op).and_then(|()| match dice.below(3) {
                    0 => rewriter.dim(shaped, dice.below(3)).map(drop),
                    1 => rewriter.size(shaped, dice.below(3)).map(drop),
                    _ => rewriter.slice(shaped, &rewriter.whole(shaped)?).map(drop),
                })
            }
        })
    }

    fn change_blocks(&self, op: OperationView<'a>) -> Option<Result<()>> {
        let (dice, rewriter) = (&self.game.dice, self.rewriter);
        let block = *dice.pick(&self.blocks)?;
        let holder = self.number(block.parent()?);
        Some(match dice.below(5) {
            0 => self.atomic("split".into(), || rewriter.split_block(op).map(drop)),
            1 => {
                self.game.trace(|| "split, and merge again".into());
                let head = op.block()?;
                let tail = rewriter.split_block(op);
                tail.and_then(|tail| rewriter.merge_blocks(tail, head, &[]))
            }
            2 => {
                let values = self.values_for(op, block.arguments().map(ValueView::r#type));
                self.game.trace(|| format!("merge a block of #{holder}"));
                rewriter.merge_blocks(block, op.block()?, &values)
            }
            3 => self.atomic(format!("erase a block of #{holder}"), || {
                rewriter.erase_block(block)
            }),
            _ => {
                let branch = dice.pick(self.ops.iter().filter(|op| op.successors().len() > 0))?;
                let target = dice.pick(branch.block()?.region()?.blocks().chain([block]))?;
                self.atomic(format!("redirect #{}", self.number(*branch)), || {
                    rewriter.set_successor(*branch, dice.below(2), target)
                })
            }
        })
    }

    fn copy_or_redirect(&self, op: OperationView<'a>) -> Option<Result<()>> {
        let (dice, rewriter) = (&self.game.dice, self.rewriter);
        let from = dice.pick(op.operands()).or_else(|| self.any_value())?;
        let to = self.value(op, Some(from.r#type()))?;
        let mut mapping = Mapping::new();
        mapping.set_value(from, to).ok()?;
        Some(match dice.below(4) {
            0 => self.atomic(format!("replace some uses of {}", self.name(from)), || {
                rewriter.replace_some_uses(from, to, |_| dice.one_in(2))
            }),
            1 => {
                let (from, to) = (self.any_region()?, self.any_region()?);
                self.atomic("copy a region".into(), || {
                    rewriter.clone_region(from, to, &mut mapping)
                })
            }
            _ => self.atomic("copy".into(), || {
                self.point(op)?;
                rewriter.clone_with(op, &mut mapping).map(drop)
            }),
        })
    }

    /// Makes a change that must leave no trace if it is refused.
    fn atomic(&self, what: String, change: impl FnOnce() -> Result<()>) -> Result<()> {
        self.game.trace(|| what.clone());
        let before = self.root.to_string();
        change().inspect_err(|error| {
            let after = self.root.to_string();
            assert_eq!(before, after, "`{what}` was refused with: {error}");
        })
    }

    fn point(&self, op: OperationView<'a>) -> Result<()> {
        if self.game.dice.one_in(4) {
            self.rewriter.point_after(op)
        } else {
            self.rewriter.point_before(op)
        }
    }

    fn build(&self, near: OperationView<'a>) -> Result<()> {
        let recipe = self.game.dice.choose(&self.game.catalogue.recipes);
        self.cook(*self.rewriter, recipe, near)
    }

    /// Follows a recipe, with a mistake here and there.
    fn cook(&self, builder: Builder<'a>, recipe: &Recipe, near: OperationView<'a>) -> Result<()> {
        let dice = &self.game.dice;
        let operands = self.values_for(near, self.types(&recipe.operands));
        self.game.trace(|| {
            let types = operands.iter().map(|value| value.r#type().to_string());
            format!("build {} of {:?}", recipe.name, types.collect::<Vec<_>>())
        });
        let mut state = builder.op(&recipe.name);
        if dice.one_in(3) {
            let mut operands = operands.into_iter();
            for (index, &count) in recipe.operand_counts.iter().enumerate() {
                let count = self.spoil_count(count);
                self.game
                    .trace(|| format!("  {count} as declared #{index}"));
                state = state.declared_operands(index, operands.by_ref().take(count));
            }
        } else {
            state = state.operands(operands);
        }
        if !dice.one_in(3) {
            state = state.results(self.spoil_types(self.types(&recipe.results)));
        }
        for (name, text) in &recipe.attributes {
            let value = match dice.below(12) {
                0 => continue,
                1 => self.any_attribute(),
                _ => self.attribute(text),
            };
            self.game.trace(|| format!("  with {name} = {value}"));
            state = state.attribute(name, value);
        }
        for _ in 0..self.spoil_count(recipe.successors) {
            if let Some(block) = dice.pick(&self.blocks) {
                state = state.successor(*block);
            }
        }
        for index in 0..self.spoil_count(recipe.regions.len()) {
            state = match recipe.regions.get(index) {
                Some(Some((arguments, last))) if !dice.one_in(6) => {
                    let arguments = self.spoil_types(self.types(arguments));
                    state.region(arguments, move |builder, _| {
                        let recipes = self.game.catalogue.recipes.iter();
                        let last = dice.pick(recipes.filter(|recipe| recipe.name == *last));
                        match last.filter(|_| !dice.one_in(6)) {
                            Some(last) => self.cook(builder, last, near),
                            None => Ok(()),
                        }
                    })
                }
                _ => state.empty_region(),
            };
        }
        state.build().map(drop)
    }

    fn spoil_count(&self, count: usize) -> usize {
        match self.game.dice.below(16) {
            0 => count.saturating_sub(1),
            1 => count + 1,
            _ => count,
        }
    }

    fn spoil_types(&self, mut types: Vec<Type<'a>>) -> Vec<Type<'a>> {
        types.resize_with(self.spoil_count(types.len()), || self.any_type());
        if !types.is_empty() && self.game.dice.one_in(10) {
            let index = self.game.dice.below(types.len());
            types[index] = self.any_type();
        }
        types
    }

    fn values_for(
        &self,
        user: OperationView<'a>,
        types: impl IntoIterator<Item = Type<'a>>,
    ) -> Vec<ValueView<'a>> {
        let types = self.spoil_types(types.into_iter().collect()).into_iter();
        types
            .filter_map(|r#type| self.value(user, Some(r#type)))
            .collect()
    }

    /// Usually one of the wanted type that `user` can see.
    fn value(&self, user: OperationView<'a>, wanted: Option<Type<'a>>) -> Option<ValueView<'a>> {
        let dice = &self.game.dice;
        let visible = user.ancestors().filter_map(|holder| {
            let block = holder.block()?;
            let earlier = block.operations().take_while(move |op| *op != holder);
            Some(block.arguments().chain(earlier.flat_map(|op| op.results())))
        });
        let fits = |value: &ValueView<'a>| Some(value.r#type()) == wanted && is_usable(value);
        match dice.below(12) {
            0 => None,
            1 => dice.pick(self.values.iter().copied().filter(fits)),
            _ => dice.pick(visible.flatten().filter(fits)),
        }
        .or_else(|| self.any_value())
        .inspect(|value| self.game.trace(|| format!("  using {}", self.name(*value))))
    }

    fn name(&self, value: ValueView<'a>) -> String {
        let owner = value.owner().map(|owner| self.number(owner));
        let kind = value.defining_op().map_or("an argument", |_| "a result");
        format!("{kind} of #{}: {}", owner.unwrap_or(0), value.r#type())
    }

    fn attribute_name(&self, op: OperationView) -> &str {
        const OTHERS: [&str; 5] = [
            "t.note",
            "alignment",
            "arg_attrs",
            "sym_visibility",
            "operandSegmentSizes",
        ];
        let dice = &self.game.dice;
        match self.game.catalogue.attribute_names.get(&*op.name()) {
            Some(names) if !dice.one_in(5) => dice.choose::<String>(names),
            _ => dice.choose::<&str>(&OTHERS),
        }
    }

    fn number(&self, op: OperationView<'a>) -> usize {
        self.ops.iter().take_while(|other| **other != op).count()
    }

    fn any_op(&self) -> OperationView<'a> {
        *self.game.dice.choose(&self.ops)
    }

    fn any_value(&self) -> Option<ValueView<'a>> {
        self.game.dice.pick(&self.values).copied()
    }

    fn any_region(&self) -> Option<RegionView<'a>> {
        let regions = self.ops.iter().flat_map(|op| op.regions());
        self.game.dice.pick(regions)
    }

    fn any_type(&self) -> Type<'a> {
        self.r#type(self.game.dice.choose::<String>(&self.game.catalogue.types))
    }

    fn any_attribute(&self) -> Attribute<'a> {
        let attributes = &self.game.catalogue.attributes;
        self.attribute(self.game.dice.choose::<String>(attributes))
    }

    fn types(&self, texts: &[String]) -> Vec<Type<'a>> {
        texts.iter().map(|text| self.r#type(text)).collect()
    }

    fn r#type(&self, text: &str) -> Type<'a> {
        self.root.context().parse_type(text).unwrap()
    }

    fn attribute(&self, text: &str) -> Attribute<'a> {
        self.root.context().parse_attribute(text).unwrap()
    }
}
