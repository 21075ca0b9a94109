//! The body of a starter that gives only its signature: what to return, and what there is to call.

use super::Outliner;
use crate::{
    coding::printer::{
        language::bare,
        syntax::{self, Construct, Statement},
    },
    steps::number::joined,
};

impl Outliner<'_> {
    pub(super) fn bare_signature(&self) -> Vec<Statement> {
        let (writer, module) = (&self.writer, self.writer.module);
        let heading =
            |text: String| self.statement(Construct::Comment(String::new(), vec![text]), vec![]);
        let remark = |text: String| self.statement(Construct::Remark(text), vec![]);
        let answers = &writer.program.signature.answers;
        let names = |values: &[_]| Vec::from_iter(values.iter().map(|&(name, _)| name));

        let mut all = vec![heading("TODO: write this function. It can end with:".into())];
        for (word, values) in answers {
            let lines = syntax::lines(&self.answer(word, &names(values)), writer.language);
            all.push(remark(lines.join(" ")));
        }
        let callees = module.uses[writer.index].functions.iter();
        let callees: Vec<_> = callees.filter(|_| module.task().is_none()).collect();
        all.extend((!callees.is_empty()).then(|| heading("It can call:".into())));
        for &callee in callees {
            let purpose = &module.functions[callee].program.purpose;
            all.extend([self.described(callee), format!("    {purpose}")].map(remark));
        }

        // Until it is written, it gives the answer with the fewest values.
        if let Some((word, values)) = answers.iter().rev().min_by_key(|(_, values)| values.len()) {
            let open = names(values).into_iter().filter(|name| !writer.is_input(name));
            all.extend(open.map(|name| self.blank(name, None, Vec::new())));
            all.extend(self.answer(word, &names(values)));
        }
        all
    }

    /// Such as `entry(w, v, r), whose .kind is "miss", or "hit" with .t`.
    fn described(&self, index: usize) -> String {
        let module = self.writer.module;
        let signature = &module.functions[index].program.signature;
        let inputs = joined(signature.inputs.iter().map(|it| it.0.into()), ", ");
        let call = format!("{}({inputs})", module.identifiers[index]);
        if bare(signature.answer_type()).is_some() {
            return call;
        }
        let answers = signature.answers.iter().map(|(word, values)| {
            let fields = values.iter().filter_map(|&(name, kind)| module.field(name, kind));
            let fields = joined(fields.map(|it| format!(".{it}")), " and ");
            if fields.is_empty() {
                format!("\"{word}\"")
            } else {
                format!("\"{word}\" with {fields}")
            }
        });
        format!("{call}, whose .kind is {}", joined(answers, ", or "))
    }
}
