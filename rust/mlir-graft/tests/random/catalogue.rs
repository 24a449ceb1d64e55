// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! What random steps draw from. It is all text, so callbacks can hold it.

use mlir_graft::{
    ContextExt, ModuleExt, OperationView, ValueView,
    melior::{
        Context,
        ir::{Module, operation::OperationLike},
    },
};
use std::collections::{BTreeMap, BTreeSet};

/// What it takes to build an op like one of the programs'.
pub struct Recipe {
    pub name: String,
    pub operands: Vec<String>,
    /// How many of them each declared operand has.
    pub operand_counts: Vec<usize>,
    pub results: Vec<String>,
    pub attributes: Vec<(String, String)>,
    /// The types of each region's entry arguments, and the name of its last op.
    pub regions: Vec<Option<(Vec<String>, String)>>,
    pub successors: usize,
}

pub struct Catalogue {
    pub programs: Vec<&'static str>,
    pub recipes: Vec<Recipe>,
    pub types: Vec<String>,
    pub attributes: Vec<String>,
    /// The names of the attributes that each op has been seen with.
    pub attribute_names: BTreeMap<String, Vec<String>>,
}

const ODD_TYPES: [&str; 8] = [
    "none",
    "si8",
    "f64",
    "tuple<>",
    "complex<f32>",
    "tensor<*xf32>",
    "memref<f32>",
    "vector<[4]xi1>",
];

const ODD_ATTRIBUTES: [&str; 14] = [
    "unit",
    "true",
    "-1 : i64",
    "99 : i32",
    "\"text\"",
    "@nowhere",
    "[]",
    "{}",
    "f32",
    "() -> ()",
    "array<i32>",
    "array<i32: 5, -1, 0>",
    "array<i64: -3, 9>",
    "affine_map<() -> ()>",
];

impl Catalogue {
    pub fn read(context: &Context) -> Self {
        let programs: Vec<_> = include_str!("programs.mlir").split("// -----").collect();
        let mut recipes = Vec::new();
        for program in &programs {
            let module = context.parse_module(program).expect("the program is valid");
            recipes.extend(module.view().walk().map(|op| Recipe::of(&module, op)));
        }

        let mut types = BTreeSet::from(ODD_TYPES.map(str::to_owned));
        let mut attributes = BTreeSet::from(ODD_ATTRIBUTES.map(str::to_owned));
        let mut attribute_names = BTreeMap::<_, Vec<_>>::new();
        for recipe in &recipes {
            types.extend(recipe.operands.iter().chain(&recipe.results).cloned());
            for (name, value) in &recipe.attributes {
                attributes.insert(value.clone());
                let names = attribute_names.entry(recipe.name.clone()).or_default();
                names.push(name.clone());
            }
        }
        Self {
            programs,
            recipes,
            types: types.into_iter().collect(),
            attributes: attributes.into_iter().collect(),
            attribute_names,
        }
    }
}

impl Recipe {
    fn of(module: &Module, op: OperationView) -> Self {
        let listed = op.to_melior(module.as_operation()).unwrap();
        let attributes = listed.attributes().map(|(name, value)| {
            let name = name.as_string_ref().as_str().unwrap().to_owned();
            (name, value.to_string())
        });
        let regions = op.regions().map(|region| {
            let block = region.entry_block()?;
            let last = block.operations().last()?;
            Some((types_of(block.arguments()), last.name().into_owned()))
        });
        Self {
            name: op.name().into_owned(),
            operands: types_of(op.operands()),
            operand_counts: (0..)
                .map_while(|index| Some(op.declared_operands(index).ok()?.len()))
                .collect(),
            results: types_of(op.results()),
            attributes: attributes.collect(),
            regions: regions.collect(),
            successors: op.successors().len(),
        }
    }
}

fn types_of<'a>(values: impl Iterator<Item = ValueView<'a>>) -> Vec<String> {
    values.map(|value| value.r#type().to_string()).collect()
}
