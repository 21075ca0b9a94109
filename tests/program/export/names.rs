//! Exports for a list of names.

use crate::authoring::Desk;

fn desk(names: impl AsRef<[u8]>) -> Desk {
    let desk = Desk::new();
    desk.write("course/quiz.ron", include_str!("../version-1-handed-in/course/quiz.ron"));
    desk.write("class.txt", names);
    desk
}

/// The names in a list, as the key has them, or else the error.
fn read(file: &str, contents: &[u8]) -> Result<Vec<String>, String> {
    let desk = desk("");
    desk.write(file, contents);
    let (status, said) = desk.run(&format!("export course --key --names {file} -o key.html"), "");
    if status != Some(0) {
        return Err(said.stderr);
    }
    let key = desk.read("key.html");
    let headings = key.split("<h3 dir=\"auto\">").skip(2);
    Ok(headings.map(|it| it.split('<').next().unwrap().to_owned()).collect())
}

fn sections(html: &str) -> Vec<&str> {
    html.split("</h2>").skip(1).map(|it| it.split("</section>").next().unwrap()).collect()
}

#[test]
fn each_student_gets_what_their_seed_would_and_one_key_has_all_answers() {
    let desk = desk("ann\nbob\n");
    desk.succeeds("export course/quiz.ron --names class.txt -o pages");
    let said = desk.succeeds("export course/quiz.ron --names class.txt --worksheet -o sheets");
    assert!(said.stdout.contains("2 students") && said.stdout.contains("key.html"));
    desk.succeeds("export course --names class.txt -o sites");
    let (key, mut printed) = (desk.read("sheets/key.html"), Vec::new());
    for name in ["ann", "bob"] {
        let own = |options: &str| {
            desk.succeeds(&format!("export course/quiz.ron --seed {name} {options} -o own.html"));
            desk.read("own.html")
        };
        for file in [format!("pages/{name}.html"), format!("sites/{name}/quiz.html")] {
            assert_eq!(sections(&desk.read(&file)), sections(&own("")));
        }
        let sheet = own("--worksheet");
        assert_eq!(sections(&desk.read(&format!("sheets/{name}.html"))), sections(&sheet));
        printed.extend(sections(&sheet).into_iter().map(String::from));
        let first_row = own("--key").lines().find(|it| it.starts_with("<tr>")).unwrap().to_owned();
        assert!(key.contains(&format!("{name}</h3>\n<table>\n{first_row}\n</table>")));
        assert!(desk.read("sites/index.html").contains(&format!("href=\"{name}/index.html\"")));
    }
    assert_eq!(sections(&desk.read("sheets/print-quiz.html")), printed);
    assert_eq!(key.matches("That").count(), 1);
    assert!(
        !desk.path("pages/key.html").exists()
            && !desk.read("sheets/index.html").contains("key.html")
    );
}

#[test]
fn lists_load_as_people_save_them() {
    let utf_16: Vec<_> =
        "\u{feff}Zoë Li\r\nBo Berg\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let lists: [(&str, &[u8]); 13] = [
        ("a.csv", "```\nClass 3b\n\nid,name\n1,Zoë Li\n2,Bo Berg\n```".as_bytes()),
        ("a.txt", "\u{feff} Zoë\u{a0} Li \r\n\r\nBo Berg".as_bytes()),
        ("a.txt", "# Class 3b\rZoe\u{308} Li\rBo Berg\r".as_bytes()),
        ("a.txt", &utf_16),
        ("a.txt", "Zoë Li,\nBo Berg,\n".as_bytes()),
        ("a.csv", "\"Zoë Li\",,\nBo Berg,,\n,,\n".as_bytes()),
        ("a.csv", "ID,Student Name,Email\n1,Zoë Li,z@example.org\n2,Bo Berg,\n".as_bytes()),
        ("a.csv", "Last name,First name,Notes\nLi,Zoë,\"a,\nb\"\nBerg,Bo,\n".as_bytes()),
        ("a.csv", "Name,Surname\nZoë,Li\nBo Berg,Berg\n".as_bytes()),
        ("a.csv", "sep=;\nName;Vorname\nLi;Zoë\nBerg;Bo\n".as_bytes()),
        ("a.csv", "Name,First name\nZoë Li,Zoë\nBo Berg,Bo\n".as_bytes()),
        ("a.csv", "name,seed\nA,Zoë Li\nB,Bo Berg\n".as_bytes()),
        ("a.txt", "group\tname\n1\tZoë Li\n1\tBo Berg\n".as_bytes()),
    ];
    for (file, list) in lists {
        let text = String::from_utf8_lossy(list);
        assert_eq!(read(file, list), Ok(vec!["Zoë Li".into(), "Bo Berg".into()]), "{text}");
    }
    for (file, list) in [
        ("a.txt", "Li, Zoë\nBo\n"),
        ("a.csv", "\"Li, Zoë\"\nBo\n"),
        ("a.csv", "name\nLi, Zoë\nBo\n"),
        ("a.csv", "name;year\nLi, Zoë;1\nBo;2\n"),
    ] {
        assert_eq!(read(file, list.as_bytes()), Ok(vec!["Li, Zoë".into(), "Bo".into()]), "{list}");
    }
}

#[test]
fn a_part_of_a_name_is_kept_though_its_letters_are_in_the_other() {
    let list = b"First name,Last name\nLily Mae,Li\nAn,Van Anders\n";
    assert_eq!(read("a.csv", list), Ok(vec!["Lily Mae Li".into(), "An Van Anders".into()]));
}

#[test]
fn a_list_that_could_be_misread_is_refused_at_its_line() {
    let lists: [(&str, &[u8], &str, &str); 11] = [
        ("a.txt", b"Ann\n\nBo\nAnn\n", "`Ann` is on line 1 too", "a.txt:4"),
        // The report on a class would take these for one student.
        ("a.txt", b"Ann\nann\n", "`ann` is on line 1 too", "a.txt:2"),
        ("a.txt", b"Ann, Bo, Cy\n", "which of these is the name", "a.txt:1"),
        ("a.csv", b"Li,Zoe\nBerg,Bo\n", "which of these is the name", "a.csv:1"),
        ("a.csv", b"id,name\n1,Ann\n2,\n", "has no name", "a.csv:3"),
        ("a.txt", b"Ann\n\"Bo\nCy\n", "never closed", "a.txt:2"),
        ("a.txt", b"name\n\n", "holds no name", "a.txt"),
        ("a.xlsx", b"PK\x03\x04\x14\0", "not plain text", "a.xlsx"),
        ("a.txt", b"{\\rtf1 Ann}", "not plain text", "a.txt"),
        ("a.txt", b"\xc8\xe2\xe0\xed\n", "not plain text in UTF-8", "a.txt"),
        ("a.csv", b"Name\r\nZo\xeb Li\r\nBo Berg\r\n", "not plain text in UTF-8", "a.csv"),
    ];
    for (file, list, message, place) in lists {
        let error = read(file, list).unwrap_err();
        assert!(error.contains(message) && error.contains(place), "{error}");
    }
}

#[test]
fn no_name_leaves_the_folder_or_takes_another_s_file_or_is_markup() {
    let names =
        ["../up", "a/b", "a b", "A-B", "index", "KEY", "Con", "?", "print-quiz", "</script><b>"];
    let desk = desk(names.join("\n") + "\n" + &"long".repeat(99));
    for (options, folder, others) in [("", "pages", 1), ("--worksheet", "sheets", 3)] {
        desk.succeeds(&format!("export course/quiz.ron --names class.txt {options} -o {folder}"));
        let files: Vec<_> =
            desk.path(folder).read_dir().unwrap().map(|it| it.unwrap().path()).collect();
        assert_eq!(files.len(), names.len() + 1 + others);
        assert!(
            files.iter().all(|it| !std::fs::read_to_string(it).unwrap().contains("script><b>"))
        );
    }
    assert!(!desk.path("up.html").exists() && !desk.path("pages/Con.html").exists());
}

#[test]
fn a_renamed_lesson_does_not_replace_pages_that_students_may_have_answered() {
    let desk = desk("ann\n");
    desk.succeeds("export course/quiz.ron --names class.txt -o out");
    desk.write("course/test.ron", desk.read("course/quiz.ron"));
    let refusal = desk.fails("export course/test.ron --names class.txt -o out").stderr;
    assert!(refusal.contains("is of the lesson `quiz`"), "{refusal}");
}

#[test]
fn a_class_s_export_replaces_only_its_own() {
    let desk = desk("ann\n");
    desk.succeeds("export course/quiz.ron --names class.txt --worksheet -o out");
    desk.write("class.txt", "al\nann\n");
    desk.succeeds("export course/quiz.ron --names class.txt --worksheet -o out");
    desk.write("late.txt", "zoe\n");
    for kind in ["--worksheet", "--key"] {
        let said = desk.fails(&format!("export course/quiz.ron --names late.txt {kind} -o out"));
        assert!(said.stderr.contains("another list of names, which has `al`"), "{}", said.stderr);
    }
    for other in ["course/quiz.ron", "vectors --worksheet", "vectors --key"] {
        let said = desk.fails(&format!("export {other} --names class.txt -o out"));
        assert!(said.stderr.contains("nothing was written"), "{other}");
    }
    assert!(
        desk.fails("export course --names class.txt -o x.html").stderr.contains("not a folder")
    );
}
