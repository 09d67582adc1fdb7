//! A guess at one valid op, in parts that can be drawn again one at a time.

use irsmith_ir::{Arity, Type};
use itertools::Itertools;

use super::draw::Drawer;
use super::rule::Rule;
use super::{Group, OpDefinition};
use crate::choices::Choices;
use crate::mutate::types;

/// Attributes of functions and calls that must agree with their signatures, and are best absent.
const LEFT_OUT: &[&str] = &["arg_attrs", "res_attrs", "sym_visibility"];

/// Types and attributes are text, so that a draft outlives the context that it was drawn in.
#[derive(Clone, Debug)]
pub(crate) struct Draft {
    /// Its place among the definitions.
    pub(super) op: usize,
    /// The type that its others are like.
    home: String,
    pub(super) operands: Vec<Vec<Operand>>,
    pub(super) results: Vec<Vec<String>>,
    pub(super) attributes: Vec<Option<String>>,
    pub(super) regions: Vec<Option<Body>>,
    /// Whether it stands in the module, and not in a function.
    pub(super) is_top_level: bool,
    /// The name and the definition of the symbol that it refers to, if that is no function.
    pub(super) symbol: Option<(String, String)>,
}

#[derive(Clone, Debug)]
pub(super) struct Operand {
    pub ty: String,
    /// An op that gives a constant of that type.
    pub literal: Option<String>,
    /// Whether that op is used even where an argument is at hand.
    pub is_constant: bool,
}

/// The one block of a region.
#[derive(Clone, Debug)]
pub(super) struct Body {
    pub arguments: Vec<String>,
    pub inner: Option<Draft>,
    pub terminator: Option<Draft>,
}

impl Draft {
    pub(super) fn operand_types(&self) -> Vec<String> {
        self.operands.iter().flatten().map(|it| it.ty.clone()).collect()
    }
}

impl<'a> Drawer<'a, '_> {
    fn parsed(&self, ty: &str) -> Type {
        self.cx.parse_type(ty).unwrap_or(Type::I32)
    }

    fn ops_where(&self, accept: impl Fn(&OpDefinition) -> bool) -> Vec<usize> {
        let usable =
            |op: &OpDefinition| !op.has_successors && !self.restrictions.leaves_out(&op.name);
        self.definitions.ops.iter().positions(|op| usable(op) && accept(op)).collect()
    }

    /// A draft that has the op `op` in it, inside another if it needs one.
    pub fn draft(&mut self, op: usize, like: Type) -> Option<Draft> {
        let wanted = Some(&self.definitions.ops[op]).filter(|it| !it.has_successors)?;
        let is_terminator = wanted.has_trait("IsTerminator");
        let parents = self.ops_where(|parent| {
            let is_named = wanted.parents.contains(&parent.class)
                || (is_terminator && wanted.parents.is_empty() && parent.has_regions());
            is_named && parent.dialect() == wanted.dialect()
        });
        let Some(parent) = self.u.any_of(&parents) else {
            return self.alone(op, like).filter(|_| !is_terminator);
        };
        let mut outer = self.alone(parent, like)?;
        if !is_terminator {
            let inner = self.alone(op, like)?;
            outer.regions.iter_mut().flatten().next()?.inner = Some(inner);
        }
        Some(outer)
    }

    fn alone(&mut self, op: usize, mut like: Type) -> Option<Draft> {
        let definition = &self.definitions.ops[op];
        let symbol = self.precedents.symbol(self.u).filter(|_| self.u.chance(70));
        let refers = definition.traits.iter().any(|it| it.starts_with("SymbolUser"));
        if let Some((_, _, Some(ty))) = symbol.filter(|_| refers) {
            like = self.parsed(ty);
        }
        let groups = definition.operands.iter().chain(&definition.results).collect_vec();
        let leading =
            if self.u.chance(30) { self.u.any_of(&groups) } else { groups.first().copied() };
        let home = leading.map_or(Some(like), |group| self.ty(&group.rule, like))?;
        let mut draft = Draft {
            op,
            home: self.cx.type_to_string(home),
            operands: vec![Vec::new(); definition.operands.len()],
            results: vec![Vec::new(); definition.results.len()],
            attributes: vec![None; definition.attributes.len()],
            regions: Vec::new(),
            is_top_level: groups.is_empty()
                && self.u.chance(if definition.has_trait("SymbolOpInterface") { 85 } else { 20 }),
            symbol: symbol.map(|(name, text, _)| (name.to_owned(), text.to_owned())),
        };
        for &arity in &definition.regions {
            let count = if arity == Arity::Variadic { self.u.below(3) } else { 1 };
            draft.regions.extend(vec![None; count]);
        }
        let boldness = self.u.one_of(&[0, 0, 15, 40]);
        for part in 0..self.parts(&draft) {
            self.draw_part(&mut draft, part, boldness)?;
        }
        Some(draft)
    }

    fn parts(&self, draft: &Draft) -> usize {
        draft.operands.len() + draft.results.len() + draft.attributes.len() + draft.regions.len()
    }

    /// `draft` with one or two of its parts drawn again.
    pub fn redraft(&mut self, draft: &Draft) -> Option<Draft> {
        let mut draft = draft.clone();
        for _ in 0..self.u.one_of(&[1, 1, 2, 3]) {
            let body = draft.regions.iter_mut().flatten().next();
            match body.and_then(|body| body.inner.as_mut()) {
                Some(inner) if self.u.chance(50) => *inner = self.redraft(inner)?,
                _ => {
                    let part = self.u.below(self.parts(&draft));
                    self.draw_part(&mut draft, part, 70)?;
                }
            }
        }
        Some(draft)
    }

    /// The draft's home type or, `boldness` times in a hundred, something near one of its types.
    fn likely(&mut self, draft: &Draft, boldness: usize) -> Type {
        let home = self.parsed(&draft.home);
        if !self.u.chance(boldness) {
            return home;
        }
        let own = [draft.operand_types(), draft.results.concat()].concat();
        let near = own.get(self.u.below(own.len())).map_or(home, |ty| self.parsed(ty));
        match self.u.below(8) {
            0 => Some(near),
            1 | 2 => self.u.any_of(&types::inside(self.cx, near)),
            3 => Some(self.fresh_type()),
            _ => types::varied(self.u, self.cx, near, self.definitions),
        }
        .unwrap_or(near)
    }

    fn group(&mut self, group: &Group, draft: &Draft, boldness: usize) -> Option<Vec<Type>> {
        let rank = self.cx.rank(self.parsed(&draft.home)).unwrap_or(1);
        let count = match group.arity {
            Arity::One => 1,
            Arity::Optional => self.u.below(2),
            Arity::Variadic => self.u.one_of(&[1, 2, 0, 1, 0, 3, rank, rank]),
        };
        let drawn = (0..count).map(|_| {
            let like = self.likely(draft, boldness);
            self.ty(&group.rule, like)
        });
        let drawn: Option<Vec<_>> = drawn.collect();
        drawn.or((group.arity != Arity::One).then(Vec::new))
    }

    fn operand(&mut self, ty: Type, constant_odds: usize) -> Operand {
        let (literal, is_constant) = (self.literal(ty), self.u.chance(constant_odds));
        Operand { ty: self.cx.type_to_string(ty), literal, is_constant }
    }

    /// Draws operand groups, then result groups, attributes and regions, by one numbering.
    fn draw_part(&mut self, draft: &mut Draft, part: usize, boldness: usize) -> Option<()> {
        let definition = &self.definitions.ops[draft.op];
        let groups = draft.operands.len() + draft.results.len();
        if let Some(group) = definition.operands.iter().chain(&definition.results).nth(part) {
            let drawn = self.group(group, draft, boldness)?;
            let names = drawn.iter().map(|&ty| self.cx.type_to_string(ty)).collect();
            match part.checked_sub(draft.operands.len()) {
                Some(result) => draft.results[result] = names,
                None => {
                    let odds = 5 + boldness / 2;
                    draft.operands[part] = drawn.iter().map(|&ty| self.operand(ty, odds)).collect();
                }
            }
            if let Some(&ty) = drawn.first() {
                self.tie(draft, &group.name, ty);
            }
        } else if part < groups + draft.attributes.len() {
            draft.attributes[part - groups] = self.field(draft, part - groups, boldness)?;
        } else {
            let region = part - groups - draft.attributes.len();
            let is_optional = definition.regions.get(region) == Some(&Arity::Optional);
            let body = match is_optional && self.u.chance(15) {
                true => None,
                false => self.nested(|this| this.body(draft)),
            };
            *draft.regions.get_mut(region)? = body;
        }
        Some(())
    }

    /// Gives `ty` to all that must have the type of the group `name`.
    fn tie(&mut self, draft: &mut Draft, name: &str, ty: Type) {
        let definition = &self.definitions.ops[draft.op];
        let is_tied = |group: &Group| {
            let has = |tie: &[String], name: &str| tie.iter().any(|it| it == name);
            definition.ties.iter().any(|tie| has(tie, name) && has(tie, &group.name))
        };
        let text = self.cx.type_to_string(ty);
        for at in definition.operands.iter().positions(is_tied) {
            for operand in draft.operands[at].iter_mut().filter(|it| it.ty != text) {
                *operand = self.operand(ty, 0);
            }
        }
        for at in definition.results.iter().positions(is_tied) {
            draft.results[at].fill(text.clone());
        }
    }

    /// A value for an attribute, which is `Some(None)` if it is left out.
    fn field(&mut self, draft: &Draft, at: usize, boldness: usize) -> Option<Option<String>> {
        let definition = &self.definitions.ops[draft.op];
        let (op, field) = (&definition.name, &definition.attributes[at]);
        let is_left_alone = self.restrictions.leaves_alone(op, &field.name);
        let is_unwanted = is_left_alone || LEFT_OUT.contains(&field.name.as_str());
        let optional = definition.attributes.iter().filter(|it| it.is_optional).count();
        if field.is_optional && (is_unwanted || !self.u.chance(100 / (optional + 1) + boldness / 4))
        {
            return Some(None);
        }
        if field.name == "sym_name" {
            return Some(Some(format!("\"s{}\"", self.u.below(1 << 30))));
        }
        let result = draft.results.iter().flatten().next();
        let like = match result.filter(|_| draft.operands.is_empty() || self.u.chance(40)) {
            Some(result) => self.parsed(result),
            None => self.likely(draft, boldness / 3),
        };
        let precedent = self.precedents.attribute(self.u, op, &field.name).map(str::to_owned);
        let is_drawn = precedent.is_none() || !(is_left_alone || self.u.chance(15));
        let value = is_drawn.then(|| self.attribute(&field.rule, like)).flatten().or(precedent);
        (value.is_some() || field.is_optional).then_some(value)
    }

    /// One of the lists of types that regions take and give.
    fn signature(&mut self, draft: &Draft, arguments: Option<&[Type]>) -> Vec<Type> {
        let cx = self.cx;
        let list = |names: Vec<String>| names.iter().map(|ty| self.parsed(ty)).collect_vec();
        let (operands, results) = (list(draft.operand_types()), list(draft.results.concat()));
        let last_group = list(
            draft.operands.iter().last().into_iter().flatten().map(|it| it.ty.clone()).collect(),
        );
        let home = self.parsed(&draft.home);
        let inner = |ty| types::inside(cx, ty).first().copied().unwrap_or(ty);
        let inners = |types: &[Type]| types.iter().map(|&ty| inner(ty)).collect_vec();
        let truth = self.u.one_of(&[Type::I1, cx.tensor_type(&[], Type::I1)]);
        match (arguments, self.u.below(12)) {
            (None, 0..=2) | (Some(_), 0) => Vec::new(),
            (None, 3) | (Some(_), 1..=5) => results,
            (None, 4 | 5) => operands,
            (None, 6) => last_group,
            (None, 7) => inners(&operands),
            (None, 8) => vec![self.u.one_of(&[inner(home), home]); 1 + self.u.below(2)],
            (None, 9) => vec![Type::INDEX; cx.rank(home).unwrap_or(1)],
            (None, _) => {
                let mut leading = vec![self.u.one_of(&[Type::INDEX, home]), inner(home)];
                leading.truncate(1 + self.u.below(2));
                [leading, results].concat()
            }
            (Some(_), 6 | 7) => inners(&results),
            (Some(_), 8) => vec![inner(home)],
            (Some(_), 9) => vec![truth],
            (Some(arguments), _) => arguments.to_vec(),
        }
    }

    fn body(&mut self, outer: &Draft) -> Option<Body> {
        let definition = &self.definitions.ops[outer.op];
        let takes_none = definition.has_trait("NoRegionArguments");
        let arguments = if takes_none { Vec::new() } else { self.signature(outer, None) };
        let given = self.signature(outer, Some(&arguments));
        let like = given.first().copied().unwrap_or(self.parsed(&outer.home));

        let is_own = |op: &OpDefinition| op.dialect() == definition.dialect();
        let fits =
            |op: &OpDefinition| op.parents.is_empty() || op.parents.contains(&definition.class);
        let plain = self.ops_where(|op| {
            is_own(op) && fits(op) && !op.has_regions() && !op.has_trait("IsTerminator")
        });
        let inner = self.u.any_of(&plain).filter(|_| self.u.chance(25));
        let inner = inner.and_then(|op| self.alone(op, like));

        let terminators = self.ops_where(|op| match &definition.terminator {
            Some(class) => is_own(op) && op.class == *class,
            None => is_own(op) && fits(op) && op.has_trait("IsTerminator"),
        });
        let terminator =
            self.u.any_of(&terminators).filter(|_| !definition.has_trait("NoTerminator"));
        let mut terminator = terminator.and_then(|op| self.alone(op, like));
        if let Some(draft) = &mut terminator
            && let Some(group) = self.definitions.ops[draft.op].operands.last()
            && (group.arity != Arity::One || given.len() == 1)
            && given
                .iter()
                .all(|&ty| Rule::admits(&group.rule, self.definitions, self.cx, ty) != Some(false))
        {
            *draft.operands.last_mut()? = given.iter().map(|&ty| self.operand(ty, 0)).collect();
        }
        let arguments = arguments.iter().map(|&ty| self.cx.type_to_string(ty)).collect();
        Some(Body { arguments, inner, terminator })
    }

    /// A new value for one of the attributes of `op`, with its name. `None` removes it.
    pub fn some_attribute(&mut self, op: &str, like: Type) -> Option<(&'a str, Option<String>)> {
        let fields = &self.definitions.ops.iter().find(|it| it.name == op)?.attributes;
        let field = fields.get(self.u.below(fields.len()))?;
        let is_removed = field.is_optional && self.u.chance(25);
        let value = if is_removed { None } else { Some(self.attribute(&field.rule, like)?) };
        let refers = value.as_ref().is_some_and(|it| it.contains(super::attributes::SYMBOL));
        (!refers).then_some((&field.name, value))
    }
}
