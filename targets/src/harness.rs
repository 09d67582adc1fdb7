//! A function without arguments that makes a call, for tools that can pass none.

use irsmith_interp::Place;
use irsmith_ir::{
    Arith, Block, Call, Datum, Func, InsertPoint, MemRef, Module, NewOp, Op, Scalar, Scf, Tensor,
    Type, TypeKind, Value, Vector,
};
use itertools::Itertools;

/// The name of the function that supplies a program's inputs.
pub const MAIN: &str = "main";

/// Printed before the results of a call, which follow as one `i64` a line.
pub const RESULTS_MARK: i64 = 0x1357_9bdf_0246_8ace;

/// `module` with a `@main` that makes `call` and returns its results.
pub fn with_main(module: &Module, call: &Call) -> Option<Module> {
    let mut harness = Harness::new(module, MAIN)?;
    let (_, results) = harness.call(call)?;
    harness.finish(&results)
}

/// `module` with a `@main` that makes `call` and returns one `i64`: word `word` of the element at
/// `indices` of what is at `place`. `mlir-runner` prints such a result with no library's help.
pub fn with_probing_main(
    module: &Module,
    call: &Call,
    place: &Place,
    indices: &[i64],
    word: usize,
) -> Option<Module> {
    let mut harness = Harness::new(module, MAIN)?;
    let (arguments, results) = harness.call(call)?;
    let whole = match place {
        Place::Result(position) => *results.get(*position)?,
        Place::Memory(name) => {
            *arguments.get(name.strip_prefix("argument ")?.parse::<usize>().ok()?)?
        }
        _ => return None,
    };
    let element = harness.element_at(whole, indices)?;
    let word = *harness.words(element)?.get(word)?;
    harness.finish(&[word])
}

/// `module` with a function `name` that makes each call and prints all that it returns and all
/// that it leaves in its arguments: for each value its sizes, then the words of its elements.
pub fn with_printing_main(module: &Module, name: &str, calls: &[Call]) -> Option<Module> {
    let mut harness = Harness::new(module, name)?;
    for call in calls {
        let (arguments, results) = harness.call(call)?;
        let mark = harness.integer(Type::I64, RESULTS_MARK);
        harness.print(mark);
        let buffers = arguments
            .into_iter()
            .filter(|&argument| harness.ir.is_memref(harness.ir.type_of(argument)))
            .collect_vec();
        for value in results.into_iter().chain(buffers) {
            harness.print_value(value)?;
        }
    }
    harness.finish(&[])
}

/// Reads back one value as [`with_printing_main`] printed it.
pub fn read_value(
    module: &Module,
    ty: Type,
    words: &mut impl Iterator<Item = i64>,
) -> Option<Datum> {
    let element = module.element_type(ty);
    let width = module.bit_width(element)?;
    let shape =
        if element == ty { None } else { Some(words.take(module.shape(ty)?.len()).collect_vec()) };
    let mut read = || {
        let low = u128::from(words.next()? as u64);
        let high =
            if width > 64 || element.is_float() { u128::from(words.next()? as u64) } else { 0 };
        Some(Datum::Bits((high << 64 | low) & (u128::MAX >> (128 - width))))
    };
    let Some(shape) = shape else { return read() };
    let elements = (0..shape.iter().product()).map(|_: i64| read()).collect::<Option<_>>()?;
    Some(Datum::Shaped { shape, elements })
}

/// The types that the function named `entry` takes.
pub fn parameter_types<'m>(module: &'m Module, entry: &str) -> Option<&'m [Type]> {
    Some(module.function_signature(module.lookup_symbol(module.root(), entry)?)?.0)
}

/// Every index vector of a shape, in row-major order.
pub fn positions(shape: &[i64]) -> impl Iterator<Item = Vec<i64>> + '_ {
    shape.iter().map(|&size| 0..size).multi_cartesian_product()
}

struct Harness {
    ir: Module,
    function: Op,
    block: Block,
}

impl Harness {
    fn new(module: &Module, name: &str) -> Option<Self> {
        if module.lookup_symbol(module.root(), name).is_some() {
            return None;
        }
        let mut ir = module.clone();
        let (body, name) = (ir.body(), ir.string_attr(name));
        let function = ir.build(
            InsertPoint::End(body),
            NewOp::new(Func::Func).attribute("sym_name", name).regions(1),
        );
        let region = ir.regions(function)[0];
        let block = ir.append_block(region, &[]);
        Some(Self { ir, function, block })
    }

    fn finish(mut self, results: &[Value]) -> Option<Module> {
        self.emit(NewOp::new(Func::Return).operands(results.iter().copied()));
        let signature = self.ir.type_attr(self.ir.function_type(&[], &self.ir.types_of(results)));
        self.ir.set_attribute(self.function, "function_type", signature);
        self.ir.verify().is_ok().then_some(self.ir)
    }

    fn emit(&mut self, new: NewOp) -> Op {
        self.ir.build(InsertPoint::End(self.block), new)
    }

    fn compute(&mut self, new: NewOp, ty: Type) -> Value {
        let op = self.emit(new.results([ty]));
        self.ir.results(op)[0]
    }

    fn integer(&mut self, ty: Type, value: i64) -> Value {
        self.compute(
            NewOp::new(Arith::Constant).attribute("value", self.ir.int_attr(ty, value.into())),
            ty,
        )
    }

    fn indices(&mut self, position: &[i64]) -> Vec<Value> {
        position.iter().map(|&at| self.integer(Type::INDEX, at)).collect()
    }

    fn cast(&mut self, kind: impl Into<irsmith_ir::Kind>, value: Value, ty: Type) -> Value {
        if self.ir.type_of(value) == ty {
            value
        } else {
            self.compute(NewOp::new(kind).operands([value]), ty)
        }
    }

    /// The arguments and the results.
    fn call(&mut self, call: &Call) -> Option<(Vec<Value>, Vec<Value>)> {
        let callee = self.ir.lookup_symbol(self.ir.root(), &call.entry)?;
        let (inputs, results) = self
            .ir
            .function_signature(callee)
            .map(|(inputs, results)| (inputs.to_vec(), results.to_vec()))?;
        let mut arguments = Vec::new();
        for (ty, datum) in inputs.into_iter().zip(&call.arguments) {
            arguments.push(match *datum {
                Datum::Alias(earlier) => self.cast(MemRef::Cast, *arguments.get(earlier)?, ty),
                _ => self.materialize(ty, datum)?,
            });
        }
        let new = NewOp::new(Func::Call).attribute("callee", self.ir.symbol_attr(&call.entry));
        let op = self.emit(new.operands(arguments.clone()).results(results));
        Some((arguments, self.ir.results(op).to_vec()))
    }

    fn materialize(&mut self, ty: Type, datum: &Datum) -> Option<Value> {
        let bits = |datum: &Datum| if let Datum::Bits(bits) = *datum { Some(bits) } else { None };
        let Datum::Shaped { shape, elements } = datum else {
            let value = self.ir.number_attr(ty, ty.scalar().and(bits(datum))?);
            return Some(self.compute(NewOp::new(Arith::Constant).attribute("value", value), ty));
        };
        if let TypeKind::Complex(part) = *self.ir.type_kind(ty) {
            let parts = elements.iter().map(|it| self.materialize(part, it));
            let parts = parts.collect::<Option<Vec<_>>>()?;
            let new = NewOp::new(self.ir.kind_named("complex.create")).operands(parts);
            return Some(self.compute(new, ty));
        }
        // A pointer, or a future of a tensor, has a shaped value too.
        let element = Some(self.ir.element_type(ty)).filter(|&element| element != ty)?;
        let sizes = shape.iter().copied().map(Some).collect_vec();
        if !self.ir.is_memref(ty) {
            let exact =
                if self.ir.is_tensor(ty) { self.ir.tensor_type(&sizes, element) } else { ty };
            let attr =
                self.ir.dense_attr(exact, elements.iter().map(bits).collect::<Option<Vec<_>>>()?);
            let constant =
                self.compute(NewOp::new(Arith::Constant).attribute("value", attr), exact);
            return Some(self.cast(Tensor::Cast, constant, ty));
        }
        let buffer = self.compute(
            NewOp::new(MemRef::Alloc).segment([]).segment([]),
            self.ir.memref_type(&sizes, element, None),
        );
        for (position, datum) in positions(shape).zip(elements) {
            let (item, indices) = (self.materialize(element, datum)?, self.indices(&position));
            self.emit(NewOp::new(MemRef::Store).operands([item, buffer]).operands(indices));
        }
        Some(self.cast(MemRef::Cast, buffer, ty))
    }

    fn element_at(&mut self, whole: Value, position: &[i64]) -> Option<Value> {
        let ty = self.ir.type_of(whole);
        if self.ir.is_vector(ty) {
            let position = self.ir.dense_array_attr(Type::I64, position.iter().copied());
            return Some(
                self.compute(
                    NewOp::new(Vector::Extract)
                        .operands([whole])
                        .attribute("static_position", position),
                    self.ir.element_type(ty),
                ),
            );
        }
        let indices = self.indices(position);
        self.read(whole, indices)
    }

    fn read(&mut self, whole: Value, indices: Vec<Value>) -> Option<Value> {
        let ty = self.ir.type_of(whole);
        if ty.scalar().is_some() {
            return Some(whole);
        }
        let new = if self.ir.is_tensor(ty) {
            NewOp::new(Tensor::Extract)
        } else {
            NewOp::new(MemRef::Load)
        };
        self.ir.shape(ty)?;
        Some(self.compute(new.operands([whole]).operands(indices), self.ir.element_type(ty)))
    }

    /// A scalar as `i64`s: its low bits, then its high bits if it has more, or for a float whether
    /// it is a NaN, whose bits may be any.
    fn words(&mut self, scalar: Value) -> Option<Vec<Value>> {
        let ty = self.ir.type_of(scalar);
        Some(match ty.scalar()? {
            Scalar::Index => vec![self.cast(Arith::IndexCast, scalar, Type::I64)],
            Scalar::Int(1) => vec![self.cast(Arith::ExtUI, scalar, Type::I64)],
            Scalar::Int(..=64) => vec![self.cast(Arith::ExtSI, scalar, Type::I64)],
            Scalar::Int(_) => {
                let sixty_four = self.integer(ty, 64);
                let high =
                    self.compute(NewOp::new(Arith::ShRSI).operands([scalar, sixty_four]), ty);
                [scalar, high].map(|half| self.cast(Arith::TruncI, half, Type::I64)).to_vec()
            }
            Scalar::Float(kind) => {
                const UNORDERED: i128 = 14;
                let bits = self.cast(Arith::Bitcast, scalar, Type::int(kind.width()));
                let predicate = self.ir.int_attr(Type::I64, UNORDERED);
                let is_nan = self.compute(
                    NewOp::new(Arith::CmpF)
                        .operands([scalar, scalar])
                        .attribute("predicate", predicate),
                    Type::I1,
                );
                [bits, is_nan].map(|word| self.cast(Arith::ExtUI, word, Type::I64)).to_vec()
            }
        })
    }

    fn print(&mut self, word: Value) {
        self.emit(NewOp::new(Vector::Print).operands([word]));
    }

    fn print_scalar(&mut self, scalar: Value) -> Option<()> {
        self.words(scalar)?.into_iter().for_each(|word| self.print(word));
        Some(())
    }

    fn print_value(&mut self, value: Value) -> Option<()> {
        let ty = self.ir.type_of(value);
        let shape = if ty.scalar().is_some() { Vec::new() } else { self.ir.shape(ty)?.to_vec() };
        let mut sizes = Vec::new();
        for (dim, size) in (0..).zip(&shape) {
            let measure = if self.ir.is_tensor(ty) {
                NewOp::new(Tensor::Dim)
            } else {
                NewOp::new(MemRef::Dim)
            };
            let number = self.integer(Type::INDEX, size.unwrap_or(dim));
            sizes.push(if size.is_some() {
                number
            } else {
                self.compute(measure.operands([value, number]), Type::INDEX)
            });
            self.print_scalar(sizes[dim as usize])?;
        }
        if self.ir.is_vector(ty) {
            return positions(&shape.into_iter().flatten().collect_vec()).try_for_each(
                |position| {
                    let element = self.element_at(value, &position)?;
                    self.print_scalar(element)
                },
            );
        }
        let (outer, mut indices, mut bodies) = (self.block, Vec::new(), Vec::new());
        for size in sizes {
            let [zero, one] = [0, 1].map(|value| self.integer(Type::INDEX, value));
            let op = self.emit(NewOp::new(Scf::For).operands([zero, size, one]).regions(1));
            let region = self.ir.regions(op)[0];
            self.block = self.ir.append_block(region, &[Type::INDEX]);
            indices.push(self.ir.arguments(self.block)[0]);
            bodies.push(self.block);
        }
        let element = self.read(value, indices)?;
        self.print_scalar(element)?;
        for body in bodies {
            self.ir.build(InsertPoint::End(body), NewOp::new(Scf::Yield));
        }
        self.block = outer;
        Some(())
    }
}

#[test]
fn a_main_is_added_only_if_it_can_be_read_back() {
    let pair = Datum::Shaped { shape: vec![2], elements: vec![Datum::Bits(0), Datum::Bits(1)] };
    for (ty, datum, can_be_made) in [
        ("complex<f32>", pair.clone(), true),
        ("vector<2xi8>", pair.clone(), true),
        ("!llvm.ptr", pair, false),
        ("!async.value<i8>", Datum::Bits(1), false),
    ] {
        let module = Module::parse(&format!("func.func @f(%x: {ty}) {{ return }}")).unwrap();
        let whole = with_main(&module, &Call::new("f", vec![datum]));
        assert_eq!(whole.is_some(), can_be_made, "{ty}");
        assert!(whole.is_none_or(|it| Module::parse(&it.to_string()).is_ok()), "{ty}");
    }
}
