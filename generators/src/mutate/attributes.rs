//! Other values for the attributes of any op.

use arbitrary::Unstructured;
use irsmith_ir::{Attr, AttrKind, Context, DYNAMIC, Dictionary, Ir, Kind, Op, Type};

use super::{text, types};
use crate::choices::Choices;
use crate::restrictions::has_implied_body;
use crate::{Definitions, Restrictions, numbers};

/// Attributes that say how the rest of an op is to be read, or what others call it.
const STRUCTURAL: &[&str] = &[
    "operandSegmentSizes",
    "resultSegmentSizes",
    "operand_segment_sizes",
    "sym_name",
    "sym_visibility",
    "function_type",
    "arg_attrs",
    "res_attrs",
];

fn properties(ir: &Ir, op: Op) -> Option<&Dictionary> {
    match ir.attr_kind(ir.properties(op)?) {
        AttrKind::Dictionary(entries) => Some(entries),
        _ => None,
    }
}

/// The attributes of `op`, those among its properties too.
pub(crate) fn all(ir: &Ir, op: Op) -> impl Iterator<Item = (&str, Attr)> {
    let dictionaries = properties(ir, op).into_iter().chain([ir.attributes(op)]);
    dictionaries.flat_map(Dictionary::entries).map(|&(name, attr)| (ir.text(name), attr))
}

pub(crate) fn get(ir: &Ir, op: Op, name: &str) -> Option<Attr> {
    all(ir, op).find(|it| it.0 == name).map(|it| it.1)
}

/// Sets or removes an attribute, among the properties if it is there.
pub(crate) fn set(ir: &mut Ir, op: Op, name: &str, value: Option<Attr>) {
    let among_properties = properties(ir, op).filter(|it| it.get(ir, name).is_some());
    let mut entries = among_properties.unwrap_or(ir.attributes(op)).clone();
    match value {
        Some(value) => entries.insert(ir, name, value),
        None => entries.remove(ir, name),
    };
    if among_properties.is_some() {
        let entries = ir.attr(AttrKind::Dictionary(entries));
        ir.set_properties(op, Some(entries));
    } else {
        ir.set_attributes(op, entries);
    }
}

/// Whether the attribute `name` of `op` may be changed, added or removed.
pub(crate) fn is_free(ir: &Ir, op: Op, name: &str, restrictions: &Restrictions) -> bool {
    let decides_body = has_implied_body(ir.op_name(op))
        && !["strides", "dilations", "permutation", "dimensions"].contains(&name);
    // What an attribute of another dialect promises about an op that we run, we cannot know.
    let is_foreign = ir.kind(op).row().is_some_and(|row| !row.is_inherent(name));
    !(STRUCTURAL.contains(&name)
        || decides_body
        || is_foreign
        || restrictions.leaves_alone(ir.op_name(op), name))
}

/// The numbers in the types of `op`, and in the attributes of the ops that feed it.
fn hints(ir: &Ir, op: Op) -> Vec<i64> {
    let mut hints = Vec::new();
    for &value in ir.results(op).iter().chain(ir.operands(op)) {
        let ty = ir.type_of(value);
        if ty.scalar().is_none() {
            hints.extend(text::integers(&ir.type_to_string(ty)));
        }
        hints.extend(ir.bit_width(ir.element_type(ty)).map(i64::from));
        let attributes = ir.defining_op(value).into_iter().flat_map(|op| all(ir, op));
        hints.extend(attributes.filter_map(|(_, attr)| i64::try_from(ir.as_int(attr)?).ok()));
    }
    hints
}

/// Gives one attribute of `op` a value near its own.
pub(crate) fn vary(
    u: &mut Unstructured,
    ir: &mut Ir,
    op: Op,
    definitions: &Definitions,
    restrictions: &Restrictions,
) -> Option<()> {
    let free: Vec<_> = all(ir, op).filter(|it| is_free(ir, op, it.0, restrictions)).collect();
    let (name, old) = u.any_of(&free)?;
    let is_data = ir.operands(op).is_empty() || matches!(ir.kind(op), Kind::Unknown(_));
    let mut variation = Variation { u, cx: ir, definitions, hints: hints(ir, op), is_data };
    let (name, new) = (name.to_owned(), variation.of(old).filter(|&new| new != old)?);
    set(ir, op, &name, Some(new));
    Some(())
}

struct Variation<'a, 'data> {
    u: &'a mut Unstructured<'data>,
    cx: &'a Context,
    definitions: &'a Definitions,
    hints: Vec<i64>,
    /// Whether numbers may be data, for which the ends of their type's range matter.
    is_data: bool,
}

impl Variation<'_, '_> {
    fn number(&mut self, ty: Type, bits: u128) -> Option<u128> {
        let scalar = types::scalar(self.cx, ty)?;
        Some(match self.cx.as_int(self.cx.number_attr(ty, bits)) {
            _ if ty == Type::I1 => bits ^ 1,
            Some(value) if !(self.is_data && self.u.chance(20)) => {
                numbers::integer(scalar, text::near(self.u, value as i64, &self.hints))
            }
            _ if self.u.chance(25) => numbers::neighbour(self.u, scalar, bits),
            _ => numbers::number(self.u, scalar),
        })
    }

    fn list<T: Copy>(
        &mut self,
        items: &[T],
        vary: impl FnOnce(&mut Self, T) -> Option<T>,
    ) -> Option<Vec<T>> {
        let (mut items, at) = (items.to_vec(), self.u.below(items.len()));
        let item = *items.get(at)?;
        match self.u.below(10) {
            0 | 1 => self.u.shuffle(&mut items),
            2 => drop(items.remove(at)),
            3 => items.insert(at, item),
            4 => items.fill(vary(self, item)?),
            _ => items[at] = vary(self, item)?,
        }
        Some(items)
    }

    fn of(&mut self, attr: Attr) -> Option<Attr> {
        let cx = self.cx;
        Some(match cx.attr_kind(attr) {
            &AttrKind::Integer { ty, bits } | &AttrKind::Float { ty, bits } => {
                cx.number_attr(ty, self.number(ty, bits)?)
            }
            &AttrKind::Dense { ty, ref elements } => {
                let count = cx.element_count(ty).filter(|&it| it <= 64 && self.u.chance(50));
                let count = count.filter(|_| cx.scalable_dims(ty).is_empty()).unwrap_or(0) as usize;
                let spread: Vec<_> =
                    elements.iter().copied().cycle().take(count.max(elements.len())).collect();
                let new =
                    self.list(&spread, |this, bits| this.number(cx.element_type(ty), bits))?;
                (new.len() == spread.len()).then(|| cx.dense_attr(ty, new))?
            }
            &AttrKind::DenseArray { element, ref values } => {
                let vary = |this: &mut Self, value: i64| {
                    let bits = this.number(element, value as u128).filter(|_| value != DYNAMIC)?;
                    let number = cx.as_int(cx.number_attr(element, bits));
                    Some(number.filter(|_| element != Type::I1).unwrap_or(bits as i128) as i64)
                };
                cx.dense_array_attr(element, self.list(values, vary)?)
            }
            AttrKind::Array(items) => cx.array_attr(self.list(items, Self::of)?),
            AttrKind::Dictionary(entries) => {
                let (mut entries, (name, old)) =
                    (entries.clone(), self.u.any_of(entries.entries())?);
                entries.insert(cx, cx.text(name), self.of(old)?);
                cx.attr(AttrKind::Dictionary(entries))
            }
            &AttrKind::Type(ty) => cx.type_attr(types::varied(self.u, cx, ty, self.definitions)?),
            AttrKind::AffineMap(map) if self.u.chance(50) => {
                let mut map = map.clone();
                self.u.shuffle(&mut map.results);
                cx.affine_map_attr(map)
            }
            &AttrKind::Dialect { name, body: Some(ref body), ty } => {
                let body = text::varied(self.u, body, &self.hints, self.definitions)?;
                cx.attr(AttrKind::Dialect { name, body: Some(body.into()), ty })
            }
            AttrKind::AffineMap(_) | AttrKind::IntegerSet(_) => {
                let text = text::varied(self.u, &cx.attr_to_string(attr), &[], self.definitions)?;
                cx.parse_attr(&text).ok()?
            }
            _ => return None,
        })
    }
}
