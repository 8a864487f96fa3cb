//! Works out a formula of plain numbers in double precision. Curtainfire's own expressions have single.

/// Returns the value of a formula that is known to parse, unless it has more than numbers, brackets and
/// the five operators, or no finite value.
pub fn evaluate(text: &str) -> Option<f64> {
    let mut rest = text;
    sum(&mut rest).filter(|value| rest.trim().is_empty() && (*value as f32).is_finite())
}

/// Takes one of some symbols off the start of the text, if it is there.
fn take(rest: &mut &str, symbols: &str) -> Option<char> {
    let symbol = rest.trim_start().chars().next().filter(|&symbol| symbols.contains(symbol))?;
    *rest = &rest.trim_start()[1..];
    Some(symbol)
}

fn sum(rest: &mut &str) -> Option<f64> {
    let mut value = product(rest)?;
    while let Some(symbol) = take(rest, "+-") {
        let term = product(rest)?;
        value += if symbol == '+' { term } else { -term };
    }
    Some(value)
}

fn product(rest: &mut &str) -> Option<f64> {
    let mut value = factor(rest)?;
    while let Some(symbol) = take(rest, "*/%") {
        match symbol {
            '*' => value *= factor(rest)?,
            '/' => value /= factor(rest)?,
            _ => value %= factor(rest)?,
        }
    }
    Some(value)
}

fn factor(rest: &mut &str) -> Option<f64> {
    match take(rest, "-(") {
        Some('-') => factor(rest).map(|value| -value),
        Some(_) => sum(rest).filter(|_| take(rest, ")").is_some()),
        None => {
            let text = rest.trim_start();
            let length = text
                .find(|symbol: char| !symbol.is_ascii_digit() && symbol != '.')
                .unwrap_or(text.len());
            *rest = &text[length..];
            text[..length].parse().ok()
        }
    }
}
