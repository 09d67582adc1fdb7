//! Argument vectors: boundary values, the program's own constants, and their neighbours.

use arbitrary::Unstructured;
use irsmith_ir::{Call, Datum, Func, LlvmType, Module, Op, Scalar, Type, TypeKind};

use crate::choices::Choices;
use crate::numbers;

/// The arguments for a whole module have this many elements for each call that is asked for.
const ELEMENTS_A_CALL: usize = 1 << 14;
/// How many bytes an argument of type `!llvm.ptr` points to.
const POINTEE_BYTES: i64 = 64;

/// What a function expects of one argument.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Parameter {
    pub ty: Type,
    /// The run-time sizes of a vector, tensor or memref.
    pub sizes: Vec<i64>,
    /// The values, both ends included, that the function was built for.
    pub range: Option<(i64, i64)>,
}

impl Parameter {
    fn elements(&self) -> usize {
        self.sizes.iter().map(|&size| size as usize).fold(1, usize::saturating_mul)
    }
}

/// Up to `count` calls for each public function of any module whose arguments we can make up, and
/// fewer where those are large. Some of the calls may be undefined; an oracle leaves those out.
pub fn calls(u: &mut Unstructured, module: &Module, count: usize) -> Vec<Call> {
    let describe = |function| {
        let (name, (inputs, _)) =
            (module.symbol_name(function)?, module.function_signature(function)?);
        // One size for all dynamic dimensions, as a function usually needs some of them to match.
        let dynamic = u.between(1, 4);
        let parameters = inputs.iter().map(|&ty| parameter_of(module, ty, dynamic));
        let parameters: Vec<_> = parameters.collect::<Option<_>>()?;
        let cost = parameters.iter().map(Parameter::elements).fold(1, usize::saturating_add);
        Some((name, parameters, cost))
    };
    let mut functions: Vec<_> = entries(module).filter_map(describe).collect();
    // What the cheap ones do not need of their share goes to the others.
    functions.sort_by_key(|&(.., cost)| cost);
    let (mut calls, mut budget) = (Vec::new(), count.saturating_mul(ELEMENTS_A_CALL));
    for (at, (name, parameters, cost)) in functions.iter().enumerate() {
        let share = budget / (functions.len() - at) / cost;
        let affordable = share.max(1).min(budget / cost).min(count);
        budget -= affordable * cost;
        calls.extend(calls_with(u, module, name, parameters, affordable));
    }
    calls
}

/// The functions that can be called from outside.
pub fn entries(module: &Module) -> impl Iterator<Item = Op> {
    module.ops(module.body()).filter(|&op| is_public_definition(module, op))
}

fn is_public_definition(module: &Module, op: Op) -> bool {
    let visibility = module.inherent(op, "sym_visibility").and_then(|attr| module.as_str(attr));
    let is_linked = |linkage| module.enum_cases(linkage).eq(["external"]);
    (module.kind(op) == Func::Func || module.op_name(op) == "llvm.func")
        && module.inherent(op, "linkage").is_none_or(is_linked)
        && module.entry_block(op, 0).is_some()
        && visibility.is_none_or(|it| it == "public")
}

/// The type of the two parts, if `ty` is complex.
fn part_of(module: &Module, ty: Type) -> Option<Type> {
    if let TypeKind::Complex(part) = *module.type_kind(ty) { Some(part) } else { None }
}

fn parameter_of(module: &Module, ty: Type, dynamic: i64) -> Option<Parameter> {
    if let Some(LlvmType::Pointer { .. }) = module.llvm_type(ty) {
        return parameter_of(
            module,
            module.memref_type(&[Some(POINTEE_BYTES)], Type::I8, None),
            dynamic,
        );
    }
    let element = module.element_type(ty);
    part_of(module, element).unwrap_or(element).scalar()?;
    let shape = if element == ty { &[] } else { module.shape(ty)? };
    let sizes = shape.iter().map(|size| size.unwrap_or(dynamic)).collect();
    Some(Parameter { ty, sizes, range: None })
}

pub(crate) fn calls_with(
    u: &mut Unstructured,
    module: &Module,
    entry: &str,
    parameters: &[Parameter],
    count: usize,
) -> Vec<Call> {
    let constants = constants_of(module);
    let mut source =
        Source { u, module, constants, wildness: 0, floats: Floats::Any, earlier: Vec::new() };
    let mut calls: Vec<Call> = Vec::new();
    for index in 0..if parameters.is_empty() { 1 } else { count } {
        // The first call is tame, so that most programs have one that is defined.
        source.wildness = [10, 85, 50, 30][index % 4];
        source.floats = match index % 12 {
            6 => Floats::NegativeZero,
            9 => Floats::Special,
            _ => Floats::Any,
        };
        source.earlier.clear();
        let call = Call::new(
            entry,
            parameters.iter().map(|parameter| source.argument(parameter)).collect(),
        );
        if !calls.contains(&call) {
            calls.push(call);
        }
    }
    calls
}

/// Every number in the module's attributes, sign-extended, and whether it is a float.
fn constants_of(module: &Module) -> Vec<(u128, bool)> {
    let mut constants = Vec::new();
    for op in module.walk(module.root()) {
        for name in ["case_values", "cases", "value"] {
            let Some(attr) = module.inherent(op, name) else { continue };
            match name {
                "value" => constants.extend(match module.as_int(attr) {
                    Some(value) => Some((value as u128, false)),
                    None => module.as_bits(attr).map(|bits| (bits, true)),
                }),
                "cases" | "case_values" => {
                    let cases = module.as_dense_array(attr).unwrap_or_default();
                    constants.extend(cases.iter().map(|&case| (i128::from(case) as u128, false)));
                    if let irsmith_ir::AttrKind::Dense { elements, .. } = module.attr_kind(attr) {
                        constants.extend(elements.iter().map(|&case| (case, false)));
                    }
                }
                _ => {}
            }
        }
    }
    constants
}

/// What the floats of one call are. A special value has to reach the op that mishandles it, and
/// come out again, which it seldom does among ordinary numbers.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Floats {
    Any,
    NegativeZero,
    /// Zeros, infinities and NaNs.
    Special,
}

struct Source<'a, 'data> {
    u: &'a mut Unstructured<'data>,
    module: &'a Module,
    constants: Vec<(u128, bool)>,
    /// How often, in percent, a value is not small.
    wildness: usize,
    floats: Floats,
    earlier: Vec<(u128, bool)>,
}

impl Source<'_, '_> {
    fn argument(&mut self, parameter: &Parameter) -> Datum {
        let element = self.module.element_type(parameter.ty);
        if let Some(part) = part_of(self.module, element).and_then(Type::scalar) {
            let mut complex = || Datum::Shaped {
                shape: vec![2],
                elements: [(); 2].map(|()| Datum::Bits(self.scalar(part, None))).into(),
            };
            if element == parameter.ty {
                return complex();
            }
            let elements = (0..parameter.elements()).map(|_| complex()).collect();
            return Datum::Shaped { shape: parameter.sizes.clone(), elements };
        }
        let scalar = element.scalar().unwrap_or(Scalar::Index);
        if element == parameter.ty {
            let bits = self.scalar(scalar, parameter.range);
            self.earlier.push((bits, element.is_float()));
            return Datum::Bits(bits);
        }
        // Elements that all differ show a mixed-up index; a few odd ones test the arithmetic.
        let (first, count) = (self.u.between(-9, 40), parameter.elements() as i64);
        let mut elements: Vec<_> =
            (0..count).map(|at| Datum::Bits(numbers::integer(scalar, first + at))).collect();
        if element.is_float() && self.floats != Floats::Any {
            elements.fill_with(|| Datum::Bits(self.scalar(scalar, None)));
        }
        for _ in 0..elements.len().min(self.wildness / 25) {
            let at = self.u.below(elements.len());
            elements[at] = Datum::Bits(self.scalar(scalar, None));
        }
        Datum::Shaped { shape: parameter.sizes.clone(), elements }
    }

    fn scalar(&mut self, scalar: Scalar, range: Option<(i64, i64)>) -> u128 {
        if let Some((low, high)) = range {
            // Only a range that reaches below zero is a mere preference, for short loops.
            if low >= 0 || !self.u.chance(self.wildness / 6) {
                return numbers::integer(scalar, self.u.between(low, high));
            }
        }
        match (scalar, self.floats) {
            (Scalar::Float(kind), Floats::NegativeZero) => return numbers::negative_zero(kind),
            (Scalar::Float(kind), Floats::Special) => return numbers::special(self.u, kind),
            _ => {}
        }
        if !self.u.chance(self.wildness) {
            return numbers::small(self.u, scalar);
        }
        let related = match self.u.below(5) {
            0 | 1 => self.u.any_of(&self.constants),
            2 => self.u.any_of(&self.earlier),
            _ => None,
        };
        match related {
            Some((bits, is_float)) if is_float == matches!(scalar, Scalar::Float(_)) => {
                numbers::neighbour(self.u, scalar, bits)
            }
            _ => numbers::boundary(self.u, scalar),
        }
    }
}

/// Gives `call` those arguments of `old`, a call of the same function before it was changed, that
/// its parameters can still take.
pub fn reuse_arguments(module: &Module, call: &mut Call, old: &Call) {
    let function =
        module.lookup_symbol(module.root(), &call.entry).filter(|_| call.entry == old.entry);
    let inputs = function.and_then(|it| module.function_signature(it)).map_or(&[][..], |it| it.0);
    for ((new, old), &ty) in call.arguments.iter_mut().zip(&old.arguments).zip(inputs) {
        let Some(width) = module.element_type(ty).scalar().map(Scalar::width) else { continue };
        let fits =
            |it: &Datum| matches!(*it, Datum::Bits(bits) if numbers::truncate(bits, width) == bits);
        let is_usable = match (old, module.shape(ty)) {
            (Datum::Shaped { shape, elements }, Some(sizes)) => {
                sizes.len() == shape.len()
                    && sizes
                        .iter()
                        .zip(shape)
                        .all(|(size, &actual)| size.is_none_or(|it| it == actual))
                    && elements.iter().all(fits)
            }
            (_, sizes) => sizes.is_none() && fits(old),
        };
        if is_usable {
            new.clone_from(old);
        }
    }
}

#[test]
fn one_call_has_negative_zero_for_every_float() {
    let module = Module::parse("func.func @f(%a: f32, %b: vector<2xf32>) { return }").unwrap();
    let zero = Datum::Bits(1 << 31);
    let zeros = [zero.clone(), Datum::Shaped { shape: vec![2], elements: vec![zero; 2] }];
    let calls = calls(&mut Unstructured::new(&crate::entropy(1, 0, 4096)), &module, 12);
    assert!(calls.iter().any(|call| call.arguments == zeros));
}
