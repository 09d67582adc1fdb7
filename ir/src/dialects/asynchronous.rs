//! The `async` dialect.

use super::TypeRule;
use super::func::{CALL_FORMAT, DICTIONARIES};
use super::prelude::*;
use crate::Type;

const SIGNAL: Row = row! { (operand: Awaitable) -> () }.format(TYPED_OPERAND);
const COUNT: Row = row! { (operand: AnyAsync) -> () {count: Bounded(Type::I64, 1, i64::MAX)} }
    .format(TYPED_OPERAND);
const ON_HANDLE: Row = row! { (handle: CoroHandle) -> () }.format("$handle attrs");
const ADD_TO_GROUP: Row = row! { (operand: Awaitable, group: Group) -> (rank: Index) };
const CREATE_GROUP: Row =
    row! { (size: Index) -> (result: Group) }.format("$size : type($result) attrs");
const TYPED_OPERAND: &str = "$operand attrs : type($operand)";

dialect! {
    Async = "async" {
        AddToGroup = "add_to_group": ADD_TO_GROUP.format("$operand , $group : type($operand) attrs"),
        Await = "await": row! { (operand: Awaitable) -> (result: Any[?] = Payload(operand)) }
            .format("$operand : type($operand) attrs").verify(verify::concurrency::await_result),
        AwaitAll = "await_all": row! { (group: Group) -> () }.format("$group attrs"),
        Call = "call": row! {
                (operands: Any[*]) -> (results: Awaitable[*])
                {callee: FlatSymbol, arg_attrs: ArrayOf(DICTIONARIES)[?],
                 res_attrs: ArrayOf(DICTIONARIES)[?]}
            }
            .traits(T::CALL).format(CALL_FORMAT).verify_in_place(verify::func::call),
        CoroBegin = "coro.begin": row! { (id: CoroId) -> (handle: CoroHandle) }.format("$id attrs"),
        CoroEnd = "coro.end": ON_HANDLE,
        CoroFree = "coro.free": row! { (id: CoroId, handle: CoroHandle) -> () }
            .format("$id , $handle attrs"),
        CoroId = "coro.id": row! { () -> (id: CoroId) }.format("attrs"),
        CoroSave = "coro.save": row! { (handle: CoroHandle) -> (state: CoroState) }
            .format("$handle attrs"),
        CoroSuspend = "coro.suspend": row! { (state: CoroState) -> () }
            .traits(T::TERMINATOR).successors(3)
            .format("$state , successor , successor , successor attrs"),
        CreateGroup = "create_group": CREATE_GROUP,
        Execute = "execute": row! {
                (dependencies: Token[*], operands: Awaitable[*]) -> (token: Token, values: AsyncValue[*])
            }
            .segments().regions(&[OneBlock])
            .traits(T::ALLOCATION_SCOPE.union(T::RECURSIVE_EFFECTS))
            .ends_in(Kind::Async(Async::Yield))
            .custom(&syntax::control::EXECUTE).verify(verify::concurrency::execute),
        Func = "func": row! {
                () -> ()
                {sym_name: SymbolName, function_type: TypeOf(TypeRule::Function),
                 sym_visibility: Str[?], arg_attrs: ArrayOf(DICTIONARIES)[?],
                 res_attrs: ArrayOf(DICTIONARIES)[?]}
            }
            .regions(&[AnyBlocks]).traits(T::FUNCTION.union(T::SYMBOL).union(T::ISOLATED))
            .custom(&syntax::func::FUNCTION).verify(verify::concurrency::function),
        Return = "return": YIELD
            .inside(&[Kind::Async(Async::Func)]).verify(verify::concurrency::function_return),
        RuntimeAddRef = "runtime.add_ref": COUNT,
        RuntimeAddToGroup = "runtime.add_to_group": ADD_TO_GROUP
            .format("$operand , $group attrs : type($operand)"),
        RuntimeAwait = "runtime.await": row! { (operand: AnyAsync) -> () }.format(TYPED_OPERAND),
        RuntimeAwaitAndResume = "runtime.await_and_resume": row! {
                (operand: AnyAsync, handle: CoroHandle) -> ()
            }
            .format("$operand , $handle attrs : type($operand)"),
        RuntimeCreate = "runtime.create": row! { () -> (result: Awaitable) }
            .format("attrs : type($result)"),
        RuntimeCreateGroup = "runtime.create_group": CREATE_GROUP,
        RuntimeDropRef = "runtime.drop_ref": COUNT,
        RuntimeIsError = "runtime.is_error": row! { (operand: AnyAsync) -> (result: I1) }
            .format(TYPED_OPERAND),
        RuntimeLoad = "runtime.load": row! { (storage: AsyncValue) -> (result: Any = Payload(storage)) }
            .format("$storage attrs : type($storage)"),
        RuntimeNumWorkerThreads = "runtime.num_worker_threads": row! { () -> (result: Index) }
            .format("attrs : type($result)"),
        RuntimeResume = "runtime.resume": ON_HANDLE,
        RuntimeSetAvailable = "runtime.set_available": SIGNAL,
        RuntimeSetError = "runtime.set_error": SIGNAL,
        RuntimeStore = "runtime.store": row! { (value: Any = Payload(storage), storage: AsyncValue) -> () }
            .format("$value , $storage attrs : type($storage)"),
        Yield = "yield": YIELD
            .inside(&[Kind::Async(Async::Execute)]).format("{ $operands^ : type($operands) } attrs"),
    }
}
