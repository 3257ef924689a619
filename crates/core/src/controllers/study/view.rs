//! What the study's board shows.

use super::mistakes::RetryStage;
use super::{StudyController, StudyTab};
use crate::board::{Arrow, Scene};
use crate::settings::Settings;
use crate::study::Line;

impl StudyController {
    pub fn scene(&self, settings: &Settings) -> Scene<'_> {
        let (mut lineup, mut last) = (self.lineup(), self.route_to(self.study.at));
        if let Some(RetryStage::Judging(route)) = self.retry.as_ref().map(|retry| &retry.stage) {
            lineup.play(route);
            last = Some(route.clone());
        } else if let Some(from) = self.entry.from() {
            lineup.travel(from, self.entry.hops());
        }
        let is_still = self.animation.hop.is_none() && self.entry.hops().is_empty();
        let view = (self.study.position().variant(), self.near);
        // A drawn arrow might give away the move that is being looked for.
        let drawn =
            self.study.shapes().into_iter().filter(|_| self.retry.is_none()).map(Arrow::Drawn);
        let entry = Some(&self.entry).filter(|_| self.tab != StudyTab::Annotate);
        Scene {
            dots: settings.legal_moves,
            last,
            held: self.pen.from,
            arrows: if is_still {
                self.arrows().into_iter().chain(drawn).collect()
            } else {
                Vec::new()
            },
            ..Scene::new(view, lineup, &self.input, &self.animation, entry)
        }
    }

    fn arrows(&self) -> Vec<Arrow> {
        if self.tab == StudyTab::Engine {
            let first =
                |line: &Line| self.study.position().route(&(*line.moves.first()?).into()).ok();
            let ranked = self.lines.iter().filter_map(first).enumerate();
            return ranked.map(|(rank, route)| Arrow::Best(rank, route)).collect();
        }
        let mistake = match self.retry.as_ref().map(|retry| (&retry.stage, retry.mistake)) {
            Some((RetryStage::Asking, mistake)) => self.route_to(mistake),
            Some((RetryStage::Wrong(route), _)) => Some(route.clone()),
            Some(_) => None,
            None => {
                let mark = self.review.of(self.study.at).and_then(|judged| judged.mark);
                mark.and(self.route_to(self.study.at))
            }
        };
        mistake.map(Arrow::Mistake).into_iter().collect()
    }
}
