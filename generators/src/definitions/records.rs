//! From the JSON of `llvm-tblgen` to [`Definitions`]. A field that is missing, as in another
//! release of LLVM, reads as empty.

use std::sync::Arc;

use irsmith_ir::{Arity, Signedness, Type};
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;

use super::predicate::about;
use super::rule::{Builtin, Part, Rule};
use super::{
    ClassDefinition, Definitions, EnumDefinition, Field, Group, OpDefinition, Parameter, Sort,
};

pub(super) fn definitions(dumps: &[Value]) -> Definitions {
    let mut all = Definitions::default();
    for dump in dumps {
        all.enums.extend(instances(dump, &["EnumInfo", "EnumAttrInfo"]).map(enumeration));
        for class in instances(dump, &["TypeDef", "AttrDef"]).filter_map(class) {
            if all.classes.iter().all(|it| it.class != class.class) {
                all.classes.push(class);
            }
        }
    }
    let mut ops: Vec<_> = (dumps.iter())
        .flat_map(|dump| {
            let mut reader = Reader { definitions: &all, rules: FxHashMap::default() };
            instances(dump, &["Op"]).map(move |record| reader.op(record))
        })
        .collect();
    ops.sort_by(|a, b| a.name.cmp(&b.name));
    ops.dedup_by(|a, b| a.name == b.name);
    Definitions { ops, ..all }
}

#[derive(Clone, Copy)]
struct Record<'a> {
    dump: &'a Value,
    fields: &'a Value,
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn instances<'a>(dump: &'a Value, classes: &[&str]) -> impl Iterator<Item = Record<'a>> + use<'a> {
    let mut names: Vec<_> = (classes.iter())
        .flat_map(|&class| items(&dump["!instanceof"][class]))
        .filter_map(Value::as_str)
        .collect();
    names.sort_unstable();
    names.dedup();
    names.into_iter().map(move |name| Record { dump, fields: &dump[name] })
}

fn without_spaces(text: &str) -> String {
    text.split_whitespace().collect()
}

impl<'a> Record<'a> {
    fn follow(self, reference: &Value) -> Option<Self> {
        Some(Self { fields: self.dump.get(reference["def"].as_str()?)?, ..self })
    }

    fn text(self, field: &str) -> &'a str {
        self.fields[field].as_str().unwrap_or_default().trim()
    }

    fn flag(self, field: &str) -> bool {
        self.fields[field].as_i64().is_some_and(|it| it != 0)
    }

    fn record(self, field: &str) -> Option<Self> {
        self.follow(&self.fields[field])
    }

    fn records(self, field: &str) -> impl Iterator<Item = Self> + use<'a> {
        items(&self.fields[field]).filter_map(move |it| self.follow(it))
    }

    /// The named arguments of a dag.
    fn arguments(self, field: &str) -> impl Iterator<Item = (&'a Value, &'a str)> + use<'a> {
        items(&self.fields[field]["args"]).map(|it| (&it[0], it[1].as_str().unwrap_or_default()))
    }

    /// The constraints of a dag of operands or results, without what decorates them.
    fn constraints(self, field: &str) -> impl Iterator<Item = (Self, &'a str)> + use<'a> {
        self.arguments(field).filter_map(move |(reference, name)| {
            let record = self.follow(reference)?;
            Some((record.record("constraint").unwrap_or(record), name))
        })
    }

    fn is(self, class: &str) -> bool {
        items(&self.fields["!superclasses"]).any(|it| it == class)
    }

    /// Its traits, with lists of them opened. Each is opened once, as a list may hold itself.
    fn traits(self) -> Vec<Self> {
        let (mut traits, mut opened) = (Vec::new(), FxHashSet::default());
        let mut pending = vec![self.records("traits")];
        while let Some(list) = pending.last_mut() {
            match list.next() {
                Some(it) if !it.is("TraitList") => traits.push(it),
                Some(it) if opened.insert(it.text("!name")) => pending.push(it.records("traits")),
                Some(_) => {}
                None => drop(pending.pop()),
            }
        }
        traits
    }
}

fn enumeration(record: Record) -> EnumDefinition {
    let case = |it: Record| Some((it.text("str").to_owned(), it.fields["value"].as_i64()?));
    EnumDefinition {
        class: format!("{}::{}", record.text("cppNamespace"), record.text("className")),
        width: record.fields["bitwidth"].as_u64().map_or(32, |width| width as u32),
        cases: record.records("enumerants").filter_map(case).collect(),
        separator: record.fields["separator"].as_str().map(str::to_owned),
    }
}

fn class(record: Record) -> Option<ClassDefinition> {
    let dialect = record.record("dialect").filter(|it| it.text("name") != "builtin")?;
    let parameter = |(value, name): (&Value, &str)| {
        let described = record.follow(value);
        let class = value.as_str().or(described.map(|it| it.text("cppType")));
        Parameter {
            name: name.to_owned(),
            class: without_spaces(class.unwrap_or_default()),
            is_optional: described.is_some_and(|it| !it.text("defaultValue").is_empty()),
            is_self_type: described.is_some_and(|it| it.is("AttributeSelfTypeParameter")),
        }
    };
    let interfaces = record.traits().into_iter().map(|it| it.text("cppInterfaceName").to_owned());
    Some(ClassDefinition {
        sort: if record.is("TypeDef") { Sort::Type } else { Sort::Attribute },
        dialect: dialect.text("name").to_owned(),
        mnemonic: record.fields["mnemonic"].as_str()?.to_owned(),
        class: format!("{}::{}", dialect.text("cppNamespace"), record.text("cppClassName")),
        interfaces: interfaces.collect(),
        parameters: record.arguments("parameters").map(parameter).collect(),
        format: record.fields["assemblyFormat"].as_str().map(str::to_owned),
    })
}

struct Reader<'a> {
    definitions: &'a Definitions,
    /// By the name of the predicate's record.
    rules: FxHashMap<&'a str, Arc<Rule>>,
}

impl<'a> Reader<'a> {
    fn op(&mut self, record: Record<'a>) -> OpDefinition {
        let dialect = record.record("opDialect").unwrap_or(record);
        let (mut operands, mut attributes) = (Vec::new(), Vec::new());
        for (constraint, name) in record.constraints("arguments") {
            if constraint.is("TypeConstraint") {
                operands.push(self.group(constraint, name));
            } else {
                attributes.push(self.field(constraint, name));
            }
        }
        let region = |(it, _): (Record, _)| match it.is("VariadicRegion") {
            true => Arity::Variadic,
            false if it.is("SizedRegion") => Arity::One,
            false => Arity::Optional,
        };
        let name = record.text("!name");
        let mut op = OpDefinition {
            name: format!("{}.{}", dialect.text("name"), record.text("opName")),
            class: name.split_once('_').map_or(name, |(_, class)| class).to_owned(),
            operands,
            results: record.constraints("results").map(|(it, name)| self.group(it, name)).collect(),
            attributes,
            regions: record.constraints("regions").map(region).collect(),
            has_successors: record.arguments("successors").next().is_some(),
            has_properties: dialect.fields["usePropertiesForAttributes"] != 0,
            is_rewritten: ["hasFolder", "hasCanonicalizer", "hasCanonicalizeMethod"]
                .iter()
                .any(|field| record.flag(field)),
            traits: Vec::new(),
            parents: Vec::new(),
            terminator: None,
            ties: Vec::new(),
        };
        record.traits().into_iter().for_each(|it| add_trait(&mut op, it));
        op
    }

    fn group(&mut self, constraint: Record<'a>, name: &str) -> Group {
        let arity = match () {
            () if constraint.is("Variadic") => Arity::Variadic,
            () if constraint.is("Optional") => Arity::Optional,
            () => Arity::One,
        };
        let segments = constraint.fields["segmentAttrName"].as_str().map(str::to_owned);
        Group { name: name.to_owned(), arity, rule: self.constraint(constraint), segments }
    }

    fn field(&mut self, constraint: Record<'a>, name: &str) -> Field {
        let is_optional =
            constraint.flag("isOptional") || !constraint.text("defaultValue").is_empty();
        let rule = if constraint.is("Property") {
            Arc::new(self.property(constraint))
        } else {
            self.constraint(constraint)
        };
        Field { name: name.to_owned(), is_optional, rule }
    }

    /// The attribute that stands for a property in the generic form.
    fn property(&self, property: Record) -> Rule {
        let storage = without_spaces(property.text("storageType"));
        let storage = storage.trim_start_matches("std::optional<");
        let width = storage.trim_matches(|it: char| !it.is_ascii_digit()).parse().ok();
        match storage.trim_end_matches('>') {
            _ if property.text("!name") == "UnitProp" => Rule::Builtin(Builtin::UnitAttr),
            "bool" => Rule::Builtin(Builtin::BoolAttr),
            "std::string" => Rule::Builtin(Builtin::StringAttr),
            _ if storage.contains("Vector<") => {
                let element = if width == Some(32) { Type::I32 } else { Type::I64 };
                Rule::Builtin(Builtin::DenseArrayAttr(element))
            }
            _ if storage.contains("int") && width.is_some() => {
                let ty = Arc::new(Rule::Integer(width, Some(Signedness::Signless)));
                let parts = [Rule::Builtin(Builtin::IntegerAttr), Rule::Of(Part::Type, ty)];
                Rule::All(parts.map(Arc::new).into())
            }
            class => self.definitions.class(class),
        }
    }

    fn constraint(&mut self, constraint: Record<'a>) -> Arc<Rule> {
        let predicate = constraint.record("predicate");
        predicate.map_or_else(|| Arc::new(Rule::Unknown), |it| self.predicate(it))
    }

    fn predicate(&mut self, record: Record<'a>) -> Arc<Rule> {
        if let Some(rule) = self.rules.get(record.text("!name")) {
            return rule.clone();
        }
        // TableGen lets a record refer to itself.
        self.rules.insert(record.text("!name"), Arc::new(Rule::Unknown));
        let children = record.records("children").map(|it| self.predicate(it)).collect();
        let rule = if record.is("CPred") {
            self.definitions.condition(&without_spaces(record.text("predExpr")))
        } else if record.is("Or") {
            Arc::new(Rule::Any(children))
        } else {
            combined(record, Arc::new(Rule::All(children)))
        };
        self.rules.insert(record.text("!name"), rule.clone());
        rule
    }
}

/// The rule of a predicate that has the children `inner`.
fn combined(record: Record, inner: Arc<Rule>) -> Arc<Rule> {
    let subject = without_spaces(
        &["replacement", "prefix", "suffix"].map(|field| record.text(field)).concat(),
    );
    match () {
        () if record.is("Neg") => Arc::new(Rule::Not(inner)),
        // A substitution by a plain name is the parameter of a lambda around it.
        () if !subject.contains("$_self") => inner,
        () if subject.contains("all_of") && subject.contains("ArrayAttr") => {
            Arc::new(Rule::Of(Part::Item, inner))
        }
        () => Some(about(&subject, inner.clone()))
            .filter(|rule| !Arc::ptr_eq(rule, &inner))
            .unwrap_or_else(|| Arc::new(Rule::Unknown)),
    }
}

fn add_trait(op: &mut OpDefinition, record: Record) {
    let native = record.text("trait");
    let (name, arguments) = native.split_once('<').unwrap_or((native, ""));
    let arguments = arguments.split('>').next().unwrap_or_default().split(',');
    let mut classes = arguments.filter_map(|it| Some(it.rsplit("::").next()?.trim().to_owned()));
    let names = |groups: &[Group]| groups.iter().map(|it| it.name.clone()).collect::<Vec<_>>();
    match name {
        "HasParent" => op.parents.extend(classes),
        "SingleBlockImplicitTerminator" => op.terminator = classes.next(),
        "SameTypeOperands" => op.ties.push(names(&op.operands)),
        "SameOperandsAndResultType" => {
            op.ties.push([names(&op.operands), names(&op.results)].concat());
        }
        _ if record.is("AllTypesMatch") => {
            let values = items(&record.fields["values"]).filter_map(Value::as_str);
            op.ties.push(values.map(str::to_owned).collect());
        }
        _ if record.text("transformer") == "$_self" => {
            op.ties.push(["lhs", "rhs"].map(|side| record.text(side).to_owned()).into());
        }
        _ => op.traits.push(name.trim_end_matches("::Trait").to_owned()),
    }
}

#[test]
fn records_may_refer_to_themselves() {
    let dump = serde_json::json!({
        "!instanceof": {"Op": ["My_Op"]},
        "My_Op": {"traits": [{"def": "List"}], "results": {"args": [[{"def": "Ty"}, "result"]]}},
        "List": {"!name": "List", "!superclasses": ["TraitList"],
                 "traits": [{"def": "List"}, {"def": "Leaf"}]},
        "Leaf": {"trait": "Commutative"},
        "Ty": {"predicate": {"def": "Loop"}},
        "Loop": {"!name": "Loop", "children": [{"def": "Loop"}, {"def": "Loop"}]},
    });
    let op = definitions(&[dump]).ops.remove(0);
    assert_eq!((op.traits, op.results.len()), (vec!["Commutative".to_owned()], 1));
}
