//! Compiling a module, and calling into the result.

use std::sync::{Arc, LazyLock};

use cranelift_codegen::isa::OwnedTargetIsa;
use cranelift_codegen::settings::{self, Configurable};
use cranelift_frontend::FunctionBuilderContext;
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module as _, ModuleError, default_libcall_names};
use irsmith_ir::{AttrKind, Context, Datum, Ir, MemRef, Module, Op, Type};

use crate::runtime::{Helper, Layout, Runtime, Trapping};
use crate::translate::{Unit, signature, translate, unsupported};
use crate::{Error, Trap, Trapped};

/// How much of the calling thread's stack compiled code may use.
const SHALLOW_STACK: usize = 256 << 10;
/// How much it gets on a thread of its own, when that was too little.
const DEEP_STACK: usize = 128 << 20;

/// Set for compile time, not for the speed of the code.
static HOST: LazyLock<Result<OwnedTargetIsa, String>> = LazyLock::new(|| {
    let mut flags = settings::builder();
    let verify = if cfg!(debug_assertions) { "true" } else { "false" };
    for (name, value) in [
        ("opt_level", "none"),
        ("regalloc_algorithm", "single_pass"),
        ("enable_verifier", verify),
        ("unwind_info", "false"),
        ("is_pic", "false"),
    ] {
        flags.set(name, value).map_err(|error| error.to_string())?;
    }
    if cfg!(any(target_endian = "big", not(target_pointer_width = "64"))) {
        return Err("it is not a 64-bit little-endian one".to_owned());
    }
    cranelift_native::builder()?
        .finish(settings::Flags::new(flags))
        .map_err(|error| error.to_string())
});

/// Every function takes its arguments from an array, and leaves its results there.
type Code = unsafe extern "C" fn(*mut Runtime, *mut u128);

/// What a compiled function did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Output {
    /// The results. A memref is given by its contents, and a future by its value.
    pub results: Vec<Datum>,
    /// The contents of the memref arguments in order, then of the public globals.
    pub memory: Vec<Datum>,
    /// The output, as MLIR's runner would have it.
    pub printed: String,
}

struct Entry {
    name: String,
    inputs: Vec<Type>,
    results: Vec<Type>,
    code: Code,
}

struct Global {
    ty: Type,
    layout: Layout,
    shape: Vec<i64>,
    initial: Vec<u128>,
    is_visible: bool,
}

/// Frees the machine code when dropped.
struct ExecutableMemory(Option<JITModule>);

impl Drop for ExecutableMemory {
    #[allow(unsafe_code)]
    fn drop(&mut self) {
        if let Some(module) = self.0.take() {
            // SAFETY: the code runs only while its `Compiled` is borrowed.
            unsafe { module.free_memory() };
        }
    }
}

/// The part of a [`Compiled`] that another thread can use.
struct Image {
    context: Arc<Context>,
    entries: Vec<Entry>,
    globals: Vec<Global>,
}

/// A module as machine code.
pub struct Compiled {
    image: Image,
    /// No function's frame is larger.
    frame_bound: usize,
    /// The code has their addresses.
    _helpers: Vec<Arc<Helper>>,
    _memory: ExecutableMemory,
}

fn cranelift_error(error: ModuleError) -> Error {
    Error::Cranelift(format!("{error:?}"))
}

fn describe_global(ir: &Ir, op: Op, is_top_level: bool) -> Option<Global> {
    let ty = ir.as_type(ir.attribute(op, "type")?)?;
    let initial = match ir.attr_kind(ir.attribute(op, "initial_value")?) {
        AttrKind::Dense { elements, .. } => elements.to_vec(),
        AttrKind::Unit => Vec::new(),
        _ => return None,
    };
    let visibility = ir.attribute(op, "sym_visibility").and_then(|it| ir.as_str(it));
    Some(Global {
        ty,
        layout: Layout::of(ir, ty)?,
        shape: ir.shape(ty)?.iter().copied().collect::<Option<_>>()?,
        initial,
        is_visible: is_top_level && visibility.is_none_or(|it| it == "public"),
    })
}

impl Compiled {
    /// Compiles every function of a verified module.
    ///
    /// # Errors
    /// If the module has something that the JIT does not translate, or Cranelift fails.
    pub fn new(module: &Module) -> Result<Self, Error> {
        Self::compile(module, false)
    }

    /// Like [`new`](Self::new) but slower, so that [`Trapped::op`] is exact.
    ///
    /// # Errors
    /// As for `new`.
    pub fn locating_traps(module: &Module) -> Result<Self, Error> {
        Self::compile(module, true)
    }

    fn compile(module: &Module, locates_traps: bool) -> Result<Self, Error> {
        let isa = HOST.clone().map_err(Error::UnsupportedHost)?;
        let mut memory = ExecutableMemory(None);
        let jit =
            memory.0.insert(JITModule::new(JITBuilder::with_isa(isa, default_libcall_names())));
        let is_top_level = |op| module.parent_op(op) == Some(module.root());

        let (mut unit, mut globals) = (Unit::new(module, locates_traps), Vec::new());
        for op in module.walk(module.root()) {
            if module.kind(op) == MemRef::Global && module.attribute(op, "initial_value").is_some()
            {
                globals.push(
                    describe_global(module, op, is_top_level(op))
                        .ok_or_else(|| unsupported(module, op))?,
                );
                unit.globals.push(op);
            } else if crate::translate::is_function(module, op)
                && module.entry_block(op, 0).is_some()
            {
                let id = jit
                    .declare_anonymous_function(&signature(jit, 2, 0))
                    .map_err(cranelift_error)?;
                unit.functions.insert(op, id);
            }
        }

        let (mut context, mut scratch) = (jit.make_context(), FunctionBuilderContext::new());
        let mut frame_bound = 0;
        for (op, id) in unit.functions.clone() {
            jit.clear_context(&mut context);
            translate(&mut unit, jit, &mut context.func, &mut scratch, op)?;
            let slots = context.func.fixed_stack_size() as usize;
            frame_bound = frame_bound.max(slots + 32 * context.func.dfg.num_values());
            jit.define_function(id, &mut context).map_err(cranelift_error)?;
        }
        jit.finalize_definitions().map_err(cranelift_error)?;

        let entries =
            unit.functions.iter().filter(|(op, _)| is_top_level(**op)).filter_map(|(&op, &id)| {
                let (inputs, results) = module.function_signature(op)?;
                #[allow(unsafe_code)]
                // SAFETY: every function was compiled with this signature.
                let code = unsafe {
                    std::mem::transmute::<*const u8, Code>(jit.get_finalized_function(id))
                };
                let name = module.symbol_name(op)?.to_owned();
                Some(Entry { name, inputs: inputs.to_vec(), results: results.to_vec(), code })
            });
        let image =
            Image { context: module.context().clone(), entries: entries.collect(), globals };
        Ok(Self { image, frame_bound, _helpers: unit.helpers, _memory: memory })
    }

    /// Calls the function named `entry`, with fresh memory and globals.
    ///
    /// A unit of `fuel` pays for a call, a loop iteration or a branch, so the fuel that the
    /// interpreter used on the same call is enough.
    ///
    /// # Errors
    /// If the function does not return.
    pub fn run(&self, entry: &str, arguments: &[Datum], fuel: u64) -> Result<Output, Trap> {
        self.run_printing(entry, arguments, fuel).map_err(|trapped| trapped.trap)
    }

    /// Like [`run`](Self::run), for callers that show a failed run's output.
    ///
    /// # Errors
    /// Why and where the run stopped, and what it had printed by then.
    pub fn run_printing(
        &self,
        entry: &str,
        arguments: &[Datum],
        fuel: u64,
    ) -> Result<Output, Trapped> {
        let image = &self.image;
        let entry = image.entries.iter().find(|it| it.name == entry).ok_or(Trap::NoEntry)?;
        if self.frame_bound <= SHALLOW_STACK {
            match image.call(entry, arguments, fuel, SHALLOW_STACK) {
                Err(Trapped { trap: Trap::OutOfStack, .. }) => {}
                result => return result,
            }
        }
        let thread =
            std::thread::Builder::new().stack_size(DEEP_STACK + self.frame_bound + (1 << 20));
        std::thread::scope(|scope| {
            let running =
                thread.spawn_scoped(scope, || image.call(entry, arguments, fuel, DEEP_STACK));
            running.map_err(|_| Trap::OutOfStack)?.join().unwrap_or(Err(Trap::Internal.into()))
        })
    }
}

impl Image {
    fn call(
        &self,
        entry: &Entry,
        arguments: &[Datum],
        fuel: u64,
        stack: usize,
    ) -> Result<Output, Trapped> {
        let context = &*self.context;
        let here = &raw const stack as usize;
        // Entering the function costs a unit that the interpreter does not charge.
        let mut runtime = Runtime::new(fuel.saturating_add(1), here.saturating_sub(stack));

        // Compiled code counts on the globals having the first handles.
        let mut globals = Vec::new();
        for global in &self.globals {
            let array = runtime.allocate(&global.layout, &global.shape, &[])?;
            runtime.write_all(&array, &global.initial)?;
            let handle = runtime.handle(array)? as u128;
            globals.extend(global.is_visible.then_some((global.ty, handle)));
        }

        if arguments.len() != entry.inputs.len() {
            return Err(Trap::BadArguments.into());
        }
        let mut slots = Vec::new();
        for (&ty, datum) in entry.inputs.iter().zip(arguments) {
            slots.push(match *datum {
                Datum::Alias(earlier) => {
                    let is_alike = |&other: &Type| context.is_memref(ty) && other == ty;
                    let earlier = slots.get(earlier).filter(|_| is_alike(&entry.inputs[earlier]));
                    *earlier.ok_or(Trap::BadArguments)?
                }
                _ => runtime.import(context, ty, datum, 0)?,
            });
        }
        let inputs = entry.inputs.iter().copied().zip(slots.iter().copied());
        let visible: Vec<_> =
            inputs.filter(|&(ty, _)| context.is_memref(ty)).chain(globals).collect();
        slots.resize(slots.len().max(entry.results.len()), 0);

        #[allow(unsafe_code)]
        // SAFETY: there is a slot for each argument and each result. Beyond those, the code touches
        // its own frames, within the stack limit, and what it has checked against the runtime's
        // table of arrays. Its helpers live as long as the `Compiled` that this belongs to.
        unsafe {
            (entry.code)(&raw mut runtime, slots.as_mut_ptr());
        }
        if let Some((trap, op)) = runtime.trap {
            return Err(Trapped { trap, op: Some(op), printed: runtime.printed });
        }
        let mut export = |(ty, bits)| runtime.export(context, ty, bits, 0);
        let results =
            entry.results.iter().copied().zip(slots).map(&mut export).collect::<Trapping<_>>()?;
        let memory = visible.into_iter().map(export).collect::<Trapping<_>>()?;
        Ok(Output { results, memory, printed: runtime.printed })
    }
}
