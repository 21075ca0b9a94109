//! What a class has handed in, as text and as CSV.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::{
    lesson::{
        Grade, Mistake,
        progress::{
            class::{Class, Student},
            sheet::{Cell, Column, Sheet},
        },
    },
    source::text::inert_line,
    steps::number::joined,
};

/// How many of the missed questions the text lists, and how many answers for each slip.
const MOST_QUESTIONS: usize = 10;
const MOST_ANSWERS: usize = 4;

/// How a question went, as a sign for the text and as words for a spreadsheet.
const OUTCOMES: [(&str, &str); 5] = [
    ("+", english!("right at once")),
    ("~", english!("right, with a miss")),
    ("x", english!("wrong")),
    ("?", english!("answer shown")),
    (".", english!("not tried")),
];

fn outcome(cell: Option<&Cell>) -> (&'static str, &'static str) {
    match cell.map_or((Grade::Skipped, false), |cell| (cell.result, cell.is_missed)) {
        (Grade::Solved, is_missed) => OUTCOMES[usize::from(is_missed)],
        (Grade::Wrong, _) => OUTCOMES[2],
        (Grade::Revealed, _) => OUTCOMES[3],
        // A spreadsheet's cell stays empty.
        (Grade::Skipped, _) => (OUTCOMES[4].0, ""),
    }
}

/// How many of these questions a student has solved.
fn solved<'a>(columns: impl Iterator<Item = &'a Column>, student: usize) -> usize {
    let cells = columns.filter_map(|column| column.cells.get(&student));
    cells.filter(|cell| cell.result == Grade::Solved).count()
}

fn files(student: &Student) -> String {
    joined(student.files.iter().map(|path| path.display().to_string()), ", ")
}

fn seeds(student: &Student) -> String {
    joined(student.seeds.iter().cloned(), ", ")
}

pub fn text(class: &Class, out: &mut dyn Write) -> io::Result<()> {
    let mut lines = vec![plural!(class.students.len(), "{n} student", "{n} students")];
    let repeated = class.students.iter().filter(|student| student.files.len() > 1);
    lines.extend(
        repeated.map(|it| {
            tr!("{name} has the best result of {files}", name = it.name, files = files(it))
        }),
    );
    let absent = class.students.iter().filter(|student| student.files.is_empty());
    let names = joined(absent.map(|student| student.name.clone()), ", ");
    lines.extend((!names.is_empty()).then(|| tr!("No file was found for {names}", names)));
    for sheet in &class.lessons {
        lines.extend([String::new(), format!("{} ({})", sheet.title, sheet.id)]);
        lines.extend(table(class, sheet));
    }
    let missed = class.most_missed();
    lines.push(String::new());
    if class.lessons.is_empty() {
        lines.push(tr!("Nobody has tried a question.").into());
    } else {
        let heading =
            if missed.is_empty() { tr!("No question was missed.") } else { tr!("Most missed") };
        let legend = OUTCOMES.map(|(sign, words)| format!("{sign} {}", tr!(words))).join("   ");
        lines.extend([&legend, "", heading].map(String::from));
    }
    for (sheet, column) in missed.iter().take(MOST_QUESTIONS) {
        lines.extend(slips(sheet, column));
    }
    if missed.len() > MOST_QUESTIONS {
        lines.push(format!(
            "  {}",
            tr!("and {n} more, which --csv has too", n = missed.len() - MOST_QUESTIONS)
        ));
    }
    lines.iter().try_for_each(|line| writeln!(out, "{}", inert_line(line).trim_end()))
}

fn table(class: &Class, sheet: &Sheet) -> Vec<String> {
    let names = class.students.iter().map(|student| inert_line(&student.name).width());
    let width = names.chain([tr!("missed by").width(), tr!("page").width()]).fold(0, usize::max);
    let row = |name: &str, cell: &dyn Fn(&Column) -> String, end: &str| {
        let cells: String = sheet.columns.iter().map(|it| format!(" {:>3}", cell(it))).collect();
        let name = inert_line(name);
        format!("  {name}{}{cells}  {end}", " ".repeat(width - name.width()))
    };
    let has_seeds = class.students.iter().any(|student| !student.seeds.is_empty());
    let ends = format!("{:>6}  {}", tr!("solved"), if has_seeds { tr!("seed") } else { "" });
    let page = |column: &Column| if column.is_drill { "d".into() } else { column.page.to_string() };
    let mut rows = vec![row(tr!("page"), &page, &ends)];
    for (index, student) in class.students.iter().enumerate() {
        let score = format!("{}/{}", solved(sheet.columns.iter(), index), sheet.columns.len());
        let sign = |column: &Column| outcome(column.cells.get(&index)).0.to_owned();
        rows.push(row(&student.name, &sign, &format!("{score:>6}  {}", seeds(student))));
    }
    rows.push(row(tr!("missed by"), &|column| column.missed().to_string(), ""));
    rows
}

/// A question's page, with its first words where the files have them.
fn question(sheet: &Sheet, column: &Column) -> String {
    let text = column.text.as_ref().map(|text| format!(" ({text})")).unwrap_or_default();
    let noun = if column.is_drill { tr!("drill after page") } else { tr!("page") };
    format!("{} {noun} {}{text}", sheet.id, column.page)
}

/// How many missed a question, and then a line for each slip.
fn slips(sheet: &Sheet, column: &Column) -> Vec<String> {
    let (missed, tried) = (column.missed(), column.cells.len());
    let share = tr!("{missed} of the {tried} who tried", missed, tried);
    let mut lines = vec![format!("  {}: {share}", question(sheet, column))];
    for tally in column.slips() {
        let answers = tally.answers.iter().take(MOST_ANSWERS).map(|answer| format!("“{answer}”"));
        let more = if tally.answers.len() > MOST_ANSWERS { ", …" } else { "" };
        let lead = if tally.replies.len() > 1 { &format!("; {}", tr!("one was told")) } else { "" };
        let reply = tally.replies.first().map(|it| format!("{lead}: {it}")).unwrap_or_default();
        let (n, answers) = (format!("{:>6}", tally.students.len()), joined(answers, ", ") + more);
        lines.push(tr!("{n} gave {answers}", n, answers) + &reply);
    }
    let shown = column.cells.values().filter(|cell| cell.result == Grade::Revealed).count();
    lines.extend((shown > 0).then(|| tr!("{n} asked for the answer", n = format!("{shown:>6}"))));
    lines
}

/// A row for each student, with two columns for each question.
pub fn csv(class: &Class, out: &mut dyn Write) -> io::Result<()> {
    let mut writer = csv::WriterBuilder::new();
    // Without the byte order mark, Excel does not take the file for UTF-8.
    let start = Vec::from("\u{feff}");
    let mut writer = writer.quote_style(csv::QuoteStyle::NonNumeric).from_writer(start);
    let mut head = [tr!("name"), tr!("files"), tr!("seed"), tr!("solved"), tr!("missed")]
        .map(as_text)
        .to_vec();
    for (sheet, column) in class.columns() {
        let name = question(sheet, column);
        head.extend([as_text(&name), as_text(&tr!("{name}: wrong answers", name))]);
    }
    writer.write_record(head)?;
    let explained = |mistake: &Mistake| match &mistake.reply {
        Some(reply) => format!("{} ({reply})", mistake.answer),
        None => mistake.answer.clone(),
    };
    for (index, student) in class.students.iter().enumerate() {
        let cells = || class.columns().map(|(_, column)| column.cells.get(&index));
        let mut row =
            [&student.name, &files(student), &seeds(student)].map(|it| as_text(it)).to_vec();
        row.push(solved(class.columns().map(|(_, column)| column), index).to_string());
        row.push(cells().flatten().filter(|cell| cell.is_missed).count().to_string());
        for cell in cells() {
            let wrong = cell.iter().flat_map(|cell| &cell.wrong).map(explained);
            row.extend([tr!(outcome(cell).1).to_owned(), as_text(&joined(wrong, " | "))]);
        }
        writer.write_record(row)?;
    }
    writer.flush()?;
    out.write_all(writer.get_ref())
}

/// Puts an apostrophe before what a spreadsheet could take for a formula, a number, a date or a
/// truth value, as it does `=A1`, `007`, `1/2`, `Jan 2` and `true`.
fn as_text(text: &str) -> String {
    const MONTHS: [&str; 12] =
        ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
    let (text, lower) = (inert_line(text), text.to_lowercase());
    let is_date = MONTHS.iter().any(|month| lower.starts_with(month))
        && lower.ends_with(|c: char| c.is_ascii_digit());
    let is_other = text.starts_with(|c: char| !c.is_alphabetic());
    if is_other || is_date || lower.parse::<bool>().is_ok() { format!("'{text}") } else { text }
}
