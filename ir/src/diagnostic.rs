//! Why a text or a module was rejected.

use std::fmt;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};

use crate::{AttrKind, Context, Ir, Location, Op};

/// A place in a source file. Lines and columns count from 1, and columns count bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it all")]
pub struct SourcePosition {
    pub file: String,
    pub line: u32,
    pub column: u32,
}

impl fmt::Display for SourcePosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// An error from the parser or the verifier. It displays as `file:line:column: error: message`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Diagnostic {
    /// What is wrong.
    pub message: String,
    /// The op that the verifier rejected.
    pub op: Option<Op>,
    /// Where, if that is known.
    pub location: Option<SourcePosition>,
    pub(crate) foreign_op: Option<Box<str>>,
}

impl Diagnostic {
    /// An error about `op`, placed at the nearest op that has a position.
    #[doc(hidden)]
    pub fn on(ir: &Ir, op: Op, problem: &str) -> Self {
        Self {
            message: format!("'{}' op {problem}", ir.op_name(op)),
            op: Some(op),
            location: ir.ancestors(op).find_map(|op| ir.source_position(ir.location(op))),
            foreign_op: None,
        }
    }

    /// Whether the text may well be valid, but has an op in a custom syntax that irsmith lacks.
    /// A tool that knows the op can convert the file to the generic form.
    pub fn needs_tool(&self) -> bool {
        self.foreign_op.is_some()
    }

    /// The name of the op for which [`needs_tool`](Self::needs_tool) holds.
    pub fn foreign_op(&self) -> Option<&str> {
        self.foreign_op.as_deref()
    }

    /// The error, and under it the line of `source`, the whole file, that it is about.
    pub fn render(&self, source: &str) -> String {
        self.snippet(source).map_or_else(|| self.to_string(), |lines| format!("{self}\n{lines}"))
    }

    fn snippet(&self, source: &str) -> Option<String> {
        const CONTEXT: usize = 500;
        let at = self.location.as_ref()?;
        let source = source.trim_start_matches('\u{feff}');
        let line = source.lines().nth((at.line as usize).checked_sub(1)?)?;
        let column = line.floor_char_boundary((at.column as usize).saturating_sub(1));
        let start = line.floor_char_boundary(column.saturating_sub(CONTEXT));
        let line = &line[start..line.ceil_char_boundary(column + CONTEXT)];
        let caret = column - start;
        let snippet = Snippet::source(line)
            .line_start(at.line as usize)
            .annotation(AnnotationKind::Primary.span(caret..caret));
        let group = annotate_snippets::Group::with_level(Level::ERROR).element(snippet);
        Some(Renderer::plain().render(&[group]))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        write!(f, "error: {}", self.message)
    }
}

impl std::error::Error for Diagnostic {}

impl Context {
    /// The position that a location leads to first, if it has one.
    pub fn source_position<'a>(&'a self, mut location: &'a Location) -> Option<SourcePosition> {
        loop {
            let at = |file, line, column| {
                Some(SourcePosition { file: self.text(file).to_owned(), line, column })
            };
            let inner = match location {
                Location::Unknown => return None,
                &Location::File { file, line, column } => return at(file, line, column),
                Location::Range { file, span } => return at(*file, span[0], span[1]),
                Location::Named { child: inner, .. } | Location::CallSite { callee: inner, .. } => {
                    inner
                }
                Location::Fused { locations, .. } => {
                    self.as_array(*locations).map_or(Some(locations), <[_]>::first)?
                }
            };
            let AttrKind::Location(inner) = self.attr_kind(*inner) else { return None };
            location = inner;
        }
    }
}
