use proptest::prelude::*;

use super::*;
use crate::testing::seeded;

#[test]
fn expressions_follow_the_usual_rules() {
    let cases = [
        ("3 + rank * 2", 4.0),
        ("10 - 4 - 3", 3.0),
        ("2 * -(1 + .5)", -3.0),
        ("-2 ^ 2", -4.0),
        ("2 ^ 3 ^ 2", 512.0),
        ("2 ^ -1 * 4", 2.0),
        ("7 % 4 / 2", 1.5),
        ("20 * sin(90) + cos(180)", 19.0),
        ("atan2(1, 0)", 90.0),
        ("rank > 0.6 or not 1 >= 2 and 3 != 4", 1.0),
        ("if(rank == 0.5, clamp(9, 1, 5), 0)", 5.0),
        ("random(2, 4) + lerp(10, 20, 0.1)", 14.0),
    ];
    for (text, expected) in cases {
        assert_eq!(formula(text).typical(0.5), expected, "{text}");
    }
}

#[test]
fn a_mistake_gets_its_span_and_cause() {
    let cases = [
        ("3 + ", "", "missing at the end"),
        ("3 * * 2", "*", "missing before"),
        ("2 rank", "rank", "operator"),
        ("2,5", ",", "decimal point"),
        ("(1 + 2", "(", "never closed"),
        ("1 + 2)", ")", "closes nothing"),
        ("1.2.3", "1.2.3", "not a number"),
        ("sine(3)", "sine", "did you mean `sin`?"),
        ("1 + min(3)", "min(3)", "`min(a, b)`"),
        ("弾 + rnak", "rnak", "did you mean `rank`?"),
    ];
    let known = [("弾".to_owned(), Binding::Number(1.0))];
    for (text, marked, cause) in cases {
        let bound = Expression::parse(text)
            .and_then(|mut parsed| parsed.bind(Limits { label: "", min: 0.0, max: 1.0 }, &known));
        let error = bound.unwrap_err();
        assert!(
            &text[error.span.clone()] == marked && error.cause.contains(cause),
            "{text}: {error:?}"
        );
    }
}

#[test]
fn nesting_stops_at_its_limit() {
    let nested =
        |depth: usize| Expression::parse(&format!("{}1{}", "(".repeat(depth), ")".repeat(depth)));
    assert!(nested(64).is_ok());
    assert!(nested(65).unwrap_err().cause.contains("64"));
    assert!(Expression::parse(&"-".repeat(1999)).unwrap_err().cause.contains("64"));
}

#[test]
fn difficulties_are_the_quarters_of_the_rank() {
    let table = Value::Difficulty([1.0, 2.0, 3.0, 4.0]);
    assert_eq!(
        [0.0, 0.25, 0.33, 0.5, 0.67, 0.76, 1.0].map(|rank| table.typical(rank)),
        [1.0, 1.0, 2.0, 2.0, 3.0, 4.0, 4.0]
    );
}

#[test]
fn an_oscillation_starts_in_the_middle() {
    let swing = Oscillation { between: [10.0, 30.0], period: 80.0, phase: 0.0 };
    assert_eq!(
        [0.0, 20.0, 40.0, 60.0, 100.0].map(|frame| swing.at(frame)),
        [20.0, 30.0, 20.0, 10.0, 30.0]
    );
}

#[test]
fn a_curve_eases_holds_its_ends_and_may_repeat() {
    let keys = [
        (10.0, 0.0, Easing::In),
        (20.0, 8.0, Easing::Hold),
        (30.0, 2.0, Easing::Linear),
        (40.0, 4.0, Easing::Linear),
    ];
    let mut curve = Curve {
        over: Axis::Frame,
        keys: keys.map(|(at, value, ease)| Key { at, value, ease }).into(),
        repeats: false,
    };
    assert_eq!(
        [0.0, 15.0, 29.0, 30.0, 35.0, 55.0].map(|at| curve.at(at)),
        [0.0, 2.0, 8.0, 2.0, 3.0, 4.0]
    );
    curve.repeats = true;
    assert_eq!(curve.at(55.0), 2.0);
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn any_text_gives_an_error_within_it_or_a_finite_number(text in r"([-+*/%^(),<!. é]|0|9|rank|sqrt\(|if\(|or){0,12}") {
        match Expression::parse(&text) {
            Ok(parsed) => prop_assert!(Value::Expression(parsed.into()).typical(0.5).is_finite()),
            Err(error) => prop_assert!(text.get(error.span).is_some()),
        }
    }
}

#[test]
fn a_linear_expression_gives_the_bits_of_the_stack_machine() {
    let numbers = ["0", "-0", "1", "0.1", "-7.3", "(1 / 3)", "16777217", "(1 / 0)"];
    let forms = [
        "rank",
        "A * rank",
        "rank - A",
        "A - rank",
        "A + rank * B",
        "rank * A + B",
        "A - B * rank",
        "A * rank - B",
        "A + B + rank",
    ];
    let other_forms = ["rank + A + B", "rank * A * B", "(rank + A) * B", "rank / A", "rank + rank"];
    for form in forms.iter().chain(&other_forms) {
        for (a, b) in numbers.iter().flat_map(|a| numbers.map(|b| (a, b))) {
            let text = form.replace('A', a).replace('B', b);
            let quick = Expression::parse(&text).unwrap();
            assert_eq!(quick.linear.is_some(), forms.contains(form), "{text}");
            let mut plain = quick.clone();
            plain.linear = None;
            for rank in [0.0, -0.0, 0.3, 1.0, -7.3, 1e-40, f32::MAX] {
                let [quick, plain] = [&quick, &plain]
                    .map(|it| Value::Expression(it.clone().into()).typical(rank).to_bits());
                assert_eq!(quick, plain, "{text} at rank {rank}");
            }
        }
    }
}
