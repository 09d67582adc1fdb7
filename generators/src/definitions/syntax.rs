//! Writing an instance of a `TypeDef` or an `AttrDef`, by its assembly format.

use std::sync::LazyLock;

use irsmith_ir::Type;
use itertools::Itertools;
use regex::Regex;

use super::draw::Drawer;
use super::rule::Wishes;
use super::{ClassDefinition, Parameter, Sort, is_same_class};
use crate::choices::Choices;

/// The parameters of one instance, as text. One that is left to its default has none.
struct Arguments<'a>(Vec<(&'a Parameter, Option<String>)>);

type Tokens<'a> = std::iter::Peekable<std::vec::IntoIter<&'a str>>;

impl Arguments<'_> {
    fn named(&self, variable: &str) -> Option<&str> {
        self.0.iter().find(|(it, _)| variable.strip_prefix('$') == Some(&it.name))?.1.as_deref()
    }

    /// The names and values that the arguments of a directive stand for.
    fn listed<'t>(&'t self, tokens: &mut Tokens<'t>) -> Vec<(&'t str, &'t str)> {
        let (mut listed, mut depth) = (Vec::new(), 0);
        for token in tokens {
            match token {
                "(" => depth += 1,
                ")" if depth == 1 => break,
                ")" => depth -= 1,
                "params" => listed.extend(self.all()),
                _ => listed.extend(self.named(token).map(|value| (&token[1..], value))),
            }
        }
        listed
    }

    fn all(&self) -> impl Iterator<Item = (&str, &str)> {
        let written = self.0.iter().filter(|(it, _)| !it.is_self_type);
        written.filter_map(|(it, value)| Some((it.name.as_str(), value.as_deref()?)))
    }

    /// The text up to the end of the current group, and whether a parameter is in it.
    fn sequence<'t>(&'t self, tokens: &mut Tokens<'t>) -> (String, bool) {
        let (mut pieces, mut has_value) = (Vec::new(), false);
        while let Some(token) = tokens.next().filter(|&token| token != ")") {
            let piece = match token {
                "`\\n`" | "``" | "` `" => continue,
                _ if token.starts_with('`') => {
                    pieces.push(token.trim_matches('`').to_owned());
                    continue;
                }
                "(" => {
                    let (text, is_present) = self.sequence(tokens);
                    let has_else = tokens.next_if_eq(&":").and_then(|_| tokens.next()).is_some();
                    let otherwise = if has_else { self.sequence(tokens).0 } else { String::new() };
                    if is_present { text } else { otherwise }
                }
                "params" => self.all().map(|(_, value)| value).join(", "),
                "struct" => {
                    self.listed(tokens).iter().map(|(key, it)| format!("{key} = {it}")).join(", ")
                }
                // What C++ parses is guessed to be the values as they are.
                "qualified" | "custom" => self.listed(tokens).iter().map(|it| it.1).join(", "),
                _ => self.named(token).unwrap_or_default().to_owned(),
            };
            has_value |= !piece.is_empty();
            pieces.push(piece);
        }
        (pieces.iter().filter(|it| !it.is_empty()).join(" "), has_value)
    }

    fn by_format(&self, format: &str) -> String {
        static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
            Regex::new(r"`[^`]*`|\$?\w+|[():]").expect("the pattern is a literal")
        });
        let tokens = TOKEN.find_iter(format).map(|token| token.as_str()).collect_vec();
        let (text, _) = self.sequence(&mut tokens.into_iter().peekable());
        text.replace("< ", "<").replace(" >", ">").replace(" ,", ",")
    }
}

impl Drawer<'_, '_> {
    /// An instance of one of [`Definitions::classes`](super::Definitions).
    pub(super) fn instance(&mut self, class: usize, wishes: &Wishes, like: Type) -> Option<String> {
        let definition = &self.definitions.classes[class];
        let ClassDefinition { sort, dialect, mnemonic, parameters, format, .. } = definition;
        let mut arguments = Arguments(Vec::new());
        for parameter in parameters {
            let value = match parameter.is_self_type {
                true => Some(self.cx.type_to_string(like)),
                false if parameter.is_optional && self.u.chance(50) => None,
                false => {
                    self.nested(|this| this.argument(parameter, &parameter.class, wishes, like))
                }
            };
            (value.is_some() || parameter.is_optional).then_some(())?;
            arguments.0.push((parameter, value));
        }
        let mut ty = arguments.0.iter().find(|it| it.0.is_self_type).and_then(|it| it.1.clone());
        let body = match format {
            Some(format) => arguments.by_format(format),
            None if arguments.all().next().is_none() => String::new(),
            None => self.guessed(&arguments, &mut ty),
        };
        let sigil = if *sort == Sort::Type { '!' } else { '#' };
        let suffix = ty.map(|ty| format!(" : {ty}")).unwrap_or_default();
        Some(if body.is_empty() || (body.starts_with('<') && body.ends_with('>')) {
            format!("{sigil}{dialect}.{mnemonic}{body}{suffix}")
        } else {
            format!("{sigil}{dialect}<{mnemonic} {body}>{suffix}")
        })
    }

    /// One of the syntaxes that hand-written parsers tend to have.
    fn guessed(&mut self, arguments: &Arguments, own_type: &mut Option<String>) -> String {
        let mut values = arguments.all().collect_vec();
        if let [("shape", sizes), (_, element), ..] = values[..] {
            let sizes = sizes.split(", ").filter(|it| !it.is_empty());
            return format!("<{}>", sizes.chain([element]).join("x"));
        }
        if let Some(at) = values.iter().position(|it| it.0 == "type").filter(|_| self.u.chance(50))
        {
            *own_type = Some(values.remove(at).1.to_owned());
        }
        match self.u.below(5) {
            0 => format!("<{}>", values.iter().map(|(key, it)| format!("{key} = {it}")).join(", ")),
            1 => format!("<{}>", values.iter().map(|it| it.1).join(" : ")),
            _ => format!("<{}>", values.iter().map(|it| it.1).join(", ")),
        }
    }

    /// A value of the C++ type `class`.
    fn argument(
        &mut self,
        parameter: &Parameter,
        class: &str,
        wishes: &Wishes,
        like: Type,
    ) -> Option<String> {
        let name = parameter.name.to_lowercase().replace('_', "");
        if let Some((outer, inner)) = class.strip_suffix('>').and_then(|it| it.split_once('<')) {
            let count = if outer.ends_with("ptional") { 1 } else { self.u.between(1, 3) };
            let items = (0..count).map(|_| self.argument(parameter, inner, wishes, like));
            return Some(items.collect::<Option<Vec<_>>>()?.join(", "));
        }
        let plain = class.rsplit("::").next()?;
        let is_integer = plain.contains("int") || ["unsigned", "size_t", "APInt"].contains(&plain);
        if let Some(definition) =
            self.definitions.enums.iter().find(|it| is_same_class(&it.class, class))
        {
            let separator = definition.separator.as_deref().unwrap_or_default();
            return Some(self.cases(definition).iter().map(|it| &it.0).join(separator));
        }
        Some(match plain {
            "bool" => self.u.chance(50).to_string(),
            "StringRef" | "string" => format!("{:?}", self.u.one_of(&["a", "b", "int"])),
            "float" | "double" | "APFloat" => {
                self.u.one_of(&["1.0", "0.0", "0.5", "-2.0", "3.25"]).to_owned()
            }
            _ if is_integer && plain.starts_with(['i', 'u', 's', 'A']) => {
                let value = match self.u.below(5) {
                    0 => self.integer(like),
                    _ if name.contains("width") || name.contains("bits") => {
                        self.u.one_of(&[8, 16, 32, 4, 8, 64, 1, 7])
                    }
                    1 => self.u.one_of(&[8, 16, 32, 7, 17, 64, 251]),
                    _ => self.u.between(1, 4),
                };
                wishes.clamp(&name, value).to_string()
            }
            // As a parameter, an integer tends to be a size or a modulus.
            "IntegerAttr" if self.u.chance(50) => {
                let value = self.u.one_of(&[7, 17, 4, 8, 61, 2]);
                format!("{value} : i{}", self.u.one_of(&[32, 64, 8, 16]))
            }
            _ if plain.ends_with("Type") || plain.ends_with("TypeInterface") => {
                let like = if self.u.chance(25) { like } else { self.cx.element_type(like) };
                self.cx.type_to_string(self.ty(&self.definitions.class(class), like)?)
            }
            _ => self.attribute(&self.definitions.class(class), like)?,
        })
    }
}
