//! Reading an op by its format.

use smallvec::SmallVec;

use super::{Element, Format};
use crate::dialects::{AttrRule, Inherent, Regions, Relation, TypeRule};
use crate::syntax::prelude::*;
use crate::{Arity, Context, Part, Row, TypeKind};

type Types = SmallVec<[Type; 4]>;

/// What has been read, each item with the position of its part.
#[derive(Default)]
struct Found<'a> {
    operands: SmallVec<[(usize, Operand<'a>); 4]>,
    types: SmallVec<[(usize, Type); 4]>,
    /// The types from `signature`, which belong to no one part.
    operand_types: Option<Vec<Type>>,
    result_types: Option<Vec<Type>>,
}

pub(crate) fn parse<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>) -> Parsed {
    let Some(format) = Format::of(draft.kind) else {
        return p.expected("an op with a custom form");
    };
    let mut found = Found::default();
    for element in &format.elements {
        match element {
            Element::Regions => regions(p, draft, format.row)?,
            _ => found.read(p, draft, format.row, element)?,
        }
    }
    found.resolve(p, draft, format.row)
}

fn regions<'a>(p: &mut Parser<'a>, draft: &mut Draft<'a>, row: &Row) -> Parsed {
    if row.regions != [Regions::OneBlockEach] {
        return p.body(draft, Vec::new());
    }
    if p.sees("{") {
        p.separated(|p| p.body(draft, Vec::new()))?;
    }
    Ok(())
}

fn attribute(p: &mut Parser, inherent: &Inherent) -> Parsed<Attr> {
    let cx = p.cx;
    match inherent.rule {
        AttrRule::Unit => Ok(cx.attr(AttrKind::Unit)),
        _ if p.peek() == b'#' => p.attr(),
        AttrRule::Int(ty) | AttrRule::Bounded(ty, ..) => p.number_attr(Some(ty)),
        AttrRule::Cases(ty, cases) => Ok(cx.int_attr(ty, p.case(cases)? as i128)),
        AttrRule::DenseArray(ty) => Ok(cx.dense_array_attr(ty, p.list("[]", |p| p.integer())?)),
        AttrRule::Enum(of) if !of.prefix.is_empty() => {
            Ok(cx.enum_attr(of.name, &[of.prefix, of.cases[p.case(of.cases)?]].concat()))
        }
        AttrRule::Enum(of) => {
            let at = p.position();
            match of.canonical(crate::parser::renamed_case(
                of,
                &p.list("<>", |p| p.identifier("a keyword"))?.join(","),
            )) {
                Some(body) => Ok(cx.attr(AttrKind::Dialect {
                    name: cx.name(of.name),
                    body: Some(body.into()),
                    ty: None,
                })),
                None => fail(at, format!("expected some of {}", of.cases.join(", "))),
            }
        }
        _ => p.attr(),
    }
}

/// Whether the optional part made of `elements` comes next.
fn is_next(p: &Parser, elements: &[Element]) -> bool {
    match elements.iter().find(|it| !matches!(it, Element::Space | Element::NoSpace)) {
        Some(Element::Literal(token)) => p.sees(token),
        Some(Element::Attribute(Inherent { rule: AttrRule::Cases(_, cases), .. })) => {
            cases.contains(&p.peek_identifier())
        }
        _ => p.peek() == b'%',
    }
}

impl<'a> Found<'a> {
    #[inline(never)]
    fn read(
        &mut self,
        p: &mut Parser<'a>,
        draft: &mut Draft,
        row: &Row,
        element: &Element,
    ) -> Parsed {
        match *element {
            Element::Literal(token) => p.expect(token)?,
            Element::Operands(part) if row.part(part).arity == Arity::Variadic => {
                self.operands.extend(p.operands()?.into_iter().map(|it| (part, it)));
            }
            Element::Operands(part) => self.operands.push((part, p.operand()?)),
            Element::Attribute(inherent) => draft.set(inherent.name, attribute(p, inherent)?),
            Element::Types(part) if row.part(part).arity == Arity::Variadic => {
                self.types.extend(p.types()?.into_iter().map(|it| (part, it)));
            }
            // Where it can only be an async value, `<T>` is enough.
            Element::Types(part) if row.part(part).rule == TypeRule::AsyncValue && p.sees("<") => {
                self.types
                    .push((part, p.cx.ty(TypeKind::AsyncValue(p.enclosed("<>", |p| p.ty())?))));
            }
            Element::Types(part) => self.types.push((part, p.ty()?)),
            Element::ResultTypes => self.result_types = Some(p.types()?),
            Element::Signature => {
                let (inputs, results) = p.any_function_type()?;
                (self.operand_types, self.result_types) = (Some(inputs), Some(results));
            }
            Element::Mixed { part, array, brackets } => {
                let (operands, list) = p.mixed(brackets)?;
                self.operands.extend(operands.into_iter().map(|it| (part, it)));
                draft.set_array(array, Type::I64, list);
            }
            Element::OtherAttributes => p.attributes(draft)?,
            Element::Successor => draft.successors.push(p.successor()?),
            Element::Optional { ref elements, .. } if is_next(p, elements) => {
                elements.iter().try_for_each(|element| self.read(p, draft, row, element))?;
            }
            Element::Optional { .. } | Element::Regions | Element::NoSpace | Element::Space => {}
        }
        Ok(())
    }

    /// Appends the types that were written for a part, or else those that follow from the row.
    fn types_of(&self, cx: &Context, row: &Row, part: usize, types: &mut Types) {
        let start = types.len();
        self.types.iter().filter(|it| it.0 == part).for_each(|it| types.push(it.1));
        if types.len() > start {
            return;
        }
        let Part { rule, arity, .. } = row.part(part);
        match row.relation(part) {
            Some((Relation::Same(_), source)) => self.types_of(cx, row, source, types),
            Some((relation, source)) => {
                let mut sources = Types::new();
                self.types_of(cx, row, source, &mut sources);
                sources
                    .iter()
                    .filter_map(|&ty| relation.apply(cx, ty))
                    .for_each(|ty| types.push(ty));
            }
            None if *arity != Arity::One && part >= row.operands.len() => {}
            None => rule.only_type(cx).into_iter().for_each(|ty| types.push(ty)),
        }
    }

    #[inline(never)]
    fn resolve(&mut self, p: &mut Parser<'a>, draft: &mut Draft, row: &Row) -> Parsed {
        let (mut operands, mut types) = (SmallVec::<[_; 4]>::new(), Types::new());
        for part in 0..row.operands.len() {
            operands.clear();
            self.operands.iter().filter(|it| it.0 == part).for_each(|it| operands.push(it.1));
            let was_written = self.types.iter().any(|it| it.0 == part);
            if self.operand_types.is_none() && (was_written || !operands.is_empty()) {
                types.clear();
                self.types_of(p.cx, row, part, &mut types);
                match types[..] {
                    [ty] if !was_written => p.add(draft, &operands, ty)?,
                    ref types => p.add_typed(draft, &operands, types)?,
                }
            }
            draft.end_group();
        }
        if let Some(types) = &self.operand_types {
            p.add_typed(draft, &Vec::from_iter(self.operands.iter().map(|it| it.1)), types)?;
        }
        match &self.result_types {
            Some(types) => draft.results.extend_from_slice(types),
            None => (0..row.results.len()).for_each(|result| {
                self.types_of(p.cx, row, row.operands.len() + result, &mut draft.results)
            }),
        }
        Ok(())
    }
}
