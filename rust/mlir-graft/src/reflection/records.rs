// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

//! The plain data of a description.

use super::{
    ConstraintInfo, HoleInfo,
    entry::{Entry, Read, keywords, record},
};
use crate::{EffectKind, Subject};

record! {
    /// A dialect. Its ops, kinds and interfaces are in the order of their definition.
    DialectInfo {
        /// Its name.
        name: String = "name",
        /// One line of plain text.
        summary: String = "summary",
        /// Markdown.
        description: String = "description",
        /// The [version](crate::Dialect::version) that its bytecode has.
        version: i64 = "version",
        /// The dialects that are loaded with it.
        dependencies: Vec<String> = "dependencies",
        /// The names of the dialect's own interfaces.
        implements: Vec<String> = "implements",
        /// Its ops.
        ops: Vec<OpInfo> = "ops",
        /// Its kinds of types.
        types: Vec<KindInfo> = "types",
        /// Its kinds of attributes.
        attributes: Vec<KindInfo> = "attributes",
        /// The enums that its ops and kinds use.
        enums: Vec<EnumInfo> = "enums",
        /// The interfaces and traits that it declares.
        interfaces: Vec<InterfaceInfo> = "interfaces",
        /// Its dialect-wide patterns.
        canonicalizations: Vec<PatternInfo> = "canonicalizations",
        /// Whether it builds ops for the constants that its ops fold to.
        has_materializer: bool = "hasMaterializer",
        /// Whether a callback verifies its attributes on other ops.
        has_attribute_verifier: bool = "hasAttributeVerifier",
        /// What is C++ in the TableGen that it was imported from, filled or not.
        holes: Vec<HoleInfo> = "holes",
    }
}

record! {
    /// An op.
    OpInfo {
        /// Its full name.
        name: String = "name",
        /// One line of plain text.
        summary: String = "summary",
        /// Markdown.
        description: String = "description",
        /// Its operands.
        operands: Vec<PartInfo> = "operands",
        /// Its results.
        results: Vec<PartInfo> = "results",
        /// Its inherent attributes.
        attributes: Vec<AttributeInfo> = "attributes",
        /// Its regions.
        regions: Vec<RegionInfo> = "regions",
        /// Its successors.
        successors: Vec<SuccessorInfo> = "successors",
        /// The names of its traits of ODS.
        traits: Vec<String> = "traits",
        /// The names of its interfaces, and of its traits that a dialect declares.
        implements: Vec<String> = "implements",
        /// The full names of the ops that may hold it. Empty if any may.
        parents: Vec<String> = "parents",
        /// The full name of the terminator that its syntax leaves out.
        implicit_terminator: Option<String> = "implicitTerminator",
        /// How the types of its parts are related.
        type_rules: Vec<TypeRuleInfo> = "typeRules",
        /// The summaries of its traits from TableGen that are predicates on the whole op.
        checks: Vec<String> = "checks",
        /// The effects that every instance has.
        effects: Vec<EffectInfo> = "effects",
        /// How it is written.
        syntax: Syntax = "syntax",
        /// Its declarative format.
        format: Option<String> = "format",
        /// Whether a callback verifies it.
        has_verifier: bool = "hasVerifier",
        /// Whether it folds.
        has_folder: bool = "hasFolder",
        /// Its patterns.
        canonicalizations: Vec<PatternInfo> = "canonicalizations",
    }
}

keywords! {
    /// How many values, regions or blocks a part stands for.
    Arity {
        /// One.
        Single = "single",
        /// At most one.
        Optional = "optional",
        /// Any number.
        Variadic = "variadic",
    }
}

keywords! {
    /// How an op or a kind is written.
    Syntax {
        /// An op has only the generic form.
        Generic = "generic",
        /// A kind lists its parameters in angle brackets.
        Default = "default",
        /// By a declarative format.
        Format = "format",
        /// As `func.func` is.
        Function = "function",
        /// By a parser and a printer of its own.
        Custom = "custom",
        /// Only C++ knows a kind's syntax, so its text is kept and compared as text.
        Verbatim = "verbatim",
    }
}

record! {
    /// An operand or a result.
    PartInfo {
        /// Its name.
        name: String = "name",
        /// How many values it stands for.
        arity: Arity = "arity",
        /// What their types must be.
        constraint: ConstraintInfo = "constraint",
        /// For a variadic of variadics, the attribute that has the sizes of its groups.
        group_sizes: Option<String> = "groupSizes",
    }
}

record! {
    /// A region.
    RegionInfo {
        /// Its name.
        name: String = "name",
        /// How many regions it stands for.
        arity: Arity = "arity",
        /// Whether a use may come before its definition.
        is_graph: bool = "isGraph",
        /// The least number of blocks.
        min_blocks: usize = "minBlocks",
        /// The greatest number of blocks, if there is one.
        max_blocks: Option<usize> = "maxBlocks",
    }
}

record! {
    /// A successor.
    SuccessorInfo {
        /// Its name.
        name: String = "name",
        /// How many blocks it stands for.
        arity: Arity = "arity",
    }
}

record! {
    /// An attribute of an op, or a parameter of a kind.
    AttributeInfo {
        /// Its name.
        name: String = "name",
        /// Whether it may be absent.
        is_optional: bool = "isOptional",
        /// What it must be.
        constraint: ConstraintInfo = "constraint",
        /// Its default, as MLIR spells it.
        default: Option<String> = "default",
    }
}

record! {
    /// A relation between the types of an op's parts.
    TypeRuleInfo {
        /// How errors describe it.
        summary: String = "summary",
        /// The parts that it relates.
        names: Vec<String> = "names",
        /// Whether the types are equal. Otherwise a callback relates them.
        is_equality: bool = "isEquality",
    }
}

record! {
    /// A memory effect.
    EffectInfo {
        /// What it does. `None` if the description does not say.
        kind: Option<EffectKind> = "kind",
        /// The name of the part that it is on, or nothing.
        target: String = "target",
        /// The name of its resource.
        resource: String = "resource",
    }
}

impl Read for Option<EffectKind> {
    fn read(entry: Entry) -> Self {
        match String::read(entry).as_str() {
            "Allocate" => Some(EffectKind::Allocate),
            "Free" => Some(EffectKind::Free),
            "Read" => Some(EffectKind::Read),
            "Write" => Some(EffectKind::Write),
            _ => None,
        }
    }
}

record! {
    /// A canonicalization.
    PatternInfo {
        /// Its name, or nothing.
        name: String = "name",
        /// The op or interface that it is tried on, as it was given.
        root: String = "root",
        /// Higher ones are tried first.
        benefit: usize = "benefit",
    }
}

record! {
    /// A kind of type or of attribute.
    KindInfo {
        /// Its full name.
        name: String = "name",
        /// One line of plain text.
        summary: String = "summary",
        /// Markdown.
        description: String = "description",
        /// Its parameters.
        parameters: Vec<AttributeInfo> = "parameters",
        /// The parameter that is an attribute's own type.
        self_type: Option<String> = "selfType",
        /// The names of its interfaces and traits.
        implements: Vec<String> = "implements",
        /// Whether it is identified by a name, and can contain itself.
        is_recursive: bool = "isRecursive",
        /// Whether it is an enum's attribute.
        is_enum: bool = "isEnum",
        /// How it is written.
        syntax: Syntax = "syntax",
        /// Its declarative format.
        format: Option<String> = "format",
        /// Whether a callback verifies it.
        has_verifier: bool = "hasVerifier",
    }
}

record! {
    /// An enum or a bit enum.
    EnumInfo {
        /// The name by which constraints refer to it.
        name: String = "name",
        /// One line of plain text.
        summary: String = "summary",
        /// Markdown.
        description: String = "description",
        /// Its number of bits.
        width: usize = "width",
        /// Whether a value is a set of its cases.
        is_bits: bool = "isBits",
        /// What is printed between bits.
        separator: String = "separator",
        /// Its cases.
        cases: Vec<CaseInfo> = "cases",
    }
}

record! {
    /// A case of an enum.
    CaseInfo {
        /// How it is written.
        keyword: String = "keyword",
        /// Its value, as it was declared.
        value: i64 = "value",
    }
}

record! {
    /// An interface or a trait.
    InterfaceInfo {
        /// Its full name.
        name: String = "name",
        /// One line of plain text.
        summary: String = "summary",
        /// Markdown.
        description: String = "description",
        /// What it is for. `None` if the description does not say.
        subject: Option<Subject> = "subject",
        /// Whether it is a trait.
        is_trait: bool = "isTrait",
        /// The names of its bases.
        bases: Vec<String> = "bases",
        /// The methods of its [table](crate::table). Those of a Rust trait are not listed.
        methods: Vec<MethodInfo> = "methods",
        /// Whether a callback verifies what has it.
        has_verifier: bool = "hasVerifier",
    }
}

impl Read for Option<Subject> {
    fn read(entry: Entry) -> Self {
        match String::read(entry).as_str() {
            "op" => Some(Subject::Op),
            "type" => Some(Subject::Type),
            "attribute" => Some(Subject::Attribute),
            "dialect" => Some(Subject::Dialect),
            _ => None,
        }
    }
}

record! {
    /// A function pointer in an interface's table.
    MethodInfo {
        /// Its name.
        name: String = "name",
        /// Whether an implementation may leave it out.
        has_default: bool = "hasDefault",
    }
}
