//! `async-to-async-runtime`

use irsmith_ir::{Arith, Async, Block, Cf, Fault, Func, InsertPoint, Ir, Kind, NewOp, Op, Region};
use irsmith_ir::{Type, TypeKind, Value};

use crate::PassInfo;
use crate::build::{branch, branch_if};
use crate::emit::{Cursor, Emit};
use crate::flow::{captured, set_signature, table_member};
use crate::registry::{Options, PassResult};

pub(super) const PASS: PassInfo = PassInfo {
    name: "async-to-async-runtime",
    description: "Outline tasks into coroutines, and lower awaits and groups to runtime ops",
    options: &[],
    interests: &["async", "memref.store"],
    run,
};

fn run(ir: &mut Ir, root: Op, _: &Options<'_>) -> PassResult {
    let mut outlined = 0;
    for op in ir.post_order(root) {
        if ir.kind(op) == Async::Execute && op != root {
            outline(ir, root, op, &mut outlined);
        }
    }
    for op in ir.post_order(root) {
        match ir.kind(op) {
            Kind::Async(Async::CreateGroup) => ir.set_kind(op, Async::RuntimeCreateGroup),
            Kind::Async(Async::AddToGroup) => ir.set_kind(op, Async::RuntimeAddToGroup),
            // In an `async.func` an await suspends, where this one would block.
            Kind::Async(Async::Await | Async::AwaitAll)
                if !ir.ancestors(op).any(|outer| ir.kind(outer) == Async::Func) =>
            {
                block_on(ir, op);
            }
            _ => {}
        }
    }
    Ok(())
}

fn on(kind: Async, operands: &[Value]) -> NewOp {
    NewOp::new(kind).operands(operands.iter().copied())
}

/// What `object` holds, if it is a value.
fn load(cursor: &mut Cursor, object: Value) -> Vec<Value> {
    let payload = cursor.ir.payload_type(cursor.ir.type_of(object));
    payload.map_or(Vec::new(), |ty| cursor.emit(on(Async::RuntimeLoad, &[object]).results([ty])))
}

fn block_on(ir: &mut Ir, op: Op) {
    let (object, message) = (ir.operands(op)[0], ir.string_attr("an awaited task failed"));
    let mut cursor = Cursor::before(ir, op);
    cursor.emit(on(Async::RuntimeAwait, &[object]));
    let failed = cursor.value(on(Async::RuntimeIsError, &[object]).results([Type::I1]));
    let yes = cursor.constant(Type::I1, 1);
    let succeeded = cursor.binary(Arith::XOrI, failed, yes);
    cursor.emit(NewOp::new(Cf::Assert).operands([succeeded]).attribute("msg", message));
    let results = load(&mut cursor, object);
    ir.replace_op(op, &results);
}

fn can_fail(ir: &Ir, op: Op) -> bool {
    matches!(ir.kind(op), Kind::Cf(Cf::Assert) | Kind::Async(Async::Await | Async::AwaitAll))
}

/// Replaces `task` by a call of a new coroutine, if it can.
fn outline(ir: &mut Ir, root: Op, task: Op, outlined: &mut usize) -> Option<()> {
    let member = table_member(ir, task)?;
    let body = ir.entry_block(task, 0)?;
    // Failing is a branch, which cannot leave a nested region.
    let fails_deep = ir.walk(task).any(|op| can_fail(ir, op) && ir.parent_block(op) != Some(body));
    if fails_deep || member == root || !ir.is_within(member, root) {
        return None;
    }
    let name = std::iter::repeat_with(|| {
        *outlined += 1;
        format!("task_{outlined}")
    })
    .find(|name| ir.lookup_symbol(task, name).is_none())?;

    let (awaited, captured) = (ir.operands(task).to_vec(), captured(ir, task));
    let inputs: Vec<_> = awaited.iter().chain(&captured).copied().collect();
    let (input_types, result_types) = (ir.types_of(&inputs), ir.types_of(ir.results(task)));
    let function = NewOp::new(Func::Func)
        .attribute("sym_name", ir.string_attr(&name))
        .attribute("sym_visibility", ir.string_attr("private"))
        .location(ir.location(task).clone())
        .regions(1);
    let function = ir.build(InsertPoint::Before(member), function);
    set_signature(ir, function, &input_types, &result_types);
    let entry = ir.append_block(ir.regions(function)[0], &input_types);
    let arguments = ir.arguments(entry).to_vec();
    for (&outer, &inner) in captured.iter().zip(&arguments[awaited.len()..]) {
        for slot in ir.uses(outer).to_vec() {
            if slot.op != task && ir.is_within(slot.op, task) {
                ir.set_operand(slot.op, slot.index as usize, inner);
            }
        }
    }
    let dropped = if Fault::AwaitDropped.is_on() { ir.operand_group(task, 0).len() } else { 0 };
    Coroutine::begin(ir, function, entry, &result_types)
        .run(body, &arguments[dropped..awaited.len()]);

    let call = NewOp::new(Func::Call).attribute("callee", ir.symbol_attr(&name));
    let results = Cursor::before(ir, task).emit(call.operands(inputs).results(result_types));
    ir.replace_op(task, &results);
    Some(())
}

/// A coroutine that is being built.
struct Coroutine<'a> {
    cursor: Cursor<'a>,
    region: Region,
    handle: Value,
    /// The token, then the values.
    promises: Vec<Value>,
    /// The last three blocks: they fail the promises, free the frame, and return.
    exits: [Block; 3],
}

impl<'a> Coroutine<'a> {
    /// Builds the frame and the exits, and hands the rest over to the runtime.
    fn begin(ir: &'a mut Ir, function: Op, entry: Block, results: &[Type]) -> Self {
        let region = ir.regions(function)[0];
        let exits @ [error, cleanup, leave] = [(); 3].map(|()| ir.append_block(region, &[]));
        let (id, handle) = (coro_type(ir, "id"), coro_type(ir, "handle"));
        let mut cursor = Cursor { point: InsertPoint::End(entry), ..Cursor::before(ir, function) };
        let create = |&ty| cursor.value(NewOp::new(Async::RuntimeCreate).results([ty]));
        let promises: Vec<_> = results.iter().map(create).collect();
        let id = cursor.value(NewOp::new(Async::CoroId).results([id]));
        let handle = cursor.value(on(Async::CoroBegin, &[id]).results([handle]));

        cursor.point = InsertPoint::End(error);
        for &promise in &promises {
            cursor.emit(on(Async::RuntimeSetError, &[promise]));
        }
        cursor.emit(branch(cleanup, &[]));
        cursor.point = InsertPoint::End(cleanup);
        cursor.emit(on(Async::CoroFree, &[id, handle]));
        cursor.emit(branch(leave, &[]));
        cursor.point = InsertPoint::End(leave);
        cursor.emit(on(Async::CoroEnd, &[handle]));
        cursor.emit(NewOp::new(Func::Return).operands(promises.clone()));

        cursor.point = InsertPoint::End(entry);
        let mut this = Self { cursor, region, handle, promises, exits };
        this.suspend(on(Async::RuntimeResume, &[handle]));
        this
    }

    /// Ends the current block with `terminator(next)`, and goes on in that new block.
    fn go_on(&mut self, terminator: impl FnOnce(Block) -> NewOp) {
        let ir = &mut *self.cursor.ir;
        let next = ir.create_block(&[]);
        ir.insert_block(next, self.region, ir.blocks(self.region).len() - self.exits.len());
        self.cursor.emit(terminator(next));
        self.cursor.point = InsertPoint::End(next);
    }

    fn suspend(&mut self, resumption: NewOp) {
        let ([_, cleanup, leave], state) = (self.exits, coro_type(self.cursor.ir, "state"));
        let state = self.cursor.value(on(Async::CoroSave, &[self.handle]).results([state]));
        self.cursor.emit(resumption);
        self.go_on(|next| on(Async::CoroSuspend, &[state]).successors([leave, next, cleanup]));
    }

    fn wait(&mut self, object: Value) -> Vec<Value> {
        self.suspend(on(Async::RuntimeAwaitAndResume, &[object, self.handle]));
        let failed = self.cursor.value(on(Async::RuntimeIsError, &[object]).results([Type::I1]));
        let error = self.exits[0];
        self.go_on(|next| branch_if(failed, (error, &[]), (next, &[])));
        load(&mut self.cursor, object)
    }

    /// Waits for `awaited`, then does what `body` did.
    fn run(mut self, body: Block, awaited: &[Value]) {
        let [error, cleanup, _] = self.exits;
        let payloads: Vec<_> = awaited.iter().flat_map(|&object| self.wait(object)).collect();
        for (at, payload) in payloads.into_iter().enumerate() {
            self.cursor.ir.replace_all_uses(self.cursor.ir.arguments(body)[at], payload);
        }
        while let Some(op) = self.cursor.ir.first_op(body) {
            let operands = self.cursor.ir.operands(op).to_vec();
            let mut results = Vec::new();
            match self.cursor.ir.kind(op) {
                Kind::Async(Async::Await | Async::AwaitAll) => results = self.wait(operands[0]),
                Kind::Cf(Cf::Assert) => {
                    self.go_on(|next| branch_if(operands[0], (next, &[]), (error, &[])));
                }
                Kind::Async(Async::Yield) => {
                    for (&value, &promise) in operands.iter().zip(&self.promises[1..]) {
                        self.cursor.emit(on(Async::RuntimeStore, &[value, promise]));
                    }
                    for &promise in self.promises.iter().rev() {
                        self.cursor.emit(on(Async::RuntimeSetAvailable, &[promise]));
                    }
                    self.cursor.emit(branch(cleanup, &[]));
                }
                _ => {
                    self.cursor.ir.insert(op, self.cursor.point);
                    continue;
                }
            }
            self.cursor.ir.replace_op(op, &results);
        }
    }
}

fn coro_type(ir: &Ir, name: &str) -> Type {
    ir.ty(TypeKind::Dialect { name: ir.name(&format!("async.coro.{name}")), body: None })
}
