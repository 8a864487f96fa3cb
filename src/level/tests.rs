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

/// The stack of Windows' main thread, and of WebAssembly.
fn on_small_stack(test: impl FnOnce() + Send + 'static) {
    std::thread::Builder::new().stack_size(1 << 20).spawn(test).unwrap().join().unwrap();
}

/// Maps whose emitters, loops, branches or a mix lie `depth` deep, around a deep expression and
/// a long run of brackets.
fn nested_maps(depth: usize) -> [String; 4] {
    let curve = "(curve: (keys: [(at: 0, value: 1)]))";
    let formula = format!("\"{}1{}\"", "1 or 1 < 1 + abs(".repeat(64), ")".repeat(64));
    let emitter = format!("timing: (burst: Some(volleys: {curve})), speed: {formula}");
    let step = format!("Turn(aim: Fixed({curve}), offset: {formula})");
    let family_of = |inside: &str, levels: usize| {
        let opening = "timing: (volleys: 1), children: [(";
        format!("{}{inside}{}", opening.repeat(levels), ")]".repeat(levels))
    };
    let steps = |opening: &str, levels: usize| {
        format!("steps: [{}{step}{}]", opening.repeat(levels - 1), "])".repeat(levels - 1))
    };
    [
        family_of(&emitter, depth),
        steps("Repeat(times: 1, steps: [", depth),
        steps("If(condition: 0, otherwise: [", depth),
        family_of(&steps("If(steps: [", depth - depth / 2), depth / 2),
    ]
    .map(|inside| {
        format!(
            r#"Map(enemy_types: [(phases: [(pattern: "p")])], entities: [Enemy(position: (240, 320))],
                patterns: [(key: "p", pattern: (emitters: [({inside})]))])"#
        )
    })
}

#[test]
fn the_deepest_nesting_loads_plays_and_saves_on_a_small_stack() {
    on_small_stack(|| {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("deep.ron");
        for text in nested_maps(64) {
            let level = Level::from_bytes(text.as_bytes()).unwrap();
            let mut world = crate::World::new(&level);
            for _ in 0..100 {
                world.step(crate::Input::default());
            }
            assert!(world.bullets().next().is_some());
            crate::file::save_document(level.document(), &path).unwrap();
            assert!(Level::load(&path).unwrap().document() == level.document());
            export_ron(&level, &path, |_| Ok(())).unwrap();
            assert!(Level::load(&path).unwrap().document() == level.document());
        }
    });
}

#[test]
fn deeper_nesting_gives_the_limit_on_a_small_stack() {
    on_small_stack(|| {
        for depth in (65..=72).chain([400, 100_000]) {
            for text in nested_maps(depth) {
                let error = Level::from_bytes(text.as_bytes()).unwrap_err();
                assert_eq!(error.cause(), "steps and emitters may nest at most 64 deep", "{depth}");
                assert!(error.line_and_column().is_some());
            }
        }
        for bracket in ["(", "[", "(a: ", "Some("] {
            let replay = format!("Replay(inputs: [((a: {}", bracket.repeat(100_000));
            assert!(crate::Replay::from_bytes(replay.as_bytes()).is_err());
        }
    });
}

#[test]
fn an_export_that_would_pass_a_limit_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["a.ron", "b.ron"] {
        let pattern = format!("Pattern(notes: \"{}\")", "x".repeat(5 << 20));
        std::fs::write(folder.path().join(name), pattern).unwrap();
    }
    let map = folder.path().join("map.ron");
    let text = r#"Map(enemy_types: [(phases: [(pattern: "a.ron"), (pattern: "b.ron")])])"#;
    std::fs::write(&map, text).unwrap();
    let output = folder.path().join("out.ron");
    let error = export_ron(&Level::load(&map).unwrap(), &output, |_| Ok(())).unwrap_err();
    assert!(error.cause().contains("8 MiB") && !output.exists(), "{error}");
}

#[test]
#[cfg(feature = "hot-reload")]
fn a_watcher_reports_each_fault_once_and_sees_it_mended() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("map.ron", "Map()");
    let mut watcher = Watcher::load(folder.path().join("map.ron")).unwrap();
    let faults = [
        ("map.ron", "Map("),
        ("map.ron", r#"Map(player: (weapon: "gun.ron"))"#),
        ("gun.ron", "Pattern("),
        ("gun.ron", r#"Pattern(steps: [Fire("nothing")])"#),
    ];
    for (name, text) in faults {
        write(name, text);
        assert!(watcher.poll().is_err(), "{text}");
        assert!(watcher.poll().unwrap().is_none(), "{text}");
    }
    write("gun.ron", r#"Pattern(name: "Gun")"#);
    assert!(watcher.poll().unwrap().unwrap().pattern_names().eq(["Gun"]));
}
