use super::*;
use crate::file::NoFiles;

fn problems_of(text: &str) -> Vec<(String, (usize, usize), bool)> {
    let source = Source::decode(None, text.as_bytes()).unwrap();
    let level = Level::build(source.parse().unwrap(), Overrides::default(), &mut NoFiles);
    let describe = |problem: &NameProblem| {
        let place = problem.located(&source, &mut NoFiles).line_and_column().unwrap();
        (problem.cause.clone(), place, problem.is_fatal)
    };
    level.name_problems().iter().map(describe).collect()
}

#[test]
fn every_name_and_expression_of_a_map_is_checked() {
    let text = r#"Map(
camera: Scrolling(speed: "1 + rnak"),
enemy_types: [(name: "wasp", phases: [(pattern: "p")])],
entities: [Enemy(kind: "wasp", parameters: [(name: "twist"),
(name: "twsit")]),
Enemy(kind: "wsap")],
patterns: [(key: "p", pattern: (parameters: [(name: "twist")], emitters: [(spin: "twist + arg1")])),
(key: "unused", pattern: (steps: [Fire("nothing")]))],
)"#;
    let found = problems_of(text);
    let expected = [
        ("unknown name `rnak`: did you mean `rank`?", 2, false),
        ("there is no enemy type \"wsap\": did you mean \"wasp\"?", 6, true),
        ("there is no emitter \"nothing\"", 8, false),
        ("there is no parameter \"twsit\": did you mean \"twist\"?", 5, false),
    ];
    let found: Vec<_> = found
        .iter()
        .map(|(cause, (line, _), is_fatal)| (cause.as_str(), *line, *is_fatal))
        .collect();
    assert_eq!(found, expected);
}

#[test]
fn a_map_that_loaded_with_an_unknown_name_still_loads() {
    assert!(Level::from_bytes(br#"Map(camera: Scrolling(speed: "1 + rnak"))"#).is_ok());
    assert!(Level::from_bytes(br#"Map(entities: [Enemy(parameters: [(name: "a")])])"#).is_ok());
    assert!(Level::from_bytes(br#"Pattern(emitters: [(speed: "1 + rnak")])"#).is_err());
}

/// Files in memory, as an engine's assets would be.
struct Assets(BTreeMap<PathBuf, &'static str>);

impl Loader for Assets {
    fn bytes(&mut self, path: &Path) -> Result<Vec<u8>, Error> {
        match self.0.get(Path::new(path.file_name().unwrap())) {
            Some(text) => Ok(text.as_bytes().to_vec()),
            None => Err(Error::new(ErrorKind::Io, Some(path), "no such asset")),
        }
    }
}

#[test]
fn a_level_reads_through_its_loader_and_keeps_its_patterns_when_it_is_built_anew() {
    let mut assets = Assets([("gun.ron".into(), r#"Pattern(name: "Gun")"#)].into());
    let source = Source::decode(None, br#"Map(player: (weapon: "gun.ron"))"#).unwrap();
    let level = Level::read(&source, &mut assets).unwrap();
    let moved = level.with_overrides(|overrides| overrides.player_start = Some([1.0, 2.0]));
    assert!(moved.pattern_names().eq(["Gun"]));
    assert_eq!(moved.map().player.position, [1.0, 2.0]);
    assert_eq!(level.document(), moved.document());

    let source = Source::decode(None, br#"Map(player: (weapon: "lost.ron"))"#).unwrap();
    assert_eq!(Level::read(&source, &mut assets).unwrap_err().line_and_column(), Some((1, 22)));
}
