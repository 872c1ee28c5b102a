//! Lessons as data, and run as a page would run them.

use std::ops::Range;
use std::sync::Arc;

use grevy::session::{Channel, Event, JobOutcome, Lesson, LessonBlockKind, Settings};
use grevy::{MemoryHost, Source};

use super::{ask, events, session, show, with_host};
use crate::sources::{files, read};

/// Each query of a lesson, with its reply if `runs`.
fn replies(text: &str, runs: bool) -> Vec<(Range<usize>, String)> {
    let mut session = with_host(&Arc::new(MemoryHost::new()), "", Settings::for_recordings());
    let mut replies = Vec::new();
    session.load_lesson(Source::new("lesson.pl", text));
    while let Some(Event::Done { outcome: JobOutcome::AtQuery { range, .. }, .. }) =
        events(&mut session).pop()
    {
        if runs {
            session.run_query();
        }
        let output = events(&mut session).into_iter().filter_map(|event| match event {
            Event::Output { channel: Channel::UserOutput, text, .. } => Some(text),
            _ => None,
        });
        replies.push((range, output.collect()));
        session.resume();
    }
    assert_eq!(session.load_errors(), 0);
    replies
}

#[test]
fn whole_lessons_give_their_recorded_answers_and_counts() {
    for name in ["facts", "recursion", "cut", "map", "constraints"] {
        let text = read(format!("lessons/{name}.pl"));
        let blank: String = text.split_inclusive('\n').filter(|line| !line.starts_with("%@")).collect();
        assert!(blank.len() < text.len());
        assert_eq!(Lesson(&blank).with_replies(&replies(&blank, true)), text, "{name}");
    }
}

#[test]
fn the_blocks_of_every_lesson_cover_it_and_have_the_loaders_queries() {
    for path in files("lessons", "pl") {
        let text = read(&path);
        let (lesson, blocks) = (Lesson(&text), Lesson(&text).blocks());
        let queries = blocks.iter().filter(|block| block.kind == LessonBlockKind::Query);
        assert!(
            queries
                .map(|block| block.range.clone())
                .eq(replies(&text, false).into_iter().map(|reply| reply.0))
        );
        let mut end = 0;
        for block in &blocks {
            let mut gap = text[end..block.range.start].lines();
            assert!(gap.all(|line| line.is_empty()
                || line.starts_with("% order:")
                || line.starts_with("% exercises:")));
            end = block.range.end;
        }
        assert!(lesson.title().is_some() && lesson.order().is_some() && !lesson.exercises().is_empty());
    }
}

#[test]
fn only_a_clause_that_starts_with_the_prompt_is_a_query() {
    use LessonBlockKind::*;
    let text = "/*\n## Two\n?- not(this).\n*/\np('?- a. '). ?- p(\n  _). % why\n%@ true.\n?- open";
    let blocks: Vec<_> = Lesson(text).blocks().into_iter().map(|block| (block.kind, block.text)).collect();
    let expected = [
        (Prose, "\n"),
        (Heading, "Two\n"),
        (Prose, "?- not(this).\n\n"),
        (Clauses, "p('?- a. ').\n"),
        (Query, "?- p(\n  _)."),
        (Clauses, " % why\n"),
        (Recorded, "true.\n"),
        (Clauses, "?- open\n"),
    ];
    assert_eq!(blocks, expected.map(|(kind, text)| (kind, text.to_owned())));
}

#[test]
fn a_lesson_takes_other_queries_at_a_stop_and_another_load_abandons_it() {
    let mut session = session("");
    session.load_lesson(Source::new("lesson.pl", "p(1).\n?- p(X).\np(2).\n?- p(Y).\np(3).\n"));
    assert_eq!(show(&mut session) + &ask(&mut session, "p(Mine)"), "<at ?- p(X).><Mine = 1><succeeded>");
    session.resume();
    session.load(Source::new("other.pl", "q."));
    session.resume();
    assert_eq!(show(&mut session), "<at ?- p(Y).><succeeded><failed>");
    assert_eq!(
        ask(&mut session, "\\+ prolog_load_context(source, _), findall(_X, p(_X), L)"),
        "<L = [1, 2]><succeeded>"
    );
}

#[test]
fn a_place_may_be_anything() {
    let text = "% é\n?- X = 'é'.\n%@ X = é.\n";
    for place in (0..40).flat_map(|start| (0..40).map(move |end| start..end)) {
        assert!(text.contains(Lesson(text).caption(&place)) && text.ends_with(Lesson(text).recorded(&place)));
        assert!(
            Lesson(text).with_replies(&[(9..17, "a".into()), (place.clone(), "b".into())]).contains("%@ b")
        );
        assert!(Lesson(text).between(place).iter().all(|block| text.get(block.range.clone()).is_some()));
    }
}
