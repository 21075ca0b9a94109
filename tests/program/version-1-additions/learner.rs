//! A learner's program, for the task that its argument names.

/// It knows nothing of `boundary`.
fn polygon(numbers: &[f64]) -> String {
    let (x, y) = (numbers[0], numbers[1]);
    let corners: Vec<&[f64]> = numbers[3..].chunks(2).collect();
    let edges = corners.iter().zip(corners.iter().cycle().skip(1));
    let crossed = edges.filter(|(a, b)| {
        (a[1] > y) != (b[1] > y) && x < a[0] + (y - a[1]) * (b[0] - a[0]) / (b[1] - a[1])
    });
    if crossed.count() % 2 == 1 { "inside".into() } else { "outside".into() }
}

fn gap(numbers: &[f64]) -> String {
    let gap = f64::hypot(numbers[2] - numbers[0], numbers[3] - numbers[1]) - numbers[4];
    if gap > 0.0 { format!("apart {gap} gap={gap}") } else { format!("touching gap={gap}") }
}

fn main() {
    let answer = match std::env::args().nth(1).as_deref() {
        Some("polygon") => polygon,
        Some("gap") => gap,
        _ => {
            eprintln!("no task");
            std::process::exit(3)
        }
    };
    for line in std::io::stdin().lines() {
        let numbers: Vec<f64> =
            line.unwrap().split_whitespace().map(|word| word.parse().unwrap()).collect();
        println!("{}", answer(&numbers));
    }
}
