//! The `bufferization` dialect.

use irsmith_ir::Bufferization;

use crate::machine::Machine;
use crate::memory::{Owner, Sharing};
use crate::stop::{Halt, Reason, Step, require};
use crate::value::{Shaped, Val};

impl Machine<'_> {
    pub(crate) fn bufferization(&mut self, kind: Bufferization) -> Step {
        match kind {
            Bufferization::AllocTensor => match self.group(1) {
                &[copy] => self.define(self.get(copy).clone()),
                _ => self.empty_tensor(self.group(0)),
            },
            Bufferization::DeallocTensor => {
                self.doubt("a tensor is freed, whose buffer may be shared or constant");
                Ok(())
            }
            Bufferization::Clone => {
                let source = self.view(0)?;
                let contents = self.load_all(&source)?;
                self.share(source.buffer, Sharing::Clone);
                self.define_buffer(&contents, Owner::Heap, Sharing::Clone)
            }
            Bufferization::ToBuffer => {
                let contents = self.operand(0)?.as_shaped()?.clone();
                self.define_buffer(&contents, Owner::Tensor, Sharing::Tensor)?;
                if self.has("read_only") {
                    let buffer = self.get(self.results()[0]).as_view()?.buffer;
                    self.memory.buffers[buffer].owner = Owner::Constant;
                }
                Ok(())
            }
            Bufferization::ToTensor => {
                let source = self.view(0)?;
                let contents = self.load_all(&source)?;
                let is_writable = self.has("writable");
                if self.has("restrict")
                    && self.memory.buffers[source.buffer].sharing >= Sharing::Tensor
                {
                    self.doubt(
                        "a buffer is made a tensor twice, although `restrict` says that it is not",
                    );
                }
                self.share(
                    source.buffer,
                    if is_writable { Sharing::WritableTensor } else { Sharing::Tensor },
                );
                self.define(contents.into())
            }
            Bufferization::MaterializeInDestination => {
                let source = self.operand(0)?.as_shaped()?.clone();
                if let Val::Shaped(target) = self.operand(1)? {
                    require(source.shape == target.shape, Reason::ShapeMismatch)?;
                    return self.define(Val::Shaped(source));
                }
                self.store_all(&*self.view(1)?, &source)
            }
            Bufferization::Dealloc => self.dealloc_unless_retained(),
        }
    }

    fn share(&mut self, buffer: usize, sharing: Sharing) {
        let buffer = &mut self.memory.buffers[buffer];
        buffer.sharing = buffer.sharing.max(sharing);
    }

    fn define_buffer(&mut self, contents: &Shaped, owner: Owner, sharing: Sharing) -> Step {
        let view = self.allocate(self.result_type()?, &contents.shape, &[], owner)?;
        self.store_all(&view, contents)?;
        self.share(view.buffer, sharing);
        self.define(view.into())
    }

    fn dealloc_unless_retained(&mut self) -> Step {
        let buffer = |&memref| Ok::<_, Halt>(self.get(memref).as_view()?.buffer);
        let retained: Vec<_> = self.group(2).iter().map(buffer).collect::<Step<_>>()?;
        let mut owned = Vec::new();
        for (memref, &condition) in self.group(0).iter().zip(self.group(1)) {
            if self.get(condition).definite(Reason::BranchOnPoison)? == 1 {
                owned.push(buffer(memref)?);
            }
        }
        owned.sort_unstable();
        owned.dedup();
        owned
            .iter()
            .filter(|it| !retained.contains(it))
            .try_for_each(|&buffer| self.free(buffer))?;
        self.define_all(retained.iter().map(|buffer| Val::bool(owned.contains(buffer))))
    }
}
