//! Putting a study's questions to the tool.

use std::sync::Arc;

use irsmith_generators::{Answer, Lesson, Question, Study};
use irsmith_ir::{Builtin, Module, ParseOptions};
use irsmith_passes::Pipeline;
use irsmith_targets::{Abort, Budget, Form, Syntax, TargetError};
use itertools::Itertools;

/// Who answers.
#[derive(Clone, Copy)]
pub(super) struct Examiner<'a> {
    /// Without a tool, all that our own verifier accepts is taken to be valid.
    pub tool: Option<&'a dyn Syntax>,
    pub lower: Option<&'a Pipeline>,
}

fn parse(text: &str) -> Option<Module> {
    Module::parse_with(text, &ParseOptions::default().allow_unregistered(true)).ok()
}

impl Examiner<'_> {
    /// Asks `questions`, and again those that the tool's errors show how to correct. `study` learns
    /// from the answers, which are also added to `lessons`.
    pub fn teach(
        self,
        study: &mut Study,
        mut questions: Vec<Question>,
        lessons: &mut Vec<Lesson>,
    ) -> Result<(), TargetError> {
        for _ in 0..2 {
            let answers = self.answers(&questions)?;
            for (question, answer) in std::mem::take(&mut questions).into_iter().zip(answers) {
                let Some(answer) = answer else { continue };
                if let Answer::Rejected(error) = &answer {
                    questions.extend(question.corrected(error));
                }
                let lesson = question.answered(answer);
                study.learn(&lesson);
                lessons.push(lesson);
            }
        }
        Ok(())
    }

    fn answers(self, questions: &[Question]) -> Result<Vec<Option<Answer>>, TargetError> {
        let Some(tool) = self.tool.filter(|_| !questions.is_empty()) else {
            let accept = |module| Answer::Accepted { module: Box::new(module), is_lowered: true };
            return Ok(questions.iter().map(|it| parse(it.text()).map(accept)).collect());
        };
        let text = |question: &Question| {
            let module = (!tool.matches_op_table()).then(|| parse(question.text())).flatten();
            module.map_or_else(|| question.text().to_owned(), |module| tool.write(&module))
        };
        let texts = questions.iter().map(text).collect_vec();
        let printed = tool.print(&Pipeline::default(), &texts, Form::Generic, Budget::SEARCH)?;
        let valid = texts.into_iter().zip(&printed).filter(|it| it.1.is_ok()).map(|it| it.0);
        let mut lowered = self.lowered(tool, &valid.collect_vec())?.into_iter();
        let context = Arc::default();
        let answer = |printed: Result<String, Abort>| match printed {
            Ok(text) => {
                let is_lowered = lowered.next().unwrap_or(true);
                Some(match tool.read(&text, &context) {
                    Ok(module) => Answer::Accepted { module: Box::new(module), is_lowered },
                    Err(error) => Answer::Rejected(error.message),
                })
            }
            Err(Abort::Rejected(error) | Abort::Declined(error)) => Some(Answer::Rejected(error)),
            Err(Abort::Crashed(_) | Abort::Hung(_)) => Some(Answer::Crashed),
            Err(_) => None,
        };
        Ok(printed.into_iter().map(answer).collect())
    }

    /// Whether the lowering is meant for each of `texts`. If it crashes or gives invalid IR, it is:
    /// programs must have that form, so that the oracles see it.
    fn lowered(self, tool: &dyn Syntax, texts: &[String]) -> Result<Vec<bool>, TargetError> {
        let Some(lower) = self.lower.filter(|_| !texts.is_empty()) else { return Ok(Vec::new()) };
        let context = Arc::default();
        let can_run = |module: Module| {
            let mut kinds = module.walk(module.root()).map(|op| module.kind(op));
            kinds.all(|kind| kind.row().is_some() && kind != Builtin::UnrealizedConversionCast)
        };
        let is_lowered = |output: Result<String, Abort>| match output {
            Ok(text) => tool.read(&text, &context).is_ok_and(can_run),
            Err(abort) => !matches!(abort, Abort::Declined(_)),
        };
        Ok(tool
            .print(lower, texts, Form::Generic, Budget::REDUCE)?
            .into_iter()
            .map(is_lowered)
            .collect())
    }
}
