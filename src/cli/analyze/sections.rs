//! The hits to expect in each wave and phase of a level, and what causes them.

use std::io::{self, Write};

use crate::fairness::{
    ByDifficulty, Cause, Change, Estimate, Peak, SKILLS, SectionKind, Study, Trial,
};
use crate::level::Level;
use crate::value::DIFFICULTY_NAMES;

/// A line of the table names only this many causes.
const MAX_CAUSES_SHOWN: usize = 2;

/// The hits that the pilots take in a run of a section, or of the whole level. They are `None` for a
/// section that no pilot met.
#[derive(serde::Serialize)]
pub struct Hits {
    hits: Option<f32>,
    hits_by_pilot: [Option<f32>; SKILLS.len()],
    hits_by_difficulty: [Option<f32>; DIFFICULTY_NAMES.len()],
    /// A difficulty that is harder than a higher one, and that one.
    harder_on_lower: Option<[String; 2]>,
    hardest: Option<Hardest>,
    #[serde(flatten)]
    comparison: Option<Comparison>,
}

#[derive(serde::Serialize)]
struct Hardest {
    frame: u32,
    position: [f32; 2],
    hits: f32,
}

#[derive(serde::Serialize)]
struct Comparison {
    hits_before: Option<f32>,
    change: &'static str,
}

/// One wave or phase.
#[derive(serde::Serialize)]
pub struct Section {
    name: String,
    kind: &'static str,
    /// The first and last frame of it, in the first run that met it.
    frames: Option<[u32; 2]>,
    #[serde(flatten)]
    hits: Hits,
    lives_run_out: f32,
    causes: Vec<CauseShare>,
}

#[derive(serde::Serialize)]
struct CauseShare {
    name: String,
    kind: &'static str,
    pattern: Option<String>,
    share: f32,
}

impl Hits {
    pub fn of_whole_level(study: &Study) -> Self {
        let trial = &study.trial;
        let hits = trial.chosen().hits;
        let hardest = trial.chosen().hardest();
        let before = study.baseline.as_ref().map(|baseline| baseline.chosen().hits);
        Self::new(&hits, &trial.by_difficulty(None), hardest, before)
    }

    fn new(
        hits: &Estimate,
        by_difficulty: &ByDifficulty,
        hardest: Option<Peak>,
        before: Option<Estimate>,
    ) -> Self {
        let name_of = |difficulty: usize| DIFFICULTY_NAMES[difficulty].to_lowercase();
        let compare = |before: Estimate| Comparison {
            hits_before: before.mean(),
            change: match Change::between(&before, hits) {
                Change::Easier => "easier",
                Change::Harder => "harder",
                Change::Unclear => "unclear",
            },
        };
        Self {
            hits: hits.mean(),
            hits_by_pilot: std::array::from_fn(|skill| hits.of_skill(skill)),
            hits_by_difficulty: by_difficulty.0.map(|hits| hits.mean()),
            harder_on_lower: by_difficulty.inversion().map(|pair| pair.map(name_of)),
            hardest: hardest.map(|peak| Hardest {
                frame: peak.middle.frame,
                position: peak.position.into(),
                hits: peak.hits_per_run,
            }),
            comparison: before.map(compare),
        }
    }

    /// Writes a line of the table. `remarks` go at its end.
    fn write_line(
        &self,
        out: &mut impl Write,
        label: &str,
        mut remarks: Vec<String>,
    ) -> io::Result<()> {
        let mut line = label.to_owned();
        for hits in self.hits_by_difficulty {
            let number = hits.map_or("-".to_owned(), |hits| format!("{hits:.1}"));
            line.push_str(&format!("{number:>8}"));
        }
        if let Some([lower, higher]) = &self.harder_on_lower {
            remarks.push(format!("HARDER on {lower} than on {higher}"));
        }
        if let Some(Comparison { hits_before: Some(before), change }) = self.comparison
            && let Some(now) = self.hits
            && change != "unclear"
        {
            remarks.push(format!("{change}: {now:.1} hits, from {before:.1}"));
        }
        writeln!(out, "{}", format!("{line}  {}", remarks.join("; ")).trim_end())
    }
}

/// Lists the sections of a study whose runs are all flown.
pub fn sections_of(study: &Study) -> Vec<Section> {
    let trial = &study.trial;
    trial
        .sections_of_interest()
        .map(|index| section_of(trial, index, study.baseline.as_deref()))
        .collect()
}

fn section_of(trial: &Trial, index: usize, baseline: Option<&Trial>) -> Section {
    let section = &trial.sections.all[index];
    let runs = trial.chosen().runs();
    let tally = trial.chosen().sections[index].clone();
    let before = baseline.map(|baseline| baseline.hits_in_counterpart(section).unwrap_or_default());
    let describe = |(cause, share)| CauseShare::new(cause, share, &trial.level);
    Section {
        name: section.name.clone(),
        kind: match section.kind {
            SectionKind::Pattern => "pattern",
            SectionKind::Wave => "wave",
            SectionKind::Phase(_) => "phase",
            SectionKind::Terrain => "terrain",
        },
        frames: tally.encounter.map(|met| [met.first_frame, met.last_frame]),
        hits: Hits::new(&tally.hits, &trial.by_difficulty(Some(index)), tally.hardest, before),
        lives_run_out: tally.runs_lost as f32 / runs as f32,
        causes: tally.causes().into_iter().map(describe).collect(),
    }
}

impl CauseShare {
    fn new(cause: Cause, share: f32, level: &Level) -> Self {
        let kind = match cause {
            Cause::Emitter(_) => "emitter",
            Cause::Enemy(_) => "enemy",
            Cause::Terrain => "terrain",
        };
        let pattern = cause.pattern_name(level).map(str::to_owned);
        Self { name: cause.name(level), kind, pattern, share }
    }
}

/// Writes a line for each section, and one for the whole level if it has several.
pub fn write_table(out: &mut impl Write, sections: &[Section], whole: &Hits) -> io::Result<()> {
    const HEADING: &str = "hits to expect";
    let name_width =
        sections.iter().map(|section| section.name.chars().count()).fold(HEADING.len(), usize::max);
    let label = |frame: &str, name: &str| format!("{frame:>6}  {name:name_width$}");
    let difficulties = DIFFICULTY_NAMES.map(|name| format!("{:>8}", name.to_lowercase()));
    writeln!(out, "\n{}{}", label("frame", HEADING), difficulties.concat())?;
    for section in sections {
        let frame = section.frames.map_or(String::new(), |[first, _]| first.to_string());
        let causes = section.causes.iter().take(MAX_CAUSES_SHOWN);
        let remarks = causes.map(|cause| format!("{} {:.0}%", cause.name, cause.share * 100.0));
        section.hits.write_line(out, &label(&frame, &section.name), remarks.collect())?;
    }
    if sections.len() > 1 {
        whole.write_line(out, &label("", "in all"), Vec::new())?;
    }
    if let Some(Hardest { frame, position: [x, y], hits }) = whole.hardest {
        writeln!(
            out,
            "\nhardest      around frame {frame}, near {x:.0},{y:.0} on the screen: {hits:.1} hits in a second"
        )?;
    }
    Ok(())
}
