//! `geostep trace --why`: a value and all that it rests on, as text or JSON.

use std::io::{self, Write};

use serde_json::json;

use crate::{
    language::formula::Term,
    run::Trace,
    source::problem::Problem,
    steps::{Origin, number::joined},
};

/// A warning if the answer has another value of this name, as when a later primitive or leg was tested.
pub fn other_answer(trace: &Trace, origin: &Origin) -> Option<Problem> {
    let (name, last) = (origin.name, trace.history().fact(origin)?.value);
    let answer = trace.outcome().value(name)?;
    let message =
        format!("this is the last `{name}` of the run, and the answer's is {}", answer.shown);
    let is_same = answer.datum == last.datum || answer.is_alike(&last);
    (!is_same).then(|| {
        Problem::new(message, "choose its leg with --leg, or its primitive with --of").warning()
    })
}

pub fn write_text(trace: &Trace, origin: Origin, out: &mut dyn Write) -> io::Result<()> {
    let (mut gap, mut last) = ("", None);
    for (origin, fact) in trace.why(origin) {
        let (name, shown) = (fact.value.symbol, &fact.value.shown);
        let Some(id) = fact.step else {
            writeln!(out, "{gap}{name} = {shown}, an input")?;
            gap = "";
            continue;
        };
        // A line such as `(a, b) = pair` gives several values, and is shown once.
        let working = trace.history().working(&origin).filter(|working| !working.forms.is_empty());
        let line = working.as_ref().map(|it| (origin.when.clone(), it.name.clone()));
        if line.is_some() && std::mem::replace(&mut last, line.clone()) == line {
            continue;
        }
        // Where it is inside a call, the place is that of the call.
        let at = trace.history().route(&origin).into_iter().take(1);
        let nodes = at.flat_map(|at| trace.path(at)).filter(|node| node.subject.index.is_some());
        let place =
            joined([format!("[{id}]")].into_iter().chain(nodes.map(|it| it.to_string())), ", ");
        writeln!(out, "{gap}{place}")?;
        match working {
            Some(working) => working.lines().try_for_each(|line| writeln!(out, "    {line}"))?,
            None if fact.from.is_empty() => writeln!(out, "    {name} = {shown}")?,
            None => {
                let from = joined(fact.from.iter().map(|it| it.name.to_owned()), ", ");
                writeln!(out, "    {name} = {shown}, from {from}")?
            }
        }
        gap = "\n";
    }
    Ok(())
}

/// Writes one value at a time, as there may be millions.
pub fn write_json(trace: &Trace, origin: Origin, out: &mut dyn Write) -> io::Result<()> {
    write!(out, "{{\"why\":[")?;
    let mut separator = "";
    for (origin, fact) in trace.why(origin) {
        let value = Term::of(&fact.value).map(|term| term.to_json());
        let from: Vec<_> = fact.from.iter().map(|source| source.name).collect();
        let entry = json!({"name": origin.name, "value": value, "step": fact.step, "from": from});
        write!(out, "{separator}{entry}")?;
        separator = ",";
    }
    writeln!(out, "]}}")
}
